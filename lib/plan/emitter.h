#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "plan/plan.h"

namespace postfx {

/// Writes the body of a kernel as straight-line code, each value once. Unrolling here, rather than
/// leaving loops and arrays to the driver, is what lets a block's pixels share their reads.
class Emitter {
 public:
  /// A pixel position that is known at run time, and the values found so far at offsets from it.
  struct Origin {
    std::string position;  ///< An ivec2 variable.
    std::string bounds;    ///< An ivec4: the first and last pixel of the picture that it lies in.
    std::map<std::pair<PassId, Point>, std::string> values = {};
  };

  Emitter(const Plan& plan, const Kernel& kernel) : plan_(plan), kernel_(kernel) {}

  /// A variable that holds a step's result at an offset from the origin. The step is stored, or is
  /// a point step or enlargement of this kernel, or is already among the origin's values.
  std::string value(PassId step, Origin& origin, Point offset);

  /// The same for several offsets. All their reads come first, so that the waits for memory
  /// overlap.
  std::vector<std::string> values(PassId step, Origin& origin, const std::vector<Point>& offsets);

  /// A call of a stored step's texture at any position.
  [[nodiscard]] std::string fetch(PassId step, const std::string& position) const;

  /// The call of a point step's function.
  std::string point_call(PassId step, Origin& origin, Origin& inputs, Point offset);

  /// Tells an effect's functions which pixel they are called for.
  void place(const Origin& origin, Point offset);

  /// Declares a variable, and returns its name.
  std::string declare(std::string_view type, const std::string& expression);
  /// Declares a step's result.
  std::string result(PassId step, const std::string& expression);
  /// Declares a uniform, so that a new value compiles nothing, and returns its name.
  std::string uniform(std::string_view type, const Value& value);
  void line(const std::string& text) { text_ += "  " + text + "\n"; }

  [[nodiscard]] const Kernel& kernel() const { return kernel_; }
  [[nodiscard]] const Step& step(PassId id) const { return plan_.steps[id]; }
  [[nodiscard]] const std::string& text() const { return text_; }

  [[nodiscard]] const std::string& uniform_declarations() const { return uniform_declarations_; }
  [[nodiscard]] const Uniforms& uniforms() const { return uniforms_; }

  /// The name that a function has in the kernel.
  static std::string name_of(const Function& function);
  static std::string position(const Origin& origin, Point offset);

 private:
  [[nodiscard]] bool is_stored(PassId step) const;
  void read_ahead(PassId step, Origin& origin, const std::vector<Point>& offsets,
                  std::set<PassId>& seen);
  void enlarge_block(PassId step, Origin& origin);

  const Plan& plan_;
  const Kernel& kernel_;
  std::string text_;
  std::string uniform_declarations_;
  Uniforms uniforms_;
  std::map<PassId, std::vector<std::string>> constants_;
  int variables_ = 0;
};

/// The offsets of a block's pixels.
std::vector<Point> pixels_of(const Block& block);

}  // namespace postfx
