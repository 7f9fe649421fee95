#include "image/metadata/tags.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "base/error.h"

namespace postfx {
namespace {

constexpr std::uint16_t kExifLink = 0x8769;
constexpr std::uint16_t kGpsLink = 0x8825;
constexpr std::uint16_t kInteroperabilityLink = 0xA005;
constexpr std::uint16_t kMakerNotes = 0x927C;
constexpr std::uint16_t kLastPlainType = 12;  // later ones are links, or only for BigTIFF

/// 0 for an unknown type.
std::size_t size_of(std::uint16_t type) {
  constexpr std::array<std::uint8_t, 19> kSizes = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4,
                                                   8, 4, 8, 4, 0, 0, 8, 8, 8};
  return type < kSizes.size() ? kSizes[type] : 0;
}

/// From little-endian to `order`, or back.
std::string reordered(std::string bytes, std::uint16_t type, Endian order) {
  constexpr std::uint16_t kSignedRational = 10;
  const std::size_t unit =
      type == TagValue::kRational || type == kSignedRational ? 4 : size_of(type);
  for (std::size_t at = 0; order == Endian::kBig && unit > 1 && at < bytes.size(); at += unit)
    std::reverse(bytes.data() + at, bytes.data() + at + unit);
  return bytes;
}

class TagReader {
 public:
  explicit TagReader(Bytes file)
      : file_(file),
        order_(text_of(file).starts_with("MM") ? Endian::kBig : Endian::kLittle),
        word_(number(2, 2) == 43 ? 8 : 4),
        unread_(file.size()) {}

  Tags read(std::uint64_t at) {
    Tags tags;
    tags.order = order_;
    tags.main = directory(at != 0 ? at : number(word_, word_));
    tags.exif = directory(take_link(tags.main, kExifLink));
    tags.gps = directory(take_link(tags.main, kGpsLink));
    tags.interoperability = directory(take_link(tags.exif, kInteroperabilityLink));
    for (Directory* part : {&tags.main, &tags.exif, &tags.gps, &tags.interoperability})
      std::erase_if(*part, [](const auto& tag) { return tag.second.type > kLastPlainType; });
    return tags;
  }

 private:
  [[nodiscard]] bool holds(std::uint64_t at, std::uint64_t size) const {
    return at <= file_.size() && size <= file_.size() - at;
  }

  [[nodiscard]] std::uint64_t number(std::uint64_t at, std::size_t width) const {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < width && holds(at, width); ++i)
      value = value << 8 | file_[at + (order_ == Endian::kBig ? i : width - 1 - i)];
    return value;
  }

  static std::uint64_t take_link(Directory& from, std::uint16_t id) {
    const auto link = from.extract(id);
    if (!link) return 0;
    return TagReader::little_endian(link.mapped().bytes);
  }

  static std::uint64_t little_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(bytes.size(), 8); ++i)
      value |= std::uint64_t{bytes_of(bytes)[i]} << (8 * i);
    return value;
  }

  Directory directory(std::uint64_t at) {
    Directory tags;
    const std::size_t count_width = word_ == 8 ? 8 : 2;
    const std::size_t entry = 4 + 2 * word_;
    std::uint64_t left = at == 0 ? 0 : std::min<std::uint64_t>(number(at, count_width), 0xFFFF);
    for (at += count_width; left > 0 && holds(at, entry); --left, at += entry) {
      const auto type = static_cast<std::uint16_t>(number(at + 2, 2));
      const std::uint64_t count = number(at + 4, word_);
      if (count > unread_) continue;
      const std::uint64_t size = count * size_of(type);
      const std::uint64_t start = size > word_ ? number(at + 4 + word_, word_) : at + 4 + word_;
      if (size == 0 || size > unread_ || !holds(start, size)) continue;
      unread_ -= size;
      tags[static_cast<std::uint16_t>(number(at, 2))] = {
          type, reordered(std::string(text_of(file_.subspan(start, size))), type, order_), start};
    }
    return tags;
  }

  Bytes file_;
  Endian order_;
  std::size_t word_;    ///< The width of an offset.
  std::size_t unread_;  ///< Damaged values may overlap, and add up to far more than the file.
};

}  // namespace

