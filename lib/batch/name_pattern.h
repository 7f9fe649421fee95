#pragma once

#include <optional>
#include <string>

namespace postfx {

/// The name of an output in a folder, such as "{stem}_crt.{ext}" or "{stem}.{frame:04}.{ext}".
class NamePattern {
 public:
  /// Refuses a pattern that is malformed or would leave the folder.
  explicit NamePattern(std::string pattern = "{stem}.{ext}");

  /// A frame's number goes before the extension, unless the pattern has a place for it.
  [[nodiscard]] std::string name(const std::string& stem, const std::string& extension,
                                 std::optional<std::size_t> frame = std::nullopt) const;

  [[nodiscard]] bool has_frame() const { return pattern_.find("{frame") != std::string::npos; }

 private:
  std::string pattern_;
};

}  // namespace postfx
