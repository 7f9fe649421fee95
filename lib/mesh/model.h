#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/geometry.h"
#include "base/memo.h"
#include "mesh/mesh.h"

namespace postfx {

/// What `mesh=` names: a built-in shape, or the triangles of a file.
class Model {
 public:
  static const std::vector<std::string>& shape_names();

  /// A file is read at once, centred, and fitted to the sphere of radius 1.
  Model(const std::string& name, const Path& folder);

  /// `detail` divides a built-in shape. The grid fills `frame` from the usual distance.
  [[nodiscard]] std::shared_ptr<const Mesh> mesh(int detail, Size frame) const;
  /// Its texture coordinates leave 0..1, so it expects its picture to repeat.
  [[nodiscard]] bool tiles() const { return tiles_; }

 private:
  std::string name_;
  std::shared_ptr<const Mesh> read_;
  bool tiles_ = false;
  Memo<std::tuple<int, int, int>, std::shared_ptr<const Mesh>> shapes_;
};

/// What the module makes of a model file, in the file's own units.
struct ModelFile {
  Mesh mesh;
  std::vector<bool> lacks_uv;  ///< For each vertex.
  std::vector<Path> files;     ///< All that were read.
};

using ModelReader = ModelFile (*)(const Path&);

}  // namespace postfx
