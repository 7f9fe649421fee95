#include "gl/uniforms.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace postfx::gl {
namespace {

struct NumberType {
  GLenum type;
  GLenum scalar;
  GLint rows;
  GLint columns = 1;
};

// clang-format off
constexpr NumberType kNumberTypes[] = {
    {GL_FLOAT, GL_FLOAT, 1}, {GL_FLOAT_VEC2, GL_FLOAT, 2}, {GL_FLOAT_VEC3, GL_FLOAT, 3}, {GL_FLOAT_VEC4, GL_FLOAT, 4},
    {GL_INT, GL_INT, 1}, {GL_INT_VEC2, GL_INT, 2}, {GL_INT_VEC3, GL_INT, 3}, {GL_INT_VEC4, GL_INT, 4},
    {GL_BOOL, GL_BOOL, 1}, {GL_BOOL_VEC2, GL_BOOL, 2}, {GL_BOOL_VEC3, GL_BOOL, 3}, {GL_BOOL_VEC4, GL_BOOL, 4},
    {GL_UNSIGNED_INT, GL_UNSIGNED_INT, 1}, {GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT, 2},
    {GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT, 3}, {GL_UNSIGNED_INT_VEC4, GL_UNSIGNED_INT, 4},
    {GL_DOUBLE, GL_DOUBLE, 1}, {GL_DOUBLE_VEC2, GL_DOUBLE, 2}, {GL_DOUBLE_VEC3, GL_DOUBLE, 3}, {GL_DOUBLE_VEC4, GL_DOUBLE, 4},
    {GL_FLOAT_MAT2, GL_FLOAT, 2, 2}, {GL_FLOAT_MAT2x3, GL_FLOAT, 3, 2}, {GL_FLOAT_MAT2x4, GL_FLOAT, 4, 2},
    {GL_FLOAT_MAT3x2, GL_FLOAT, 2, 3}, {GL_FLOAT_MAT3, GL_FLOAT, 3, 3}, {GL_FLOAT_MAT3x4, GL_FLOAT, 4, 3},
    {GL_FLOAT_MAT4x2, GL_FLOAT, 2, 4}, {GL_FLOAT_MAT4x3, GL_FLOAT, 3, 4}, {GL_FLOAT_MAT4, GL_FLOAT, 4, 4},
};
// clang-format on

bool is_image(GLenum type) {
  return type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
}

GLint count_of(GLuint program, GLenum interface) {
  GLint count = 0;
  glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
  return count;
}

/// The numbers as GL holds them, one after another.
std::vector<char> packed(const Value& value, GLenum scalar) {
  std::vector<char> bytes;
  const auto append = [&](auto number) {
    const auto* first = reinterpret_cast<const char*>(&number);
    bytes.insert(bytes.end(), first, first + sizeof number);
  };
  for (const double number : value) {
    if (scalar == GL_DOUBLE) append(number);
    if (scalar == GL_FLOAT) append(static_cast<GLfloat>(number));
    if (scalar == GL_BOOL) append(GLint{number != 0 ? 1 : 0});
    if (scalar == GL_INT || scalar == GL_UNSIGNED_INT)
      append(static_cast<GLuint>(static_cast<std::int64_t>(std::clamp(number, -4e18, 4e18))));
  }
  return bytes;
}

}  // namespace

std::string resource_name(GLuint program, GLenum interface, GLuint index) {
  std::array<char, 1024> text{};
  glGetProgramResourceName(program, interface, index, text.size(), nullptr, text.data());
  std::string name = text.data();
  if (name.ends_with("[0]")) name.resize(name.size() - 3);
  return name;
}

