#pragma once

// What the hosts share whose shaders are whole stages: Jitter, TouchDesigner, and those of plain
// GLSL. Every stage is compiled as GLSL 4.50 with the compatibility profile, which takes in all
// earlier versions.

#include "base/files.h"
#include "base/memo.h"
#include "glsl/foreign.h"
#include "graph/draw.h"

namespace postfx {

/// The authors' texts, with their includes expanded. A vertex stage is written if there is none.
struct StageSources {
  glsl::Source vertex = {};
  glsl::Source geometry = {};
  glsl::Source fragment = {};
};

/// The fragment shader at `path`, with the `.vert` and `.geom` beside it.
StageSources stages_beside(std::string_view text, const Path& path);

/// A `uniform` of the authors' code.
struct DeclaredUniform {
  std::string type;
  std::string name;
  std::string length;       ///< Of an array, as written.
  std::string initialiser;  ///< As written.
  std::string comment;      ///< After it, on its line.
  bool is_used = false;
  Location location;

  [[nodiscard]] bool is_sampler() const { return type.find("sampler") != std::string::npos; }
};

class Stages {
 public:
  /// Each stage starts with the file `prelude` of shaders/lib, if one is named. `fallback` is
  /// another version of the same shader, for when this one does not compile.
  explicit Stages(const StageSources& sources, std::string prelude = "",
                  std::shared_ptr<const Stages> fallback = nullptr);

  /// Each once, the fragment stage's first.
  [[nodiscard]] const std::vector<DeclaredUniform>& uniforms() const { return uniforms_; }
  [[nodiscard]] const DeclaredUniform* uniform(std::string_view name) const;
  /// Whether the authors' code has the word outside comments.
  [[nodiscard]] bool mentions(std::string_view word) const { return mentioned_.contains(word); }
  [[nodiscard]] const glsl::Names& mentioned() const { return mentioned_; }
  [[nodiscard]] bool has_own_vertices() const { return has_own_vertices_; }
  /// Then `definitions` must hold a `geometry_layout`.
  [[nodiscard]] bool lacks_geometry_layout() const { return lacks_geometry_layout_; }

  /// `definitions` are lines that precede the prelude of every stage.
  [[nodiscard]] std::shared_ptr<const Program> program(const std::string& definitions) const;

 private:
  void note_uniforms(const glsl::Source& source);
  [[nodiscard]] glsl::Source shader(const std::string& kind, const glsl::Parts& parts,
                                    const std::string& definitions) const;

  std::string prelude_;
  std::shared_ptr<const Stages> fallback_;
  glsl::Parts vertex_;
  glsl::Parts geometry_;
  glsl::Parts fragment_;
  std::vector<DeclaredUniform> uniforms_;
  glsl::Names mentioned_;
  bool has_own_vertices_ = false;
  bool lacks_geometry_layout_ = false;
  Memo<std::string, std::shared_ptr<const Program>> programs_;
};

}  // namespace postfx
