#include "core/text.hpp"
#include "formats/quoting.hpp"
#include "formats/tiled/write/tree.hpp"
#include "io/json_writer.hpp"

#include <format>
#include <pugixml.hpp>
#include <sstream>

namespace ecotone::tiled {
namespace {

/// Short lists and records of scalars are written on one line.
bool fits_one_line(std::span<const Node> nodes) {
    constexpr std::size_t max_node_count = 8;
    return nodes.size() <= max_node_count && std::ranges::none_of(nodes, [](const Node& node) {
               return std::holds_alternative<Record>(node.value) ||
                      std::holds_alternative<List>(node.value) ||
                      std::holds_alternative<Node::TilesPlaceholder>(node.value);
           });
}

/// Replaces characters that XML forbids, which parsers would reject, with U+FFFD.
std::string sanitize_xml_text(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const bool is_non_character = text.starts_with("\uFFFE") || text.starts_with("\uFFFF");
        const bool is_space = text[0] == '\t' || text[0] == '\n' || text[0] == '\r';
        result += is_non_character || (is_control_character(text[0]) && !is_space)
                      ? "\uFFFD"
                      : text.substr(0, 1);
        text.remove_prefix(is_non_character ? 3 : 1);
    }
    return result;
}

void add_xml(pugi::xml_node parent, const Node& node) {
    const auto set_value = [&](const std::string& text) {
        if (node.key.empty()) {
            parent.append_child(pugi::node_pcdata).set_value(text.c_str());
        } else {
            parent.append_attribute(node.key.c_str()).set_value(text.c_str());
        }
    };
    const auto add_children = [](pugi::xml_node element, std::span<const Node> nodes) {
        for (const Node& child : nodes) {
            add_xml(element, child);
        }
    };
    std::visit(Overloaded{[&](const std::string& text) { set_value(sanitize_xml_text(text)); },
                          [&](std::int64_t number) { set_value(std::to_string(number)); },
                          [&](double number) { set_value(format_number(number)); },
                          [&](bool flag) { set_value(flag ? "1" : "0"); },
                          [&](const Record& record) {
                              add_children(parent.append_child(node.key.c_str()), record.fields);
                          },
                          [&](const List& list) { add_children(parent, list.items); },
                          [&](Node::TilesPlaceholder) { parent.append_child(pugi::node_cdata); }},
               node.value);
}

constexpr std::string_view control_placeholder = "\x01";

void write_json(JsonWriter& json, const Node& node) {
    const auto get_layout = [](std::span<const Node> nodes) {
        return fits_one_line(nodes) ? JsonWriter::single_line : JsonWriter::multiline;
    };
    std::visit(Overloaded{[&](const auto& scalar) { json.write_value(scalar); },
                          [&](const Record& record) {
                              json.write_object(get_layout(record.fields), [&] {
                                  for (const Node& field : record.fields) {
                                      write_json(json.write_key(field.key), field);
                                  }
                              });
                          },
                          [&](const List& list) {
                              json.write_array(get_layout(list.items), [&] {
                                  for (const Node& item : list.items) {
                                      write_json(json, item);
                                  }
                              });
                          },
                          [&](Node::TilesPlaceholder) {
                              json.write_array(JsonWriter::single_line,
                                               [&] { json.write_raw(control_placeholder); });
                          }},
               node.value);
}

std::string to_lua_string(std::string_view text) {
    return quote_string(text, "\\{:03}");
}

std::string to_lua_key(const std::string& key) {
    constexpr std::array<std::string_view, 22> keywords{
        "and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
        "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
        "repeat",   "return", "then", "true", "until",  "while"};
    const bool is_identifier =
        !key.empty() && std::ranges::count(keywords, key) == 0 &&
        std::ranges::all_of(key, [](char c) { return c >= 'a' && c <= 'z'; });
    return is_identifier ? key : "[" + to_lua_string(key) + "]";
}

void write_lua(std::string& lua, const Node& node, std::size_t depth) {
    const auto write_table = [&](std::span<const Node> nodes, bool has_keys) {
        const auto make_separator = [is_single_line = fits_one_line(nodes)](std::size_t indent) {
            return is_single_line ? " " : "\n" + std::string(indent, '\t');
        };
        lua += '{';
        for (const Node& child : nodes) {
            lua += (&child == nodes.data() ? "" : ",") + make_separator(depth + 1);
            lua += has_keys ? to_lua_key(child.key) + " = " : "";
            write_lua(lua, child, depth + 1);
        }
        lua += (nodes.empty() ? "" : make_separator(depth)) + "}";
    };
    std::visit(Overloaded{[&](const std::string& text) { lua += to_lua_string(text); },
                          [&](std::int64_t number) { lua += std::to_string(number); },
                          [&](double number) { lua += format_number(number); },
                          [&](bool flag) { lua += flag ? "true" : "false"; },
                          [&](const Record& record) { write_table(record.fields, true); },
                          [&](const List& list) { write_table(list.items, false); },
                          [&](Node::TilesPlaceholder) {
                              lua += std::format("{{{}}}", control_placeholder);
                          }},
               node.value);
}

} // namespace

SerializedDocument serialize_tmx(const Record& map) {
    pugi::xml_document document;
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    add_xml(document, {"map", map});
    std::ostringstream text;
    document.save(text, " ");
    return {std::move(text).str(), "<![CDATA[]]>"};
}

SerializedDocument serialize_json(const Record& map) {
    JsonWriter json;
    write_json(json, {"", map});
    return {std::move(json).finish(), control_placeholder};
}

SerializedDocument serialize_lua(const Record& map) {
    std::string lua = "return ";
    write_lua(lua, {"", map}, 0);
    return {lua + '\n', control_placeholder};
}

} // namespace ecotone::tiled
