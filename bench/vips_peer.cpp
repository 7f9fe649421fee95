// The benchmark's jobs in libvips, in its fastest form: one process, a file on each core, and
// 8-bit arithmetic wherever the job allows.
//
//   vips_peer JOB OUTPUT-FOLDER FILE...   a job; "look-linear" and "blur-linear" are the exact,
//                                         untimed forms that postfx's output is checked against
//   vips_peer NAME[OPTIONS] OUTPUT-FOLDER FILE...   one of libvips's own operations
//   vips_peer difference FILE FILE        prints the mean absolute difference, in levels

#include <vips/vips8>

#include <atomic>
#include <cstdio>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

namespace {

using vips::VImage;

/// Brightness, contrast and saturation, collapsed into one matrix and an offset.
VImage grade(const VImage& image, bool to_bytes = true) {
  constexpr double kContrast = 1.2;
  constexpr double kSaturation = 1.3;
  const std::vector<double> weights = {0.3086, 0.6094, 0.0820};
  std::vector<double> matrix;
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column) {
      matrix.push_back(kContrast *
                       ((1 - kSaturation) * weights[column] + (row == column ? kSaturation : 0)));
    }
  }
  if (image.has_alpha())
    return grade(image.extract_band(0, VImage::option()->set("n", 3))).bandjoin(image[3]);
  const VImage mixed = image.recomb(VImage::new_matrix(3, 3, matrix.data(), 9));
  const double offset = (0.05 - 0.5) * kContrast + 0.5;
  if (image.format() == VIPS_FORMAT_USHORT)
    return (mixed + 65535 * offset).cast(VIPS_FORMAT_USHORT);
  return mixed.linear(1, 255 * offset + (to_bytes ? 0.5 : 0),
                      VImage::option()->set("uchar", to_bytes));
}

VImage vignette(const VImage& image) {
  // Made small and enlarged, which is quicker than a formula at every pixel.
  constexpr int kStep = 4;
  const double width = static_cast<double>(image.width()) / kStep;
  const double height = static_cast<double>(image.height()) / kStep;
  const VImage uv = VImage::xyz(image.width() / kStep + 1, image.height() / kStep + 1)
                        .linear({1 / width, 1 / height}, {0.5 / width - 0.5, 0.5 / height - 0.5});
  const VImage mask = (uv * uv)
                          .bandmean()
                          .linear(-2, 1)
                          .zoom(kStep, kStep)
                          .crop(0, 0, image.width(), image.height());
  return (image * mask).cast(VIPS_FORMAT_UCHAR);
}

VImage exact_blur(const VImage& image, double sigma) {
  return image.gaussblur(
      sigma, VImage::option()->set("min_ampl", 0.001)->set("precision", VIPS_PRECISION_FLOAT));
}

/// One operation, as NAME[KEY=VALUE,...].
VImage operation(const std::string& text, const VImage& image) {
  const std::string name = text.substr(0, text.find('['));
  VImage result;
  VImage::call_option_string(
      name.c_str(), text.c_str() + name.size(),
      VImage::option()->set(name == "crop" ? "input" : "in", image)->set("out", &result));
  return result;
}

VImage run_job(const std::string& job, const std::string& file) {
  if (job.starts_with("thumbnail")) {
    return VImage::thumbnail(
        file.c_str(), 640,
        VImage::option()->set("height", 100000)->set("linear", job == "thumbnail-linear"));
  }
  const VImage image = VImage::new_from_file(
      file.c_str(), VImage::option()->set("access", job.ends_with(']') ? VIPS_ACCESS_RANDOM
                                                                       : VIPS_ACCESS_SEQUENTIAL));
  if (job.ends_with(']')) return operation(job, image);
  if (job == "grade") return grade(image);
  if (job == "blur") return image.gaussblur(8);
  if (job == "blur-linear") return exact_blur(image.sRGB2scRGB(), 8).scRGB2sRGB();
  if (job == "look") {
    const VImage graded = grade(image);
    const VImage highlights = graded.linear(1, -0.6 * 255, VImage::option()->set("uchar", true));
    return vignette(graded + highlights.gaussblur(16));
  }
  // libvips's own conversions clamp, and the grade leaves values past white.
  const VImage graded = grade(image, false) / 255;
  const VImage light =
      (graded > 0.04045).ifthenelse(((graded + 0.055) / 1.055).abs().pow(2.4), graded / 12.92);
  const VImage sum = light + exact_blur((light > 0.6).ifthenelse(light - 0.6, 0), 16);
  return vignette(
      255 * (sum > 0.0031308).ifthenelse(1.055 * sum.abs().pow(1 / 2.4) - 0.055, sum * 12.92));
}

/// As postfx writes them.
std::string options_for(const std::string& extension) {
  if (extension == ".tif") return "[compression=deflate,predictor=horizontal]";
  return extension == ".jpg" || extension == ".webp" ? "[Q=85]" : "";
}

void run_batch(const std::vector<std::string>& arguments) {
  vips_cache_set_max(0);
  std::atomic<std::size_t> next = 2;
  std::vector<std::jthread> workers(std::thread::hardware_concurrency());
  vips_concurrency_set(
      static_cast<int>(std::max<std::size_t>(1, workers.size() / (arguments.size() - 2))));
  for (std::jthread& worker : workers) {
    worker = std::jthread([&] {
      for (std::size_t index = next++; index < arguments.size(); index = next++) {
        const std::filesystem::path input = arguments[index];
        const std::string output =
            (arguments[1] / input.filename()).string() + options_for(input.extension());
        run_job(arguments[0], input).write_to_file(output.c_str());
      }
    });
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4 || VIPS_INIT(argv[0]) != 0) return 2;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments[0] == "difference") {
    std::printf("%f\n",
                (VImage::new_from_file(argv[2]) - VImage::new_from_file(argv[3])).abs().avg());
  } else {
    run_batch(arguments);
  }
}
