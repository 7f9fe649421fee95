#pragma once

#include <map>
#include <memory>
#include <span>

#include "gl/target.h"
#include "gl/vertices.h"

namespace postfx {

/// Runs the passes that are whole GL programs. Meshes and tables stay on the device for as long as
/// their effects are loaded.
class Drawer {
 public:
  using Inputs = std::span<const gl::Texture* const>;

  explicit Drawer(gl::ProgramCache& programs);

  void run(const DrawOp& pass, Inputs inputs, const gl::Texture& target, bool opaque);
  /// Frees what nothing else refers to any more.
  void trim();

 private:
  void bind_textures(const gl::LinkedProgram& program, const Draw& draw, Inputs inputs);
  const gl::Texture& texture_for(const Binding& binding, bool as_rectangle, Inputs inputs);
  GLuint sampler_for(const Sampling& sampling);

  gl::ProgramCache& programs_;
  gl::Target target_;
  std::map<std::shared_ptr<const Mesh>, gl::Vertices> meshes_;
  std::map<std::pair<std::shared_ptr<const Table>, bool>, gl::Texture> tables_;
  std::map<Sampling, gl::SamplerHandle> samplers_;
  /// The running pass's inputs, copied for samplers that take rectangles.
  std::map<const gl::Texture*, gl::Texture> rectangles_;
};

}  // namespace postfx
