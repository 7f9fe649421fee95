#include "report/html.h"

#include <algorithm>
#include <vector>

#include "report/json.h"

namespace postfx {
namespace {

/// Browsers slow to a crawl on pages much larger. Later failures are listed without pictures.
constexpr std::size_t kMostPictureBytes = std::size_t{300} << 20;

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t digit = 0; digit * 6 < bytes.size() * 8; ++digit) {
    const Bytes rest = bytes_of(bytes).subspan(digit * 6 / 8);
    const unsigned pair = rest[0] * 256U + (rest.size() > 1 ? rest[1] : 0U);
    text[digit] = kDigits[pair >> (10 - digit * 6 % 8) & 63];
  }
  return text;
}

/// JSON in a script element that is never run. With no '<' in it, no name can end the element.
std::string data_block(const std::string& id, const Json& value) {
  std::string block = R"(<script type="application/json" id=")" + id + "\">";
  for (const char c : json_text(value)) {
    if (c == '<') {
      block += "\\u003c";
    } else {
      block += c;
    }
  }
  return block + "</script>\n";
}

Json json_of(const Exhibit& exhibit) {
  if (exhibit.png.empty()) return nullptr;
  return {{"x", exhibit.at.x}, {"y", exhibit.at.y}, {"png", base64(exhibit.png)}};
}

std::string_view page_file(std::string_view name) {
  return embedded_text(report_page_files(), name);
}

}  // namespace

std::string html_report(std::span<const Verdict> verdicts) {
  std::vector<const Verdict*> ordered;
  for (const Verdict& verdict : verdicts) ordered.push_back(&verdict);
  std::ranges::stable_partition(ordered, [](const Verdict* verdict) { return verdict->failed(); });
  std::ranges::stable_partition(
      ordered, [](const Verdict* verdict) { return verdict->state != Verdict::State::kPassed; });

  // The pictures come last, each in a block that is parsed only when it is looked at, so the page
  // works before it has finished loading.
  Json list = Json::array();
  std::string pictures;
  for (const Verdict* verdict : ordered) {
    Json& entry = list.emplace_back(json_of(*verdict));
    entry["group"] = verdict->group;
    const auto& [expected, actual, is_patch, marks] = verdict->evidence;
    if (expected.png.empty() && actual.png.empty()) continue;
    entry["pictures"] = pictures.size() < kMostPictureBytes ? "present" : "omitted";
    if (pictures.size() >= kMostPictureBytes) continue;
    pictures +=
        data_block("pictures-" + std::to_string(list.size() - 1), {{"expected", json_of(expected)},
                                                                   {"actual", json_of(actual)},
                                                                   {"patch", is_patch},
                                                                   {"marks", json_of(marks)}});
  }

  std::string page(page_file("page.html"));
  page.insert(page.find("</head>"),
              "<style>\n" + std::string(page_file("page.css")) + "</style>\n");
  page += data_block("results", list);
  page.append("<script>\n")
      .append(page_file("viewer.js"))
      .append(page_file("page.js"))
      .append("</script>\n");
  return page + pictures;
}

}  // namespace postfx
