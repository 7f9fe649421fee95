#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "commands.h"
#include "console.h"
#include "gl/context.h"
#include "image/codec.h"

namespace postfx::cli {
namespace {

/// Returns the driver if the device works.
std::optional<gl::DriverInfo> report_device(const gl::Device& device) {
  print(fmt::format("  {}  {}{}\n", device.index, device.software ? "software" : "GPU",
                    device.node.empty() ? "" : ", " + device.node));
  try {
    const gl::Context context({gl::DeviceChoice::Kind::kIndex, device.index});
    const gl::DriverInfo& driver = context.driver();
    print(fmt::format(
        "     {}\n     OpenGL {}\n     textures up to {} pixels a side, {} in a kernel\n",
        driver.renderer, driver.version, driver.longest_side, driver.texture_units));
    return driver;
  } catch (const Error& error) {
    print(fmt::format("     {}\n", error.what()));
    return std::nullopt;
  }
}

/// Returns whether any works.
bool report_devices() {
  print("Devices\n");
  std::vector<std::pair<bool, int>> working;  // GPUs sort first
  try {
    for (const gl::Device& device : gl::list_devices()) {
      if (report_device(device)) working.emplace_back(device.software, device.index);
    }
  } catch (const Error& error) {
    print(fmt::format("  None: {}.\n  {}\n", error.what(), gl::installation_advice(false)));
  }
  if (!working.empty())
    print(fmt::format("  --device auto uses {}.\n", std::ranges::min(working).second));
  const std::optional<std::string> advice = gl::hidden_gpu_advice();
  if (advice && (working.empty() || std::ranges::min(working).first))
    print(fmt::format("  {}\n", *advice));
  return !working.empty();
}

void report_formats() {
  std::map<std::string, std::vector<std::string>> formats_of_library;
  for (const Format& format : all_formats()) {
    std::string library = "built in";
    try {
      if (const Codec& codec = codec_for(format); codec.library != nullptr)
        library = codec.library();
    } catch (const Error& error) {
      library = fmt::format("unavailable ({})", error.what());
    }
    formats_of_library[library].push_back(
        fmt::format("{}{}", format.name, format.writable() ? "" : "*"));
  }
  print("\nFormats (* read only)\n");
  for (const auto& [library, formats] : formats_of_library) {
    print(fmt::format("  {}: {}\n", library, fmt::join(formats, " ")));
  }
}

Status doctor() {
  print("postfx " POSTFX_VERSION "\n\n");
  const bool can_render = report_devices();
  const Limits limits;
  print(
      fmt::format("\nLimits\n  {} pixels and {} frames in a file\n", limits.pixels, limits.frames));
  report_formats();
  return can_render ? kAllWell : kCouldNotRun;
}

}  // namespace

Action define_doctor(CLI::App& /*command*/) { return doctor; }

}  // namespace postfx::cli
