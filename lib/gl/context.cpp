#include "gl/context.h"

#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/error.h"
#include "base/files.h"
#include "gl/egl.h"

namespace postfx::gl {
namespace {

std::string device_string(EGLDeviceEXT device, EGLint name) {
  const char* text = egl().query_device_string(device, name);
  return text != nullptr ? text : "";
}

std::string gl_string(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

[[noreturn]] void throw_egl(std::string_view what) {
  throw Error(fmt::format("{} (EGL error {:#x})", what, egl().get_error()));
}

bool allows(const DeviceChoice& choice, const Device& device) {
  using enum DeviceChoice::Kind;
  if (choice.kind == kIndex) return device.index == choice.index;
  return choice.kind == kAuto || device.software == (choice.kind == kSoftware);
}

}  // namespace

std::vector<Device> list_devices() {
  std::array<EGLDeviceEXT, 64> handles{};
  EGLint count = 0;
  egl().query_devices(handles.size(), handles.data(), &count);
  std::vector<Device> devices;
  for (EGLDeviceEXT handle : std::span(handles).first(static_cast<std::size_t>(count))) {
    const std::string extensions = device_string(handle, EGL_EXTENSIONS);
    const auto has = [&](const char* name) { return extensions.find(name) != std::string::npos; };
    devices.push_back({static_cast<int>(devices.size()), has("EGL_MESA_device_software"),
                       has("EGL_EXT_device_drm_render_node")
                           ? device_string(handle, EGL_DRM_RENDER_NODE_FILE_EXT)
                           : "",
                       handle});
  }
  if (devices.empty()) throw Error("EGL lists no devices");
  return devices;
}

std::optional<std::string> hidden_gpu_advice() {
  if (!file_id("/dev/nvidiactl")) return std::nullopt;
  return "An NVIDIA GPU is present. To use it, EGL needs the driver's libEGL_nvidia.so.0 and its "
         "10_nvidia.json in /usr/share/glvnd/egl_vendor.d; in a container, set "
         "NVIDIA_DRIVER_CAPABILITIES=graphics,compute.";
}

std::string installation_advice(bool wants_gpu) {
  if (wants_gpu) {
    return hidden_gpu_advice().value_or(
        "Install the GPU's EGL driver and make /dev/dri readable, or use --device auto.");
  }
  return "Mesa renders with no GPU. On Debian and Ubuntu: apt-get install libegl1 libegl-mesa0 "
         "libgl1-mesa-dri";
}

DeviceChoice DeviceChoice::parse(std::string_view text) {
  if (text == "auto") return {Kind::kAuto};
  if (text == "gpu") return {Kind::kGpu};
  if (text == "software") return {Kind::kSoftware};
  if (!text.empty() && text.size() < 4 &&
      text.find_first_not_of("0123456789") == std::string_view::npos) {
    return {Kind::kIndex, std::stoi(std::string(text))};
  }
  throw Error(fmt::format(
      "--device must be auto, gpu, software or a number from 'postfx doctor', not '{}'", text));
}

Context::Context(const DeviceChoice& choice) {
  using enum DeviceChoice::Kind;
  std::vector<Device> devices;
  std::vector<std::string> reasons;
  try {
    devices = list_devices();
  } catch (const Error& error) {
    reasons.emplace_back(error.what());
  }
  std::ranges::stable_sort(devices, {}, &Device::software);
  for (const Device& device : devices) {
    if (!allows(choice, device)) continue;
    try {
      open(device);
      // Mesa may serve a GPU that it has no driver for with llvmpipe.
      if (choice.kind == kGpu && driver_.software) throw Error("it renders in software");
      return;
    } catch (const Error& error) {
      close();
      reasons.push_back(fmt::format("device {}: {}", device.index, error.what()));
    }
  }
  if (reasons.empty() && choice.kind == kIndex) {
    throw Error::fatal(
        fmt::format("there is no device {}; 'postfx doctor' lists them", choice.index));
  }
  if (reasons.empty())
    reasons.emplace_back(choice.kind == kGpu ? "EGL lists no GPU" : "EGL lists no software device");
  throw Error::fatal(fmt::format("no OpenGL context: {}. {}", fmt::join(reasons, "; "),
                                 installation_advice(choice.kind == kGpu)));
}

Context::~Context() { close(); }

void Context::open(const Device& device) {
  display_ = egl().get_platform_display(EGL_PLATFORM_DEVICE_EXT, device.handle, nullptr);
  if (display_ == EGL_NO_DISPLAY || egl().initialize(display_, nullptr, nullptr) == EGL_FALSE) {
    throw_egl("its driver did not start");
  }
  constexpr std::array<EGLint, 7> kAttributes = {EGL_CONTEXT_MAJOR_VERSION,
                                                 4,
                                                 EGL_CONTEXT_MINOR_VERSION,
                                                 5,
                                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                 EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                                                 EGL_NONE};
  egl().bind_api(EGL_OPENGL_API);
  context_ = egl().create_context(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kAttributes.data());
  if (context_ == EGL_NO_CONTEXT) throw_egl("it lacks OpenGL 4.5");
  if (egl().make_current(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
    throw_egl("it cannot render without a surface");
  }
  if (gladLoadGL(egl().get_proc_address) < GLAD_MAKE_VERSION(4, 5))
    throw Error("it lacks OpenGL 4.5");

  driver_.renderer = gl_string(GL_RENDERER);
  driver_.version = gl_string(GL_VERSION);
  driver_.software = device.software || driver_.renderer.find("llvmpipe") != std::string::npos;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &driver_.longest_side);
  glGetIntegerv(GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS, &driver_.texture_units);
}

// The display stays initialised: EGL shares it among all of a process's contexts on the device.
void Context::close() {
  if (context_ == EGL_NO_CONTEXT) return;
  egl().make_current(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  egl().destroy_context(display_, context_);
  egl().release_thread();
  context_ = EGL_NO_CONTEXT;
}

}  // namespace postfx::gl
