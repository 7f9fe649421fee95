#include "import/jxs/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <regex>

#include "base/text.h"
#include "glsl/include.h"
#include "glsl/tokens.h"

namespace postfx::jxs {
namespace {

/// A package keeps its files in folders side by side, and Max searches them all.
constexpr int kFoldersUp = 2;
constexpr int kMostEntriesSearched = 20'000;

std::optional<Path> search_below(const Path& folder, const Path& name) {
  namespace fs = std::filesystem;
  std::optional<Path> best;
  std::error_code unreadable;
  int seen = 0;
  for (fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied,
                                           unreadable);
       at != fs::recursive_directory_iterator(); at.increment(unreadable)) {
    if (++seen > kMostEntriesSearched) return std::nullopt;
    if (at->path().filename().string().starts_with('.')) at.disable_recursion_pending();
    if (at->path().filename() == name && (!best || at->path() < *best)) best = at->path();
  }
  return best;
}

class Reader {
 public:
  Reader(std::string_view text, const Path& path) : text_(text), path_(path) {}

  Document read() {
    pugi::xml_document xml;
    const pugi::xml_parse_result parsed =
        xml.load_buffer(text_.data(), text_.size(), pugi::parse_default | pugi::parse_comments,
                        pugi::encoding_utf8);
    if (!parsed) throw Error(at(parsed.offset), fmt::format("bad XML: {}", parsed.description()));
    const pugi::xml_node root = xml.child("jittershader");
    if (!root) throw Error(Location{path_.string()}, "its root element is not <jittershader>");
    document_.description = description_of(root);
    for (const pugi::xml_node param : root.children("param")) read_param(param);
    for (const pugi::xml_node texture : root.children("texture")) read_texture(texture);
    const std::vector<pugi::xml_node> languages = glsl_versions(root);
    try {
      if (languages.size() > 1) document_.older = read_language(languages[1]);
    } catch (const Error&) {
      document_.older.reset();  // it is only a second chance
    }
    document_.sources = read_language(languages[0]);
    return std::move(document_);
  }

 private:
  [[nodiscard]] Location at(std::ptrdiff_t offset) const {
    return {path_.string(), glsl::line_at(text_, static_cast<std::size_t>(offset))};
  }
  [[nodiscard]] Location at(pugi::xml_node node) const { return at(node.offset_debug()); }

  static std::string description_of(pugi::xml_node node) {
    return fmt::to_string(fmt::join(words(node.child("description").text().get()), " "));
  }

  static glsl::Source stock_fragment() {
    glsl::Source source;
    source.append("void main() { gl_FragColor = gl_Color; }");
    return source;
  }

  /// The newest first.
  [[nodiscard]] std::vector<pugi::xml_node> glsl_versions(pugi::xml_node root) const {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node language : root.children("language")) {
      const char* name = language.attribute("name").as_string(language.attribute("type").value());
      if (lowercase(name) == "glsl" && !language.child("program").empty())
        found.push_back(language);
    }
    if (found.empty())
      throw Error(at(root), "it has no GLSL program; Cg and ARB programs are not supported");
    std::ranges::stable_sort(found, std::greater(), [](pugi::xml_node node) {
      return parse_number(node.attribute("version").value()).value_or(0);
    });
    return found;
  }

  StageSources read_language(pugi::xml_node language) {
    StageSources sources;
    for (const pugi::xml_node program : language.children("program"))
      read_program(program, sources);
    if (sources.fragment.text().empty()) sources.fragment = stock_fragment();
    return sources;
  }

  void read_param(pugi::xml_node node) {
    Param param{node.attribute("name").value(),
                node.attribute("type").value(),
                description_of(node),
                node.attribute("state").value(),
                node.attribute("transform").value(),
                {},
                at(node)};
    const std::string numbers = replaced(node.attribute("default").value(), ",", " ");
    for (std::string_view word : words(numbers)) {
      if (word.ends_with('f')) word.remove_suffix(1);
      const std::optional<double> number = word == "true"    ? 1.0
                                           : word == "false" ? 0.0
                                                             : parse_number(word);
      if (!number)
        throw Error(at(node),
                    fmt::format("the default of {} is no number: '{}'", param.name, word));
      param.preset.push_back(*number);
    }
    // The last of a name counts.
    std::erase_if(document_.params, [&](const Param& other) { return other.name == param.name; });
    if (!param.name.empty()) document_.params.push_back(std::move(param));
  }

