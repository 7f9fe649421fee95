#include "base/toml.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace postfx {
namespace {

Location location_of(const toml::source_region& region) {
  return {region.path ? *region.path : "", static_cast<int>(region.begin.line)};
}

std::optional<std::string> text_of(const toml::node& node) {
  if (node.is_string()) return node.value<std::string>();
  if (node.is_boolean()) return node.value_or(false) ? "true" : "false";
  if (node.is_number()) return fmt::to_string(node.value_or(0.0));
  if (!node.is_array()) return std::nullopt;
  std::vector<double> numbers;
  for (const toml::node& element : *node.as_array()) {
    if (!element.is_number()) return std::nullopt;
    numbers.push_back(element.value_or(0.0));
  }
  return fmt::to_string(fmt::join(numbers, ","));
}

}  // namespace

toml::table parse_toml(std::string_view text, const std::string& file) {
  try {
    return toml::parse(text, file);
  } catch (const toml::parse_error& error) {
    throw Error({file, location_of(error.source()).line}, std::string(error.description()));
  }
}

TomlTable::TomlTable(const toml::node& node, const std::vector<std::string>& keys)
    : table_(node.as_table()) {
  if (table_ == nullptr) throw Error(location_of(node.source()), "expected a table");
  for (const auto& [key, value] : *table_) {
    if (std::ranges::find(keys, key.str()) == keys.end()) {
      throw Error(location_of(key.source()),
                  fmt::format("unknown key '{}'{}", key.str(), suggestion(key.str(), keys)));
    }
  }
}

Location TomlTable::location(std::string_view key) const {
  const toml::node* node = find(key);
  return location_of((node != nullptr ? node : table_)->source());
}

Error TomlTable::error(std::string_view key, const std::string& problem) const {
  return {location(key), fmt::format("'{}' {}", key, problem)};
}

Error TomlTable::unknown_choice(std::string_view key, const std::string& chosen,
                                const std::vector<std::string>& names) const {
  return error(key, fmt::format("cannot be '{}'{}", chosen, suggestion(chosen, names)));
}

std::optional<std::string> TomlTable::string(std::string_view key) const {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_string()) throw error(key, "must be a string in quotes");
  return node->value<std::string>();
}

std::string TomlTable::required_string(std::string_view key) const {
  if (auto value = string(key)) return *value;
  throw error(key, "is missing");
}

std::optional<bool> TomlTable::boolean(std::string_view key) const {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_boolean()) throw error(key, "must be true or false");
  return node->value<bool>();
}

std::optional<std::string> TomlTable::typed_text(std::string_view key) const {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (auto text = text_of(*node)) return text;
  throw error(key, "must be a number, a string or an array of numbers");
}

std::vector<std::string> TomlTable::typed_texts(std::string_view key) const {
  const toml::node* node = find(key);
  if (node == nullptr) return {};
  const toml::array* array = node->as_array();
  if (array == nullptr || (!array->empty() && array->front().is_number()))
    return {typed_text(key).value_or("")};
  std::vector<std::string> texts;
  for (const toml::node& element : *array) {
    const std::optional<std::string> text = text_of(element);
    if (!text) throw error(key, "must hold strings or arrays of numbers");
    texts.push_back(*text);
  }
  return texts;
}

template <class T>
std::optional<std::vector<T>> TomlTable::array_of(std::string_view key,
                                                  const std::string& expected) const {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_array()) throw error(key, "must be " + expected);
  std::vector<T> values;
  for (const toml::node& element : *node->as_array()) {
    const std::optional<T> value = element.value<T>();
    if (!value) throw error(key, "must be " + expected);
    values.push_back(*value);
  }
  return values;
}

std::optional<std::vector<std::string>> TomlTable::strings(std::string_view key) const {
  return array_of<std::string>(key, R"(an array of strings, like ["a", "b"])");
}

std::optional<std::vector<double>> TomlTable::numbers(std::string_view key) const {
  return array_of<double>(key, "an array of numbers");
}

std::vector<TomlTable> TomlTable::tables(std::string_view key,
                                         const std::vector<std::string>& keys) const {
  std::vector<TomlTable> found;
  const toml::node* node = find(key);
  if (node == nullptr) return found;
  if (!node->is_array()) throw error(key, fmt::format("must be written [[{}]]", key));
  for (const toml::node& element : *node->as_array()) found.emplace_back(element, keys);
  return found;
}

std::vector<std::pair<std::string, const toml::node*>> TomlTable::entries(
    std::string_view key) const {
  std::vector<std::pair<std::string, const toml::node*>> found;
  const toml::node* node = find(key);
  if (node == nullptr) return found;
  if (!node->is_table()) throw error(key, fmt::format("must be written [{}]", key));
  for (const auto& [name, element] : *node->as_table()) found.emplace_back(name.str(), &element);
  std::ranges::sort(found, {}, [](const auto& entry) { return entry.second->source().begin; });
  return found;
}

std::vector<std::pair<std::string, TomlTable>> TomlTable::named_tables(
    std::string_view key, const std::vector<std::string>& keys) const {
  std::vector<std::pair<std::string, TomlTable>> found;
  for (const auto& [name, node] : entries(key)) found.emplace_back(name, TomlTable(*node, keys));
  return found;
}

std::vector<TomlTable::NamedText> TomlTable::named_texts(std::string_view key) const {
  std::vector<NamedText> found;
  for (const auto& [name, node] : entries(key)) {
    const std::optional<std::string> text = text_of(*node);
    if (!text)
      throw Error(location_of(node->source()),
                  fmt::format("'{}' must be a number or a string", name));
    found.push_back({name, *text, location_of(node->source())});
  }
  return found;
}

Location TomlTable::location(std::string_view key, std::size_t index) const {
  return location_of(find(key)->as_array()->at(index).source());
}

}  // namespace postfx
