#pragma once

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace postfx::gl {

/// EGL's entry points. The library is loaded on first need, so that commands that draw nothing
/// run without it, and its absence gets a message of ours.
struct Egl {
  PFNEGLGETPROCADDRESSPROC get_proc_address;
  PFNEGLGETERRORPROC get_error;
  PFNEGLQUERYDEVICESEXTPROC query_devices;
  PFNEGLQUERYDEVICESTRINGEXTPROC query_device_string;
  PFNEGLGETPLATFORMDISPLAYEXTPROC get_platform_display;
  PFNEGLINITIALIZEPROC initialize;
  PFNEGLBINDAPIPROC bind_api;
  PFNEGLCREATECONTEXTPROC create_context;
  PFNEGLMAKECURRENTPROC make_current;
  PFNEGLDESTROYCONTEXTPROC destroy_context;
  PFNEGLRELEASETHREADPROC release_thread;
};

const Egl& egl();

}  // namespace postfx::gl
