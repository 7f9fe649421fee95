#pragma once

#include <optional>
#include <string>
#include <vector>

#include "image/format.h"

namespace postfx {

/// A file that should be a picture.
struct Input {
  Path path;
  /// Where it lies in the folder that it was found in; for a file that was named, its name alone.
  Path relative;
  /// By content. Null if it is none, or cannot be told without using the file up, as with a pipe.
  const Format* format = nullptr;
  std::optional<FileId> id;
  std::string problem;  ///< Why it cannot be read, if that is known already.
};

struct Inputs {
  std::vector<Input> files;
  std::size_t skipped = 0;  ///< Files in folders that are no pictures.
  bool from_folder = false;
};

/// Stands for the blank canvas.
Inputs canvas_input();

/// Lists the named files, and the pictures in the named folders at any depth, sorted by name.
/// The `excluded` folders are not entered. Links to folders are followed only when named.
Inputs find_inputs(const std::vector<Path>& named, const std::vector<Path>& excluded = {});

/// The paths in a list with one to a line, or with NUL between them.
std::vector<Path> read_path_list(const Path& list, bool nul_separated);

}  // namespace postfx
