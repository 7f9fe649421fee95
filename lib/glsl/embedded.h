#pragma once

#include <span>
#include <string_view>

#include "base/embedded_file.h"
#include "glsl/source.h"

namespace postfx::glsl {

/// Everything under shaders/, with paths from there. The build generates the definition.
std::span<const EmbeddedFile> embedded_shaders();

/// Adds a file of shaders/lib.
inline void append_library(Source& shader, std::string_view name) {
  const std::string path = "lib/" + std::string(name);
  shader.append(embedded_text(embedded_shaders(), path), {path, 1});
}

/// That file by itself.
inline Source library(std::string_view name) {
  Source source;
  append_library(source, name);
  return source;
}

}  // namespace postfx::glsl
