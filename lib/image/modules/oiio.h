#pragma once

// Every format with no codec of its own, through OpenImageIO. It works on bytes in memory, since
// several of its writers do not report a full disk, and it reads file names as URLs.

#include <OpenImageIO/imageio.h>

#include "image/modules/module.h"

namespace postfx::oiio {

Picture decode(Bytes file, const Format& format, ImageAllocator& allocator);
Buffer encode(const Picture& picture, const Format& format, const EncodeOptions& options);

/// Sets the library up on first use, and gives its name for the format.
std::string plugin_for(const Format& format);

OIIO::TypeDesc memory_type(Depth depth);

/// The library's message on one line, or `otherwise` if it has none.
Error failure(std::string message, const std::string& otherwise);

Metadata read_metadata(const OIIO::ImageSpec& spec);
/// Gives back the header fields that `read_metadata` found in a file of the same format.
void restore_fields(const Metadata& metadata, OIIO::ImageSpec& spec);

/// A file in memory that has a path, for the plug-ins that accept nothing else.
class MemoryFile {
 public:
  MemoryFile();
  ~MemoryFile();
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

 private:
  int descriptor_;
};

}  // namespace postfx::oiio
