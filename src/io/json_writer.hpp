#pragma once

#include "core/geometry.hpp"
#include "image/color.hpp"

#include <concepts>
#include <vector>

namespace ecotone {

/// Writes readable, diff-friendly JSON: members in call order, one entry per line unless an array
/// or object is opened as `single_line`.
class JsonWriter {
public:
    enum LineMode { multiline, single_line };

    /// Writes the key of the next object member.
    JsonWriter& write_key(std::string_view name);

    void write_value(std::string_view text);
    void write_value(const char* text) { write_value(std::string_view(text)); }
    void write_value(bool flag) { write_raw(flag ? "true" : "false"); }
    void write_value(std::integral auto number) { write_raw(std::to_string(number)); }
    void write_value(double number);
    void write_value(Color color) { write_value(to_hex(color)); }
    void write_value(Point point) { write_tuple(point.x, point.y); }
    void write_value(Size size) { write_tuple(size.width, size.height); }
    void write_value(Vec vec) { write_tuple(vec.x, vec.y); }
    void write_value(Rect rect) { write_tuple(rect.x, rect.y, rect.width, rect.height); }
    /// Writes already serialized JSON.
    void write_raw(std::string_view json);

    void write_object(LineMode line_mode, std::invocable auto write_members) {
        open_scope('{', line_mode);
        write_members();
        close_scope('}');
    }
    void write_array(LineMode line_mode, std::invocable auto write_items) {
        open_scope('[', line_mode);
        write_items();
        close_scope(']');
    }
    /// Puts each further entry of the open `single_line` scope, and its closing bracket, on a line
    /// of its own.
    void switch_to_multiline() { scopes_.back().line_mode = multiline; }
    void write_tuple(const auto&... values) {
        write_array(single_line, [&] { (write_value(values), ...); });
    }

    void write_member(std::string_view name, const auto& content) {
        write_key(name).write_value(content);
    }
    template <class T>
    void write_member(std::string_view name, const std::optional<T>& content) {
        if (content) {
            write_member(name, *content);
        }
    }
    /// Omits the member if `content` equals `default_value`.
    template <class T>
    void write_non_default(std::string_view name, const T& content,
                           const std::type_identity_t<T>& default_value) {
        if (content != default_value) {
            write_member(name, content);
        }
    }
    /// Writes an array member, calling `write_item` for each of `items`. Omitted if `items` is
    /// empty.
    void write_array_member(std::string_view name, const auto& items, LineMode line_mode,
                            auto write_item) {
        if (!std::empty(items)) {
            write_key(name).write_array(line_mode,
                                        [&] { std::ranges::for_each(items, write_item); });
        }
    }

    /// Returns the JSON text, with a trailing newline.
    std::string finish() &&;

private:
    struct Scope {
        LineMode line_mode;
        bool has_entries = false;
    };

    void start_entry();
    void open_scope(char bracket, LineMode line_mode);
    void close_scope(char bracket);

    std::string text_;
    std::vector<Scope> scopes_;
    bool is_after_key_ = false;
};

} // namespace ecotone
