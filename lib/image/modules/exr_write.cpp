#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>

#include <Iex.h>
#include <algorithm>

#include "base/threads.h"
#include "image/modules/exr.h"
#include "image/modules/half.h"

namespace postfx::exr {
namespace {

using Pixel = std::array<float, 4>;

class Sink : public Imf::OStream {
 public:
  explicit Sink(Buffer& file) : OStream("EXR"), file_(file) {}

  void write(const char* bytes, int count) override {
    const std::size_t end = at_ + static_cast<std::size_t>(count);
    file_.resize(std::max(file_.size(), end));
    std::copy_n(bytes, count, file_.data() + at_);
    at_ = end;
  }
  std::uint64_t tellp() override { return at_; }
  void seekp(std::uint64_t at) override { at_ = at; }

 private:
  Buffer& file_;
  std::uint64_t at_ = 0;
};

/// Keeps the windows that were read, with the data window grown to hold what the passes drew
/// outside it. Returns the part of the image to store.
Rect set_windows(Imf::Header& header, const Image& image) {
  const Rect whole = Rect::of(image.size());
  const Imath::V2i last(image.width() - 1, image.height() - 1);
  if (header.displayWindow().size() != last)
    header.dataWindow() = header.displayWindow() = {{0, 0}, last};
  const Imath::V2i origin = header.displayWindow().min;
  const Imath::Box2i data = header.dataWindow();
  Rect area = Rect{data.min.x - origin.x, data.min.y - origin.y, data.max.x - origin.x + 1,
                   data.max.y - origin.y + 1}
                  .clamped(whole);
  const Pixel blank{0, 0, 0, image.description().alpha ? 0.0F : 1.0F};
  for (int y = 0; y < image.height() && area != whole; ++y) {
    const auto* row = image.row<Pixel>(y);
    int left = 0;
    int right = image.width();
    while (left < right && row[left] == blank) ++left;
    while (left < right && row[right - 1] == blank) --right;
    area = area.joined({left, y, right, y + 1});
  }
  header.dataWindow() = {origin + Imath::V2i(area.left, area.top),
                         origin + Imath::V2i(area.right - 1, area.bottom - 1)};
  return area;
}

/// The file's own method if that loses nothing.
void set_compression(Imf::Header& header) {
  if (header.compression() > Imf::PIZ_COMPRESSION) header.compression() = Imf::ZIP_COMPRESSION;
  header.zipCompressionLevel() = 1;
}

/// The library converts no samples as it writes, so half floats go through a band of their own.
void write_rows(Imf::OutputFile& file, const Image& image, const ChannelNames& names, Rect area) {
  constexpr int kBandRows = 256;
  const bool half = image.depth() == Depth::kHalf;
  const std::size_t sample = half ? sizeof(Imath::half) : sizeof(float);
  const std::size_t row_samples = 4 * static_cast<std::size_t>(image.width());
  Buffer band(half ? row_samples * sample * std::size_t{kBandRows} : 0);
  Imath::Box2i window = file.header().dataWindow();
  for (int top = area.top; top < area.bottom; top += kBandRows, window.min.y += kBandRows) {
    const int rows = std::min(kBandRows, area.bottom - top);
    if (half) {
      const auto* first = image.row<float>(top);
      std::transform(first, first + row_samples * static_cast<std::size_t>(rows),
                     reinterpret_cast<Imath::half*>(band.data()), to_half);
    }
    const std::uint8_t* corner =
        (half ? band.data() : image.row(top)) + 4 * sample * static_cast<std::size_t>(area.left);
    Imf::FrameBuffer slices;
    for (std::size_t c = 0; c < 4; ++c) {
      if (names[c].empty()) continue;
      slices.insert(names[c], Imf::Slice::Make(half ? Imf::HALF : Imf::FLOAT, corner + c * sample,
                                               window, 4 * sample, row_samples * sample));
    }
    file.setFrameBuffer(slices);
    file.writePixels(rows);
  }
}

}  // namespace

Buffer encode(const Picture& picture, const Format& /*format*/, const EncodeOptions& /*options*/) {
  const Image& image = picture.image();
  Buffer bytes;
  try {
    Imf::Header header = header_from(picture.metadata);
    const Rect area = set_windows(header, image);
    set_compression(header);
    const ChannelNames names = names_for(image.description(), picture.metadata);
    for (const std::string& name : names) {
      if (!name.empty())
        header.channels().insert(name, {image.depth() == Depth::kHalf ? Imf::HALF : Imf::FLOAT});
    }
    Sink sink(bytes);
    Imf::OutputFile file(sink, header, start_threads());
    write_rows(file, image, names, area);
  } catch (const Iex::BaseExc& error) {
    throw Error(error.what());
  }
  return bytes;
}

}  // namespace postfx::exr
