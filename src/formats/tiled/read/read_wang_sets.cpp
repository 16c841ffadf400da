#include "core/text.hpp"
#include "formats/tiled/read/read.hpp"
#include "formats/tiled/read/read_common.hpp"

#include <format>

namespace ecotone::tiled {
namespace {

/// Maps the file's color indices, for either sides or corners, to the set's indices.
using WangColorMapping = std::vector<Terrain>;

Terrain add_wang_color(WangSet& set, const Element& element, Diagnostics& diagnostics) {
    if (set.colors.size() > max_wang_color_count) {
        element.throw_error(
            std::format("a terrain set has at most {} terrains", max_wang_color_count));
    }
    const int color_index = int(set.colors.size());
    TerrainDefinition& kind = set.colors.emplace_back(
        TerrainDefinition{element.get_string("name"),
                          element.get_color("color").value_or(make_distinct_color(color_index))});
    read_properties(element, kind.properties, diagnostics);
    if (!element.get_string("class").empty()) {
        diagnostics.add(std::format("the class of terrain \"{}\" is left out", kind.name));
    }
    if (element.get_double("probability", 1) != 1) {
        diagnostics.add(std::format("the probability of terrain \"{}\" is left out: here a terrain "
                                    "lies only where it is painted",
                                    kind.name));
    }
    return Terrain(color_index);
}

/// Returns the color index for each direction, or -1 for an invalid entry.
std::vector<int> parse_wang_id(std::string_view wang_id) {
    std::vector<int> color_indices;
    if (wang_id.contains(',')) {
        for (const std::string_view part : split(wang_id, ',')) {
            color_indices.push_back(parse_number<int>(trim_whitespace(part)).value_or(-1));
        }
        return color_indices;
    }
    // Before Tiled 1.5: one hexadecimal digit per direction, least significant first.
    wang_id.remove_prefix(wang_id.starts_with("0x") ? 2 : 0);
    const char* start = std::to_address(wang_id.begin());
    const char* end = start + wang_id.size();
    std::uint32_t digits = 0;
    if (const auto result = std::from_chars(start, end, digits, 16);
        result.ec == std::errc{} && result.ptr == end) {
        for (; color_indices.size() < wang_id_order.size(); digits >>= 4) {
            color_indices.push_back(int(digits & 0xF));
        }
    }
    return color_indices;
}

Pattern read_wang_id(const Element& tile, const WangColorMapping& side_colors,
                     const WangColorMapping& corner_colors) {
    const std::vector<int> color_indices = parse_wang_id(tile.get_string("wangid"));
    Pattern pattern;
    for (std::size_t i = 0; const Direction direction : wang_id_order) {
        const WangColorMapping& colors = direction < north_east ? side_colors : corner_colors;
        if (color_indices.size() != wang_id_order.size() ||
            std::size_t(color_indices[i]) >= colors.size()) {
            tile.throw_error(
                std::format("its wangid \"{:.40}\" must list eight of the set's terrains",
                            tile.get_string("wangid")));
        }
        pattern[direction] = colors[color_indices[i++]];
    }
    // Before Tiled 1.5 a set could list a tile as flipped.
    return pattern.get_flipped(
        Flips{tile.get_bool("hflip"), tile.get_bool("vflip"), tile.get_bool("dflip")}
            .get_inverse());
}

/// Old files have no type, and a set declared as mixed may label only corners or only edges.
WangSet::Type infer_wang_set_type(const Element& element, const WangSet& set) {
    Key labeled_bits = 0;
    for (const auto& [id, pattern] : set.tiles) {
        labeled_bits |= pattern.get_mask_if([](Terrain color) { return color != 0; });
    }
    const std::string type = element.get_string("type");
    return type == "corner" || (labeled_bits & side_bits) == 0   ? WangSet::Type::corner
           : type == "edge" || (labeled_bits & corner_bits) == 0 ? WangSet::Type::edge
                                                                 : WangSet::Type::mixed;
}

WangSet read_wang_set(const Element& element, Diagnostics& diagnostics) {
    WangSet set{element.get_string("name")};
    read_properties(element, set.properties, diagnostics);
    if (!element.get_string("class").empty()) {
        diagnostics.add(std::format("the class of terrain set \"{}\" is left out", set.name));
    }
    WangColorMapping side_colors{0};
    WangColorMapping corner_colors{0};
    for (const Element& child : element.get_children()) {
        const bool is_generic_color = child.get_tag() == "wangcolor";
        const bool is_side_color = is_generic_color || child.get_tag() == "wangedgecolor";
        const bool is_corner_color = is_generic_color || child.get_tag() == "wangcornercolor";
        if (is_side_color || is_corner_color) {
            const Terrain color = add_wang_color(set, child, diagnostics);
            side_colors.insert(side_colors.end(), is_side_color ? 1 : 0, color);
            corner_colors.insert(corner_colors.end(), is_corner_color ? 1 : 0, color);
        }
    }
    for (const Element& tile : element.get_children("wangtile")) {
        set.tiles.emplace(tile.get_int("tileid"), read_wang_id(tile, side_colors, corner_colors));
    }
    set.type = infer_wang_set_type(element, set);
    return set;
}

WangSet read_terrain_types(const Element& tileset, Diagnostics& diagnostics) {
    constexpr std::array order{north_west, north_east, south_west, south_east};
    WangSet set{"Terrains", WangSet::Type::corner};
    for (const Element& terrain : tileset.get_list_items("terraintypes", "terrain")) {
        add_wang_color(set, terrain, diagnostics);
    }
    for (const Element& tile : tileset.get_children("tile")) {
        const std::string list = tile.get_string("terrain");
        const auto parts = split(list, ',');
        for (std::size_t i = 0; i < order.size() && !list.empty(); ++i) {
            const std::string_view part =
                parts.size() == order.size() ? trim_whitespace(parts[i]) : "?";
            const int color_index = part.empty() ? -1 : parse_number<int>(part).value_or(-2);
            if (color_index < -1 || color_index >= std::ssize(set.colors) - 1) {
                tile.throw_error(std::format(
                    "its terrain \"{:.40}\" must list four of the tileset's terrains", list));
            }
            set.tiles[tile.get_int("id")][order[i]] = Terrain(color_index + 1);
        }
    }
    return set;
}

} // namespace

std::vector<WangSet> read_wang_sets(const Element& tileset, Diagnostics& diagnostics) {
    std::vector<WangSet> sets;
    if (!tileset.get_list_items("terraintypes", "terrain").empty()) {
        sets.push_back(read_terrain_types(tileset, diagnostics));
    }
    for (const Element& element : tileset.get_list_items("wangsets", "wangset")) {
        sets.push_back(read_wang_set(element, diagnostics));
    }
    return sets;
}

} // namespace ecotone::tiled