TagValue TagValue::of(Type type, const std::vector<std::uint32_t>& numbers) {
  TagValue value{type, ""};
  for (const std::uint32_t number : numbers) {
    for (int shift = 0; shift < (type == kShort ? 16 : 32); shift += 8)
      value.bytes += static_cast<char>(number >> shift);
  }
  return value;
}

void Tags::set_resolution(Resolution resolution) {
  const auto rational = [](double dpi) {
    return TagValue::of(
        TagValue::kRational,
        {static_cast<std::uint32_t>(std::llround(std::min(dpi, 4e6) * 1000)), 1000});
  };
  main[0x011A] = rational(resolution.x);
  main[0x011B] = rational(resolution.y);
  main[0x0128] = TagValue::of(TagValue::kShort, {2});  // inches
}

Tags read_tags(Bytes file, std::uint64_t directory) { return TagReader(file).read(directory); }

TagWriter::TagWriter(const Tags& first) : order_(first.order) {
  constexpr std::size_t kMostPadding = 16 << 10;  // JPEG has 64 KiB for all of EXIF
  file_.append(std::string_view(order_ == Endian::kBig ? "MM\0*\0\0\0\0" : "II*\0\0\0\0\0", 8));
  const auto notes = first.exif.find(kMakerNotes);
  if (notes == first.exif.end()) return;
  const TagValue& value = notes->second;
  if (value.offset < file_.size() || value.offset > kMostPadding) return;
  file_.append(std::string(value.offset - file_.size(), '\0'));
  file_.append(reordered(value.bytes, value.type, order_));
  notes_at_ = value.offset;
}

std::uint32_t TagWriter::add_bytes(Bytes bytes) {
  if (file_.size() % 2 != 0) *file_.extend(1) = 0;
  const std::size_t at = file_.size();
  if (at + bytes.size() > std::numeric_limits<std::uint32_t>::max())
    throw Error("a TIFF file holds at most 4 GiB");
  file_.append(bytes);
  return static_cast<std::uint32_t>(at);
}

std::uint32_t TagWriter::write(const Directory& directory) {
  Buffer table;
  const auto put = [&](std::size_t width, std::size_t value) {
    store_uint(table.extend(width), width, static_cast<std::uint32_t>(value), order_);
  };
  put(2, directory.size());
  for (const auto& [id, value] : directory) {
    put(2, id);
    put(2, value.type);
    put(4, value.bytes.size() / size_of(value.type));
    const std::string bytes = reordered(value.bytes, value.type, order_);
    if (bytes.size() <= 4) {
      table.append(bytes + std::string(4 - bytes.size(), '\0'));
    } else if (id == kMakerNotes && notes_at_ == value.offset && notes_at_ != 0) {
      put(4, std::exchange(notes_at_, 0));
    } else {
      put(4, add_bytes(bytes_of(bytes)));
    }
  }
  put(4, 0);
  return add_bytes(table.bytes());
}

void TagWriter::add_directory(Tags tags) {
  const auto link = [&](Directory& from, std::uint16_t id, const Directory& to) {
    if (!to.empty()) from[id] = TagValue::of(TagValue::kLong, {write(to)});
  };
  link(tags.exif, kInteroperabilityLink, tags.interoperability);
  link(tags.main, kExifLink, tags.exif);
  link(tags.main, kGpsLink, tags.gps);
  const std::uint32_t at = write(tags.main);
  store_uint(file_.data() + link_, 4, at, order_);
  link_ = file_.size() - 4;
}

std::string exif_block(const Tags& tags) {
  TagWriter writer(tags);
  writer.add_directory(tags);
  return std::string(text_of(writer.finish().bytes()));
}

}  // namespace postfx
