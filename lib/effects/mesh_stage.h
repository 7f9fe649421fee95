#pragma once

// The kind of stage that draws a mesh. shaders/lib/mesh holds the GLSL around an effect's own.

#include "base/toml.h"
#include "effects/script.h"

namespace postfx {

/// Refuses settings that the kind does not know, and functions that the code lacks.
void check_mesh_stage(const Stage& stage, const glsl::Outline& outline);

/// The script's parameters, and if it draws a mesh those that place it, with the defaults of the
/// header's `[placement]`.
std::vector<Parameter> with_placement(const Script& script, const TomlTable& header);

/// For a pass whose inputs are the stage's input and then its lookups.
DrawOp draw_mesh(const Script& script, const Stage& stage, bool supersample, const Unit& unit,
                 const Use& use, Size frame);

}  // namespace postfx
