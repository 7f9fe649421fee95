#pragma once

// The uniforms that a shader declares, as parameters.

#include "graph/effect.h"
#include "import/stages/stages.h"

namespace postfx {

/// Without a default: one that is left out keeps what the host or its initialiser gives it.
/// Nothing for a type that takes no plain numbers, such as a struct.
std::optional<Parameter> number_parameter(const DeclaredUniform& uniform);

/// A picture in place of the input. Nothing for a cube map or an unused sampler, and an error for
/// a shape that postfx has no picture for.
std::optional<Parameter> sampler_parameter(const DeclaredUniform& uniform);

/// A parameter for each uniform but those that only the host sets. The numbers come first, and
/// then those that the clock or the frame fills unless they are given.
std::vector<Parameter> uniform_parameters(const Stages& stages, const glsl::Names& hosts_own);

/// For the uniforms whose names mean the time, the frame's size and so on, however a host spells
/// them: `time`, `u_time`, `uTime`, `iTime`.
Uniforms well_known_uniforms(const Use& use, const Stages& stages, Size frame);

/// Overwrites each uniform whose parameter is set.
void set_given_uniforms(const Use& use, const Stages& stages, Uniforms& uniforms);

/// The picture that the parameter of this name gives, or else the input.
PassId picture_for(const Use& use, const std::string& name);

}  // namespace postfx
