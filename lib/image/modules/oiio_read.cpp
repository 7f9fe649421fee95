#include <OpenImageIO/filesystem.h>

#include <mutex>

#include "image/channels.h"
#include "image/modules/oiio.h"

namespace postfx::oiio {
namespace {

/// An open reader, with the bytes that it reads.
class Reader {
 public:
  Reader(Bytes file, const Format& format)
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

Description describe(const OIIO::ImageSpec& spec) {
  const OIIO::TypeDesc type = spec.channelformat(0);
  const Depth depth = type == OIIO::TypeHalf     ? Depth::kHalf
                      : type.is_floating_point() ? Depth::kFloat
                      : type.size() == 1         ? Depth::kUint8
                                                 : Depth::kUint16;
  const bool alpha = spec.nchannels == 2 || (spec.nchannels > 3 && spec.alpha_channel == 3);
  return {
      {spec.width, spec.height}, depth, spec.nchannels < 3, alpha, {.linear = is_floating(depth)}};
}

}  // namespace

Picture decode(Bytes file, const Format& format, ImageAllocator& allocator) {
  const Reader reader(file, format);
  const OIIO::ImageSpec spec = reader->spec();
  if (spec.depth > 1) throw Error("it is a volume, not a flat picture");
  if (spec.nchannels < 1) throw Error("it has no channels");
  Image image = allocator.allocate(describe(spec));
  const int channels = image.description().channels();
  const std::size_t stride = image.row_bytes() / 4 * static_cast<std::size_t>(channels);
  Buffer stored(stride * static_cast<std::size_t>(image.height()));
  if (!reader->read_image(0, 0, 0, channels, memory_type(image.depth()), stored.data()) ||
      reader->has_error()) {
    throw failure(reader->geterror(), "it is damaged or truncated");
  }
  for (int y = 0; y < image.height(); ++y)
    unpack_row(stored.data() + static_cast<std::size_t>(y) * stride, channels, image, y);

  Picture picture;
  picture.frames.push_back({std::move(image), 0, spec.get_int_attribute("Orientation", 1)});
  picture.metadata = read_metadata(spec);
  const OIIO::TypeDesc type = spec.channelformat(0);
  if (type.size() > (type.is_floating_point() ? 4U : 2U) ||
      (!type.is_floating_point() && type.is_signed()))
    picture.left_out = std::string("samples of type ") + type.c_str();
  if (spec.nchannels > channels) picture.left_out = "further channels";
  if (reader->seek_subimage(0, 1)) picture.left_out = "mip levels";
  if (reader->seek_subimage(1, 0)) picture.left_out = "further parts";
  std::ignore = reader->geterror();  // of the parts that are not there
  return picture;
}

}  // namespace postfx::oiio
