#include "glsl/include.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "glsl/embedded.h"

namespace postfx::glsl {
namespace {

constexpr int kDeepestInclude = 32;

/// What follows the directive, if the line is one of that name.
std::optional<std::string_view> argument_of(std::string_view line, std::string_view directive) {
  line = trimmed(line);
  if (!line.starts_with('#')) return std::nullopt;
  line = trimmed(line.substr(1));
  if (!line.starts_with(directive)) return std::nullopt;
  return trimmed(line.substr(directive.size()));
}

/// Whether a block comment is open at the end of the line.
bool ends_in_comment(std::string_view line, bool in_comment) {
  while (true) {
    const std::size_t mark = line.find(in_comment ? "*/" : "/*");
    if (mark == std::string_view::npos || (!in_comment && line.find("//") < mark))
      return in_comment;
    in_comment = !in_comment;
    line.remove_prefix(mark + 2);
  }
}

const EmbeddedFile* find_embedded(const std::string& path) {
  const auto files = embedded_shaders();
  const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
  return found == files.end() ? nullptr : &*found;
}

class Expander {
 public:
  void expand(std::string_view code, const Path& path, int depth, int first_line = 1) {
    Location where{path.string(), first_line - 1};
    bool in_comment = false;
    for (const std::string_view line : split(code, '\n')) {
      ++where.line;
      const auto name = in_comment ? std::nullopt : included_name(line);
      if (name) {
        include(*name, where, depth + 1);
      } else if (in_comment || !argument_of(line, "version")) {
        source.append(std::string(line) + "\n", where);
        in_comment = ends_in_comment(line, in_comment);
      }
    }
    if (in_comment) throw Error(where, "a comment is never closed with */");
  }

  Source source;
  /// Set for another host's code.
  std::optional<std::vector<std::string>> endings;

 private:
  [[nodiscard]] std::optional<std::string_view> included_name(std::string_view line) const {
    const auto pragma = endings ? argument_of(line, "pragma") : std::nullopt;
    if (pragma && pragma->starts_with("include")) return trimmed(pragma->substr(7));
    return argument_of(line, "include");
  }

  void include(std::string_view quoted, const Location& from, int depth) {
    const std::size_t end = quoted.find_first_of("\">", 1);
    if (end == std::string_view::npos || (quoted[0] != '"' && quoted[0] != '<')) {
      throw Error(from, R"(expected #include "name")");
    }
    if (depth > kDeepestInclude) {
      throw Error(from, fmt::format("includes are nested past the limit of {}", kDeepestInclude));
    }
    const std::string name(quoted.substr(1, end - 1));
    Path beside = Path(from.file).parent_path() / name;
    for (const std::string& ending : endings.value_or(std::vector<std::string>{})) {
      if (!file_id(beside) && file_id(beside.string() + ending)) beside += ending;
    }
    // A built-in effect must not pick up a file that happens to be in the working folder.
    if (find_embedded(from.file) == nullptr && file_id(beside)) {
      if (seen_.insert(std::filesystem::canonical(beside)).second)
        expand(read_text_file(beside), beside, depth);
    } else if (endings) {
      source.append(fmt::format("#error cannot find \"{}\" to include", name), from);
    } else if (const EmbeddedFile* helper = find_embedded("lib/" + name)) {
      if (seen_.insert(helper->path).second) expand(helper->text, helper->path, depth);
    } else {
      throw Error(from, fmt::format("cannot find '{}' to include", name));
    }
  }

  std::set<Path> seen_;
};

}  // namespace

Source expand_includes(std::string_view code, const Path& path) {
  Expander expander;
  expander.expand(code, path, 0);
  return std::move(expander.source);
}

Source expand_foreign_includes(std::string_view code, const Path& path,
                               const std::vector<std::string>& endings, int first_line) {
  Expander expander;
  expander.endings = endings;
  expander.expand(code, path, 0, first_line);
  return std::move(expander.source);
}

}  // namespace postfx::glsl
