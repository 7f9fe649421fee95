#include "gl/egl.h"

#include <dlfcn.h>

#include <cstdlib>
#include <string>

#include "base/error.h"
#include "base/threads.h"

namespace postfx::gl {
namespace {

// These are set before main, since setenv is unsafe once there are threads. A user's own stand.
[[maybe_unused]] const bool kLlvmpipeIsSetUp = [] {
  // Mesa 26 has a shortcut for very simple fragment shaders, which overruns its stack if one has
  // many uniforms.
  setenv("LP_PERF", "no_rast_linear", 0);
  // A dispatch is brief. With a thread for each core, two often wake on the same one and stay
  // there.
  setenv("LP_NUM_THREADS", std::to_string(2 * available_cores()).c_str(), 0);
  return true;
}();

Egl load() {
  void* library = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) throw Error("libEGL.so.1 is not installed");
  Egl functions{};
  functions.get_proc_address =
      reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));
  const auto find = [&]<class Pointer>(Pointer& pointer, const char* name) {
    pointer = reinterpret_cast<Pointer>(functions.get_proc_address(name));
    if (pointer == nullptr) throw Error("libEGL.so.1 found no driver that can list devices");
  };
  find(functions.get_error, "eglGetError");
  find(functions.query_devices, "eglQueryDevicesEXT");
  find(functions.query_device_string, "eglQueryDeviceStringEXT");
  find(functions.get_platform_display, "eglGetPlatformDisplayEXT");
  find(functions.initialize, "eglInitialize");
  find(functions.bind_api, "eglBindAPI");
  find(functions.create_context, "eglCreateContext");
  find(functions.make_current, "eglMakeCurrent");
  find(functions.destroy_context, "eglDestroyContext");
  find(functions.release_thread, "eglReleaseThread");
  return functions;
}

}  // namespace

const Egl& egl() {
  static const Egl kFunctions = load();
  return kFunctions;
}

}  // namespace postfx::gl
