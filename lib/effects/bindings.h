#pragma once

#include "effects/script.h"

namespace postfx {

/// What a script's names stand for in one use, to its header's expressions and to its GLSL.
class Bindings {
 public:
  /// Works out the `[let]` values, and throws the message of a check that fails.
  Bindings(const Script& script, const Use& use);

  [[nodiscard]] const Variables& variables() const { return variables_; }
  /// The text with each `{NAME}` replaced by that variable's value.
  [[nodiscard]] std::string filled(std::string text) const;

  /// Lets the code read a picture of this size as `NAME_at` and `NAME_size`.
  void add_lookup(const std::string& name, Size size);

  /// The script's code after a declaration of each name that it uses.
  [[nodiscard]] Unit unit() const;

 private:
  void bind_parameter(const Parameter& parameter, const Argument& argument);
  void bind_numbers(const Parameter& parameter, Value value);
  void bind_clock();
  void check(const Formula& formula, const Variables& of_arguments) const;
  /// A value that `varies` is a uniform, so that changing it compiles nothing.
  void declare(const std::string& type, const std::string& name, const Value& value, bool varies);
  void bind(const std::string& type, const std::string& name, double value, bool varies = false);

  const Script& script_;
  const Use& use_;
  Variables variables_;
  std::string declarations_;
  Unit unit_;
};

}  // namespace postfx
