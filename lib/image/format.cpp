#include "image/format.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace postfx {
namespace {

using namespace std::string_view_literals;

constexpr unsigned kIntegers = kHoldsUint8 | kHoldsUint16;
constexpr unsigned kAnyChannels = kHoldsGrey | kHoldsAlpha;

/// Signatures for a PNM kind: its two letters and any blank, or a comment.
std::vector<std::string_view> netpbm(std::string_view variants) {
  std::vector<std::string_view> signatures;
  for (; !variants.empty(); variants.remove_prefix(3)) signatures.push_back(variants.substr(0, 3));
  return signatures;
}

std::vector<Format> make_formats() {
  // clang-format off
  return {
    {"jpeg", {"jpg", "jpeg", "jpe", "jfif", "jif", "jfi"}, {"\xFF\xD8\xFF"},
     kHoldsUint8 | kHoldsGrey | kHoldsProfile | kHoldsResolution | kHoldsIptc | kHoldsComment},
    {"png", {"png", "apng"}, {"\x89PNG"},
     kIntegers | kAnyChannels | kHoldsProfile | kHoldsFrames | kHoldsResolution | kHoldsIptc |
         kHoldsNotes},
    {"pnm", {"pnm", "ppm", "pgm", "pbm"},
     netpbm("P1\nP1 P1\rP2\nP2 P2\rP3\nP3 P3\rP4\nP4 P4\rP5\nP5 P5\rP6\nP6 P6\r"),
     kIntegers | kHoldsGrey},
    {"pam", {"pam"}, netpbm("P7\nP7\r"), kIntegers | kAnyChannels},
    {"pfm", {"pfm"}, netpbm("PF\nPF Pf\nPf "), kHoldsFloat | kHoldsGrey},
    {"tiff", {"tif", "tiff", "tx"}, {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
     kIntegers | kHoldsHalf | kHoldsFloat | kAnyChannels | kHoldsProfile | kHoldsFrames |
         kMayBePremultiplied | kHoldsResolution | kHoldsIptc},
    {"webp", {"webp"}, {"RIFF????WEBP"}, kHoldsUint8 | kHoldsAlpha | kHoldsProfile | kHoldsFrames},
    {"gif", {"gif"}, {"GIF87a", "GIF89a"},
     kHoldsUint8 | kHoldsAlpha | kHoldsFrames | kHoldsComment},
    {"avif", {"avif"}, {"????ftypavif", "????ftypavis", "????ftypmif1????????avif",
                        "????ftypmif1????avif"},
     kIntegers | kHoldsAlpha | kHoldsProfile | kHoldsFrames},
    {"heic", {"heic", "heif", "hif"}, {"????ftyphei", "????ftyphev", "????ftypmif1", "????ftypmsf1"},
     kIntegers | kHoldsAlpha | kHoldsProfile},
    {"exr", {"exr", "sxr", "mxr"}, {"v/1\x01"},
     kHoldsHalf | kHoldsFloat | kAnyChannels | kAlwaysPremultiplied | kHoldsProfile |
         kHoldsOnlyPrimaries | kHoldsResolution},
    {"hdr", {"hdr", "rgbe"}, {"#\x3FRADIANCE", "#\x3FRGBE"}, kHoldsFloat},
    {"bmp", {"bmp", "dib"}, {"BM????\0\0\0\0"sv, "BM???????????\0???\0\0\0"sv},
     kHoldsUint8 | kHoldsAlpha},
    {"tga", {"tga", "tpic"}, {}, kHoldsUint8 | kAnyChannels},
    {"jpeg2000", {"jp2", "j2k", "j2c"}, {"\0\0\0\x0CjP  "sv, "\xFF\x4F\xFF\x51"},
     kIntegers | kHoldsAlpha},
    {"dpx", {"dpx"}, {"SDPX", "XPDS"}, kIntegers | kHoldsAlpha},
    {"ico", {"ico"}, {}, kHoldsUint8 | kHoldsAlpha},
    {"iff", {"iff"}, {"FOR4????CIMG"}, kHoldsUint8 | kHoldsAlpha},
    {"sgi", {"sgi", "rgb", "rgba", "bw"}, {"\x01\xDA?\x01", "\x01\xDA?\x02"},
     kIntegers | kHoldsAlpha},
    {"rla", {"rla"}, {}, kIntegers | kHoldsAlpha},
    {"fits", {"fits"}, {"SIMPLE  ="}, kHoldsFloat | kHoldsGrey},
    {"zfile", {"zfile"}, {}},
    {"psd", {"psd", "psb", "pdd"}, {"8BPS"}},
    {"dds", {"dds"}, {"DDS |"}},
    {"cineon", {"cin"}, {"\x80\x2A\x5F\xD7", "\xD7\x5F\x2A\x80"}},
    {"softimage", {"pic"}, {"\x53\x80\xF6\x34"}},
    {"dicom", {"dcm"}, {}},
    {"raw", {"dng", "cr2", "cr3", "crw", "nef", "nrw", "arw", "sr2", "srf", "orf", "raf", "rw2",
             "rwl", "pef", "srw", "x3f", "3fr", "fff", "iiq", "mos", "mef", "mrw", "erf", "kdc",
             "dcr", "k25"}, {}},
  };
  // clang-format on
}

bool matches(std::string_view signature, std::string_view start) {
  return std::ranges::equal(
      signature, start.substr(0, signature.size()),
      [](char wanted, char found) { return wanted == '?' || wanted == found; });
}

}  // namespace

bool Format::holds(Depth depth) const {
  return (abilities & (kHoldsUint8 << static_cast<unsigned>(depth))) != 0;
}

void Format::require(Depth depth) const {
  if (!holds(depth))
    throw Error(fmt::format("{} files cannot have a depth of {}", name, name_of(depth)));
}

std::span<const Format> all_formats() {
  static const std::vector<Format> kFormats = make_formats();
  return kFormats;
}

const Format* find_format(std::string_view name) {
  const std::string lower = lowercase(name);
  for (const Format& format : all_formats()) {
    if (format.name == lower || std::ranges::count(format.extensions, lower) > 0) return &format;
  }
  return nullptr;
}

const Format* format_of_extension(const Path& path) {
  const std::string dotted = lowercase(path.extension().string());
  if (dotted.empty()) return nullptr;
  const Format* format = find_format(dotted.substr(1));
  const bool listed =
      format != nullptr && std::ranges::count(format->extensions, dotted.substr(1)) > 0;
  return listed ? format : nullptr;
}

const Format* recognise_format(Bytes start, const Path& path) {
  const Format* named = format_of_extension(path);
  for (const Format& format : all_formats()) {
    for (const std::string_view signature : format.signatures) {
      if (!matches(signature, text_of(start))) continue;
      const bool from_camera = format.name == "tiff" && named != nullptr && named->name == "raw";
      return from_camera ? named : &format;
    }
  }
  return named != nullptr && named->signatures.empty() ? named : nullptr;
}

const Format& writable_format(std::string_view name) {
  const Format* format = find_format(name);
  if (format != nullptr && format->writable()) return *format;
  if (format != nullptr) throw Error(fmt::format("{} files can only be read", format->name));
  std::vector<std::string> names;
  for (const Format& known : all_formats()) {
    if (known.writable()) names.emplace_back(known.name);
  }
  throw Error(fmt::format("unknown format '{}'{}", name, suggestion(name, names)));
}

}  // namespace postfx
