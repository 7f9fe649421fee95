#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <list>

#include "base/error.h"
#include "mesh/model.h"

namespace postfx {
namespace {

constexpr std::size_t kMostTriangles = 20'000'000;
/// Where normals must be made, faces that meet at a sharper angle keep their edge.
constexpr float kSmoothDegrees = 66;

/// Notes each file that a model brings in, such as a glTF's buffers.
class NotingFiles : public Assimp::DefaultIOSystem {
 public:
  explicit NotingFiles(std::vector<Path>& files) : files_(files) {}

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(name, absent)) return nullptr;
    files_.emplace_back(name);
    // Assimp would take a byte-order mark for part of an OBJ's first line, and skip that line.
    constexpr std::string_view kMark = "\xEF\xBB\xBF";
    if (text_of(read_file(name, kMark.size()).bytes()) != kMark)
      return DefaultIOSystem::Open(name, mode);
    const Buffer& whole = marked_.emplace_back(read_file(name));
    return new Assimp::MemoryIOStream(whole.data() + kMark.size(), whole.size() - kMark.size());
  }

 private:
  std::vector<Path>& files_;
  std::list<Buffer> marked_;
};

void add_part(const aiMesh& part, const aiMatrix4x4& transform, ModelFile& file) {
  if ((part.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0) return;
  Mesh& mesh = file.mesh;
  if (mesh.indices.size() / 3 + part.mNumFaces > kMostTriangles)
    throw Error(fmt::format("it is over the limit of {} triangles", kMostTriangles));
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  const aiMatrix3x3 turn = aiMatrix3x3(transform).Inverse().Transpose();
  for (unsigned i = 0; i < part.mNumVertices; ++i) {
    Mesh::Vertex& vertex = mesh.vertices.emplace_back();
    const aiVector3D position = transform * part.mVertices[i];
    vertex.position = {position.x, position.y, position.z};
    aiVector3D normal = part.HasNormals() ? turn * part.mNormals[i] : aiVector3D();
    if (std::isnormal(normal.Length())) {
      normal.Normalize();
      vertex.normal = {normal.x, normal.y, normal.z};
    }
    if (part.HasTextureCoords(0))
      vertex.uv = {part.mTextureCoords[0][i].x, part.mTextureCoords[0][i].y};
    if (part.HasVertexColors(0)) {
      const aiColor4D& colour = part.mColors[0][i];
      vertex.colour = {colour.r, colour.g, colour.b, colour.a};
    }
  }
  file.lacks_uv.resize(mesh.vertices.size(), !part.HasTextureCoords(0));
  const bool mirrors = transform.Determinant() < 0;
  for (unsigned i = 0; i < part.mNumFaces; ++i) {
    const unsigned* corners = part.mFaces[i].mIndices;
    mesh.indices.insert(mesh.indices.end(), {first + corners[0], first + corners[mirrors ? 2 : 1],
                                             first + corners[mirrors ? 1 : 2]});
  }
}

ModelFile read_model_file(const Path& path) {
  ModelFile file;
  Assimp::Importer importer;
  importer.SetIOHandler(new NotingFiles(file.files));  // the importer deletes it
  importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, kSmoothDegrees);
  const aiScene* scene = importer.ReadFile(
      path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                         aiProcess_SortByPType | aiProcess_FindInvalidData |
                         aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices);
  if (scene == nullptr)
    throw Error(fmt::format("it cannot be read as a model: {}", importer.GetErrorString()));
  std::vector<std::pair<const aiNode*, aiMatrix4x4>> waiting = {{scene->mRootNode, {}}};
  while (!waiting.empty()) {
    const aiNode& node = *waiting.back().first;
    const aiMatrix4x4 transform = waiting.back().second * node.mTransformation;
    waiting.pop_back();
    for (unsigned i = 0; i < node.mNumMeshes; ++i)
      add_part(*scene->mMeshes[node.mMeshes[i]], transform, file);
    for (unsigned i = 0; i < node.mNumChildren; ++i)
      waiting.emplace_back(node.mChildren[i], transform);
  }
  return file;
}

}  // namespace
}  // namespace postfx

extern "C" __attribute__((visibility("default"))) const postfx::ModelReader postfx_models =
    postfx::read_model_file;
