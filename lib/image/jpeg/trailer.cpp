#include "image/jpeg/trailer.h"

#include <algorithm>

#include "base/text.h"
#include "image/fields.h"
#include "image/metadata/tags.h"

namespace postfx::jpeg {
namespace {

using namespace std::string_view_literals;

struct FurtherPicture {
  std::size_t start;
  std::size_t size;
  std::uint32_t type;
};

/// From the index of the Multi-Picture Format, CIPA DC-007.
std::vector<FurtherPicture> further_pictures(Bytes file) {
  constexpr std::uint16_t kEntries = 0xB002;
  constexpr std::size_t kEntryBytes = 16;
  std::vector<FurtherPicture> pictures;
  for (std::size_t at = 2; at + 8 <= file.size() && file[at] == 0xFF && file[at + 1] != 0xDA;
       at += 2 + std::size_t{load_uint(&file[at + 2], 2)}) {
    if (text_of(file.subspan(at + 4, 4)) != "MPF\0"sv) continue;
    Tags tags = read_tags(file.subspan(at + 8));
    const Bytes entries = bytes_of(tags.main[kEntries].bytes);
    for (std::size_t i = kEntryBytes; i + kEntryBytes <= entries.size(); i += kEntryBytes) {
      const auto word = [&](std::size_t n) {
        return load_uint(&entries[i + 4 * n], 4, tags.order);
      };
      pictures.push_back({at + 8 + word(2), word(1), word(0) & 0xFFFFFF});
    }
    break;
  }
  std::ranges::sort(pictures, {}, &FurtherPicture::start);
  return pictures;
}

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Empty for a preview or a gain map.
std::string worth_of(std::uint32_t type, std::string_view bytes) {
  constexpr std::uint32_t kPreviews = 1;
  constexpr std::size_t kSearchedBytes = 16 << 10;
  const std::string header = lowercase(bytes.substr(0, kSearchedBytes));
  if (type >> 16 == kPreviews || has(header, "gainmap") || has(header, "hdr-gain-map") ||
      has(header, "iso:ts:21496")) {
    return "";
  }
  return has(header, "depth") ? "a depth map" : "further pictures";
}

}  // namespace

void read_trailer(Bytes file, std::size_t end, Picture& picture) {
  constexpr std::size_t kLongestNotes = 4096;
  const std::string_view text = text_of(file);
  const auto note_unlisted = [&](std::string_view bytes) {
    if (is_padding(bytes_of(bytes))) return;
    // Samsung's fields, such as the time zone, are found from the end of the file.
    if (bytes.ends_with("SEFT") && bytes.size() <= kLongestNotes) {
      picture.metadata.native.push_back({std::string(kTrailerBlock), std::string(bytes)});
    } else {
      picture.left_out = has(bytes, "ftyp") ? "a video" : "data after the picture";
    }
  };
  if (end >= file.size()) return;
  for (const FurtherPicture& further : further_pictures(file)) {
    if (further.start < end || further.start >= file.size() ||
        !text.substr(further.start).starts_with("\xFF\xD8")) {
      continue;
    }
    // Cameras align each picture, and do not always clear the gap.
    if (further.start - end > kLongestNotes) note_unlisted(text.substr(end, further.start - end));
    const std::string_view bytes = text.substr(further.start, further.size);
    if (std::string worth = worth_of(further.type, bytes); !worth.empty())
      picture.left_out = std::move(worth);
    end = further.start + bytes.size();
  }
  note_unlisted(text.substr(end));
}

}  // namespace postfx::jpeg
