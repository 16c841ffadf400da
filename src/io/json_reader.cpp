#include "io/json_reader.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/text_file.hpp"

#include <format>
#include <nlohmann/json.hpp>
#include <sstream>

namespace ecotone {
namespace {

using nlohmann::json;

/// Calls `visit(token, offset)` for each bracket, brace, colon and string, with its quotes.
void for_each_structural_token(std::string_view text, const auto& visit) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::size_t start = i;
        const char character = text[i];
        for (bool is_in_string = character == '"'; is_in_string;) {
            i = text.find('"', i + 1);
            if (i == std::string_view::npos) {
                return;
            }
            is_in_string = (i - 1 - text.find_last_not_of('\\', i - 1)) % 2 == 1;
        }
        if (character == '"' || character == ':' || character == '[' || character == ']' ||
            character == '{' || character == '}') {
            visit(text.substr(start, i + 1 - start), start);
        }
    }
}

/// Checks depth before parsing, since deeply nested input needs far more memory parsed than as
/// text.
void check_nesting(std::string_view text) {
    int depth = 0;
    for_each_structural_token(text, [&](std::string_view token, std::size_t offset) {
        if (token[0] == ']' || token[0] == '}') {
            --depth;
        } else if ((token[0] == '[' || token[0] == '{') && ++depth > limits::max_nesting_depth) {
            throw Error(std::format("line {}: is nested more than {} deep",
                                    get_line_number(text, offset), limits::max_nesting_depth));
        }
    });
}

void clear_recursively(json& value) {
    if (value.is_structured()) {
        std::ranges::for_each(value, clear_recursively);
        value.clear();
    }
}

/// nlohmann::json's destructor allocates, which terminates the process after an out-of-memory
/// error. This wrapper owns the document during parsing too, and destroys it bottom-up.
struct JsonDocument {
    json root;
    ~JsonDocument() { clear_recursively(root); }
};

/// Computed only on error, so readers need not track their path.
std::optional<std::string> find_json_path(const json* target, const json& node) {
    if (&node == target) {
        return "";
    }
    if (node.is_structured()) {
        for (const auto& item : node.items()) {
            if (const auto subpath = find_json_path(target, item.value())) {
                return node.is_array() ? std::format("[{}]{}", item.key(), *subpath)
                                       : std::format(".{}{}", item.key(), *subpath);
            }
        }
    }
    return std::nullopt;
}

} // namespace

JsonReader JsonReader::parse(std::string_view text) {
    check_text_encoding(text);
    check_nesting(text);
    try {
        const auto document = std::make_shared<JsonDocument>();
        std::istringstream stream{std::string(text)};
        if (stream >> document->root >> std::ws; !stream.eof()) {
            check_no_conflict_markers(text);
            throw Error(std::format("line {}: is not valid JSON: there is more after its end",
                                    get_line_number(text, std::size_t(stream.tellg()))));
        }
        return {{document, &document->root}, &document->root};
    } catch (const json::parse_error& error) {
        check_no_conflict_markers(text);
        const std::string_view message = error.what();
        const std::string_view cause = message.substr(message.find(": ") + 2);
        throw Error(text.empty() ? "is empty"
                                 : std::format("line {}: is not valid JSON: {}",
                                               get_line_number(text, error.byte - 1),
                                               cause.substr(0, cause.find("; last read"))));
    } catch (const json::out_of_range&) {
        throw Error("holds a number too large to read");
    }
}

void JsonReader::check_no_duplicate_members(std::string_view text) {
    // The member names of all open objects, and the index at which each object's names start.
    std::vector<std::string_view> names;
    std::vector<std::ptrdiff_t> object_starts;
    std::string_view previous_token;
    for_each_structural_token(text, [&](std::string_view token, std::size_t) {
        if (token[0] == ':') {
            names.push_back(previous_token);
        } else if (token[0] == '{') {
            object_starts.push_back(std::ssize(names));
        } else if (token[0] == '}') {
            const auto first = names.begin() + object_starts.back();
            std::sort(first, names.end());
            if (const auto it = std::adjacent_find(first, names.end()); it != names.end()) {
                const char* later_name = std::max(it[0].data(), it[1].data());
                throw Error(std::format("line {}: the member {} is given twice; keep one",
                                        get_line_number(text, later_name - text.data()), *it));
            }
            names.erase(first, names.end());
            object_starts.pop_back();
        }
        previous_token = token;
    });
}

bool JsonReader::is_null() const {
    return value_->is_null();
}
bool JsonReader::is_string() const {
    return value_->is_string();
}
bool JsonReader::is_bool() const {
    return value_->is_boolean();
}
bool JsonReader::is_number() const {
    return value_->is_number();
}
bool JsonReader::is_array() const {
    return value_->is_array();
}
bool JsonReader::is_object() const {
    return value_->is_object();
}

JsonReader JsonReader::operator[](std::string_view name) const {
    if (auto member = find_member(name)) {
        return std::move(*member);
    }
    throw_error(std::format("has no \"{}\"", name));
}

