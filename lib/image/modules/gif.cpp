// GIF through giflib. OpenImageIO 2.4 drops transparency and per-frame timing on writing, and
// lacks one kind of disposal on reading.

#include <fmt/format.h>
#include <gif_lib.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/endian.h"
#include "base/threads.h"
#include "image/canvas.h"
#include "image/channels.h"
#include "image/fields.h"
#include "image/metadata/utf8.h"
#include "image/modules/module.h"
#include "image/modules/palette.h"

namespace postfx {
namespace {

constexpr std::string_view kLoopExtension = "NETSCAPE2.0";
constexpr std::string_view kXmpExtension = "XMP DataXMP";
constexpr std::string_view kProfileExtension = "ICCRGBG1012";
constexpr GraphicsControlBlock kNoControl{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};

[[noreturn]] void fail(int code) {
  const char* text = GifErrorString(code);
  throw Error(code == D_GIF_ERR_READ_FAILED
                  ? "the file is truncated"
                  : fmt::format("GIF: {}", text != nullptr ? text : "unknown error"));
}

class Reader {
 public:
  explicit Reader(Bytes file) : rest_(file) {
    int code = 0;
    gif_ = DGifOpen(&rest_, read, &code);
    if (gif_ == nullptr) fail(code);
  }
  ~Reader() { DGifCloseFile(gif_, nullptr); }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  Picture read_all(ImageAllocator& allocator) {
    allocator.check(gif_->SWidth, gif_->SHeight);
    const Description whole{.size = {gif_->SWidth, gif_->SHeight}};
    Canvas canvas(whole);
    picture_.plays = 1;
    for (GifRecordType record = next_record(); record != TERMINATE_RECORD_TYPE;
         record = next_record()) {
      if (record == EXTENSION_RECORD_TYPE) {
        read_extension();
        continue;
      }
      const Image patch = read_patch(allocator);
      Frame frame{allocator.allocate(whole), control_.DelayTime / 100.0};
      const Disposal disposal = control_.DisposalMode == DISPOSE_BACKGROUND ? Disposal::kClear
                                : control_.DisposalMode == DISPOSE_PREVIOUS ? Disposal::kRestore
                                                                            : Disposal::kKeep;
      canvas.draw(patch, {gif_->Image.Left, gif_->Image.Top}, true, disposal, frame.image);
      frame.image.set_alpha(!is_opaque(frame.image));
      picture_.frames.push_back(std::move(frame));
      control_ = kNoControl;
    }
    if (picture_.frames.empty()) throw Error("it holds no frames");
    if (!is_padding(rest_)) picture_.left_out = "data after the picture";
    return std::move(picture_);
  }

 private:
  static int read(GifFileType* gif, GifByteType* out, int size) {
    Bytes& rest = *static_cast<Bytes*>(gif->UserData);
    const std::size_t count = std::min(rest.size(), static_cast<std::size_t>(size));
    std::copy_n(rest.begin(), count, out);
    rest = rest.subspan(count);
    return static_cast<int>(count);
  }

  void check(int result) const {
    if (result != GIF_OK) fail(gif_->Error);
  }

  GifRecordType next_record() {
    GifRecordType record{};
    check(DGifGetRecordType(gif_, &record));
    return record;
  }

  void read_extension() {
    int code = 0;
    GifByteType* block = nullptr;  // a length, then that many bytes
    std::string data;
    const std::string_view ahead = text_of(rest_);
    for (check(DGifGetExtension(gif_, &code, &block)); block != nullptr;
         check(DGifGetExtensionNext(gif_, &block))) {
      data += text_of({block + 1, block[0]});
    }
    if (code == GRAPHICS_EXT_FUNC_CODE)
      DGifExtensionToGCB(data.size(), bytes_of(data).data(), &control_);
    if (code == COMMENT_EXT_FUNC_CODE) picture_.metadata.text.push_back({"Comment", as_utf8(data)});
    if (code == APPLICATION_EXT_FUNC_CODE && data.starts_with(kProfileExtension))
      picture_.metadata.icc = data.substr(kProfileExtension.size());
    if (code == APPLICATION_EXT_FUNC_CODE && data.starts_with(kXmpExtension)) {
      const std::string_view raw =
          ahead.substr(0, ahead.size() - rest_.size()).substr(2 + kXmpExtension.size());
      picture_.metadata.xmp = raw.substr(0, std::min(raw.find("\x01\xFF"), raw.find('\0')));
    }
    if (code == APPLICATION_EXT_FUNC_CODE && data.starts_with(kLoopExtension) &&
        data.size() >= 14) {
      const auto repeats = static_cast<int>(load_uint(&bytes_of(data)[12], 2, Endian::kLittle));
      picture_.plays = repeats == 0 ? 0 : repeats + 1;
    }
  }

