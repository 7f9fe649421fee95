#pragma once

// What the dialects share that grew up in WebGL: Shadertoy, ISF and GL Transitions.

#include "glsl/foreign.h"
#include "graph/effect.h"

namespace postfx {

/// Draws that work as WebGL's do: on encoded, straight values, with the origin at the bottom left.
constexpr Space kWebSpace = {.bottom_up = true};

/// An author's text, made to mean in GLSL 4.50 what it means in WebGL. `body` lacks the uniforms
/// that the host declares, and its `main` is `web_main()`.
glsl::Parts from_web(const glsl::Source& source, const glsl::Names& host_uniforms = {});

std::string web_main();

/// The start of a shader for those parts.
glsl::Source web_header(const glsl::Parts& parts);

/// Covers the target. Without a vertex stage of its own, the program passes on `pf_uv`.
Draw covering_draw(Program program);

/// Whether it is one number, a vector or a 2-D sampler.
bool can_be_parameter(const glsl::UniformDeclaration& uniform);

/// A parameter for a uniform that a shader declares, with a default written in GLSL, or else zero.
/// A sampler is a required picture. Throws unless `can_be_parameter`.
Parameter uniform_parameter(const glsl::UniformDeclaration& uniform, std::string_view preset,
                            const Location& where);

/// Makes `picture` an input of the pass, once, and returns how a sampler reads it.
Binding bind_input(Pass& pass, PassId picture, Sampling sampling = {});

}  // namespace postfx
