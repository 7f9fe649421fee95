#include "pipeline/pipeline.h"

#include <fmt/format.h>

#include "pipeline/chain.h"

namespace postfx {

Pipeline::Pipeline(const std::vector<std::string>& passes, const Path& folder,
                   std::size_t most_passes)
    : passes_(passes) {
  if (passes.size() > most_passes)
    throw Error(fmt::format("{} passes are over the limit of {}; --max-passes raises it",
                            passes.size(), most_passes));
  const ReadLog log;
  const auto chain = std::make_shared<Chain>(Scope{folder});
  for (const std::string& pass : passes) chain->add(pass);
  chain_ = chain;
  files_ = log.paths;
  // A trial finds what would fail on any picture. Another error may be this size's alone.
  try {
    remembers_ = !graph({.source = {.size = {1920, 1080}}}).memories.empty();
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
  }
}

PassGraph Pipeline::graph(const Conditions& conditions) const {
  PassGraph graph(conditions);
  graph.output = chain_->expand(graph, PassGraph::kSource, "");
  return graph;
}

bool Pipeline::uses_viewport() const { return chain_->uses_viewport(); }

}  // namespace postfx
