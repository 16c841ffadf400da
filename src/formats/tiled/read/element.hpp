#pragma once

#include "core/geometry.hpp"
#include "image/color.hpp"
#include "io/paths.hpp"

#include <memory>
#include <pugixml.hpp>
#include <vector>

namespace ecotone::tiled {

/// An element of a Tiled file, with TMX names even if the file is JSON. Getters validate format and
/// range; errors name the file, the element and, for XML, the line.
class Element {
public:
    /// Returns the root element, whose tag must be `tag`: "map", "tileset" or "template".
    static Element open(const Path& file, std::string_view tag);

    const Path& get_file() const;
    std::string_view get_tag() const { return node_.name(); }
    /// For example `layer "Ground"`.
    std::string get_description() const;
    /// For fast iteration over long lists.
    pugi::xml_node get_xml_node() const { return node_; }

    /// Returns all children if `child_tag` is empty.
    std::vector<Element> get_children(std::string_view child_tag = {}) const;
    /// Returns the `child_tag` elements inside every `list_tag` child.
    std::vector<Element> get_list_items(std::string_view list_tag,
                                        std::string_view child_tag) const;
    std::optional<Element> find_child(const char* child_tag) const;
    /// The element's text content.
    std::string_view get_content() const { return node_.text().get(); }

    bool has_attribute(const char* name) const { return !node_.attribute(name).empty(); }
    std::string get_string(const char* name, std::string_view fallback = {}) const;
    /// Returns an absolute path, or an empty string.
    std::string get_path(const char* name) const {
        return resolve_stored_path(get_string(name), get_file());
    }
    bool get_bool(const char* name, bool fallback = false) const;
    std::int64_t get_required_int64(const char* name, std::int64_t min_value,
                                    std::int64_t max_value) const;
    int get_int(const char* name, int fallback = 0, int min_value = 0,
                int max_value = 1 << 30) const;
    double get_double(const char* name, double fallback = 0, double max_value = 1e8) const;
    Vec get_vec(const char* x_name, const char* y_name, Vec fallback = {}) const;
    /// Parses #RRGGBB or Tiled's #AARRGGBB.
    std::optional<Color> get_color(const char* name) const;

    [[noreturn]] void throw_error(std::string_view message) const;

private:
    struct Document;

    Element(std::shared_ptr<const Document> document, pugi::xml_node node, int depth);
    [[noreturn]] void throw_invalid_attribute(const char* name, std::string_view expected) const;

    std::shared_ptr<const Document> document_;
    pugi::xml_node node_;
    int depth_;
};

} // namespace ecotone::tiled