  Image read_patch(const ImageAllocator& allocator) {
    check(DGifGetImageHeader(gif_));
    const GifImageDesc& area = gif_->Image;
    const ColorMapObject* colours = area.ColorMap != nullptr ? area.ColorMap : gif_->SColorMap;
    if (colours == nullptr) throw Error("a frame has no palette");
    allocator.check(area.Width, area.Height);
    Image patch({.size = {area.Width, area.Height}});
    std::vector<GifPixelType> indices(static_cast<std::size_t>(area.Width));
    using Rows = std::vector<std::pair<int, int>>;  // first row and step
    for (const auto& [first, step] :
         area.Interlace ? Rows{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Rows{{0, 1}}) {
      for (int y = first; y < area.Height; y += step) {
        check(DGifGetLine(gif_, indices.data(), area.Width));
        auto* pixel = patch.row<std::array<std::uint8_t, 4>>(y);
        for (const int index : indices) {
          const GifColorType colour =
              index < colours->ColorCount ? colours->Colors[index] : GifColorType{};
          *pixel++ = {colour.Red, colour.Green, colour.Blue,
                      static_cast<std::uint8_t>(index == control_.TransparentColor ? 0 : 255)};
        }
      }
    }
    return patch;
  }

  Bytes rest_;
  GifFileType* gif_;
  GraphicsControlBlock control_ = kNoControl;
  Picture picture_;
};

Picture decode(Bytes file, const Format& /*format*/, ImageAllocator& allocator) {
  return Reader(file).read_all(allocator);
}

void check_written(const GifFileType* gif, int result) {
  if (result != GIF_OK) fail(gif->Error);
}

void write_loop(GifFileType* gif, int plays) {
  std::array<std::uint8_t, 3> repeats = {1};
  store_uint(&repeats[1], 2, static_cast<std::uint32_t>(std::clamp(plays - 1, 0, 0xFFFF)),
             Endian::kLittle);
  check_written(gif, EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
  check_written(gif, EGifPutExtensionBlock(gif, kLoopExtension.size(), kLoopExtension.data()));
  check_written(gif, EGifPutExtensionBlock(gif, repeats.size(), repeats.data()));
  check_written(gif, EGifPutExtensionTrailer(gif));
}

/// XMP is not cut into blocks. A ramp of lengths follows it, so that a reader which takes its
/// letters for lengths still lands on the extension's end.
void write_xmp(const std::string& xmp, Buffer& file) {
  if (xmp.empty() || xmp.find('\0') != std::string::npos) return;
  file.append(fmt::format("\x21\xFF\x0B{}{}\x01", kXmpExtension, xmp));
  for (int length = 0xFF; length >= 0; --length)
    *file.extend(1) = static_cast<std::uint8_t>(length);
  *file.extend(1) = 0;
}

void write_frame(GifFileType* gif, const Image& image, IndexedImage& indexed, int hundredths) {
  const GraphicsControlBlock control{
      image.description().alpha ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false, hundredths,
      indexed.transparent ? *indexed.transparent : NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  check_written(gif,
                EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

  std::vector<GifColorType> table;
  table.reserve(indexed.colours.size());
  for (const auto& [red, green, blue] : indexed.colours) table.push_back({red, green, blue});
  table.resize(std::bit_ceil(std::max<std::size_t>(table.size(), 2)));
  const auto colours =
      own(GifMakeMapObject(static_cast<int>(table.size()), table.data()), GifFreeMapObject);
  check_written(gif,
                EGifPutImageDesc(gif, 0, 0, image.width(), image.height(), false, colours.get()));
  for (std::size_t at = 0; at < indexed.indices.size();
       at += static_cast<std::size_t>(image.width())) {
    check_written(gif, EGifPutLine(gif, &indexed.indices[at], image.width()));
  }
}

Buffer encode(const Picture& picture, const Format& /*format*/, const EncodeOptions& options) {
  const Size size = picture.image().size();
  if (std::max(size.width, size.height) > 0xFFFF)
    throw Error("GIF holds at most 65535 pixels a side");
  Buffer file;
  const auto append = [](GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<Buffer*>(gif->UserData)->append(Bytes{bytes, static_cast<std::size_t>(count)});
    return count;
  };
  auto gif = own(EGifOpen(&file, append, nullptr),
                 [](GifFileType* open) { EGifCloseFile(open, nullptr); });
  EGifSetGifVersion(gif.get(), true);
  check_written(gif.get(), EGifPutScreenDesc(gif.get(), size.width, size.height, 8, 0, nullptr));
  if (picture.frames.size() > 1 && picture.plays != 1) write_loop(gif.get(), picture.plays);
  for (const TextEntry& entry : picture.metadata.text) {
    if (entry.key == "Comment")
      check_written(gif.get(), EGifPutComment(gif.get(), entry.value.c_str()));
  }
  write_xmp(picture.metadata.xmp, file);
  std::vector<IndexedImage> indexed(picture.frames.size());
  parallel_for(indexed.size(), options.threads, [&](std::size_t index) {
    indexed[index] = index_colours(picture.frames[index].image);
  });
  const std::vector<std::int64_t> delays = delays_of(picture, 100);
  for (std::size_t index = 0; index < indexed.size(); ++index) {
    write_frame(gif.get(), picture.frames[index].image, indexed[index],
                static_cast<int>(std::min<std::int64_t>(delays[index], 0xFFFF)));
  }
  gif.reset();  // writes the trailer
  return file;
}

std::string library() {
  return fmt::format("giflib {}.{}.{}", GIFLIB_MAJOR, GIFLIB_MINOR, GIFLIB_RELEASE);
}

}  // namespace
}  // namespace postfx

const postfx::Codec postfx_codec = {postfx::decode, postfx::encode, postfx::library};
