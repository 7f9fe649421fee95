#include "render/drawer.h"

namespace postfx {

Drawer::Drawer(gl::ProgramCache& programs) : programs_(programs) {
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glEnable(GL_PROGRAM_POINT_SIZE);
  glDepthFunc(GL_LEQUAL);
}

GLuint Drawer::sampler_for(const Sampling& sampling) {
  const auto [entry, is_new] = samplers_.try_emplace(sampling);
  if (!is_new) return entry->second;
  constexpr std::array kWraps = {GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_REPEAT,
                                 GL_MIRRORED_REPEAT};
  for (const GLenum axis :
       std::array<GLenum, 3>{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
    glSamplerParameteri(entry->second, axis, kWraps.at(static_cast<std::size_t>(sampling.wrap)));
  }
  const GLint filter = sampling.linear ? GL_LINEAR : GL_NEAREST;
  const GLint between_levels =
      sampling.linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;
  glSamplerParameteri(entry->second, GL_TEXTURE_MAG_FILTER, filter);
  glSamplerParameteri(entry->second, GL_TEXTURE_MIN_FILTER,
                      sampling.mipmaps ? between_levels : filter);
  return entry->second;
}

const gl::Texture& Drawer::texture_for(const Binding& binding, bool as_rectangle, Inputs inputs) {
  const bool mipmaps = binding.sampling.mipmaps;
  if (const auto* table = std::get_if<std::shared_ptr<const Table>>(&binding.source)) {
    return tables_.try_emplace({*table, mipmaps}, **table, mipmaps).first->second;
  }
  const gl::Texture& input = *inputs[std::get<std::size_t>(binding.source)];
  if (!as_rectangle) return input;
  const auto [entry, is_new] = rectangles_.try_emplace(
      &input,
      gl::TextureSpec{input.spec().size, input.spec().format, false, TextureShape::kRectangle});
  if (is_new) entry->second.copy_from(input);
  return entry->second;
}

void Drawer::bind_textures(const gl::LinkedProgram& program, const Draw& draw, Inputs inputs) {
  for (const gl::Slot& slot : program.uniforms().samplers()) {
    glBindTextureUnit(slot.unit, 0);
    const auto found = draw.textures.find(slot.name);
    if (found == draw.textures.end()) continue;
    if (found->second.source == decltype(Binding::source){nullptr}) {
      throw Error::fatal(draw.program->fragment.authors_file() + ": it reads the texture '" +
                         slot.name + "', which nothing supplies");
    }
    const gl::Texture& texture = texture_for(found->second, slot.is_rectangle, inputs);
    // With anything else, GL would take the texture for incomplete, and read black.
    Sampling sampling = found->second.sampling;
    if (texture.spec().format.is_integer()) sampling = {false, sampling.wrap};
    if (slot.is_rectangle)
      sampling = {sampling.linear,
                  sampling.wrap > Sampling::Wrap::kBorder ? Sampling::Wrap::kEdge : sampling.wrap};
    texture.bind_for_reading(slot.unit);
    glBindSampler(slot.unit, sampler_for(sampling));
  }
}

void Drawer::run(const DrawOp& pass, Inputs inputs, const gl::Texture& target, bool opaque) {
  rectangles_.clear();
  std::optional<gl::Texture> scratch;
  if (pass.scratch) scratch.emplace(gl::TextureSpec{pass.size, *pass.scratch});
  if (pass.start_from) target.copy_from(*inputs[*pass.start_from]);
  target_.begin(target, pass, opaque);
  for (const Draw& draw : pass.draws) {
    gl::LinkedProgram& program = programs_.get(*draw.program);
    program.use(draw.uniforms);
    bind_textures(program, draw, inputs);
    for (const gl::Slot& slot : program.uniforms().images())
      (scratch && slot.name == "pf_scratch" ? *scratch : target).bind_as_image(slot.unit);
    if (draw.mesh) {
      gl::Target::set_state(draw);
      meshes_.try_emplace(draw.mesh, *draw.mesh).first->second.draw(program, draw);
    } else {
      gl::LinkedProgram::dispatch(draw.groups);
    }
    glBindSamplers(0, static_cast<GLsizei>(program.uniforms().samplers().size()), nullptr);
  }
  target_.end();
}

void Drawer::trim() {
  std::erase_if(meshes_, [](const auto& entry) { return entry.first.use_count() == 1; });
  std::erase_if(tables_, [](const auto& entry) { return entry.first.first.use_count() == 1; });
}

}  // namespace postfx