UniformTable::UniformTable(GLuint program) {
  for (GLuint block = 0; std::cmp_less(block, count_of(program, GL_UNIFORM_BLOCK)); ++block) {
    GLint size = 0;
    glGetActiveUniformBlockiv(program, block, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
    glUniformBlockBinding(program, block, block);
    blocks_.emplace_back().bytes.resize(static_cast<std::size_t>(size));
  }
  for (GLuint index = 0; std::cmp_less(index, count_of(program, GL_UNIFORM)); ++index)
    add(program, index);
}

void UniformTable::add(GLuint program, GLuint index) {
  const auto property = [&](GLenum which) {
    GLint value = 0;
    glGetProgramResourceiv(program, GL_UNIFORM, index, 1, &which, 1, nullptr, &value);
    return value;
  };
  Variable variable;
  variable.name = resource_name(program, GL_UNIFORM, index);
  variable.count = property(GL_ARRAY_SIZE);
  variable.location = property(GL_LOCATION);
  variable.block = property(GL_BLOCK_INDEX);
  if (variable.location < 0 && variable.block < 0) return;  // GL's own state

  const auto type = static_cast<GLenum>(property(GL_TYPE));
  const auto* number = std::ranges::find(kNumberTypes, type, &NumberType::type);
  if (number == std::end(kNumberTypes)) {
    std::vector<Slot>& slots = is_image(type) ? images_ : samplers_;
    for (GLint i = 0; i < variable.count; ++i) {
      glProgramUniform1i(program, variable.location + i, static_cast<GLint>(slots.size()));
      slots.push_back({i == 0 ? variable.name : fmt::format("{}[{}]", variable.name, i),
                       static_cast<unsigned>(slots.size()), type == GL_SAMPLER_2D_RECT});
    }
    return;
  }
  variable.scalar = number->scalar;
  variable.rows = number->rows;
  variable.columns = number->columns;
  const GLint element = number->rows * number->columns;
  variable.initial.resize(static_cast<std::size_t>(element) *
                          static_cast<std::size_t>(variable.count));
  if (variable.block < 0) {
    for (GLint i = 0; i < variable.count; ++i)
      glGetUniformdv(program, variable.location + i, variable.initial.data() + i * element);
  } else {
    const std::string owner =
        resource_name(program, GL_UNIFORM_BLOCK, static_cast<GLuint>(variable.block)) + ".";
    if (variable.name.starts_with(owner)) variable.name.erase(0, owner.size());
    variable.offset = property(GL_OFFSET);
    variable.array_stride = property(GL_ARRAY_STRIDE);
    variable.matrix_stride = property(GL_MATRIX_STRIDE);
    variable.row_major = property(GL_IS_ROW_MAJOR);
  }
  variable.current = variable.initial;
  variables_.push_back(std::move(variable));
}

void UniformTable::store(const Variable& variable) {
  const std::vector<char> bytes = packed(variable.current, variable.scalar);
  const auto rows = static_cast<std::size_t>(variable.rows - 1);
  if (variable.block >= 0) {
    const auto width = static_cast<GLint>(bytes.size() / variable.current.size());
    for (GLint i = 0; i < std::ssize(variable.current); ++i) {
      GLint row = i % variable.rows;
      GLint column = i / variable.rows % variable.columns;
      if (variable.row_major != 0 && variable.columns > 1) std::swap(row, column);
      const GLint offset = variable.offset +
                           i / (variable.rows * variable.columns) * variable.array_stride +
                           column * variable.matrix_stride + row * width;
      std::copy_n(bytes.data() + i * width, width,
                  blocks_.at(static_cast<std::size_t>(variable.block)).bytes.data() + offset);
    }
    return;
  }
  const auto call =
      [&]<class Number>(const std::array<void (*)(GLint, GLsizei, const Number*), 4>& by_rows) {
        by_rows.at(rows)(variable.location, variable.count,
                         reinterpret_cast<const Number*>(bytes.data()));
      };
  if (variable.columns > 1) {
    const std::array by_shape = {glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
                                 glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
                                 glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv};
    by_shape.at(static_cast<std::size_t>(variable.columns - 2) * 3 + rows - 1)(
        variable.location, variable.count, GL_FALSE,
        reinterpret_cast<const GLfloat*>(bytes.data()));
  } else if (variable.scalar == GL_FLOAT) {  // NOLINT(bugprone-branch-clone): misreads std::array
    call(std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv});
  } else if (variable.scalar == GL_DOUBLE) {
    call(std::array{glUniform1dv, glUniform2dv, glUniform3dv, glUniform4dv});
  } else if (variable.scalar == GL_UNSIGNED_INT) {
    call(std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv});
  } else {
    call(std::array{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv});
  }
}

void UniformTable::set(const Uniforms& uniforms) {
  for (Variable& variable : variables_) {
    const auto given = uniforms.find(variable.name);
    Value value = given == uniforms.end() ? variable.initial : given->second;
    value.resize(variable.initial.size());
    if (value == variable.current) continue;
    variable.current = std::move(value);
    store(variable);
  }
  GLuint binding = 0;
  for (const auto& [buffer, bytes] : blocks_) {
    glNamedBufferData(buffer, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, binding++, buffer);
  }
}

}  // namespace postfx::gl
