#pragma once

// postfx as a library. Every failure is a std::runtime_error whose message names the cause.
// Objects never change once made, copy cheaply, and may be used from any thread.

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#define POSTFX_PUBLIC __attribute__((visibility("default")))

namespace postfx {

struct Picture;

/// Options as the command line spells them, without the dashes: {{"tolerance", "2"}}.
using Options = std::map<std::string, std::string>;

/// A picture in memory, with its frames and metadata. Rows run from the top, with no gaps.
class POSTFX_PUBLIC Bitmap {
 public:
  /// From RGBA in sRGB, with straight alpha.
  Bitmap(int width, int height, const std::uint8_t* rgba);
  /// From RGBA in linear light, with premultiplied alpha.
  Bitmap(int width, int height, const float* rgba);

  /// Of any format, turned upright.
  static Bitmap load(const std::filesystem::path& file);
  /// In the format of the extension. It takes "quality", "depth" and "background".
  void save(const std::filesystem::path& file, const Options& options = {}) const;

  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  /// The first frame, in the form that the first constructor takes.
  [[nodiscard]] std::vector<std::uint8_t> rgba8() const;
  /// The same for the second.
  [[nodiscard]] std::vector<float> rgba_float() const;

 private:
  friend struct Access;

  explicit Bitmap(std::shared_ptr<const Picture> picture) : picture_(std::move(picture)) {}

  std::shared_ptr<const Picture> picture_;
};

/// A pipeline. It renders on a thread and context of its own, so the caller's GL state is
/// untouched.
class POSTFX_PUBLIC Filter {
 public:
  /// Passes are written as after -p. It takes "size", "depth", "mix", "time", "frames", "fps",
  /// "warmup", "seed", "audio", "device" and "timeout".
  explicit Filter(const std::vector<std::string>& passes, const Options& options = {});

  [[nodiscard]] Bitmap run(const Bitmap& input) const;
  /// On a canvas of the "size".
  [[nodiscard]] Bitmap run() const;

 private:
  struct State;

  std::shared_ptr<State> state_;
};

struct Difference {
  bool passed = false;
  std::string message;  ///< Of a failure: how many pixels differ, by how much and where.
  // These stay 0 if the sizes differ.
  std::int64_t differing_pixels = 0;
  double max_error = 0;  ///< In levels of 255.
  double psnr = 0;
  double score = 0;  ///< Of the metric, if one was chosen.
};

/// By default any difference fails. It takes "tolerance", "allow", "max-error", "metric",
/// "threshold", "ignore" and "ignore-mask", and needs no GL.
POSTFX_PUBLIC Difference compare(const Bitmap& expected, const Bitmap& actual,
                                 const Options& options = {});

/// Compares with a golden file, by the bounds of `postfx test` unless the options set others. A
/// missing golden fails. A picture that fails is kept in failed/, beside the golden; with
/// POSTFX_UPDATE=1 in the environment it becomes the golden instead.
POSTFX_PUBLIC Difference check_golden(const std::filesystem::path& golden, const Bitmap& actual,
                                      const Options& options = {});

}  // namespace postfx
