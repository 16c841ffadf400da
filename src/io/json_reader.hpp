#pragma once

#include "core/geometry.hpp"
#include "image/color.hpp"

#include <limits>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <vector>

namespace ecotone {

/// A node of a JSON document. Getters validate type and range, and errors include the node's path:
/// `layers[2].opacity: must be a number from 0 to 1`.
class JsonReader {
public:
    /// Parse errors include the line number and identify git conflict markers.
    static JsonReader parse(std::string_view text);

    /// Throws if an object in `text`, which must be valid JSON, has two members of one name.
    static void check_no_duplicate_members(std::string_view text);

    bool is_null() const;
    bool is_string() const;
    bool is_bool() const;
    bool is_number() const;
    bool is_array() const;
    bool is_object() const;

    JsonReader operator[](std::string_view name) const;
    std::optional<JsonReader> find_member(std::string_view name) const;
    std::vector<std::pair<std::string, JsonReader>> get_members() const;

    std::vector<JsonReader>
    get_items(std::size_t max_count = std::numeric_limits<int>::max()) const;
    std::vector<JsonReader> get_exact_items(std::size_t count) const;
    /// Returns the items of the array member `name`, or an empty vector if it is absent.
    std::vector<JsonReader>
    get_items_or_empty(std::string_view name,
                       std::size_t max_count = std::numeric_limits<int>::max()) const;

    const std::string& get_string() const;
    bool get_bool() const;
    std::int64_t get_int64(std::int64_t min_value, std::int64_t max_value) const;
    int get_int(int min_value, int max_value) const { return int(get_int64(min_value, max_value)); }
    double get_double(double min_value = -1e9, double max_value = 1e9) const;
    Color get_color() const;
    Point get_point(int min_value, int max_value) const;
    Size get_size(int min_value, int max_value) const;
    Vec get_vec() const;
    /// Returns the string's index in `names`. Matching is case-insensitive; `names` must be
    /// lowercase.
    std::size_t get_enum_index(std::span<const std::string_view> names) const;

    std::string get_string_or(std::string_view name, std::string_view default_value = {}) const;
    bool get_bool_or(std::string_view name, bool default_value) const;
    int get_int_or(std::string_view name, int default_value, int min_value, int max_value) const;
    double get_double_or(std::string_view name, double default_value, double min_value = -1e9,
                         double max_value = 1e9) const;
    Vec get_vec_or(std::string_view name, Vec default_value = {}) const;
    std::optional<Color> find_color(std::string_view name) const;

    /// The underlying value, for reading long arrays without per-item overhead.
    const nlohmann::json& get_raw_json() const { return *value_; }

    [[noreturn]] void throw_error(std::string_view message) const;

private:
    JsonReader(std::shared_ptr<const nlohmann::json> root, const nlohmann::json* value)
        : root_(std::move(root)), value_(value) {}

    std::shared_ptr<const nlohmann::json> root_;
    const nlohmann::json* value_;
};

} // namespace ecotone
