#include "report/json.h"

namespace postfx {

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json json_of(const Verdict& verdict) {
  const auto text = [](const std::string& value) { return value.empty() ? Json() : Json(value); };
  Json line = {{"name", verdict.name},
               {"expected", text(verdict.expected_path)},
               {"actual", text(verdict.actual_path)},
               {"pass", !verdict.failed()},
               {"message", text(verdict.message)},
               {"differing_pixels", nullptr},
               {"max_error", nullptr},
               {"psnr", nullptr},
               {"score", nullptr}};
  if (verdict.state == Verdict::State::kUpdated) line["updated"] = true;
  if (!verdict.measures) return line;
  const auto& [pixels, psnr, score, antialiased] = *verdict.measures;
  line["differing_pixels"] = pixels.differing;
  line["max_error"] = pixels.max_error;
  line["psnr"] = psnr;
  if (score) line["score"] = *score;
  if (score && antialiased) {
    line["score"] = static_cast<std::int64_t>(*score);
    line["antialiased_pixels"] = *antialiased;
  }
  line["compared_pixels"] = pixels.compared;
  if (pixels.max_error > 0) line["worst"] = {pixels.worst.x, pixels.worst.y};
  if (!pixels.area.empty()) {
    line["area"] = {pixels.area.left, pixels.area.top, pixels.area.size().width,
                    pixels.area.size().height};
  }
  return line;
}

}  // namespace postfx
