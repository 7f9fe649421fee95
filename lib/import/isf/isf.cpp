#include "import/isf/isf.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "glsl/embedded.h"
#include "import/carried_alpha.h"
#include "import/host.h"
#include "import/isf/header.h"
#include "import/web_shader.h"

namespace postfx {
namespace {

using isf::Header;
using isf::Input;
using isf::Step;
using Sample = TexelFormat::Sample;

constexpr int kLongestSide = 1 << 15;

std::string declarations_of(const Header& header) {
  std::map<std::string, std::string> types;
  for (const Input& input : header.inputs) types[input.parameter.name] = input.glsl_type;
  for (const Step& step : header.steps) {
    if (!step.target.empty()) types[step.target] = "sampler2D";
  }
  std::string text;
  for (const auto& [name, type] : types) {
    text += fmt::format("uniform {} {};\n", type, name);
    if (type == "sampler2D") {
      text += fmt::format(
          "#define _{0}_imgSize IMG_SIZE({0})\n#define _{0}_imgRect vec4(0.0, 0.0, "
          "IMG_SIZE({0}))\n#define _{0}_flip false\n",
          name);
    }
  }
  return text;
}

struct Shader {
  std::string name;
  Header header;
  std::vector<Draw> draws = {};  ///< One for each step.
  bool reads_clock = false;
  /// Names as the program has them, where GLSL reserves the author's.
  glsl::Renames renames = {};

  [[nodiscard]] const std::string& in_glsl(const std::string& word) const {
    const auto found = renames.find(word);
    return found == renames.end() ? word : found->second;
  }
};

/// One stage of the program, for any pass.
class Stage {
 public:
  Stage(std::string_view text, const Path& path, const Shader& shader, bool is_vertex) {
    const Header& header = shader.header;
    const glsl::Source author = glsl::renamed(
        glsl::source_of(text, path.string()),
        {{"vv_FragNormCoord", "isf_FragNormCoord"}, {"vv_vertShaderInit", "isf_vertShaderInit"}});
    glsl::Names declared = {"PASSINDEX", "RENDERSIZE", "TIME", "TIMEDELTA", "FRAMEINDEX", "DATE"};
    for (const Input& input : header.inputs) declared.insert(input.parameter.name);
    glsl::Parts parts = from_web(author, declared);
    parts.body = glsl::renamed(parts.body, shader.renames);
    mentioned = glsl::outline(author.text()).mentioned;
    head_ = web_header(parts);
    glsl::append_library(rest_, "isf/common.glsl");
    glsl::append_library(rest_, is_vertex ? "isf/vertex.glsl" : "isf/fragment.glsl");
    rest_.append(glsl::renamed(glsl::source_of(declarations_of(header), ""), shader.renames).text(),
                 {path.string()});
    rest_.append(fmt::format("void {}();", web_main()), {path.string()});
    const bool clears = mentioned.contains("gl_FragColor");
    glsl::append_main(
        rest_, fmt::format("{}{}();", clears ? "gl_FragColor = vec4(0.0); " : "", web_main()),
        parts.body);
  }

  /// With the index in the text, the compiler drops the other passes, which llvmpipe would run.
  [[nodiscard]] glsl::Source for_pass(std::size_t index) const {
    glsl::Source shader = head_;
    shader.append(fmt::format("int PASSINDEX = {};", index));
    shader.append(rest_);
    return shader;
  }

  glsl::Names mentioned;

 private:
  glsl::Source head_;
  glsl::Source rest_;
};

/// The passes of one frame.
class FrameBuilder {
 public:
  FrameBuilder(const Shader& shader, const Use& use, const std::function<PassId(PassId)>& see,
               std::string key)
      : shader_(shader), use_(use), key_(std::move(key)) {
    const Size viewport = viewport_of(use);
    variables_ = {{"WIDTH", viewport.width}, {"HEIGHT", viewport.height}};
    for (const Input& input : shader.header.inputs) take(input, see);
    if (!shader.reads_clock) return;
    const Moment& moment = use.graph.moment();
    uniforms_["TIME"] = {moment.time};
    uniforms_["TIMEDELTA"] = {moment.frame == 0 ? 0 : moment.delta};
    uniforms_["FRAMEINDEX"] = {static_cast<double>(moment.frame)};
    uniforms_["DATE"] = glsl::date_at(moment.time);
  }

