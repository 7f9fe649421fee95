#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfThreading.h>

#include <Iex.h>
#include <algorithm>
#include <cstring>
#include <map>

#include "base/text.h"
#include "base/threads.h"
#include "image/modules/exr.h"

namespace postfx::exr {
namespace {

using Pixel = std::array<float, 4>;

/// Starts the library's pool of threads, which all files share, and returns its size.
int start_threads() {
  static const int kThreads = [] {
    Imf::setGlobalThreadCount(available_cores());
    return Imf::globalThreadCount();
  }();
  return kThreads;
}

class Source : public Imf::IStream {
 public:
  explicit Source(Bytes file) : IStream("EXR"), file_(file) {}

  bool read(char* out, int count) override {
    const auto size = static_cast<std::size_t>(count);
    if (at_ > file_.size() || size > file_.size() - at_) throw Iex::InputExc("Early end of file.");
    std::copy_n(file_.data() + at_, size, out);
    at_ += size;
    return at_ < file_.size();
  }
  std::uint64_t tellg() override { return at_; }
  void seekg(std::uint64_t at) override { at_ = at; }

 private:
  Bytes file_;
  std::uint64_t at_ = 0;
};

/// The channels that make the picture, and how sure that is: lower is surer.
struct Choice {
  ChannelNames names;
  int doubt = 0;
  bool chroma = false;  ///< RY and BY go with the first name.
  int unused = 0;
};

/// `channels` maps the last part of each name, in lower case, to the whole.
Choice choose_in_layer(const std::string& layer, std::map<std::string, std::string> channels) {
  const auto named = [&](const char* letter, const char* word) {
    return channels[channels.contains(letter) ? letter : word];
  };
  const std::string first = channels.begin()->second;
  const bool vector = channels.contains("x") && channels.contains("y");
  Choice choice{{named("r", "red"), named("g", "green"), named("b", "blue"), named("a", "alpha")}};
  auto& [red, green, blue, alpha] = choice.names;
  // Blender calls the finished picture Combined, and other renderers rgba or beauty.
  const bool finished =
      layer.ends_with("combined.") || layer.ends_with("rgba.") || layer.ends_with("beauty.");
  choice.doubt = layer.empty() ? 0 : finished ? 1 : 2;
  if (!green.empty() && !(red.empty() && blue.empty())) return choice;
  if (vector) {
    return {{channels["x"], channels["y"], channels["z"], alpha}, choice.doubt + 6};
  }
  const std::string luminance = channels["y"];
  const std::string grey = !luminance.empty() ? luminance : std::max({red, green, blue});
  return {{grey.empty() ? first : grey, "", "", grey.empty() ? "" : alpha},
          choice.doubt + (luminance.empty() ? 9 : 3),
          layer.empty() && channels["ry"] == "RY" && luminance == "Y"};
}

Choice choose_channels(const Imf::Header& header) {
  std::map<std::string, std::map<std::string, std::string>> layers;
  int count = 0;
  for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry, ++count) {
    const std::string name = lowercase(entry.name());
    const std::size_t last = name.rfind('.') + 1;
    layers[name.substr(0, last)][name.substr(last)] = entry.name();
  }
  if (layers.empty()) throw Error("it has no channels");
  std::vector<Choice> choices;
  choices.reserve(layers.size());
  for (const auto& [layer, channels] : layers) choices.push_back(choose_in_layer(layer, channels));
  Choice best = std::ranges::min(choices, {}, &Choice::doubt);
  best.unused =
      count - 4 + static_cast<int>(std::ranges::count(best.names, "")) - (best.chroma ? 2 : 0);
  return best;
}

/// The flat part that is likeliest to be the picture.
int choose_part(const Imf::MultiPartInputFile& file) {
  std::vector<int> flat;
  for (int part = 0; part < file.parts(); ++part) {
    const Imf::Header& header = file.header(part);
    if (!header.hasType() || !Imf::isDeepData(header.type())) flat.push_back(part);
  }
  if (flat.empty()) throw Error("it is a deep EXR, with many samples to a pixel; flatten it first");
  return std::ranges::min(flat, {},
                          [&](int part) { return choose_channels(file.header(part)).doubt; });
}

Size checked_size(const Imath::Box2i& window, const ImageAllocator& allocator) {
  allocator.check(std::int64_t{window.max.x} - window.min.x + 1,
                  std::int64_t{window.max.y} - window.min.y + 1);
  return {window.size().x + 1, window.size().y + 1};
}

/// Reads the data window into rows of `width` pixels, from `corner` on.
void read_channels(Imf::MultiPartInputFile& file, int part, const ChannelNames& names,
                   Pixel* corner, int width) {
  const Imath::Box2i& window = file.header(part).dataWindow();
  Imf::FrameBuffer slices;
  for (std::size_t c = 0; c < 4; ++c) {
    const Imf::Channel* stored = file.header(part).channels().findChannel(names[c]);
    if (stored != nullptr && (stored->xSampling != 1 || stored->ySampling != 1))
      throw Error("its channel " + names[c] + " is subsampled, which cannot be read");
    // The library fills in a channel that the file lacks.
    slices.insert(
        stored != nullptr ? names[c] : "postfx absent " + std::to_string(c),
        Imf::Slice::Make(Imf::FLOAT, &(*corner)[c], window, sizeof(Pixel),
                         sizeof(Pixel) * static_cast<std::size_t>(width), 1, 1, c == 3 ? 1 : 0));
  }
  Imf::InputPart input(file, part);
  input.setFrameBuffer(slices);
  input.readPixels(window.min.y, window.max.y);
}

void read_luminance_and_chroma(Bytes bytes, Pixel* corner, int width) {
  Source source(bytes);
  Imf::RgbaInputFile file(source);
  const Imath::Box2i window = file.dataWindow();
  std::vector<Imf::Rgba> row(static_cast<std::size_t>(window.size().x + 1));
  file.setFrameBuffer(row.data() - window.min.x, 1, 0);
  for (int y = window.min.y; y <= window.max.y; ++y, corner += width) {
    file.readPixels(y);
    std::ranges::transform(row, corner, [](const Imf::Rgba& in) {
      return Pixel{in.r, in.g, in.b, in.a};
    });
  }
}

/// The pixel that stands for `point`, in an image of this window.
Pixel* pixel_in(Image& image, const Imath::Box2i& window, const Imath::V2i& point) {
  return image.row<Pixel>(point.y - window.min.y) + (point.x - window.min.x);
}

Description describe(const Imf::Header& header, const Choice& choice, Size size,
                     std::string& left_out) {
  Description description{size, Depth::kHalf, choice.names[1].empty() && !choice.chroma,
                          !choice.names[3].empty(), Encoding{true, true}};
  for (const std::string& name : choice.names) {
    const Imf::Channel* channel = header.channels().findChannel(name);
    if (channel != nullptr && channel->type != Imf::HALF) description.depth = Depth::kFloat;
    if (channel != nullptr && channel->type == Imf::UINT) left_out = "32-bit integer samples";
  }
  return description;
}

Picture read(Bytes bytes, ImageAllocator& allocator) {
  Source source(bytes);
  Imf::MultiPartInputFile file(source, start_threads(), false);
  const int part = choose_part(file);
  const Imf::Header& header = file.header(part);
  const Choice choice = choose_channels(header);
  if (choice.chroma && part > 0) throw Error("its luminance and chroma are not in its first part");
  const Imath::Box2i& data = header.dataWindow();
  const Imath::Box2i& display = header.displayWindow();
  const Size stored = checked_size(data, allocator);

  Picture picture;
  picture.metadata = read_attributes(header, choice.names);
  Description form = describe(header, choice, checked_size(display, allocator), picture.left_out);
  Image image = allocator.allocate(form);
  if (data != display)
    std::fill_n(image.row<Pixel>(0), form.size.area(), Pixel{0, 0, 0, form.alpha ? 0.0F : 1.0F});
  const bool inside = display.intersects(data.min) && display.intersects(data.max);
  form.size = stored;
  Image overscan = inside ? Image() : Image(form);
  Pixel* corner = inside ? pixel_in(image, display, data.min) : overscan.row<Pixel>(0);
  const int width = inside ? image.width() : stored.width;
  if (choice.chroma) {
    read_luminance_and_chroma(bytes, corner, width);
  } else {
    read_channels(file, part, choice.names, corner, width);
  }
  const int left = std::max(data.min.x, display.min.x);
  const int right = std::min(data.max.x, display.max.x);
  for (int y = std::max(data.min.y, display.min.y);
       !inside && left <= right && y <= std::min(data.max.y, display.max.y); ++y) {
    std::copy_n(pixel_in(overscan, data, {left, y}), right - left + 1,
                pixel_in(image, display, {left, y}));
  }
  if (form.grey) {
    for (Pixel& pixel :
         std::span(image.row<Pixel>(0), static_cast<std::size_t>(image.size().area())))
      pixel[1] = pixel[2] = pixel[0];
  }
  picture.frames.push_back({std::move(image), 0, 1});

  if (!inside) picture.left_out = "pixels outside the frame";
  if (header.hasTileDescription() && header.tileDescription().mode != Imf::ONE_LEVEL)
    picture.left_out = "mip levels";
  if (choice.unused > 0) picture.left_out = "further channels";
  if (file.parts() > 1) picture.left_out = "further parts";
  return picture;
}

}  // namespace

Picture decode(Bytes file, const Format& /*format*/, ImageAllocator& allocator) {
  try {
    return read(file, allocator);
  } catch (const Iex::BaseExc& error) {
    throw Error(std::string("it is damaged or truncated (") + error.what() + ")");
  }
}

}  // namespace postfx::exr
