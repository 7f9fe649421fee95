#include "compare/criteria.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "image/io.h"

namespace postfx {
namespace {

constexpr std::array<std::string_view, 5> kMetricNames = {"pixels", "pixelmatch", "flip", "ssim",
                                                          "psnr"};

double parse_amount(const std::string& text) {
  const std::optional<double> number = parse_number(text);
  if (!number || *number < 0)
    throw Error(fmt::format("must be a number from 0 up, not '{}'", text));
  return *number;
}

Allowance parse_allowance(const std::string& text) {
  const std::string_view word = trimmed(text);
  const bool percent = word.ends_with('%');
  const double amount = parse_number(word.substr(0, word.size() - (percent ? 1 : 0))).value_or(-1);
  if (amount < 0 || (percent ? amount > 100 : amount != std::floor(amount))) {
    throw Error(
        fmt::format("must be a whole number of pixels or a share such as 0.5%, not '{}'", text));
  }
  return {amount, percent};
}

Metric parse_metric(const std::string& text) {
  const auto* found = std::ranges::find(kMetricNames, lowercase(text));
  if (found == kMetricNames.end()) {
    throw Error(fmt::format("cannot be '{}'{}", text,
                            suggestion(text, {kMetricNames.begin(), kMetricNames.end()})));
  }
  return static_cast<Metric>(found - kMetricNames.begin());
}

Rect parse_rectangle(const std::string& text) {
  std::vector<int> numbers;
  for (const std::string_view part : split(text, ',')) {
    const double number = parse_number(part).value_or(-1);
    numbers.push_back(number >= 0 && number < 1e9 && number == std::floor(number)
                          ? static_cast<int>(number)
                          : -1);
  }
  if (numbers.size() != 4 || std::ranges::min(numbers) < 0 || numbers[2] == 0 || numbers[3] == 0) {
    throw Error(fmt::format("must be X,Y,WIDTH,HEIGHT in pixels, not '{}'", text));
  }
  return {numbers[0], numbers[1], numbers[0] + numbers[2], numbers[1] + numbers[3]};
}

std::shared_ptr<const Image> read_mask(const std::string& path) {
  try {
    return std::make_shared<const Image>(std::move(read_picture(path).frames.front().image));
  } catch (const Error& error) {
    throw Error(fmt::format("cannot be read: {}", error.what()));
  }
}

}  // namespace

std::string_view name_of(Metric metric) {
  return kMetricNames.at(static_cast<std::size_t>(metric));
}

std::int64_t Allowance::of(std::int64_t pixels) const {
  const auto all = static_cast<double>(pixels);
  return static_cast<std::int64_t>(std::min(percent ? amount * all / 100 + 1e-9 : amount, all));
}

double Criteria::metric_threshold() const {
  constexpr std::array kDefaults = {0.0, 0.1, 0.01, 0.99, 45.0};
  return threshold.value_or(kDefaults.at(static_cast<std::size_t>(metric)));
}

void Criteria::set(std::string_view key, const std::string& text) {
  if (key == "tolerance") tolerance = parse_amount(text);
  if (key == "allow") allow = parse_allowance(text);
  if (key == "max-error") max_error = parse_amount(text);
  if (key == "metric") metric = parse_metric(text);
  if (key == "threshold") threshold = parse_amount(text);
  if (key == "ignore") ignore.push_back(parse_rectangle(text));
  if (key == "ignore-mask") ignore_mask = read_mask(text);
}

void Criteria::check() const {
  if (threshold && metric == Metric::kPixels) {
    throw Error("a threshold needs a metric; for plain pixels, set the tolerance");
  }
  if (metric != Metric::kPsnr && metric_threshold() > 1) {
    throw Error(fmt::format("the threshold of {} must be from 0 to 1", name_of(metric)));
  }
}

}  // namespace postfx
