#include "gl/program.h"

#include <string>

namespace postfx::gl {
namespace {

std::string log_of(GLuint object, PFNGLGETSHADERINFOLOGPROC get) {
  std::string log(std::size_t{1} << 18, '\0');
  GLsizei length = 0;
  get(object, static_cast<GLsizei>(log.size()), &length, log.data());
  log.resize(static_cast<std::size_t>(length));
  return log;
}

/// Returns what is wrong, if anything.
std::optional<std::string> build(GLuint name, const Program& program) {
  const glsl::Source* last = nullptr;
  for (const auto& [kind, source] : {std::pair{GLenum{GL_VERTEX_SHADER}, &program.vertex},
                                     {GL_GEOMETRY_SHADER, &program.geometry},
                                     {GL_FRAGMENT_SHADER, &program.fragment},
                                     {GL_COMPUTE_SHADER, &program.compute}}) {
    if (source->text().empty()) continue;
    const GLuint shader = glCreateShader(kind);
    const char* text = source->text().c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(name, shader);
    glDeleteShader(shader);  // it lives while it is attached
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE)
      return "a shader does not compile:\n" +
             source->translate_log(log_of(shader, glGetShaderInfoLog));
    last = source;
  }
  glLinkProgram(name);
  GLint linked = GL_FALSE;
  glGetProgramiv(name, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE || last == nullptr) return std::nullopt;
  return "a shader does not link:\n" + last->authors_file() + ": " +
         last->translate_log(log_of(name, glGetProgramInfoLog));
}

GLuint link(const Program& program) {
  std::string first_problem;
  for (const Program* candidate = &program; candidate != nullptr;
       candidate = candidate->fallback.get()) {
    const GLuint name = glCreateProgram();
    const std::optional<std::string> problem = build(name, *candidate);
    if (!problem) return name;
    glDeleteProgram(name);
    if (first_problem.empty()) first_problem = *problem;
  }
  throw Error::fatal(first_problem);
}

}  // namespace

LinkedProgram::LinkedProgram(const Program& program)
    : name_(link(program)), uniforms_(name_), has_geometry_(!program.geometry.text().empty()) {}

LinkedProgram::~LinkedProgram() { glDeleteProgram(name_); }

void LinkedProgram::use(const Uniforms& uniforms) {
  glUseProgram(name_);
  uniforms_.set(uniforms);
}

void LinkedProgram::dispatch(Size groups) {
  glDispatchCompute(static_cast<GLuint>(groups.width), static_cast<GLuint>(groups.height), 1);
  glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                  GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
}

std::map<std::string, GLuint> LinkedProgram::attributes() const {
  GLint count = 0;
  glGetProgramInterfaceiv(name_, GL_PROGRAM_INPUT, GL_ACTIVE_RESOURCES, &count);
  std::map<std::string, GLuint> locations;
  for (GLuint index = 0; std::cmp_less(index, count); ++index) {
    const std::string name = resource_name(name_, GL_PROGRAM_INPUT, index);
    const GLint location = glGetAttribLocation(name_, name.c_str());
    if (location >= 0) locations[name] = static_cast<GLuint>(location);
  }
  return locations;
}

GLenum LinkedProgram::primitive() const {
  GLint kind = GL_TRIANGLES;
  if (has_geometry_) glGetProgramiv(name_, GL_GEOMETRY_INPUT_TYPE, &kind);
  return static_cast<GLenum>(kind);
}

LinkedProgram& ProgramCache::get(const Program& program) {
  const std::string key = program.vertex.text() + program.geometry.text() +
                          program.fragment.text() + program.compute.text();
  return programs_.try_emplace(key, program).first->second;
}

LinkedProgram& ProgramCache::get_compute(const glsl::Source& shader) {
  const auto found = programs_.find(shader.text());
  return found != programs_.end() ? found->second : get({.compute = shader});
}

void ProgramCache::trim() {
  constexpr std::size_t kMostPrograms = 1024;
  if (programs_.size() > kMostPrograms) programs_.clear();
}

}  // namespace postfx::gl
