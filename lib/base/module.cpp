#include "base/module.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "base/error.h"

namespace postfx {

const void* module_symbol(const std::string& name, const char* symbol) {
  // The program's run path says where it is. Opening a module again only finds the open one.
  void* module = dlopen(fmt::format("postfx-{}.so", name).c_str(), RTLD_LAZY | RTLD_LOCAL);
  const void* address = module != nullptr ? dlsym(module, symbol) : nullptr;
  if (address == nullptr)
    throw Error(fmt::format("the {} module did not load: {}", name, dlerror()));
  return address;
}

}  // namespace postfx
