#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/files.h"
#include "graph/effect.h"

namespace postfx {

/// Another program's shader format. Its importer never touches GL.
struct Dialect {
  std::string_view name;  ///< As `dialect=` spells it.
  /// Both get the file's text as `read_text_file` gives it.
  bool (*recognises)(std::string_view text, const Path& path);
  Effect (*import)(std::string_view text, const Path& path);
};

/// In the order in which they are asked: the more a format's mark says, the earlier.
std::span<const Dialect> foreign_dialects();

}  // namespace postfx
