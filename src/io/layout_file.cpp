#include "io/layout_file.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/assets.hpp"
#include "io/file_io.hpp"

#include <format>
#include <set>

namespace ecotone {
namespace {

constexpr int max_layout_side = 512;
constexpr std::array<std::string_view, quarter_case_count> quarter_case_names{
    "outer", "horizontal_edge", "vertical_edge", "inner", "fill"};

/// A corner scheme's key has NE as its lowest bit.
int get_key_shift(Scheme scheme) {
    return has_corner_tiles(scheme) ? 4 : 0;
}

Key read_directions(const JsonReader& node, Scheme scheme) {
    Key bits = 0;
    for (const std::string_view word : split(node.get_string(), ' ')) {
        const auto* const it = std::ranges::find(direction_names, word);
        if (it != direction_names.end()) {
            bits |= 1U << (it - direction_names.begin());
        } else if (!word.empty()) {
            node.throw_error(
                std::format("\"{}\" is not one of {}", word, join(direction_names, " ")));
        }
    }
    if (get_key_shift(scheme) != 0 && (bits & side_bits) != 0) {
        node.throw_error("names a side, and this scheme has only corners");
    }
    return bits >> get_key_shift(scheme);
}

Slot read_slot(const JsonReader& node, const Layout& layout) {
    if (node.is_null()) {
        return {};
    }
    if (node.is_string() && node.get_string() == "background") {
        return Slot::make_background();
    }
    if (layout.scheme == Scheme::base_n) {
        return Slot::from_key(Key(node.get_int64(
            0, std::int64_t{count_base_n_keys(get_base_n_terrain_count(layout))} - 1)));
    }
    const Key key =
        node.is_number() ? Key(node.get_int(0, 255)) : read_directions(node, layout.scheme);
    if (std::ranges::count(get_transition_keys(layout.scheme), key) == 0) {
        node.throw_error(std::format("is not a key of the scheme {}", get_name(layout.scheme)));
    }
    return Slot::from_key(key);
}

void write_slot(JsonWriter& out, Slot slot, Scheme scheme) {
    if (slot.role != Slot::Role::keyed) {
        out.write_raw(slot.role == Slot::Role::unused ? "null" : "\"background\"");
    } else if (scheme == Scheme::base_n) {
        out.write_value(slot.key);
    } else {
        std::vector<std::string_view> names;
        for (const Direction direction : directions) {
            if ((slot.key << get_key_shift(scheme) & to_bit(direction)) != 0) {
                names.push_back(direction_names[direction]);
            }
        }
        out.write_value(join(names, " "));
    }
}

/// Quarter positions are stored in half-tile units.
Point get_quarter_offset(Direction corner) {
    return {to_offset(corner).x > 0 ? 1 : 0, to_offset(corner).y > 0 ? 1 : 0};
}

Quarters read_quarters(const JsonReader& node, Size size) {
    Quarters quarters;
    for (const Direction corner : corners) {
        for (std::size_t case_index = 0; case_index < quarter_case_count; ++case_index) {
            const JsonReader position_node =
                node[direction_names[corner]][quarter_case_names[case_index]];
            const Point half_tile_position = position_node.get_point(0, 2 * max_layout_side);
            const Point cell{half_tile_position.x / 2, half_tile_position.y / 2};
            if (!Rect::from_size(size).contains(cell) ||
                cell + cell + get_quarter_offset(corner) != half_tile_position) {
                position_node.throw_error("must be that same quarter of a tile in the block");
            }
            quarters.at(corner, QuarterCase(case_index)) = cell;
        }
    }
    return quarters;
}

void write_quarters(JsonWriter& out, const Quarters& quarters) {
    for (const Direction corner : corners) {
        out.write_key(direction_names[corner]).write_object(JsonWriter::single_line, [&] {
            for (std::size_t case_index = 0; case_index < quarter_case_count; ++case_index) {
                const Point cell = quarters.at(corner, QuarterCase(case_index));
                out.write_member(quarter_case_names[case_index],
                                 cell + cell + get_quarter_offset(corner));
            }
        });
    }
}

Layout read_layout_definition(std::string name, const JsonReader& node) {
    Layout layout{
        std::move(name),
        read_scheme(node["scheme"]),
        {node["columns"].get_int(1, max_layout_side), node["rows"].get_int(1, max_layout_side)}};
    if (layout.scheme == Scheme::base_n) {
        const Layout generated_layout = make_base_n_layout(get_base_n_terrain_count(layout));
        layout.slots = generated_layout.size == layout.size ? generated_layout.slots : layout.slots;
    }
    if (const auto grid = node.find_member("grid")) {
        layout.slots.clear();
        for (const JsonReader& row : grid->get_exact_items(layout.size.height)) {
            for (const JsonReader& slot : row.get_exact_items(layout.size.width)) {
                layout.slots.push_back(read_slot(slot, layout));
            }
        }
    }
    if (const auto quarters = node.find_member("quarters")) {
        layout.quarters = read_quarters(*quarters, layout.size);
    } else if (layout.slots.empty()) {
        node.throw_error(R"(needs a "grid" or "quarters")");
    }
    layout.slots.resize(layout.size.get_area());
    return layout;
}

std::vector<Layout> parse_layouts(std::string_view text) {
    std::vector<Layout> layouts;
    for (const auto& [name, node] : JsonReader::parse(text).get_members()) {
        if (!name.starts_with('_')) {
            layouts.push_back(read_layout_definition(name, node));
        }
    }
    if (layouts.empty()) {
        throw Error("holds no layout");
    }
    return layouts;
}

} // namespace

Scheme read_scheme(const JsonReader& node) {
    std::array<std::string_view, tileset_schemes.size()> names;
    std::ranges::transform(tileset_schemes, names.begin(), get_name);
    return tileset_schemes[node.get_enum_index(names)];
}

const std::vector<Layout>& get_built_in_layouts() {
    static const std::vector<Layout> layouts = parse_layouts(get_asset("layouts.json"));
    return layouts;
}

std::vector<Layout> load_layouts(const Path& path) {
    return run_with_file_context(path, [&] { return parse_layouts(read_file(path)); });
}

std::vector<Layout> load_all_layouts() {
    std::error_code ignored_error;
    const std::set<Path> files(std::filesystem::directory_iterator(
                                   platform::get_config_directory() / "layouts", ignored_error),
                               {});
    std::vector<Layout> layouts = get_built_in_layouts();
    for (const Path& file : files) {
        if (get_extension(file) == ".json") {
            std::ranges::move(load_layouts(file), std::back_inserter(layouts));
        }
    }
    return layouts;
}

const Layout& get_built_in_layout(std::string_view name) {
    return *std::ranges::find(get_built_in_layouts(), name, &Layout::name);
}

Layout get_layout_by_name(std::string_view name, int terrain_count) {
    if (name == base_n_layout_name) {
        return make_base_n_layout(terrain_count);
    }
    if (get_extension(path_from_utf8(name)) == ".json") {
        return load_layouts(path_from_utf8(name)).front();
    }
    std::vector<std::string> names;
    for (Layout& layout : load_all_layouts()) {
        if (layout.name == name) {
            return std::move(layout);
        }
        names.push_back(layout.name);
    }
    throw Error(std::format("there is no layout \"{}\"; use a .json file, {} or {}", name,
                            join(names, ", "), base_n_layout_name));
}

void write_layout(JsonWriter& out, const Layout& layout, const UnknownMembers& unknown_members) {
    if (std::ranges::count(get_built_in_layouts(), layout) != 0) {
        out.write_value(layout.name);
        return;
    }
    const auto write_grid = [&] {
        for (int y = 0; y < layout.size.height; ++y) {
            out.write_array(JsonWriter::single_line, [&] {
                for (int x = 0; x < layout.size.width; ++x) {
                    write_slot(out, layout.at({x, y}), layout.scheme);
                }
            });
        }
    };
    out.write_object(JsonWriter::multiline, [&] {
        out.write_member("name", layout.name);
        out.write_member("scheme", get_name(layout.scheme));
        out.write_member("columns", layout.size.width);
        out.write_member("rows", layout.size.height);
        write_unknown_members(out, unknown_members);
        if (layout.scheme != Scheme::base_n ||
            layout != make_base_n_layout(get_base_n_terrain_count(layout))) {
            out.write_key("grid").write_array(JsonWriter::multiline, write_grid);
        }
        if (layout.quarters) {
            out.write_key("quarters").write_object(JsonWriter::multiline, [&] {
                write_quarters(out, *layout.quarters);
            });
        }
    });
}

Layout read_layout(const JsonReader& node) {
    if (!node.is_string()) {
        return read_layout_definition(node.get_string_or("name", "custom"), node);
    }
    const auto& layouts = get_built_in_layouts();
    const auto it = std::ranges::find(layouts, node.get_string(), &Layout::name);
    if (it == layouts.end()) {
        node.throw_error(std::format("\"{}\" is not a built-in layout", node.get_string()));
    }
    return *it;
}

} // namespace ecotone
