#pragma once

#include <stdexcept>
#include <string>

namespace postfx {

/// A place in a file that a user wrote. Line 0 stands for the file as a whole.
struct Location {
  std::string file;
  int line = 0;

  [[nodiscard]] std::string text() const {
    return line > 0 ? file + ":" + std::to_string(line) : file;
  }
};

/// Every failure that postfx reports. The message names the cause, in words meant for the user.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : std::runtime_error(message) {}
  Error(const Location& where, const std::string& message)
      : std::runtime_error(where.text() + ": " + message) {}

  /// An error that every other picture would meet too, such as a shader that does not compile.
  /// It ends a batch, where any other error fails one file.
  static Error fatal(const std::string& message) {
    Error error(message);
    error.fatal_ = true;
    return error;
  }

  /// The same error, after the name of what it happened in.
  [[nodiscard]] Error within(const std::string& name) const {
    return fatal_ ? fatal(name + ": " + what()) : Error(name + ": " + what());
  }

  [[nodiscard]] bool is_fatal() const { return fatal_; }

 private:
  bool fatal_ = false;
};

}  // namespace postfx
