#pragma once

// The planner's stages, in the order in which they run. Each fills in more of the Plan.

#include "plan/plan.h"

namespace postfx {

/// Fills `steps`, but for their extents, and `result`, but for its size.
void lower(const PassGraph& graph, const Description& target, const PlanOptions& options,
           Plan& plan);

/// Fills the extents, `whole` and the result's size.
void measure(Plan& plan);

/// Fills `kernels`, but for their shaders.
void fuse(const std::vector<Unit>& units, bool enabled, Plan& plan);

/// Fills `textures` and `texture_of`.
void assign_textures(Plan& plan);

/// Fills the kernel's shader and uniforms.
void write_kernel(const std::vector<Unit>& units, const Plan& plan, Kernel& kernel);

}  // namespace postfx
