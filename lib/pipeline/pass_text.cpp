#include "pipeline/pass_text.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"

namespace postfx {

PassText parse_pass_text(std::string_view text) {
  std::vector<PassText::Argument> fields(1);
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    PassText::Argument& field = fields.back();
    const bool in_name = fields.size() == 1;  // a path, in which '=' and '(' mean nothing
    if (text.substr(i, 2) == "\\:") {
      field.value += text[++i];
    } else if (text[i] == ':' && depth == 0) {
      fields.emplace_back();
    } else if (text[i] == '=' && depth == 0 && !in_name && field.key.empty()) {
      field.key = trimmed(field.value);
      field.value.clear();
      if (field.key.empty())
        throw Error(fmt::format("'{}' has a '=' with no name before it", text));
    } else {
      if (!in_name && text[i] == '(') ++depth;
      if (!in_name && text[i] == ')' && depth > 0) --depth;
      field.value += text[i];
    }
  }
  if (depth > 0) throw Error(fmt::format("'{}' has a '(' that is never closed", text));
  PassText pass{std::string(trimmed(fields.front().value)), {fields.begin() + 1, fields.end()}};
  if (pass.name.empty()) throw Error(fmt::format("the pass '{}' names no effect", text));
  return pass;
}

}  // namespace postfx
