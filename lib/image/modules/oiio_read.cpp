#include <OpenImageIO/filesystem.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <mutex>

#include "image/colour.h"
#include "image/modules/oiio.h"

namespace postfx::oiio {
namespace {

/// An open reader, with the bytes that it reads.
class Reader {
 public:
  Reader(Bytes file, const Format& format, bool raw_inks)
      : proxy_(const_cast<std::uint8_t*>(file.data()), file.size()) {
    const std::string plugin = plugin_for(format);
    input_ = OIIO::ImageInput::create(plugin);
    if (!input_) throw failure(OIIO::geterror(), "OpenImageIO was built without this format");
    std::string name = "picture." + std::string(format.extensions.front());
    if (input_->supports("ioproxy") != 0) {
      input_->set_ioproxy(&proxy_);
    } else {
      write_all(copy_.emplace().descriptor(), file);
      name = copy_->path();
    }
    OIIO::ImageSpec config;
    config.attribute("oiio:UnassociatedAlpha", 1);
    config.attribute("oiio:RawColor", raw_inks ? 1 : 0);
    // Before 2.5, reading ICC profiles is not safe on two threads.
    static std::mutex opening;
    const std::scoped_lock lock(opening);
    if (OIIO::ImageSpec spec; !input_->open(name, spec, config))
      throw failure(input_->geterror(), "it is damaged");
  }

  OIIO::ImageInput* operator->() const { return input_.get(); }

 private:
  OIIO::Filesystem::IOMemReader proxy_;
  std::optional<MemoryFile> copy_;
  std::unique_ptr<OIIO::ImageInput> input_;
};

bool is_cmyk(const OIIO::ImageSpec& spec) {
  return spec.get_string_attribute("tiff:ColorSpace") == "CMYK";
}

/// For red, green, blue and alpha, the file's channel; -1 for no alpha.
using ChannelMap = std::array<int, 4>;

ChannelMap map_channels(const OIIO::ImageSpec& spec, const Format& format) {
  if (is_cmyk(spec) && spec.nchannels >= 4) return {0, 1, 2, 3};
  const int alpha = spec.alpha_channel < spec.nchannels ? spec.alpha_channel : -1;
  const auto find = [&](std::string_view name) {
    const auto found = std::ranges::find(spec.channelnames, name);
    const auto index = static_cast<int>(found - spec.channelnames.begin());
    return found != spec.channelnames.end() && index < spec.nchannels ? index : -1;
  };
  const ChannelMap named = {find("R"), find("G"), find("B"), alpha};
  if (named[0] >= 0 && named[1] >= 0 && named[2] >= 0) return named;
  const int colours = spec.nchannels - (alpha > 0 ? 1 : 0);
  const int grey = std::max(find("Y"), 0);
  if (colours >= 3 && (find("Y") < 0 || format.name != "exr"))
    return {0, 1, 2, alpha > 2 ? alpha : -1};
  // Outside EXR, where channels have real names, a second channel is alpha.
  return {grey, grey, grey,
          spec.nchannels == 2 && format.name != "exr" ? 1
          : alpha == grey                             ? -1
                                                      : alpha};
}

Description describe(const OIIO::ImageSpec& spec, const Format& format,
                     const ChannelMap& channels) {
  const OIIO::TypeDesc type = spec.channelformat(channels[0]);
  Description description;
  description.size = format.name == "exr" ? Size{spec.full_width, spec.full_height}
                                          : Size{spec.width, spec.height};
  description.depth = type == OIIO::TypeHalf     ? Depth::kHalf
                      : type.is_floating_point() ? Depth::kFloat
                      : type.size() == 1         ? Depth::kUint8
                                                 : Depth::kUint16;
  description.grey = channels[0] == channels[1];
  description.alpha = channels[3] >= 0 && !is_cmyk(spec);
  description.encoding.linear = is_floating(description.depth);
  description.encoding.premultiplied =
      format.can(kAlwaysPremultiplied) || (format.can(kMayBePremultiplied) && description.alpha &&
                                           spec.get_int_attribute("oiio:UnassociatedAlpha") == 0);
  return description;
}

/// Where the stored pixels lie in the frame. In EXR they may be fewer or more than it.
Rect stored_area(const OIIO::ImageSpec& spec, const Format& format) {
  if (format.name != "exr") return Rect::of({spec.width, spec.height});
  const auto near = [](std::int64_t offset) {
    return static_cast<int>(std::clamp<std::int64_t>(offset, -(1 << 28), 1 << 28));
  };
  const Point corner{near(std::int64_t{spec.x} - spec.full_x),
                     near(std::int64_t{spec.y} - spec.full_y)};
  return {corner.x, corner.y, corner.x + spec.width, corner.y + spec.height};
}

/// Spreads stored pixels of `count` channels over the frame; what they do not cover is clear.
template <class Sample>
void place(const Sample* stored, int count, const ChannelMap& channels, const Rect& area,
           Image& image) {
  for (int y = 0; y < image.height(); ++y) {
    auto* pixel = image.row<Sample>(y);
    for (int x = 0; x < image.width(); ++x, pixel += 4) {
      const bool inside = x >= area.left && x < area.right && y >= area.top && y < area.bottom;
      const std::ptrdiff_t at =
          (std::ptrdiff_t{y - area.top} * area.size().width + x - area.left) * count;
      for (std::size_t c = 0; c < 4; ++c) {
        pixel[c] = channels[c] < 0 ? kFullScale<Sample>
                   : inside        ? stored[at + channels[c]]
                                   : Sample{0};
      }
    }
  }
}

Frame read_frame(const Reader& reader, int index, const Format& format, ImageAllocator& allocator,
                 Picture& picture) {
  const OIIO::ImageSpec spec = reader->spec(index);
  if (spec.deep)
    throw Error("it is a deep picture, with many samples to a pixel; flatten it first");
  if (spec.depth > 1) throw Error("it is a volume, not a flat picture");
  if (spec.nchannels < 1) throw Error("it has no channels");
  allocator.check(spec.width, spec.height);
  const ChannelMap channels = map_channels(spec, format);
  Image image = allocator.allocate(describe(spec, format, channels));
  const Rect area = stored_area(spec, format);
  const int count = std::ranges::max(channels) + 1;

  Buffer stored(static_cast<std::size_t>(area.size().area() * count) *
                bytes_per_pixel(image.depth()) / 4);
  if (!reader->read_image(index, 0, 0, count, memory_type(image.depth()), stored.data()) ||
      reader->has_error()) {
    throw failure(reader->geterror(), "it is damaged or truncated");
  }
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    place(reinterpret_cast<const Sample*>(stored.data()), count, channels, area, image);
  });
  if (is_cmyk(spec)) convert_cmyk(image, read_metadata(spec).icc, false);

