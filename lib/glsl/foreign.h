#pragma once

// Tools for shader text that was written for another host. None of them moves a line, so errors
// still point at the author's.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/source.h"

namespace postfx::glsl {

/// The whole text of a file.
Source source_of(std::string_view text, const std::string& file);

/// `text` in place of the source's own, of which it has the lines.
Source rewritten(const Source& source, std::string_view text);

/// A shader with those directives taken out that must come before a host's declarations.
struct Parts {
  std::string version;  ///< What follows the first `#version`, such as "300 es"; or nothing.
  Source extensions;    ///< One that stood inside an #if is enabled, and no longer required.
  Source body;
};

Parts take_apart(const Source& source);

using Renames = std::map<std::string, std::string, std::less<>>;

/// Replaces whole words outside comments, in macros and after a dot too.
Source renamed(const Source& source, const Renames& renames);

/// New names, which logs show as the old ones.
Renames out_of_the_way(const Names& names);

/// The same for the words that the code uses as names, where GLSL 4.50 has taken them.
Renames reserved_words_in(std::string_view code);

/// Adds a `main` that runs the statements, and then reports a loop that the driver cut short, if
/// `body` has loops. The body follows it, so that the author's macros leave it alone. Below GLSL
/// 4.30, the shader needs kLoopCheckExtensions after its version; GLSL ES cannot have the check.
void append_main(Source& shader, std::string_view statements, const Source& body);

/// The same for a body with a `main` of its own.
void append_wrapping_main(Source& shader, const Source& body);

constexpr std::string_view kLoopCheckExtensions =
    "#extension GL_ARB_uniform_buffer_object : enable\n"
    "#extension GL_ARB_shader_storage_buffer_object : enable\n"
    "#extension GL_ARB_shading_language_420pack : enable\n";

/// One name of a `uniform` statement outside any block. Its texts point into the code.
struct UniformDeclaration {
  std::string_view type;
  std::string_view name;
  std::string_view length;        ///< Between an array's brackets, as written.
  std::string_view initialiser;   ///< After `=`, as written.
  std::string_view own_text;      ///< From the name to its comma or semicolon, with comments.
  std::string_view rest_of_line;  ///< After the statement's semicolon.
  std::string_view statement;     ///< From `uniform` to the semicolon.
  int line = 0;
};

/// In the order written, from every branch of an #if.
std::vector<UniformDeclaration> uniform_declarations(std::string_view code);

/// Blanks the statements that declare nothing but these uniforms, which the host declares itself.
Source without_uniforms(const Source& source, const Names& names);

/// Year, month from 1, day from 1 and seconds into the day, `time` seconds after 2000 began.
std::vector<double> date_at(double time);

}  // namespace postfx::glsl
