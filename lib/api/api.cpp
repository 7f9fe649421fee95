#include <fmt/format.h>

#include <cstring>

#include "base/text.h"
#include "base/threads.h"
#include "batch/recipe_options.h"
#include "batch/shot.h"
#include "compare/compare.h"
#include "image/channels.h"
#include "image/io.h"
#include "postfx/postfx.h"
#include "suite/suite.h"

namespace postfx {

struct Access {
  static Bitmap wrap(Picture picture) {
    return Bitmap(std::make_shared<const Picture>(std::move(picture)));
  }
  static const Picture& picture_of(const Bitmap& bitmap) { return *bitmap.picture_; }
};

namespace {

/// Filters on one device share a context, with its programs, for as long as any of them lives.
std::shared_ptr<Renderer> shared_renderer(const std::string& device = "auto",
                                          double timeout = RenderOptions::kDefaultTimeout) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, double>, std::weak_ptr<Renderer>> renderers;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<Renderer> renderer = renderers[{device, timeout}].lock();
  if (!renderer)
    renderers[{device, timeout}] = renderer =
        std::make_shared<Renderer>(RenderOptions{gl::DeviceChoice::parse(device), timeout});
  return renderer;
}

template <class Keys>
void set_each(const Options& options, const Keys& keys,
              const std::function<void(const std::string&, const std::string&)>& set) {
  for (const auto& [key, text] : options) {
    if (std::ranges::count(keys, key) == 0)
      throw Error(
          fmt::format("unknown option '{}'{}", key, suggestion(key, {keys.begin(), keys.end()})));
    try {
      set(key, text);
    } catch (const Error& error) {
      throw error.within(key);
    }
  }
}

Recipe recipe_of(const std::vector<std::string>& passes, const Options& options) {
  Recipe recipe;
  recipe.pipeline = Pipeline(passes);
  set_each(options, kRecipeKeys,
           [&](const std::string& key, const std::string& text) { set_option(recipe, key, text); });
  return recipe;
}

/// The picture as a file of this format would hold it.
Picture stored_as(const Picture& picture, const Format& format, const Recipe& recipe) {
  const std::shared_ptr<Renderer> renderer = shared_renderer();
  Planner planner(recipe);
  Renderer::Sequence sequence(*renderer);
  return Shot(picture.copy(), format, recipe, planner, sequence).whole();
}

const Format& format_named_by(const Path& file) {
  return writable_format(file.has_extension() ? file.extension().string().substr(1)
                                              : file.string());
}

Buffer encoded_for(const Path& file, const Picture& picture, const Options& options) {
  const Format& format = format_named_by(file);
  const Recipe recipe = recipe_of({}, options);
  if (!holds_frames(format, picture))
    throw Error(fmt::format("its frames do not fit one {} file", format.name));
  return encode_picture(
      stored_as(picture, format, recipe), format,
      {recipe.quality, lowercase(file.extension().string().substr(1)), available_cores()});
}

std::shared_ptr<const Picture> picture_from(const Description& description, const void* rgba) {
  Image image = ImageAllocator().allocate(description);
  std::memcpy(image.row(0), rgba, image.bytes().size());
  image.set_alpha(!is_opaque(image));
  return std::make_shared<const Picture>(std::move(image));
}

template <class Sample>
std::vector<Sample> samples_of(const Picture& picture, const char* format, const char* depth) {
  const Picture stored =
      stored_as(picture, *find_format(format), recipe_of({}, {{"depth", depth}}));
  const Sample* first = stored.image().row<Sample>(0);
  return {first, first + 4 * stored.image().size().area()};
}

Difference difference_of(const Picture& expected, const Picture& actual, const Options& options,
                         Criteria criteria) {
  set_each(options, Criteria::kKeys,
           [&](const std::string& key, const std::string& text) { criteria.set(key, text); });
  criteria.check();
  const Comparison comparison = compare(expected, actual, criteria, available_cores());
  const Measures measures = comparison.measures.value_or(Measures{});
  return {comparison.failure.empty(), comparison.failure, measures.pixels.differing,
          measures.pixels.max_error,  measures.psnr,      measures.score.value_or(0)};
}

}  // namespace

Bitmap::Bitmap(int width, int height, const std::uint8_t* rgba)
    : picture_(picture_from({.size = {width, height}, .alpha = true}, rgba)) {}

Bitmap::Bitmap(int width, int height, const float* rgba)
    : picture_(picture_from({{width, height}, Depth::kFloat, false, true, {true, true}}, rgba)) {}

Bitmap Bitmap::load(const Path& file) { return Access::wrap(read_picture(file)); }

void Bitmap::save(const Path& file, const Options& options) const {
  write_file(file, encoded_for(file, *picture_, options).bytes());
}

int Bitmap::width() const { return picture_->image().width(); }

int Bitmap::height() const { return picture_->image().height(); }

// GIF and EXR hold no profile, so these come in sRGB's primaries.
std::vector<std::uint8_t> Bitmap::rgba8() const {
  return samples_of<std::uint8_t>(*picture_, "gif", "8");
}

std::vector<float> Bitmap::rgba_float() const {
  return samples_of<float>(*picture_, "exr", "float");
}

struct Filter::State {
  State(Recipe own, std::shared_ptr<Renderer> shared)
      : recipe(std::move(own)), renderer(std::move(shared)) {}

  Bitmap run(Picture picture) {
    Renderer::Sequence sequence(*renderer);
    return Access::wrap(
        Shot(std::move(picture), *find_format("tiff"), recipe, planner, sequence).whole());
  }

  Recipe recipe;
  std::shared_ptr<Renderer> renderer;
  Planner planner{recipe};
};

Filter::Filter(const std::vector<std::string>& passes, const Options& options) {
  Options rest = options;
  const auto device = rest.extract("device");
  const auto timeout = rest.extract("timeout");
  const std::optional<double> seconds =
      timeout ? parse_number(timeout.mapped()) : RenderOptions::kDefaultTimeout;
  if (!seconds || *seconds < 0) throw Error("timeout: it must be a number of seconds");
  state_ = std::make_shared<State>(recipe_of(passes, rest),
                                   shared_renderer(device ? device.mapped() : "auto", *seconds));
}

Bitmap Filter::run(const Bitmap& input) const {
  return state_->run(Access::picture_of(input).copy());
}

Bitmap Filter::run() const { return state_->run(blank_picture(state_->recipe)); }

Difference compare(const Bitmap& expected, const Bitmap& actual, const Options& options) {
  return difference_of(Access::picture_of(expected), Access::picture_of(actual), options, {});
}

Difference check_golden(const Path& golden, const Bitmap& actual, const Options& options) {
  // A format may round or compress, so it is the file that must be compared.
  const Buffer file = encoded_for(golden, Access::picture_of(actual), {});
  ImageAllocator allocator;
  const Picture stored = decode_picture(file.bytes(), format_named_by(golden), allocator);
  const bool own_bounds =
      options.contains("tolerance") || options.contains("allow") || options.contains("metric");
  Difference difference{false, "there is no golden " + golden.string()};
  if (file_id(golden))
    difference = difference_of(read_picture(golden), stored, options,
                               own_bounds ? Criteria{} : driver_criteria());
  if (difference.passed) return difference;

  const char* update = std::getenv("POSTFX_UPDATE");
  difference.passed = update != nullptr && std::string_view(update) == "1";
  const Path kept =
      difference.passed ? golden : golden.parent_path() / kFailureFolder / golden.filename();
  write_file(kept, file.bytes());
  difference.message += "; the picture is in " + kept.string();
  return difference;
}

}  // namespace postfx
