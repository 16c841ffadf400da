#include "pack/prop_extraction.hpp"

#include "core/unique_names.hpp"
#include "pack/sprite_regions.hpp"
#include "tileset/prop_placement.hpp"

#include <format>
#include <ranges>

namespace ecotone {
namespace {

bool is_foliage_color(Color color) {
    return color.g > color.r + 8 && color.g > color.b + 8;
}

std::string_view name_sprite_color(Color color) {
    const auto [lowest, highest] = std::minmax({int{color.r}, int{color.g}, int{color.b}});
    if (5 * (highest - lowest) < highest + 40) {
        return highest < 70 ? "dark" : highest > 200 ? "white" : "grey";
    }
    if (color.b == highest) {
        return color.r > color.g + 15 ? "purple" : "blue";
    }
    if (color.g == highest) {
        return "green";
    }
    const double yellowness = double(color.g - color.b) / (highest - lowest);
    return yellowness < 0.2   ? "red"
           : highest < 170    ? "brown"
           : yellowness < 0.7 ? "orange"
                              : "yellow";
}

/// Names only the kinds that shape and color tell reliably.
std::string name_sprite(const Image& art, const Prop& prop, Size tile_size) {
    const auto [width, height] = art.size();
    const Color crown_color = art.get_cropped({0, 0, width, 2 * height / 3}).compute_mean_color();
    const Color trunk_color =
        art.get_cropped({0, height - height / 5, width, height / 5}).compute_mean_color();
    const bool has_trunk = 5 * prop.footprint.width <= 4 * width && height >= width &&
                           4 * height >= 3 * tile_size.height;
    if (is_foliage_color(crown_color)) {
        const bool is_tall = height > tile_size.height && (has_trunk || 2 * height >= 3 * width);
        return is_tall || (has_trunk && !is_foliage_color(trunk_color)) ? "tree" : "plant";
    }
    const auto visible_count =
        std::ranges::count_if(art.get_pixels(), [](Color color) { return color.a > 0; });
    const bool is_building = width >= 3 * tile_size.width && height >= 3 * tile_size.height &&
                             width <= 2 * height && 5 * prop.footprint.width > 4 * width &&
                             4 * visible_count > 3 * art.size().get_area();
    return is_building ? "building"
                       : std::format("{} prop", name_sprite_color(art.compute_mean_color()));
}

/// The stem of the file that holds nothing but `region`, or an empty string.
std::string find_sprite_file_stem(const SourceArt& art, Rect region, std::size_t sprite_count) {
    const SheetSource& source = art.source;
    if (!source.is_directory()) {
        const bool is_only_sprite =
            sprite_count == 1 && 2 * region.size().get_area() >
                                     find_opaque_bounds(art.get_first_frame()).size().get_area();
        const std::string tag = source.tag.value_or("");
        return !is_only_sprite ? "" : to_utf8(art.path.stem()) + (tag.empty() ? "" : " " + tag);
    }
    const Point cell{region.x / source.tile_size.width, region.y / source.tile_size.height};
    const std::size_t index = std::size_t(cell.y) * source.column_count + cell.x;
    if (index >= source.file_names.size() ||
        (SheetGrid{source.tile_size}.get_cell_rect(cell) & region) != region) {
        return {};
    }
    return to_utf8(path_from_utf8(source.file_names[index]).stem());
}

} // namespace

std::set<Point> find_terrain_cells(const Tileset& tileset) {
    std::set<Point> cells;
    const auto add_tile = [&](SheetTile tile) {
        if (tile.sheet == 0) {
            cells.insert(tile.get_cell());
            cells.insert_range(tileset.get_tile_metadata(tile).animation |
                               std::views::transform(&SheetFrame::cell));
        }
    };
    for (const TerrainDefinition& terrain : tileset.terrains) {
        for (const Block& block : terrain.blocks) {
            for_each_point(Rect::from_size(block.layout.size), [&](Point cell) {
                if (block.layout.at(cell).role != Slot::Role::unused ||
                    (block.layout.quarters && block.layout.quarters->get_key_at(cell) != 0)) {
                    add_tile(block.get_tile(cell));
                }
            });
        }
        std::ranges::for_each(terrain.fills, add_tile);
        std::ranges::for_each(terrain.face.tiles, add_tile, &FaceTile::tile);
        std::ranges::for_each(terrain.slope_tiles, add_tile, &SlopeTile::tile);
    }
    for (const auto& [cell, metadata] : tileset.sheets.front().tile_metadata) {
        if (metadata.pattern) {
            add_tile(SheetTile::from_cell(0, cell));
        }
    }
    return cells;
}

void extract_props(Tileset& tileset, const SourceArt& art, const std::set<Point>& excluded_cells) {
    const Sheet& sheet = tileset.sheets.front();
    Image image = sheet.crop_image(art.get_first_frame().get_bounds());
    for (const Point cell : excluded_cells) {
        image.fill(sheet.grid.get_cell_rect(cell), {});
    }
    for (const Prop& prop : tileset.props) {
        image.fill(prop.region, {});
    }
    const std::vector<Rect> regions = find_sprite_regions(image, sheet.grid);
    UniqueNameGenerator names(' ');
    std::set<std::pair<int, std::vector<Color>>> known_sprites;
    for (const Rect region : regions) {
        const Image sprite = image.get_cropped(region);
        // A region that reaches into a terrain's cell would show that art too.
        if (sprite != sheet.crop_image(region) ||
            !known_sprites.emplace(region.width, std::vector(std::from_range, sprite.get_pixels()))
                 .second) {
            continue;
        }
        Prop prop = make_prop(sprite, region, 0);
        const std::string stem = find_sprite_file_stem(art, region, regions.size());
        prop.name = names.generate_name(
            stem.empty() ? name_sprite(sprite, prop, sheet.grid.tile_size) : stem,
            [&](std::string_view name) { return tileset.find_prop_by_name(name) != nullptr; });
        tileset.props.push_back(std::move(prop));
    }
}

} // namespace ecotone
