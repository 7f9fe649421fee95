#include "report/junit.h"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "report/json.h"

namespace postfx {
namespace {

/// XML 1.0 cannot hold invalid UTF-8, most control characters, U+FFFE or U+FFFF, even escaped.
std::string xml_safe(const std::string& raw) {
  std::wstring text = pugi::as_wide(Json::parse(json_text(raw)).get<std::string>());
  std::ranges::replace_if(
      text,
      [](wchar_t c) {
        return (c < L' ' && c != L'\n' && c != L'\t') || c == 0xFFFE || c == 0xFFFF;
      },
      L'\uFFFD');
  return pugi::as_utf8(text);
}

void set(pugi::xml_node node, const char* name, const std::string& value) {
  node.append_attribute(name) = xml_safe(value).c_str();
}

void set_totals(pugi::xml_node node, const std::string& name, std::span<const Verdict> verdicts) {
  double seconds = 0;
  for (const Verdict& verdict : verdicts) seconds += verdict.seconds;
  set(node, "name", name);
  set(node, "tests", fmt::to_string(verdicts.size()));
  set(node, "failures", fmt::to_string(std::ranges::count_if(verdicts, &Verdict::failed)));
  set(node, "errors", "0");
  set(node, "time", fmt::format("{:.3f}", seconds));
}

void add_case(pugi::xml_node suite, const Verdict& verdict) {
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "name", verdict.name);
  set(test, "classname", verdict.group);
  set(test, "time", fmt::format("{:.3f}", verdict.seconds));
  if (!verdict.failed()) return;
  pugi::xml_node failure = test.append_child("failure");
  set(failure, "message", verdict.message);
  // Some viewers show only the body.
  failure.text() = xml_safe(fmt::format("{}\nexpected: {}\nactual: {}", verdict.message,
                                        verdict.expected_path, verdict.actual_path))
                       .c_str();
}

}  // namespace

std::string junit_report(std::span<const Verdict> verdicts) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  set_totals(root, "postfx", verdicts);
  while (!verdicts.empty()) {
    const std::string& group = verdicts.front().group;
    const auto end = std::ranges::find_if(
        verdicts, [&](const Verdict& verdict) { return verdict.group != group; });
    const std::span<const Verdict> members(verdicts.begin(), end);
    const pugi::xml_node suite = root.append_child("testsuite");
    set_totals(suite, group, members);
    for (const Verdict& verdict : members) add_case(suite, verdict);
    verdicts = verdicts.subspan(members.size());
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace postfx
