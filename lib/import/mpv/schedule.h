#pragma once

// Walks a player's stages, and works out which hooks run, on what and at which size. It makes no
// passes, so that target sizes can be tried out.

#include <variant>

#include "import/mpv/user_shader.h"

namespace postfx::mpv {

/// An index into `Schedule::steps`. The first is the input.
using StepId = std::size_t;

/// A function of shaders/lib/mpv/stages.glsl, on each pixel.
struct Conversion {
  std::string function;
  std::vector<StepId> inputs;
};

/// A resampling of the whole of `input`, which also moves it to the step's offset.
struct Scaling {
  StepId input = 0;
};

struct HookRun {
  const Hook* hook = nullptr;
  std::string stage;
  std::map<std::string, StepId> pictures;  ///< By canonical name.
};

struct Step {
  std::variant<std::monostate, Conversion, Scaling, HookRun> work;
  Size size;
  Offset offset = {};  ///< Where the picture's corner lies in it.
};

struct Schedule {
  std::vector<Step> steps;
  Size target;
  StepId colour = 0;
  std::optional<StepId> alpha = {};  ///< If the shader asks for that plane.
  Size before_scaler = {};
  std::size_t hooks_run = 0;
};

/// Parameters, and the names of their choices.
using Numbers = std::map<std::string, double>;

/// Without a target, it takes the size that suits the shader. Throws if no hook would run.
Schedule make_schedule(const UserShader& shader, const Numbers& numbers, Size input,
                       std::optional<Size> target);

}  // namespace postfx::mpv
