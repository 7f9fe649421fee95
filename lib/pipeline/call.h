#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "graph/effect.h"

namespace postfx {

/// What a pass's text may refer to.
struct Scope {
  Path folder;
  std::set<std::string> labels = {"source", "input", "previous"};
  std::vector<Parameter> parameters = {};  ///< Of the pipeline file that holds it.
};

/// What those names stand for in one frame's graph.
struct Site {
  PassGraph& graph;
  std::string key;
  std::map<std::string, PassId> labels;
  std::map<std::string, Argument> arguments = {};

  /// `like` stands for @previous on the first frame, and gives it its size on later ones.
  PassId find(const std::string& label, PassId like);
};

/// One pass, `NAME[:VALUE][:KEY=VALUE]...`, with its effect and its files loaded.
class Call {
 public:
  /// Refuses any wrong name or value.
  Call(const std::string& text, const Scope& scope);

  /// Adds the pass to the site's graph. It reads `input`, unless it has an `in=`.
  PassId expand(Site& site, PassId input, const std::string& key) const;

  [[nodiscard]] const Effect& effect() const { return *effect_; }
  /// Its `as=`, if any.
  [[nodiscard]] const std::string& label() const { return label_; }

 private:
  /// An argument, as far as it is known before there is a frame.
  struct Given {
    Argument fixed = {};
    std::string expression = {};
    bool reads_clock = false;
    bool reads_size = false;
    std::string label = {};
    std::shared_ptr<const Image> image = {};
    std::string forwarded = {};  ///< A parameter of the scope.
  };

  void give(const std::string& key, const std::string& value, const Scope& scope);
  static Given understand(const Parameter& parameter, const std::string& text, const Scope& scope);
  static Argument resolve(const Parameter& parameter, const Given& given, Site& site, PassId input);
  Argument general(const std::string& name, Site& site, PassId input) const;

  std::shared_ptr<const Effect> effect_;
  std::map<std::string, Given> given_;
  std::map<std::string, Given> general_;
  std::string label_;
};

}  // namespace postfx
