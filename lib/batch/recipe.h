#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "image/codec.h"
#include "render/renderer.h"

namespace postfx {

/// What is done to every picture.
struct Recipe {
  PassGraph graph;
  PlanOptions planning;
  std::optional<Size> canvas;  ///< Of the picture to start from when there is no input.
  std::optional<Depth> depth;
  std::optional<int> quality;
  bool strip = false;
  Limits limits;
};

/// The recipe's canvas: opaque black.
Picture blank_picture(const Recipe& recipe);

/// Carries out a recipe on decoded pictures, from any number of threads.
class Processor {
 public:
  Processor(const Recipe& recipe, Renderer& renderer) : recipe_(recipe), renderer_(renderer) {}

  /// Turns a picture into what a file of this format is to hold.
  /// Returns what the user should know of that, if anything.
  std::string process(Picture& picture, const Format& to);

 private:
  /// Remembers the last few, since a stream or a camera's folder has few kinds of picture.
  std::shared_ptr<const Plan> plan_for(const Description& source, const Description& target);
  [[nodiscard]] bool keeps_profile(const Picture& picture, const Format& to) const;

  const Recipe& recipe_;
  Renderer& renderer_;
  std::mutex mutex_;
  std::map<std::pair<Description, Description>, std::shared_ptr<const Plan>> plans_;
};

}  // namespace postfx
