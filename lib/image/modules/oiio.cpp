#include "image/modules/oiio.h"

#include <sys/mman.h>
#include <unistd.h>

#include <mutex>

#include "base/text.h"

namespace postfx::oiio {

std::string plugin_for(const Format& format) {
  static std::once_flag once;
  std::call_once(once, [] {
    // The batch has a thread for each file already.
    OIIO::attribute("threads", 1);
    // The signature has settled the format, and some readers abort on files of others.
    OIIO::attribute("try_all_readers", 0);
  });
  return format.name == "tga" ? "targa" : std::string(format.name);
}

OIIO::TypeDesc memory_type(Depth depth) {
  return is_floating(depth)        ? OIIO::TypeFloat
         : depth == Depth::kUint16 ? OIIO::TypeUInt16
                                   : OIIO::TypeUInt8;
}

Error failure(std::string message, const std::string& otherwise) {
  message = trimmed(split(trimmed(message), '\n').front());
  return Error(message.empty() ? otherwise : message);
}

MemoryFile::MemoryFile() : descriptor_(memfd_create("postfx", MFD_CLOEXEC)) {
  if (descriptor_ < 0) throw Error("cannot make a file in memory");
}

MemoryFile::~MemoryFile() { close(descriptor_); }

}  // namespace postfx::oiio

const postfx::Codec postfx_codec = {postfx::oiio::decode, postfx::oiio::encode,
                                    [] { return std::string("OpenImageIO " OIIO_VERSION_STRING); }};
