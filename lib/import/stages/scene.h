#pragma once

// What a host draws with its stages, and how that becomes a pass.

#include "graph/placement.h"
#include "import/carried_alpha.h"
#include "import/stages/stages.h"

namespace postfx {

struct Scene {
  Size frame;
  std::shared_ptr<const Mesh> mesh;
  Camera camera = {};
  /// It is a `mesh=`, drawn with depth, blending and anti-aliasing; or else it covers the frame.
  bool is_solid = false;
  Sampling::Wrap wrap = Sampling::Wrap::kEdge;

  /// In the world: above the camera's right shoulder.
  [[nodiscard]] glm::dvec4 light() const;
};

/// The square from -1 to 1, with no transform.
Scene flat_scene(Size frame);

/// What `mesh=` asks for, or else the flat scene. `unit` is as for `camera_for`.
Scene scene_of(const Use& use, Size frame, double unit = 1);

/// Adds the parameters that every such host has, after the shader's own.
void add_scene_parameters(std::vector<Parameter>& parameters, const Stages& stages);

/// Draws a scene into a new pass.
class ScenePass {
 public:
  /// Sets the uniforms and attributes of shaders/lib/stages/scene.glsl.
  ScenePass(const Use& use, const Scene& scene, const Stages& stages, std::string definitions);

  /// Lets a sampler of any shape read a picture. A cube map reads a plain grey sky instead.
  void bind(const std::string& sampler, PassId picture, Sampling sampling);

  PassId add(const std::string& label, Space space, TexelFormat format);

  Draw draw;

 private:
  const Use& use_;
  const Scene& scene_;
  const Stages& stages_;
  Pass pass_;
};

/// Runs the shader as `output_alpha` asks. A mesh's outline is never cut by the input's.
PassId with_scene_alpha(const Use& use, const Scene& scene, const ShaderRun& run);

}  // namespace postfx
