#include "base/interrupt.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace postfx {
namespace {

std::atomic<int> open_scopes = 0;
std::atomic<int> held_signal = 0;

void deliver_when_safe() {
  // The handler has reset itself, so this ends the process as the signal would have.
  if (held_signal != 0 && open_scopes == 0) kill(getpid(), held_signal);
}

void hold(int signal) {
  held_signal = signal;
  deliver_when_safe();
}

void leave_scope() {
  --open_scopes;
  deliver_when_safe();
}

}  // namespace

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // as under nohup
    action.sa_handler = hold;
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(signal, &action, nullptr);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

Uninterrupted::Uninterrupted() {
  ++open_scopes;
  if (held_signal == 0) return;
  // The process is ending: start nothing new.
  leave_scope();
  while (true) pause();
}

Uninterrupted::~Uninterrupted() { leave_scope(); }

}  // namespace postfx
