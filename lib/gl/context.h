#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace postfx::gl {

/// Something that EGL can render with. No display is involved, whatever DISPLAY says.
struct Device {
  int index = 0;
  bool software = false;
  std::string node;  ///< Such as /dev/dri/renderD128, where it has one.
  void* handle = nullptr;
};

/// Throws, with the reason, if EGL cannot list them.
std::vector<Device> list_devices();

/// What to install or set, given that no context, or none on a GPU, could be had.
std::string installation_advice(bool wants_gpu);

/// Advice if the machine has a GPU that EGL does not list.
std::optional<std::string> hidden_gpu_advice();

struct DeviceChoice {
  enum class Kind { kAuto, kGpu, kSoftware, kIndex };

  Kind kind = Kind::kAuto;
  int index = 0;

  /// "auto", "gpu", "software" or a number.
  static DeviceChoice parse(std::string_view text);
};

struct DriverInfo {
  std::string renderer;
  std::string version;
  bool software = false;
  int longest_side = 0;  ///< Of a texture.
  int texture_units = 0;
};

/// An OpenGL 4.5 compatibility context, current on the thread that made it until it is destroyed.
class Context {
 public:
  /// The first device that the choice allows and that works; GPUs before software. The error is
  /// fatal, and says why each failed and what to install.
  explicit Context(const DeviceChoice& choice);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  [[nodiscard]] const DriverInfo& driver() const { return driver_; }

 private:
  void open(const Device& device);
  void close();

  void* display_ = nullptr;
  void* context_ = nullptr;
  DriverInfo driver_;
};

}  // namespace postfx::gl