  void read_texture(pugi::xml_node node) {
    Texture& texture = document_.textures[node.attribute("unit").as_int()];
    if (const pugi::xml_attribute file = node.attribute("file"))
      texture.file = std::filesystem::absolute(find(file.value(), node)).string();
    texture.is_rectangle = node.attribute("rectangle").as_bool(true);
    const std::string_view filter = node.attribute("filter").value();
    const std::string_view wrap = node.attribute("wrap").value();
    const std::string_view mipmap = node.attribute("mipmap").as_string("none");
    using enum Sampling::Wrap;
    texture.sampling = {!filter.starts_with("none") && !filter.starts_with("nearest"),
                        wrap.starts_with("repeat")        ? kRepeat
                        : wrap.starts_with("mirror")      ? kMirror
                        : wrap.starts_with("clampborder") ? kBorder
                                                          : kEdge,
                        mipmap != "none" && mipmap != "0"};
  }

  [[nodiscard]] std::optional<Path> search(const std::string& name) const {
    if (file_id(path_.parent_path() / name)) return path_.parent_path() / name;
    Path folder = std::filesystem::absolute(path_).lexically_normal().parent_path();
    for (int up = 0; up <= kFoldersUp && folder.has_relative_path(); ++up) {
      if (auto found = search_below(folder, Path(name).filename())) return found;
      folder = folder.parent_path();
    }
    return std::nullopt;
  }

  [[nodiscard]] Path find(const std::string& name, pugi::xml_node node) const {
    if (const std::optional<Path> file = search(name)) return *file;
    throw Error(at(node), fmt::format("cannot find '{}' in or near the document's folder", name));
  }

  [[nodiscard]] glsl::Source file_source(const std::string& name, pugi::xml_node node) const {
    const Path file = find(name, node);
    return glsl::expand_foreign_includes(read_text_file(file), file);
  }

  /// Nothing for one of Max's own vertex programs, since a vertex stage is written to fit.
  [[nodiscard]] glsl::Source code_of(pugi::xml_node program) const {
    static const std::regex kStockVertex(R"((sh\.(passthru|basic)|op\.|cf\.)[\w.]*\.vp\.glsl)");
    const std::string name = program.attribute("source").value();
    if (!name.empty() && !file_id(path_.parent_path() / name)) {
      if (std::regex_match(name, kStockVertex)) return {};
      if (name == "sh.passthru.color.fp.glsl") return stock_fragment();
    }
    if (!name.empty()) return file_source(name, program);
    // The code may stand in a comment, but a comment beside other code is just that.
    const bool has_text = !program.text().empty();
    glsl::Source source;
    for (const pugi::xml_node child : program.children()) {
      if (has_text && child.type() == pugi::node_comment) continue;
      source.append(glsl::expand_foreign_includes(child.value(), path_, {}, at(child).line));
    }
    if (source.text().empty()) throw Error(at(program), "the program has no code");
    return source;
  }

  void read_program(pugi::xml_node program, StageSources& sources) {
    const std::string type = program.attribute("type").value();
    glsl::Source* stage = type == "vertex"     ? &sources.vertex
                          : type == "geometry" ? &sources.geometry
                          : type == "fragment" ? &sources.fragment
                                               : nullptr;
    if (stage == nullptr)
      throw Error(at(program), fmt::format("programs of type '{}' are not supported", type));
    for (const pugi::xml_node parent : {program.parent().parent(), program.parent()}) {
      for (const pugi::xml_node include : parent.children("include")) {
        if (std::string_view(include.attribute("program").value()) ==
            program.attribute("name").value())
          stage->append(file_source(include.attribute("source").value(), include));
      }
    }
    stage->append(code_of(program));
    if (type != "geometry") return;
    for (const pugi::xml_attribute attribute : program.attributes())
      document_.geometry[attribute.name()] = attribute.value();
  }

  std::string_view text_;
  const Path& path_;
  Document document_;
};

}  // namespace

Document read_document(std::string_view text, const Path& path) {
  return Reader(text, path).read();
}

}  // namespace postfx::jxs
