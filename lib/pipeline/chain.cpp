#include "pipeline/chain.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace postfx {

void Chain::add(const std::string& pass) {
  const Call& call = calls_.emplace_back(pass, scope_);
  if (!call.label().empty()) scope_.labels.insert(call.label());
}

bool Chain::uses_viewport() const {
  return std::ranges::any_of(calls_, [](const Call& call) { return call.effect().uses_viewport; });
}

PassId Chain::expand(PassGraph& graph, PassId input, const std::string& key,
                     const std::map<std::string, Argument>& arguments) const {
  Site site{
      graph, key + "/previous", {{"source", PassGraph::kSource}, {"input", input}}, arguments};
  for (const auto& [name, argument] : arguments) {
    if (argument.picture) site.labels[name] = *argument.picture;
  }
  PassId result = input;
  for (std::size_t i = 0; i < calls_.size(); ++i) {
    result = calls_[i].expand(site, result, fmt::format("{}/{}", key, i));
    if (!calls_[i].label().empty()) site.labels[calls_[i].label()] = result;
  }
  if (const auto previous = site.labels.find("previous"); previous != site.labels.end()) {
    if (graph.size_of(previous->second) != graph.size_of(result)) {
      throw Error(fmt::format(
          "@previous is read where the picture is {}, so the last pass must give that size, not {}",
          to_string(graph.size_of(previous->second)), to_string(graph.size_of(result))));
    }
    graph.memories.push_back({site.key, result, {}, {}});
  }
  return result;
}

}  // namespace postfx
