#pragma once

namespace postfx {

/// Makes SIGINT, SIGTERM and SIGHUP wait for every `Uninterrupted` scope, and turns SIGPIPE and
/// SIGXFSZ into errors of the write that caused them. For `main` to call.
void handle_signals();

/// While one exists, a signal that would end the process is held back. That keeps an interrupted
/// run from leaving temporary files.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
};

}  // namespace postfx
