#include <OpenImageIO/filesystem.h>

#include <algorithm>

#include "base/text.h"
#include "image/channels.h"
#include "image/modules/oiio.h"

namespace postfx::oiio {
namespace {

OIIO::ImageSpec spec_for(const Description& image, const Format& format, const Metadata& metadata) {
  OIIO::ImageSpec spec(image.size.width, image.size.height, image.channels(),
                       memory_type(image.depth));
  if (image.grey) spec.channelnames = {"Y", "A"};
  spec.channelnames.resize(static_cast<std::size_t>(image.channels()));
  spec.alpha_channel = image.alpha ? image.channels() - 1 : -1;
  if (image.alpha) spec.attribute("oiio:UnassociatedAlpha", 1);
  // These writers would put in the time of day.
  if (format.name == "dpx" || format.name == "fits" || format.name == "rla")
    spec.attribute("DateTime", "2000:01:01 00:00:00");
  restore_fields(metadata, spec);
  return spec;
}

void write_pixels(OIIO::ImageOutput& output, const Image& image) {
  const int channels = image.description().channels();
  const std::size_t stride = image.row_bytes() / 4 * static_cast<std::size_t>(channels);
  Buffer packed(stride * static_cast<std::size_t>(image.height()));
  for (int y = 0; y < image.height(); ++y)
    pack_row(image, y, channels, packed.data() + static_cast<std::size_t>(y) * stride);
  if (!output.write_image(memory_type(image.depth()), packed.data()))
    throw failure(output.geterror(), "encoding failed");
}

Buffer write(const Picture& picture, const Format& format, const EncodeOptions& options) {
  OIIO::Filesystem::IOVecOutput proxy;
  std::optional<MemoryFile> file;
  const std::unique_ptr<OIIO::ImageOutput> output = OIIO::ImageOutput::create(plugin_for(format));
  if (!output) throw failure(OIIO::geterror(), "OpenImageIO was built without this format");
  // Some writers choose a variant by the extension.
  std::string name = "picture." + (std::ranges::count(format.extensions, options.extension) > 0
                                       ? options.extension
                                       : std::string(format.extensions.front()));
  if (output->supports("ioproxy") != 0) {
    output->set_ioproxy(&proxy);
  } else {
    name = file.emplace().path();
  }

  if (!output->open(name, spec_for(picture.image().description(), format, picture.metadata)))
    throw failure(output->geterror(), "encoding failed");
  write_pixels(*output, picture.image());
  if (!output->close()) throw failure(output->geterror(), "encoding failed");
  return file ? read_file(file->path()) : Buffer(Bytes{proxy.buffer()});
}

/// The writers of rare formats give garbage for some small sizes, and report success.
void check_by_reading(Bytes file, const Format& format, const Image& written) {
  try {
    ImageAllocator allocator({.pixels = written.size().area()});
    if (std::ranges::equal(decode(file, format, allocator).image().bytes(), written.bytes()))
      return;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the same fault, reported below
  }
  throw Error("OpenImageIO cannot write a picture of " + to_string(written.size()) +
              " correctly as " + std::string(format.name));
}

}  // namespace

Buffer encode(const Picture& picture, const Format& format, const EncodeOptions& options) {
  Buffer file = write(picture, format, options);
  if (format.name == "jpeg2000" || format.name == "iff" || format.name == "rla" ||
      format.name == "fits") {
    check_by_reading(file.bytes(), format, picture.image());
  }
  return file;
}

}  // namespace postfx::oiio