  PassId add() {
    const std::vector<Step>& steps = shader_.header.steps;
    // The executor recalls zeros under a key that nothing remembers, as a temporary buffer starts.
    for (const Step& step : steps) {
      if (step.target.empty()) continue;
      pictures_[step.target] = use_.graph.add(
          {.label = "previous " + step.target,
           .operation = RecallOp{key_ + "/" + step.target, size_of(step), format_of(step)},
           .space = kWebSpace,
           .alpha = Adds::kMaybe,
           .is_data = true});
    }
    PassId result = 0;
    for (std::size_t index = 0; index < steps.size(); ++index) result = add_step(index);
    std::set<std::string> remembered;
    for (const Step& step : steps) {
      if (step.persistent && remembered.insert(step.target).second)
        use_.graph.memories.push_back(
            {key_ + "/" + step.target, pictures_.at(step.target), format_of(step), kWebSpace});
    }
    if (steps.back().is_float && !is_floating(use_.graph.conditions().source.depth))
      result = use_.graph.add({"as displayed", PointOp::from_library("clamp", {0, 1}), {result}});
    return use_.stretched(result, viewport_of(use_), "bilinear");
  }

 private:
  void take(const Input& input, const std::function<PassId(PassId)>& see) {
    const std::string& name = input.parameter.name;
    const auto given = use_.arguments.find(name);
    const Argument argument = given == use_.arguments.end() ? Argument{} : given->second;
    if (argument.value) {
      if (!input.menu.empty() && std::ranges::count(input.menu, argument.value->front()) == 0) {
        throw Error::fatal(fmt::format("{}: {} must be one of {}, not {}", shader_.name, name,
                                       fmt::join(input.menu, ", "), typed(*argument.value)));
      }
      uniforms_[shader_.in_glsl(name)] = *argument.value;
      variables_.emplace(name, argument.value->front());
    } else if (!argument.picture && input.table) {
      tables_[name] = input.table;
    } else {
      const PassId picture = argument.picture.value_or(use_.input);
      pictures_[name] = picture == use_.input || input.parameter.required ? see(picture) : picture;
    }
  }

  [[nodiscard]] Size size_of(const Step& step) const {
    const auto length = [&](const std::string& expression) {
      const double pixels = evaluate(expression, variables_);
      if (pixels > kLongestSide)
        throw Error(fmt::format("{} pixels are over the limit of {}", pixels, kLongestSide));
      return static_cast<int>(std::max(pixels, 1.0));
    };
    try {
      return {length(step.width), length(step.height)};
    } catch (const Error& error) {
      throw error.within(fmt::format("{}: the size of {}", shader_.name, step.target));
    }
  }

  /// A buffer that is 8-bit in other hosts loses no more of a deeper picture than it must.
  [[nodiscard]] TexelFormat format_of(const Step& step) const {
    if (step.is_float) return {Sample::kFloat};
    if (step.target.empty()) return display_format(use_);
    return {use_.graph.conditions().source.depth == Depth::kUint8 ? Sample::kUnorm8
                                                                  : Sample::kUnorm16};
  }

  PassId add_step(std::size_t index) {
    const Step& step = shader_.header.steps[index];
    const Size size = size_of(step);
    Pass pass{
        .label = fmt::format("{} {}", shader_.name, index), .operation = {}, .space = kWebSpace};
    Draw draw = shader_.draws[index];
    draw.uniforms = uniforms_;
    draw.uniforms["RENDERSIZE"] = {static_cast<double>(size.width),
                                   static_cast<double>(size.height)};
    for (const auto& [name, table] : tables_) draw.textures[shader_.in_glsl(name)] = {table};
    for (const auto& [name, picture] : pictures_)
      draw.textures[shader_.in_glsl(name)] = bind_input(pass, picture);
    pass.operation = DrawOp{size, format_of(step), {std::move(draw)}};
    const PassId result = use_.graph.add(std::move(pass));
    if (!step.target.empty()) pictures_[step.target] = result;
    return result;
  }

