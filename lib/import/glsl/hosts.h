#pragma once

// What openFrameworks, KodeLife and glslViewer give a shader. Their names do not clash, so every
// shader gets those of all three; they differ in their coordinates.

#include "import/stages/scene.h"

namespace postfx::plain {

enum class Host { kOpenFrameworks, kKodeLife, kGlslViewer };

Host likely_host(const Stages& stages);

/// The uniforms that are no parameters, since only the host can set them.
glsl::Names hosts_uniforms(const Stages& stages);

/// Sets the matrices and attributes.
void set_host_names(const Scene& scene, Draw& draw);

/// Scenes as openFrameworks has them in an off-screen buffer: in pixels, from the top.
class PixelScenes {
 public:
  [[nodiscard]] Scene scene(const Use& use, const Stages& stages, Size frame) const;

 private:
  /// The key holds on to the mesh that it was made from.
  Memo<std::tuple<std::shared_ptr<const Mesh>, int, int, int, int>, std::shared_ptr<const Mesh>>
      meshes_;
};

}  // namespace postfx::plain
