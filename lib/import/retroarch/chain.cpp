#include "import/retroarch/chain.h"

#include <fmt/format.h>

namespace postfx::retroarch {
namespace {

using enum Origin::Kind;

constexpr std::size_t kGlslHistory = 7;
constexpr std::size_t kSlangHistory = 128;

void resolve_glsl(Chain& chain, std::size_t pass, std::optional<std::size_t> feedback_pass) {
  Link& link = chain.links[pass];
  const auto offer = [&](const std::string& stem, Origin origin) {
    for (const std::string& prefix : {stem, "ruby" + stem}) {
      for (const auto& [suffix, names] : {std::pair{"Texture", &link.textures},
                                          {"InputSize", &link.sizes},
                                          {"TextureSize", &link.padded_sizes},
                                          {"TexCoord", &link.coordinates}}) {
        if (link.shader.mentioned.contains(prefix + suffix))
          names->emplace(prefix + suffix, origin);
      }
    }
  };
  offer("", input_of(pass));
  offer("Orig", {});
  offer(fmt::format("PassPrev{}", pass + 1), {});
  for (std::size_t earlier = 0; earlier < pass; ++earlier) {
    offer(fmt::format("Pass{}", earlier + 1), {kOutput, earlier});
    offer(fmt::format("PassPrev{}", pass - earlier), {kOutput, earlier});
    offer(chain.links[earlier].settings.alias, {kOutput, earlier});
  }
  offer("Prev", {kHistory, 1});
  for (std::size_t age = 2; age <= kGlslHistory; ++age)
    offer(fmt::format("Prev{}", age - 1), {kHistory, age});
  if (feedback_pass) offer("Feedback", {kFeedback, *feedback_pass});
  for (std::size_t index = 0; index < chain.lookups.size(); ++index) {
    if (link.shader.mentioned.contains(chain.lookups[index].name))
      link.textures[chain.lookups[index].name] = {kLookup, index};
  }
  // A sampler that RetroArch does not set stays on unit 0, and many files count on that.
  for (const std::string& name : link.shader.samplers) link.textures.emplace(name, input_of(pass));
}

void resolve_slang(Chain& chain, std::size_t pass) {
  Link& link = chain.links[pass];
  const auto offer = [&](const std::string& name, Origin origin, const std::string& number = "") {
    if (link.shader.mentioned.contains(name + number)) link.textures.emplace(name + number, origin);
    if (link.shader.mentioned.contains(name + "Size" + number))
      link.sizes.emplace(name + "Size" + number, origin);
  };
  offer("Source", input_of(pass));
  offer("Original", {});
  for (std::size_t age = 0; age <= kSlangHistory; ++age)
    offer("OriginalHistory", {kHistory, age}, std::to_string(age));
  for (std::size_t other = 0; other < chain.links.size(); ++other) {
    if (other < pass) offer("PassOutput", {kOutput, other}, std::to_string(other));
    offer("PassFeedback", {kFeedback, other}, std::to_string(other));
    const Link& named = chain.links[other];
    const std::string& alias =
        named.settings.alias.empty() ? named.shader.alias : named.settings.alias;
    if (!alias.empty() && other < pass) offer(alias, {kOutput, other});
    if (!alias.empty()) offer(alias + "Feedback", {kFeedback, other});
  }
  for (std::size_t index = 0; index < chain.lookups.size(); ++index) {
    offer(chain.lookups[index].name, {kLookup, index});
    offer("User", {kLookup, index}, std::to_string(index));
  }
}

}  // namespace

void resolve_names(Chain& chain, std::optional<std::size_t> feedback_pass) {
  for (std::size_t pass = 0; pass < chain.links.size(); ++pass) {
    if (chain.links[pass].shader.language == Language::kGlsl) {
      resolve_glsl(chain, pass, feedback_pass);
    } else {
      resolve_slang(chain, pass);
    }
  }
}

}  // namespace postfx::retroarch
