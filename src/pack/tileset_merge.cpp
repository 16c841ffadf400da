#include "pack/tileset_merge.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/unique_names.hpp"

#include <ranges>
#include <set>

namespace ecotone {
namespace {

/// True if every terrain has a transparent rim, so that each can lie on any other.
bool is_stackable(const Tileset& tileset) {
    return tileset.has_empty_terrain() &&
           (tileset.extra_borders.allow_all ||
            (tileset.terrains.size() == 2 && tileset.terrains.back().collision == Collision::none));
}

bool can_merge_tilesets(const Tileset& target, const Tileset& source) {
    if (target.sheets.size() + source.sheets.size() > limits::max_sheet_count) {
        return false;
    }
    const bool has_same_border_rule =
        (is_stackable(target) && is_stackable(source)) ||
        (!target.extra_borders.allow_all && !source.extra_borders.allow_all);
    return !has_terrain_art(source) ||
           (target.scheme == source.scheme && target.scheme != Scheme::base_n &&
            target.tile_size == source.tile_size && target.transforms == source.transforms &&
            target.terrains.size() + source.terrains.size() <= limits::max_terrain_count &&
            (target.has_empty_terrain() || !source.has_empty_terrain()) && has_same_border_rule);
}

/// The terrain of `target` that is the same as the first of `source`.
std::optional<Terrain> find_shared_background(const Tileset& target, const Tileset& source) {
    if (source.has_empty_terrain()) {
        return 0;
    }
    for (const SheetTile source_fill : source.terrains.front().fills) {
        const Image image = source.get_tile_image(source_fill);
        for (const auto& [index, terrain] : std::views::enumerate(target.terrains)) {
            if (std::ranges::any_of(terrain.fills, [&](SheetTile fill) {
                    return target.get_tile_image(fill) == image;
                })) {
                return Terrain(index);
            }
        }
    }
    return std::nullopt;
}

/// Renumbers `name` if it is taken: a second "tree 2" becomes "tree 3", not "tree 2 2".
std::string renumber_name(std::string_view name, const UniqueNameGenerator::Predicate& is_taken) {
    const std::size_t space = name.rfind(' ');
    const bool has_number =
        space != std::string_view::npos && parse_number<int>(name.substr(space + 1));
    return make_unique_name(is_taken(name) && has_number ? name.substr(0, space) : name, is_taken);
}

void offset_sheet_indices(Tileset& tileset, int offset) {
    const auto offset_tile = [=](SheetTile& tile) {
        tile.sheet = std::int16_t(tile.sheet + offset);
    };
    for (TerrainDefinition& terrain : tileset.terrains) {
        for (Block& block : terrain.blocks) {
            block.sheet += offset;
        }
        std::ranges::for_each(terrain.fills, offset_tile);
        std::ranges::for_each(terrain.face.tiles, offset_tile, &FaceTile::tile);
        std::ranges::for_each(terrain.slope_tiles, offset_tile, &SlopeTile::tile);
    }
    for (Prop& prop : tileset.props) {
        prop.sheet += offset;
    }
}

void append_tileset(Tileset& target, Tileset source) {
    target.extra_borders.allow_all |= is_stackable(target) && is_stackable(source);
    const std::optional<Terrain> background = find_shared_background(target, source);
    const std::size_t terrain_offset = target.terrains.size() - (background ? 1 : 0);
    const auto remap = [&](Terrain terrain) {
        return terrain == 0 && background ? *background : Terrain(terrain + terrain_offset);
    };
    offset_sheet_indices(source, int(target.sheets.size()));
    for (std::size_t index = background ? 1 : 0; index < source.terrains.size(); ++index) {
        TerrainDefinition& terrain = source.terrains[index];
        terrain.name = renumber_name(terrain.name, [&](std::string_view name) {
            return target.find_terrain(name).has_value();
        });
        terrain.junior = index == 0 ? 0 : remap(terrain.junior);
        for (Block& block : terrain.blocks) {
            block.against = block.against.transform(remap);
        }
        target.terrains.push_back(std::move(terrain));
    }
    for (const auto member : {&ExtraBorders::pairs, &ExtraBorders::joins}) {
        for (const auto& [first, second] : source.extra_borders.*member) {
            (target.extra_borders.*member).emplace_back(remap(first), remap(second));
        }
    }
    for (Sheet& sheet : source.sheets) {
        for (TileMetadata& metadata : std::views::values(sheet.tile_metadata)) {
            if (std::optional<Pattern>& pattern = metadata.pattern) {
                pattern->center = remap(pattern->center);
                std::ranges::transform(pattern->neighbors, pattern->neighbors.begin(), remap);
            }
        }
        target.sheets.push_back(std::move(sheet));
    }
    std::set<std::string, std::less<>> prop_names(std::from_range,
                                                  std::views::transform(target.props, &Prop::name));
    for (Prop& prop : source.props) {
        prop.name = renumber_name(prop.name,
                                  [&](std::string_view name) { return prop_names.contains(name); });
        prop_names.insert(prop.name);
        target.props.push_back(std::move(prop));
    }
}

} // namespace

std::vector<Tileset> merge_tilesets(std::vector<Tileset> tilesets) {
    std::ranges::stable_partition(tilesets, has_terrain_art);
    std::vector<Tileset> merged_tilesets;
    for (Tileset& tileset : tilesets) {
        const auto target = std::ranges::find_if(merged_tilesets, [&](const Tileset& candidate) {
            return can_merge_tilesets(candidate, tileset) || can_merge_tilesets(tileset, candidate);
        });
        if (target == merged_tilesets.end()) {
            merged_tilesets.push_back(std::move(tileset));
            continue;
        }
        // Only the first terrain can be empty.
        if (!can_merge_tilesets(*target, tileset)) {
            std::swap(*target, tileset);
        }
        append_tileset(*target, std::move(tileset));
    }
    return merged_tilesets;
}

Tileset prepend_empty_terrain(Tileset tileset) {
    Tileset result{.name = tileset.name,
                   .scheme = tileset.scheme,
                   .tile_size = tileset.tile_size,
                   .transforms = tileset.transforms};
    if (tileset.has_empty_terrain() || !can_merge_tilesets(result, tileset)) {
        return tileset;
    }
    append_tileset(result, std::move(tileset));
    return result;
}

bool has_terrain_art(const Tileset& tileset) {
    return tileset.terrains.size() > 1 || !tileset.has_empty_terrain();
}

} // namespace ecotone
