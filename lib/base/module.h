#pragma once

#include <string>

namespace postfx {

/// The address of a symbol in the module postfx-NAME.so, which is loaded on first need. A library
/// that would slow every start lives in one.
const void* module_symbol(const std::string& name, const char* symbol);

}  // namespace postfx
