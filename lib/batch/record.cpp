#include "batch/record.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "base/text.h"

// A record's fields end in NUL, which no name holds: the input's hash, then each output's hash and
// its path from the folder.

namespace postfx {
namespace {

std::string read_or_empty(const Path& path) {
  try {
    return std::string(text_of(read_file(path).bytes()));
  } catch (const Error&) {
    return "";
  }
}

}  // namespace

std::string hash_of(Bytes bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string fingerprint_of(const Recipe& recipe) {
  std::string text =
      fmt::format("{}\n{}\n", recipe.strip, fmt::join(recipe.pipeline.passes(), "\n"));
  for (const auto& [key, value] : recipe.settings) text += fmt::format("{}={}\n", key, value);
  for (const Path& file : recipe.files()) text += hash_of(bytes_of(read_or_empty(file)));
  return hash_of(bytes_of(text));
}

Record::Record(const std::string& fingerprint, const Path& output, Bytes input)
    : folder_(output.parent_path()),
      file_(folder_ / kRecordFolder / hash_of(bytes_of(fingerprint + output.filename().string()))),
      input_hash_(hash_of(input)) {}

std::vector<Path> Record::finished_outputs() const {
  const std::string text = read_or_empty(file_);
  const std::vector<std::string_view> fields = split(text, '\0');
  std::vector<Path> outputs;
  if (fields.front() != input_hash_ || fields.size() % 2 != 0) return {};
  for (std::size_t i = 1; i + 1 < fields.size(); i += 2) {
    if (hash_of(bytes_of(read_or_empty(outputs.emplace_back(folder_ / fields[i + 1])))) !=
        fields[i])
      return {};
  }
  return outputs;
}

bool Record::input_is_a_result() const {
  const std::string text = read_or_empty(file_);
  const std::vector<std::string_view> fields = split(text, '\0');
  return fields.size() > 1 && fields[1] == input_hash_;
}

void Record::add(const Path& output, Bytes bytes) {
  outputs_ += hash_of(bytes) + '\0' + output.lexically_proximate(folder_).string() + '\0';
}

void Record::write(Durability durability) const {
  write_file(file_, bytes_of(input_hash_ + '\0' + outputs_), durability);
}

}  // namespace postfx
