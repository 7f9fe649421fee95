#include "batch/destinations.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace postfx {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const Path& path) {
  return path.has_extension() ? path.extension().string().substr(1) : "";
}

bool names_folder(const std::string& path) {
  std::error_code ignored;
  return path.ends_with('/') || fs::is_directory(path, ignored);
}

}  // namespace

Destinations::Destinations(OutputRequest request, bool several) : request_(std::move(request)) {
  const std::string& path = request_.path;
  kind_ = request_.in_place                                ? Kind::kInPlace
          : path == "-"                                    ? Kind::kStdout
          : several || request_.name || names_folder(path) ? Kind::kFolder
                                                           : Kind::kFile;
  if (kind_ == Kind::kFolder && !names_folder(path)) {
    if (file_id(path))
      throw Error(fmt::format("-o {} is a file, and the outputs need a folder", path));
    if (format_of_extension(path) != nullptr) {
      throw Error(
          fmt::format("-o {0} looks like one picture, but there can be several outputs; "
                      "write {0}/ if it is a folder",
                      path));
    }
  }
  if (kind_ == Kind::kStdout && request_.name) throw Error("--name needs -o to be a folder");
  settle_format();
  if (format_ != nullptr && request_.depth) format_->require(*request_.depth);
}

void Destinations::settle_format() {
  if (!request_.format.empty()) {
    format_ = &writable_format(request_.format);
    extension_ = lowercase(request_.format);
    if (extension_ == "jpeg" || std::ranges::count(format_->extensions, extension_) == 0) {
      extension_ = format_->extensions.front();
    }
  }
  // A name that spells out its extension says what the format is.
  const Path spelt = kind_ == Kind::kFile ? Path(request_.path)
                     : request_.name      ? Path(request_.name->name("stem", ""))
                                          : Path();
  const std::string extension = lowercase(extension_of(spelt));
  if (extension.empty() || (format_ != nullptr && format_of_extension(spelt) == nullptr)) return;
  const Format& named = writable_format(extension);
  if (format_ != nullptr && format_ != &named) {
    throw Error(fmt::format("--format {} does not agree with the extension .{}", request_.format,
                            extension));
  }
  format_ = &named;
  extension_ = extension;
}

bool Destinations::keeps_frames_together(const Format& format, bool generated) const {
  if (!format.can(kHoldsFrames) || (request_.name && request_.name->has_frame())) return false;
  return !generated || to_one_file() || format.name == "gif" || format.name == "webp";
}

Destination Destinations::of(const Input& input, std::optional<std::size_t> frame) const {
  const Format* own = input.format != nullptr ? input.format : format_of_extension(input.relative);
  const bool keeps_format = format_ == nullptr && (own == nullptr || own->writable() || in_place());
  Destination destination;
  destination.format = format_ != nullptr ? format_ : keeps_format ? own : find_format("png");

  // An input's own extension stays as it is typed, for as long as the format does.
  std::string extension = format_ != nullptr ? extension_
                          : keeps_format     ? extension_of(input.relative)
                                             : "png";
  if (extension.empty() && destination.format != nullptr)
    extension = destination.format->extensions.front();
  destination.extension = lowercase(extension);

  if (kind_ == Kind::kInPlace) destination.path = input.path;
  if (kind_ == Kind::kFile) {
    destination.path = request_.path;
    if (frame)
      destination.path.replace_extension(
          fmt::format(".{:04}{}", *frame, destination.path.extension().string()));
  }
  if (kind_ == Kind::kFolder) {
    destination.path = request_.path / input.relative.parent_path() /
                       request_.name.value_or(NamePattern())
                           .name(input.relative.stem().string(), extension, frame);
  }
  return destination;
}

bool Destinations::claim(const Destination& destination, const Input& input) {
  if (to_stdout()) return true;
  if (!in_place()) inputs.refuse(destination.path, "; only --in-place does that");
  const Path place = resolved(destination.path);
  const std::scoped_lock lock(mutex_);
  const auto [claim, is_new] =
      claims_.try_emplace(place.string(), Claim{input.path.string(), input.id});
  if (is_new) return true;
  if (input.id && claim->second.id == input.id) return false;
  throw Error(fmt::format("{} and {} would both be written to {}", claim->second.input,
                          input.path.string(), destination.path.string()));
}

}  // namespace postfx