  if (spec.nchannels > (is_cmyk(spec) ? 4 : image.description().channels()))
    picture.left_out = "further channels";
  if (area.joined(Rect::of(image.size())) != Rect::of(image.size()))
    picture.left_out = "pixels outside the frame";
  if (reader->seek_subimage(index, 1)) picture.left_out = "mip levels";
  std::ignore = reader->geterror();  // of the level that is not there
  return {std::move(image), 0, spec.get_int_attribute("Orientation", 1)};
}

/// The subimages that are pictures in their own right.
std::vector<int> choose_subimages(const Reader& reader, const Format& format,
                                  const ImageAllocator& allocator, Picture& picture) {
  std::vector<int> chosen;
  for (int index = 0; reader->seek_subimage(index, 0); ++index) {
    const bool is_preview = (reader->spec().get_int_attribute("tiff:subfiletype") & 1) != 0;
    if (index == 0 || !is_preview) chosen.push_back(index);
    if (chosen.size() > allocator.most_frames()) break;
  }
  std::ignore = reader->geterror();
  if (chosen.empty()) throw Error("it holds no picture");
  if (format.name == "tiff" || chosen.size() == 1) return chosen;
  picture.left_out = format.name == "psd" ? "layers" : "further parts";
  return {0};
}

}  // namespace

Picture decode(Bytes file, const Format& format, ImageAllocator& allocator) {
  const Reader reader(file, format, false);
  Picture picture;
  picture.lossless = reader->spec().get_string_attribute("compression") != "jpeg";
  picture.metadata = read_metadata(reader->spec());
  if (is_cmyk(reader->spec())) picture.metadata.icc.clear();
  std::optional<Reader> inks;  // OpenImageIO's own CMYK conversion ignores the profile
  for (const int index : choose_subimages(reader, format, allocator, picture)) {
    const bool cmyk = is_cmyk(reader->spec(index));
    if (cmyk && !inks) inks.emplace(file, format, true);
    picture.frames.push_back(
        read_frame(cmyk && inks ? *inks : reader, index, format, allocator, picture));
  }
  return picture;
}

}  // namespace postfx::oiio
