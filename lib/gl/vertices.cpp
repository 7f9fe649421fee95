#include "gl/vertices.h"

#include <algorithm>
#include <numeric>

namespace postfx::gl {
namespace {

/// Each edge once, as a pair of vertices.
std::vector<std::uint32_t> edges_of(const Mesh& mesh) {
  std::vector<std::array<std::uint32_t, 2>> edges;
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    const auto [low, high] = std::minmax(mesh.indices[i], mesh.indices[i - i % 3 + (i + 1) % 3]);
    edges.push_back({low, high});
  }
  std::ranges::sort(edges);
  edges.erase(std::ranges::unique(edges).begin(), edges.end());
  std::vector<std::uint32_t> indices;
  for (const auto& edge : edges) indices.insert(indices.end(), edge.begin(), edge.end());
  return indices;
}

std::vector<std::uint32_t> indices_of(const Mesh& mesh, GLenum primitive) {
  if (primitive == GL_POINTS) {
    std::vector<std::uint32_t> all(mesh.vertices.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
  std::vector<std::uint32_t> plain =
      primitive == GL_LINES || primitive == GL_LINES_ADJACENCY ? edges_of(mesh) : mesh.indices;
  if (primitive == GL_LINES || primitive == GL_TRIANGLES) return plain;
  // Each vertex stands for its own neighbour, as it does on an open border.
  std::vector<std::uint32_t> doubled;
  for (const std::uint32_t index : plain) doubled.insert(doubled.end(), 2, index);
  return doubled;
}

void feed(GLuint array, GLuint location, VertexField field) {
  using Vertex = Mesh::Vertex;
  constexpr std::array<std::pair<GLint, GLuint>, 4> kFields = {{{3, offsetof(Vertex, position)},
                                                                {3, offsetof(Vertex, normal)},
                                                                {2, offsetof(Vertex, uv)},
                                                                {4, offsetof(Vertex, colour)}}};
  const auto [components, offset] = kFields.at(static_cast<std::size_t>(field));
  glEnableVertexArrayAttrib(array, location);
  glVertexArrayAttribFormat(array, location, components, GL_FLOAT, GL_FALSE, offset);
  glVertexArrayAttribBinding(array, location, 0);
}

}  // namespace

Vertices::Vertices(const Mesh& mesh) : mesh_(&mesh) {
  glNamedBufferData(vertices_, std::ssize(mesh_->vertices) * GLsizeiptr{sizeof(Mesh::Vertex)},
                    mesh_->vertices.data(), GL_STATIC_DRAW);
}

const Vertices::Indices& Vertices::indices_for(GLenum primitive) {
  const auto [entry, is_new] = indices_.try_emplace(primitive);
  if (is_new) {
    const std::vector<std::uint32_t> indices = indices_of(*mesh_, primitive);
    entry->second.count = static_cast<GLsizei>(indices.size());
    glNamedBufferData(entry->second.buffer, std::ssize(indices) * GLsizeiptr{sizeof(std::uint32_t)},
                      indices.data(), GL_STATIC_DRAW);
  }
  return entry->second;
}

void Vertices::draw(const LinkedProgram& program, const Draw& draw) {
  const VertexArrayHandle array;
  glVertexArrayVertexBuffer(array, 0, vertices_, 0, sizeof(Mesh::Vertex));
  for (const auto& [name, location] : program.attributes()) {
    auto found = draw.attributes.find(name);
    if (found == draw.attributes.end()) found = draw.attributes.find(std::to_string(location));
    std::array<double, 4> constant = {0, 0, 0, 1};
    if (found != draw.attributes.end()) {
      if (const auto* field = std::get_if<VertexField>(&found->second)) {
        feed(array, location, *field);
        continue;
      }
      const auto& value = std::get<Value>(found->second);
      std::copy_n(value.begin(), std::min(value.size(), constant.size()), constant.begin());
    }
    glVertexAttrib4dv(location, constant.data());
  }
  const Indices& indices = indices_for(program.primitive());
  glVertexArrayElementBuffer(array, indices.buffer);
  glBindVertexArray(array);
  glDrawElements(program.primitive(), indices.count, GL_UNSIGNED_INT, nullptr);
}

}  // namespace postfx::gl
