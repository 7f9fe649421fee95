#include "image/modules/tiff.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/text.h"
#include "image/colour.h"
#include "image/metadata/exif.h"

namespace postfx::tiff {
namespace {

int note_error(TIFF* /*tiff*/, void* complaint, const char* /*module*/, const char* format,
               va_list arguments) {
  std::array<char, 256> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  auto& first = *static_cast<std::string*>(complaint);
  if (first.empty()) first = text.data();
  return 1;
}

/// Most warnings are about untidy tags, but after libjpeg's it goes on with invented pixels.
int note_warning(TIFF* tiff, void* complaint, const char* module, const char* format,
                 va_list arguments) {
  const bool from_jpeg = module != nullptr && std::string_view(module) == "JPEGLib";
  return from_jpeg ? note_error(tiff, complaint, module, format, arguments) : 1;
}

/// Whether the current directory is a picture in its own right. Notes it if more than a thumbnail
/// is passed over.
bool is_page(const File& file, std::string& left_out) {
  constexpr std::uint32_t kLargestThumbnail = 1024;
  const auto kind = file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE);
  if ((kind & FILETYPE_MASK) != 0) {
    left_out = "a mask";
  } else if ((kind & FILETYPE_REDUCEDIMAGE) == 0) {
    return true;
  } else if (TIFFIsTiled(file.get()) != 0 ||
             file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH) > kLargestThumbnail) {
    left_out = "a pyramid of smaller copies";
  }
  return false;
}

/// Reads the current page into the picture, and returns its profile.
std::string add_page(File& file, Bytes bytes, ImageAllocator& allocator, Picture& picture) {
  const Tags tags = read_tags(bytes, TIFFCurrentDirOffset(file.get()));
  if (tags.main.contains(TIFFTAG_DNGVERSION) ||
      (tags.main.contains(TIFFTAG_SUBIFD) &&
       (file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0)) {
    throw Error("it is a camera's raw file, which is read only under its own extension");
  }
  std::uint16_t count = 0;
  std::uint64_t* offsets = nullptr;
  if (TIFFGetField(file.get(), TIFFTAG_SUBIFD, &count, &offsets) != 0 && count > 0)
    picture.left_out = "a pyramid of smaller copies, or other sub-images";
  if (tags.main.contains(TIFFTAG_IMAGESOURCEDATA)) picture.left_out = "layers";

  Metadata metadata = metadata_of(tags);
  const int orientation = std::clamp<int>(file.field(TIFFTAG_ORIENTATION), 1, 8);
  picture.frames.push_back(
      {read_page(file, allocator, metadata.icc, picture.left_out), 0, orientation});
  if (picture.frames.size() == 1) {
    const std::uint16_t compression = file.field(TIFFTAG_COMPRESSION);
    picture.lossless = compression != COMPRESSION_JPEG && compression != COMPRESSION_OJPEG;
    picture.metadata = metadata;
    picture.metadata.native = {{std::string(kSizeBlock), to_string(picture.image().size())}};
    return metadata.icc;
  }
  Size upright = picture.frames.back().image.size();
  if (orientation >= 5) std::swap(upright.width, upright.height);
  if (orientation >= 5 && metadata.resolution)
    std::swap(metadata.resolution->x, metadata.resolution->y);
  refresh_metadata(metadata, upright);
  picture.metadata.native.push_back({std::string(kPageBlock), exif_block(tags_of(metadata))});
  return metadata.icc;
}

}  // namespace

File::File(Bytes bytes) : bytes_(bytes) {
  const auto read = [](thandle_t handle, void* out, tmsize_t size) {
    File& self = *static_cast<File*>(handle);
    const Bytes rest = self.bytes_.subspan(std::min(self.position_, self.bytes_.size()));
    const std::size_t count = std::min(rest.size(), static_cast<std::size_t>(size));
    std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(out));
    self.position_ += count;
    return static_cast<tmsize_t>(count);
  };
  const auto seek = [](thandle_t handle, toff_t offset, int from) {
    File& self = *static_cast<File*>(handle);
    return self.position_ = offset + (from == SEEK_CUR   ? self.position_
                                      : from == SEEK_END ? self.bytes_.size()
                                                         : 0);
  };
  const auto size = [](thandle_t handle) -> toff_t {
    return static_cast<File*>(handle)->bytes_.size();
  };
  const auto map = [](thandle_t handle, void** start, toff_t* length) {
    *start = const_cast<std::uint8_t*>(static_cast<File*>(handle)->bytes_.data());
    *length = static_cast<File*>(handle)->bytes_.size();
    return 1;
  };
  const auto options = own(TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note_error, &complaint_);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), note_warning, &complaint_);
  tiff_ = TIFFClientOpenExt(
      "TIFF", "r", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, seek,
      [](thandle_t) { return 0; }, size, map, [](thandle_t, void*, toff_t) {}, options.get());
  check(tiff_ != nullptr);
}

void File::check(bool succeeded) const {
  if (succeeded) return;
  throw Error("it is damaged or truncated" + (complaint_.empty() ? "" : " (" + complaint_ + ")"));
}

Picture decode(Bytes bytes, const Format& /*format*/, ImageAllocator& allocator) {
  File file(bytes);
  Picture picture;
  std::vector<std::string> profiles;
  for (bool first = true;; first = false) {
    if (first || is_page(file, picture.left_out))
      profiles.push_back(add_page(file, bytes, allocator, picture));
    if (TIFFLastDirectory(file.get()) != 0) break;
    file.forget_complaints();
    file.check(TIFFReadDirectory(file.get()) != 0);
  }
  // A picture has one profile for all its frames.
  if (std::ranges::adjacent_find(profiles, std::not_equal_to{}) != profiles.end()) {
    for (std::size_t i = 0; i < profiles.size(); ++i)
      convert_to_srgb(picture.frames[i].image, profiles[i]);
    picture.metadata.icc.clear();
  }
  return picture;
}

}  // namespace postfx::tiff

const postfx::Codec postfx_codec = {
    postfx::tiff::decode, postfx::tiff::encode, [] {
      const std::string text = TIFFGetVersion();  // "LIBTIFF, Version 4.5.0\nCopyright..."
      const std::string line = text.substr(0, text.find('\n'));
      return "libtiff" + line.substr(line.rfind(' '));
    }};