std::optional<JsonReader> JsonReader::find_member(std::string_view name) const {
    if (!is_object()) {
        throw_error("must be an object in { }");
    }
    const auto it = value_->find(name);
    return it == value_->end() ? std::nullopt : std::optional(JsonReader(root_, &*it));
}

std::vector<std::pair<std::string, JsonReader>> JsonReader::get_members() const {
    if (!is_object()) {
        throw_error("must be an object in { }");
    }
    std::vector<std::pair<std::string, JsonReader>> result;
    for (const auto& member : value_->items()) {
        result.emplace_back(member.key(), JsonReader(root_, &member.value()));
    }
    return result;
}

std::vector<JsonReader> JsonReader::get_items(std::size_t max_count) const {
    if (!is_array()) {
        throw_error("must be a list in [ ]");
    }
    if (value_->size() > max_count) {
        throw_error(std::format("has {} entries, and the most is {}", value_->size(), max_count));
    }
    std::vector<JsonReader> result;
    result.reserve(value_->size());
    for (const json& item : *value_) {
        result.push_back({root_, &item});
    }
    return result;
}

std::vector<JsonReader> JsonReader::get_exact_items(std::size_t count) const {
    if (is_array() && value_->size() != count) {
        throw_error(std::format("has {} entries, and needs {}", value_->size(), count));
    }
    return get_items();
}

std::vector<JsonReader> JsonReader::get_items_or_empty(std::string_view name,
                                                       std::size_t max_count) const {
    const auto member = find_member(name);
    return member ? member->get_items(max_count) : std::vector<JsonReader>{};
}

const std::string& JsonReader::get_string() const {
    if (!is_string()) {
        throw_error("must be text in quotes");
    }
    return value_->get_ref<const std::string&>();
}

bool JsonReader::get_bool() const {
    if (!is_bool()) {
        throw_error("must be true or false");
    }
    return value_->get<bool>();
}

std::int64_t JsonReader::get_int64(std::int64_t min_value, std::int64_t max_value) const {
    // Some tools rewrite 3 as 3.0.
    constexpr double max_exact_double = 9e15;
    const double as_double = is_number() ? value_->get<double>() : 0.5;
    if (value_->is_number_integer() ||
        (as_double == std::floor(as_double) && std::abs(as_double) < max_exact_double)) {
        const auto value = value_->get<std::int64_t>();
        if (value >= min_value && value <= max_value && (value < 0) == (as_double < 0)) {
            return value;
        }
    }
    throw_error(std::format("must be a whole number from {} to {}", min_value, max_value));
}

double JsonReader::get_double(double min_value, double max_value) const {
    if (!is_number() || value_->get<double>() < min_value || value_->get<double>() > max_value) {
        throw_error(std::format("must be a number from {} to {}", min_value, max_value));
    }
    return value_->get<double>();
}

Color JsonReader::get_color() const {
    if (const auto parsed = parse_hex_color(get_string())) {
        return *parsed;
    }
    throw_error("must be a colour such as #3a7bd5");
}

Point JsonReader::get_point(int min_value, int max_value) const {
    const auto pair = get_exact_items(2);
    return {pair[0].get_int(min_value, max_value), pair[1].get_int(min_value, max_value)};
}

Size JsonReader::get_size(int min_value, int max_value) const {
    const Point pair = get_point(min_value, max_value);
    return {pair.x, pair.y};
}

Vec JsonReader::get_vec() const {
    const auto pair = get_exact_items(2);
    return {pair[0].get_double(), pair[1].get_double()};
}

std::size_t JsonReader::get_enum_index(std::span<const std::string_view> names) const {
    const auto it = std::ranges::find(names, fold_case(trim_whitespace(get_string())));
    if (it == names.end()) {
        throw_error(
            std::format("is \"{}\", and must be one of {}", get_string(), join(names, ", ")));
    }
    return std::size_t(it - names.begin());
}

std::string JsonReader::get_string_or(std::string_view name, std::string_view default_value) const {
    const auto member = find_member(name);
    return member ? member->get_string() : std::string(default_value);
}

bool JsonReader::get_bool_or(std::string_view name, bool default_value) const {
    const auto member = find_member(name);
    return member ? member->get_bool() : default_value;
}

int JsonReader::get_int_or(std::string_view name, int default_value, int min_value,
                           int max_value) const {
    const auto member = find_member(name);
    return member ? member->get_int(min_value, max_value) : default_value;
}

double JsonReader::get_double_or(std::string_view name, double default_value, double min_value,
                                 double max_value) const {
    const auto member = find_member(name);
    return member ? member->get_double(min_value, max_value) : default_value;
}

Vec JsonReader::get_vec_or(std::string_view name, Vec default_value) const {
    const auto member = find_member(name);
    return member ? member->get_vec() : default_value;
}

std::optional<Color> JsonReader::find_color(std::string_view name) const {
    const auto member = find_member(name);
    return member ? std::optional(member->get_color()) : std::nullopt;
}

void JsonReader::throw_error(std::string_view message) const {
    const std::string json_path = find_json_path(value_, *root_).value_or("");
    throw Error(
        json_path.empty()
            ? std::string(message)
            : std::format("{}: {}", json_path.substr(json_path[0] == '.' ? 1 : 0), message));
}

} // namespace ecotone
