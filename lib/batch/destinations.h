#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/protected_files.h"
#include "batch/name_pattern.h"
#include "image/inputs.h"

namespace postfx {

/// Where the user asked for results to go.
struct OutputRequest {
  std::string path;  ///< A file, a folder, "-", or empty for `in_place`.
  bool in_place = false;
  bool folder = false;  ///< The path is a folder even for one input, as when a list names them.
  std::optional<NamePattern> name;
  std::optional<Depth> depth;
  std::string format;  ///< A name or an extension; empty to follow the output's name, or the input.
};

struct Destination {
  Path path;                       ///< Empty for standard output.
  const Format* format = nullptr;  ///< Null while the input's is unknown.
  std::string extension;           ///< In lower case.

  [[nodiscard]] std::string shown() const { return path.empty() ? "-" : path.string(); }
};

/// Names the outputs, and sees to it that none replaces an input or another output.
class Destinations {
 public:
  /// `several` says that there can be more than one input, which makes the path a folder.
  Destinations(OutputRequest request, bool several);

  [[nodiscard]] bool to_stdout() const { return kind_ == Kind::kStdout; }
  [[nodiscard]] bool to_one_file() const { return kind_ == Kind::kFile; }
  [[nodiscard]] bool in_place() const { return kind_ == Kind::kInPlace; }

  /// Whether several frames go into one file of this format. Those that are `generated` from fewer
  /// are an animation only where that is what the format or the output's name stands for.
  [[nodiscard]] bool keeps_frames_together(const Format& format, bool generated) const;

  /// With `frame`, the name for that frame of an input whose frames go into separate files.
  [[nodiscard]] Destination of(const Input& input,
                               std::optional<std::size_t> frame = std::nullopt) const;

  /// Reserves the destination for this input. Throws if it is an input or another input's output.
  /// Returns false if this very file has it already, having been listed twice.
  bool claim(const Destination& destination, const Input& input);

  ProtectedFiles inputs;

 private:
  enum class Kind { kStdout, kFile, kFolder, kInPlace };

  struct Claim {
    std::string input;
    std::optional<FileId> id;
  };

  void settle_format();

  OutputRequest request_;
  Kind kind_;
  const Format* format_ = nullptr;  ///< If the request settles it for all inputs.
  std::string extension_;
  std::mutex mutex_;
  std::map<std::string, Claim> claims_;
};

}  // namespace postfx
