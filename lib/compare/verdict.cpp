#include "compare/verdict.h"

#include <chrono>
#include <mutex>

#include "base/threads.h"
#include "image/io.h"

namespace postfx {
namespace {

using Pixel = std::array<std::uint8_t, 4>;

constexpr std::array<Pixel, 4> kColourOfMark = {
    {{0, 0, 0, 0}, {150, 190, 255, 255}, {255, 190, 0, 255}, {255, 0, 0, 255}}};

/// Holds the pixels whose mark is not kSame.
Rect marked_area(const Marks& marks) {
  Rect area;
  for (int y = 0; y < marks.size().height; ++y) {
    const Marks::Mark* row = marks.find_row(y);
    for (int x = 0; row != nullptr && x < marks.size().width; ++x) {
      if (row[x] != Marks::kSame) area = area.joined({x, y, x + 1, y + 1});
    }
  }
  return area;
}

Exhibit exhibit(const Image& image, const Rect& area) {
  const Buffer file =
      encode_picture(Picture(shown_in_bytes(image.cropped(area))), writable_format("png"), {});
  return {{area.left, area.top}, std::string(text_of(file.bytes()))};
}

Exhibit exhibit(const Picture* picture, std::size_t frame) {
  if (picture == nullptr) return {};
  const Image& image = picture->frames.at(frame).image;
  return exhibit(image, Rect::of(image.size()));
}

Exhibit exhibit(const Marks& marks, const Rect& area) {
  Image overlay({.size = area.size(), .alpha = true});
  for (int y = 0; y < overlay.height(); ++y) {
    for (int x = 0; x < overlay.width(); ++x)
      overlay.row<Pixel>(y)[x] = kColourOfMark.at(marks.at(area.left + x, area.top + y));
  }
  return {{area.left, area.top}, exhibit(overlay, Rect::of(area.size())).png};
}

}  // namespace

Evidence gather_evidence(const Picture* expected, const Picture* actual,
                         const Comparison& comparison) {
  Evidence evidence;
  evidence.expected = exhibit(expected, comparison.frame);
  if (actual == nullptr || !comparison.marks) {
    evidence.actual = exhibit(actual, comparison.frame);
    return evidence;
  }
  evidence.actual_is_patch = true;
  if (const Rect area = marked_area(*comparison.marks); !area.empty()) {
    evidence.actual = exhibit(actual->frames.at(comparison.frame).image, area);
    evidence.marks = exhibit(*comparison.marks, area);
  }
  return evidence;
}

Image difference_image(const Image& expected, const Marks& marks) {
  Image picture = shown_in_bytes(expected);
  picture.relabel({.size = picture.size()});
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      Pixel& pixel = picture.row<Pixel>(y)[x];
      const int darkness = 255 - (pixel[0] * 77 + pixel[1] * 150 + pixel[2] * 29) / 256;
      const auto faint = static_cast<std::uint8_t>(255 - darkness * pixel[3] / (5 * 255));
      pixel = marks.at(x, y) == Marks::kSame ? Pixel{faint, faint, faint, 255}
                                             : kColourOfMark.at(marks.at(x, y));
    }
  }
  return picture;
}

void judge_all(std::vector<Verdict>& verdicts, int jobs,
               const std::function<void(std::size_t, int, Verdict&)>& judge,
               const std::function<void(const Verdict&)>& report) {
  using Clock = std::chrono::steady_clock;
  std::mutex mutex;
  std::vector<bool> ready(verdicts.size() + 1);
  std::size_t reported = 0;
  const int threads = jobs / static_cast<int>(std::clamp<std::size_t>(
                                 verdicts.size(), 1, static_cast<std::size_t>(jobs)));
  parallel_for(verdicts.size(), jobs, [&](std::size_t index) {
    Verdict& verdict = verdicts[index];
    const Clock::time_point start = Clock::now();
    try {
      judge(index, threads, verdict);
    } catch (const std::exception& error) {
      verdict.fail(verdict.message.empty() ? error.what() : verdict.message + "; " + error.what());
    }
    verdict.seconds = std::chrono::duration<double>(Clock::now() - start).count();
    const std::scoped_lock lock(mutex);
    for (ready[index] = true; ready[reported]; ++reported) report(verdicts[reported]);
  });
}

}  // namespace postfx
