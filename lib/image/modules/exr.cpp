#include "image/modules/exr.h"

#include <ImfThreading.h>

#include "base/threads.h"

int postfx::exr::start_threads() {
  static const int kThreads = [] {
    Imf::setGlobalThreadCount(available_cores());
    return Imf::globalThreadCount();
  }();
  return kThreads;
}

const postfx::Codec postfx_codec = {postfx::exr::decode, postfx::exr::encode,
                                    [] { return std::string(OPENEXR_PACKAGE_STRING); }};