  const Shader& shader_;
  const Use& use_;
  std::string key_;
  Uniforms uniforms_;
  Variables variables_;
  std::map<std::string, PassId> pictures_;
  std::map<std::string, std::shared_ptr<const Table>> tables_;
};

/// How much of each pixel the pictures cover: the input, or a transition's two in turn.
PassId coverage_of(const Shader& shader, const Use& use) {
  const auto end = use.arguments.find("endImage");
  const auto progress = use.arguments.find("progress");
  if (shader.header.primary.empty() || end == use.arguments.end() || !end->second.picture ||
      progress == use.arguments.end() || !progress->second.value)
    return use.input;
  return use.graph.add(
      {"coverage",
       PointOp::from_library("pf_fade", {std::clamp(progress->second.value->front(), 0.0, 1.0)}),
       {use.input, use.stretched(*end->second.picture, use.input_size(), "bilinear")}});
}

void check_sizes(const Header& header, const Path& path) {
  Variables known = {{"WIDTH", 1}, {"HEIGHT", 1}};
  for (const Input& input : header.inputs) known[input.parameter.name] = 1;
  for (const Step& step : header.steps) {
    try {
      variables_of(step.width, known);
      variables_of(step.height, known);
    } catch (const Error& error) {
      throw error.within(fmt::format("{}: the size of {}", path.string(), step.target));
    }
  }
}

Shader read_shader(std::string_view text, const Path& path) {
  Shader shader{path.filename().string(), isf::read_header(text, path)};
  check_sizes(shader.header, path);
  shader.renames = glsl::reserved_words_in(declarations_of(shader.header));
  Path beside = Path(path).replace_extension(".vs");
  if (!file_id(beside)) beside.replace_extension(".vert");
  const Stage vertex(
      file_id(beside) ? read_text_file(beside) : "void main() { isf_vertShaderInit(); }", beside,
      shader, true);
  const Stage fragment(text, path, shader, false);
  for (std::size_t index = 0; index < shader.header.steps.size(); ++index)
    shader.draws.push_back(
        covering_draw({.vertex = vertex.for_pass(index), .fragment = fragment.for_pass(index)}));
  for (const char* word : {"TIME", "TIMEDELTA", "FRAMEINDEX", "DATE"})
    shader.reads_clock =
        shader.reads_clock || vertex.mentioned.contains(word) || fragment.mentioned.contains(word);
  return shader;
}

}  // namespace

bool is_isf(std::string_view text, const Path& /*path*/) {
  return isf::find_header(text) && (glsl::outline(text).functions.contains("main") ||
                                    text.find("\"INPUTS\"") != std::string_view::npos);
}

Effect import_isf(std::string_view text, const Path& path) {
  const auto shader = std::make_shared<const Shader>(read_shader(text, path));
  const Header& header = shader->header;
  std::vector<Parameter> parameters;
  for (const Input& input : header.inputs) {
    if (input.parameter.name != header.primary && input.glsl_type != "samplerCube")
      parameters.push_back(input.parameter);
  }
  parameters.push_back(output_alpha_parameter());
  return {.name = shader->name,
          .family = "isf",
          .summary = header.description.empty() ? "An ISF shader" : header.description,
          .details = (header.credit.empty() ? "" : "Credit: " + header.credit + "\n") +
                     (std::ranges::any_of(header.steps, &Step::persistent)
                          ? "It builds on earlier frames; see --warmup and --frames.\n"
                          : ""),
          .parameters = std::move(parameters),
          .folder = path.parent_path(),
          .space = {},
          .uses_viewport = true,
          .expand = [shader](const Use& use) {
            return with_chosen_alpha(
                use,
                [&](const auto& see, const std::string& key) {
                  return FrameBuilder(*shader, use, see, key).add();
                },
                coverage_of(*shader, use));
          }};
}

}  // namespace postfx
