#pragma once

#include <toml++/toml.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace postfx {

/// Parses TOML whose first line is the first line of `file`.
toml::table parse_toml(std::string_view text, const std::string& file);

/// Typed access to a table that a user wrote. Every mistake names the file, the line and the key.
class TomlTable {
 public:
  /// Refuses a node that is no table, and any key outside `keys`.
  TomlTable(const toml::node& node, const std::vector<std::string>& keys);

  [[nodiscard]] const toml::node* find(std::string_view key) const { return table_->get(key); }
  /// Where the key is, or the table if it lacks the key.
  [[nodiscard]] Location location(std::string_view key = {}) const;
  [[nodiscard]] Error error(std::string_view key, const std::string& problem) const;

  [[nodiscard]] std::optional<std::string> string(std::string_view key) const;
  [[nodiscard]] std::string required_string(std::string_view key) const;
  [[nodiscard]] std::optional<bool> boolean(std::string_view key) const;
  /// A string as it stands, or a number, boolean or array as it would be typed on a command line.
  [[nodiscard]] std::optional<std::string> typed_text(std::string_view key) const;
  /// The same for a key that takes one such value, or an array of them.
  [[nodiscard]] std::vector<std::string> typed_texts(std::string_view key) const;
  [[nodiscard]] std::optional<std::vector<std::string>> strings(std::string_view key) const;
  [[nodiscard]] std::optional<std::vector<double>> numbers(std::string_view key) const;
  /// The `[[key]]` tables.
  [[nodiscard]] std::vector<TomlTable> tables(std::string_view key,
                                              const std::vector<std::string>& keys) const;
  /// The tables under `[key]` with their names, in the order of the file.
  [[nodiscard]] std::vector<std::pair<std::string, TomlTable>> named_tables(
      std::string_view key, const std::vector<std::string>& keys) const;

  struct NamedText {
    std::string name;
    std::string text;
    Location location;
  };

  /// The values under `[key]`, as `typed_text` gives them, in the order of the file.
  [[nodiscard]] std::vector<NamedText> named_texts(std::string_view key) const;
  /// Where an element of an array is.
  [[nodiscard]] Location location(std::string_view key, std::size_t index) const;

  /// The option that a string selects.
  template <class T>
  [[nodiscard]] std::optional<T> choice(
      std::string_view key, const std::vector<std::pair<std::string, T>>& options) const {
    const std::optional<std::string> chosen = string(key);
    if (!chosen) return std::nullopt;
    std::vector<std::string> names;
    for (const auto& [name, value] : options) {
      if (name == *chosen) return value;
      names.push_back(name);
    }
    throw unknown_choice(key, *chosen, names);
  }

 private:
  [[nodiscard]] std::vector<std::pair<std::string, const toml::node*>> entries(
      std::string_view key) const;
  [[nodiscard]] Error unknown_choice(std::string_view key, const std::string& chosen,
                                     const std::vector<std::string>& names) const;
  template <class T>
  [[nodiscard]] std::optional<std::vector<T>> array_of(std::string_view key,
                                                       const std::string& expected) const;

  const toml::table* table_;
};

}  // namespace postfx
