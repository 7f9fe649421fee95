#pragma once

#include "graph/effect.h"
#include "import/mpv/schedule.h"

namespace postfx::mpv {

/// The number that a PARAM is set to.
double setting_value(const std::string& name, const Use& use);

/// The program and values of a step that runs a hook. Its inputs are the run's pictures, in order.
Draw hook_draw(const UserShader& shader, const Schedule& schedule, const Step& step,
               const Use& use);

}  // namespace postfx::mpv
