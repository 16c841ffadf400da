#include "formats/tiled/read/element.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "formats/tiled/read/json_to_tmx.hpp"
#include "io/file_io.hpp"
#include "io/text_file.hpp"

#include <format>

namespace ecotone::tiled {
namespace {

/// Each group level takes two nesting levels in the native format, and the saved map must still
/// load.
constexpr int max_element_depth = limits::max_nesting_depth / 2 - 4;

bool is_json(const Path& file) {
    const std::string extension = get_extension(file);
    return extension == ".tmj" || extension == ".tsj" || extension == ".tj" || extension == ".json";
}

void parse_xml(std::string_view text, pugi::xml_document& tree) {
    const pugi::xml_parse_result result = tree.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    if (!result) {
        check_no_conflict_markers(text);
        throw Error(text.empty() ? "is empty"
                                 : std::format("line {}: is not valid XML: {}",
                                               get_line_number(text, result.offset),
                                               fold_case(result.description())));
    }
    if (const std::size_t valid_length = get_valid_utf8_length(text);
        result.encoding == pugi::encoding_utf8 && valid_length < text.size()) {
        throw Error(std::format("line {}: is not UTF-8; save it as UTF-8",
                                get_line_number(text, valid_length)));
    }
}

} // namespace

struct Element::Document {
    Path file;
    /// Source text, for computing line numbers. Empty for JSON files.
    std::string xml;
    pugi::xml_document tree;
};

Element::Element(std::shared_ptr<const Document> document, pugi::xml_node node, int depth)
    : document_(std::move(document)), node_(node), depth_(depth) {
    if (depth > max_element_depth) {
        throw_error(std::format("is nested more than {} deep", max_element_depth));
    }
}

Element Element::open(const Path& file, std::string_view tag) {
    const auto document = std::make_shared<Document>();
    document->file = file;
    run_with_file_context(file, [&] {
        if (is_json(file)) {
            convert_json_to_tmx(read_file(file), document->tree);
        } else {
            document->xml = read_file(file);
            parse_xml(document->xml, document->tree);
        }
    });
    Element root(document, document->tree.document_element(), 0);
    if (root.get_tag() == "tileset" && tag == "map") {
        throw FileError(file, "is a Tiled tileset, not a map; use `ecotone tileset import`");
    }
    if (root.get_tag() != tag) {
        throw FileError(file, std::format("is not a Tiled {}", tag));
    }
    return root;
}

const Path& Element::get_file() const {
    return document_->file;
}

std::string Element::get_description() const {
    const std::string id = get_string("id", get_string("tileid"));
    return !get_string("name").empty() ? std::format("{} \"{}\"", get_tag(), get_string("name"))
           : !id.empty()               ? std::format("{} {}", get_tag(), id)
                                       : std::string(get_tag());
}

std::vector<Element> Element::get_children(std::string_view child_tag) const {
    std::vector<Element> elements;
    for (const pugi::xml_node node : node_) {
        if (node.type() == pugi::node_element && (child_tag.empty() || node.name() == child_tag)) {
            elements.push_back({document_, node, depth_ + 1});
        }
    }
    return elements;
}

std::vector<Element> Element::get_list_items(std::string_view list_tag,
                                             std::string_view child_tag) const {
    std::vector<Element> elements;
    for (const Element& list : get_children(list_tag)) {
        std::ranges::move(list.get_children(child_tag), std::back_inserter(elements));
    }
    return elements;
}

std::optional<Element> Element::find_child(const char* child_tag) const {
    const pugi::xml_node node = node_.child(child_tag);
    return node.empty() ? std::nullopt : std::optional(Element(document_, node, depth_ + 1));
}

std::string Element::get_string(const char* name, std::string_view fallback) const {
    const std::string_view value = node_.attribute(name).value();
    return std::string(value.empty() ? fallback : value);
}

bool Element::get_bool(const char* name, bool fallback) const {
    const std::string value = fold_case(trim_whitespace(get_string(name)));
    if (value == "1" || value == "true") {
        return true;
    }
    if (!value.empty() && value != "0" && value != "false") {
        throw_invalid_attribute(name, "0, 1, true or false");
    }
    return value.empty() && fallback;
}

std::int64_t Element::get_required_int64(const char* name, std::int64_t min_value,
                                         std::int64_t max_value) const {
    if (!has_attribute(name)) {
        throw_error(std::format("has no \"{}\"", name));
    }
    const auto value = parse_number<std::int64_t>(trim_whitespace(get_string(name)));
    if (!value || *value < min_value || *value > max_value) {
        throw_invalid_attribute(name,
                                std::format("a whole number from {} to {}", min_value, max_value));
    }
    return *value;
}

int Element::get_int(const char* name, int fallback, int min_value, int max_value) const {
    return get_string(name).empty() ? fallback
                                    : int(get_required_int64(name, min_value, max_value));
}

double Element::get_double(const char* name, double fallback, double max_value) const {
    if (get_string(name).empty()) {
        return fallback;
    }
    const auto value = parse_number<double>(trim_whitespace(get_string(name)));
    if (!value || std::isnan(*value) || std::abs(*value) > max_value) {
        throw_invalid_attribute(name, std::format("a number such as 12.5, up to {:g}", max_value));
    }
    return *value;
}

Vec Element::get_vec(const char* x_name, const char* y_name, Vec fallback) const {
    return {get_double(x_name, fallback.x), get_double(y_name, fallback.y)};
}

std::optional<Color> Element::get_color(const char* name) const {
    std::string digits = get_string(name);
    if (digits.empty()) {
        return std::nullopt;
    }
    digits.erase(0, digits.starts_with('#') ? 1 : 0);
    if (digits.size() == 8) {
        std::ranges::rotate(digits, digits.begin() + 2);
    }
    if (const auto parsed = parse_hex_color('#' + digits)) {
        return parsed;
    }
    throw_invalid_attribute(name, "a colour such as #3a7bd5");
}

void Element::throw_error(std::string_view message) const {
    const std::string& xml = document_->xml;
    const std::string line =
        xml.empty() ? "" : std::format("line {}: ", get_line_number(xml, node_.offset_debug()));
    throw FileError(get_file(), std::format("{}{}: {}", line, get_description(), message));
}

void Element::throw_invalid_attribute(const char* name, std::string_view expected) const {
    throw_error(
        std::format(R"("{}" is "{:.40}", and must be {})", name, get_string(name), expected));
}

} // namespace ecotone::tiled
