#include "detect/terrain_relations.hpp"

#include "core/limits.hpp"
#include "detect/block_art.hpp"
#include "detect/face_search.hpp"
#include "detect/keyed_cells.hpp"
#include "detect/opening_search.hpp"
#include "detect/platform_search.hpp"
#include "detect/slope_search.hpp"

#include <format>

namespace ecotone {
namespace {

/// True if the blocks of `source` can be a further border of `target`.
bool can_merge_terrains(const Tileset& tileset, const TerrainAnalyses& analyses, Terrain target,
                        Terrain source) {
    constexpr int max_color_difference = 8;
    const BlockAnalysis* first = analyses[target];
    const BlockAnalysis* second = analyses[source];
    if (first == nullptr || second == nullptr) {
        return false;
    }
    const TerrainDefinition& definition = tileset.terrains[target];
    const Terrain neighbor = tileset.terrains[source].junior;
    const auto is_plain_border = [](const BlockAnalysis* analysis) {
        return analysis->face.height == 0 && !analysis->is_block_art &&
               !analysis->background.is_transparent() &&
               !analysis->fill.matches(analysis->background);
    };
    return is_plain_border(first) && is_plain_border(second) && first->fill.matches(second->fill) &&
           compute_color_difference(first->color, second->color) <= max_color_difference &&
           tileset.terrains[neighbor].color.a != 0 && neighbor != target &&
           neighbor != definition.junior &&
           !std::ranges::contains(definition.blocks, std::optional(neighbor), &Block::against);
}

/// Precondition: `target` < `source`, and no block is against `source` or a later terrain.
void merge_terrain(Tileset& tileset, Terrain target, Terrain source) {
    for (Block block : tileset.terrains[source].blocks) {
        block.against = tileset.terrains[source].junior;
        // A gathered block may have a decorated tile as its fill, and the target has a fill
        // already.
        if (Layout& layout = block.layout; layout.name == gathered_layout_name) {
            std::ranges::replace(layout.slots,
                                 Slot::from_key(get_transition_keys(layout.scheme).back()), Slot{});
        }
        tileset.terrains[target].blocks.push_back(std::move(block));
    }
    tileset.terrains.erase(tileset.terrains.begin() + source);
    for (TerrainDefinition& definition : tileset.terrains) {
        if (definition.junior >= source) {
            definition.junior = definition.junior == source ? target : definition.junior - 1;
        }
    }
}

/// Returns false, and adds nothing, at the terrain limit. A numeric suffix makes the name unique.
bool add_derived_terrain(Tileset& tileset, TerrainDefinition definition) {
    if (tileset.terrains.size() >= limits::max_terrain_count) {
        return false;
    }
    const std::string base_name = definition.name;
    for (int suffix = 2; tileset.find_terrain(definition.name); ++suffix) {
        definition.name = std::format("{} {}", base_name, suffix);
    }
    tileset.terrains.push_back(std::move(definition));
    return true;
}

/// On a sheet without transparency, slopes are drawn on the first terrain or on the median color.
std::optional<Color> find_slope_background(const Tileset& tileset) {
    const Sheet& sheet = tileset.sheets.front();
    const Image& image = sheet.image.get_image();
    if (!tileset.has_empty_terrain()) {
        return tileset.terrains.front().color;
    }
    if (sheet.color_key || !image.is_opaque()) {
        return std::nullopt;
    }
    return compute_median_color(image.get_pixels());
}

void add_slope_terrains(Tileset& tileset, const TerrainAnalyses& analyses,
                        std::span<const Terrain> walls, const EdgeCache& edges,
                        const std::set<Point>& used_cells) {
    std::vector<KeyedCells> wall_cells;
    for (const Terrain wall : walls) {
        wall_cells.push_back(get_blob_cells(analyses[wall]->block));
    }
    auto slope_tiles =
        find_slope_tiles(edges, wall_cells, used_cells, find_slope_background(tileset));
    for (std::size_t i = 0; i < walls.size(); ++i) {
        // Rocks and brackets have such outlines too, so only a floor with backing proves a slope.
        if (std::ranges::any_of(slope_tiles[i], [](SlopeTile tile) {
                return tile.shape.is_backing && !tile.shape.is_ceiling;
            })) {
            TerrainDefinition& base = tileset.terrains[walls[i]];
            base.collision = Collision::solid;
            add_derived_terrain(tileset, {.name = base.name + " slope",
                                          .color = base.color,
                                          .junior = walls[i],
                                          .role = TerrainRole::slope,
                                          .slope_tiles = std::move(slope_tiles[i])});
        }
    }
}

/// True for top-down block art with transparent outer corners, which would leave holes where two
/// terrains meet. Unlike a platformer's ground, it has the same colors in the north and the south.
bool is_rounded_floor(const Sheet& sheet, const BlockAnalysis& analysis) {
    const KeyedCells cells = get_blob_cells(analysis.block);
    const auto corner = find_cell(cells, make_border_key(south, west));
    return analysis.is_block_art && analysis.face.height == 0 && corner &&
           !sheet.get_tile_image(*corner).is_opaque() && has_top_like_bottom(sheet, cells);
}

} // namespace

void merge_terrains_by_fill(Tileset& tileset, TerrainAnalyses& analyses) {
    for (Terrain source = 1; source < tileset.terrains.size(); ++source) {
        for (Terrain target = 1; target < source; ++target) {
            if (can_merge_terrains(tileset, analyses, target, source)) {
                merge_terrain(tileset, target, source);
                analyses.erase(analyses.begin() + source--);
                break;
            }
        }
    }
}

void stack_transparent_terrains(Tileset& tileset, const TerrainAnalyses& analyses) {
    const bool has_slopes =
        std::ranges::contains(tileset.terrains, TerrainRole::slope, &TerrainDefinition::role);
    std::vector<Terrain> terrains;
    for (Terrain terrain = 1; terrain < analyses.size() && tileset.has_empty_terrain(); ++terrain) {
        const BlockAnalysis* analysis = analyses[terrain];
        if (analysis != nullptr && tileset.terrains[terrain].junior == 0 &&
            (analysis->has_transparent_rim ||
             (!has_slopes && is_rounded_floor(tileset.sheets.front(), *analysis)))) {
            terrains.push_back(terrain);
        }
    }
    if (terrains.size() > 1 && terrains.size() + 1 == tileset.terrains.size()) {
        tileset.extra_borders.allow_all = true;
        return;
    }
    for (std::size_t upper = 0; upper < terrains.size(); ++upper) {
        for (std::size_t lower = 0; lower < upper; ++lower) {
            tileset.extra_borders.pairs.emplace_back(terrains[lower], terrains[upper]);
        }
    }
}

void add_side_view_terrains(Tileset& tileset, const TerrainAnalyses& analyses, EdgeCache& edges,
                            const std::set<Point>& used_cells) {
    std::vector<Terrain> walls;
    for (Terrain terrain = 1; terrain < analyses.size(); ++terrain) {
        const BlockAnalysis* analysis = analyses[terrain];
        if (analysis != nullptr && analysis->face.height == 0 &&
            tileset.terrains[terrain].junior == 0) {
            walls.push_back(terrain);
        }
    }
    if (walls.empty() || tileset.scheme != Scheme::blob) {
        return;
    }
    add_slope_terrains(tileset, analyses, walls, edges, used_cells);
    if (!tileset.has_empty_terrain()) {
        return;
    }
    const auto add_fixture = [&](TerrainDefinition definition, Point cell) {
        definition.color = edges.get_tile_image(cell).compute_mean_color();
        definition.color.a = 255;
        definition.border_inset = 0;
        return add_derived_terrain(tileset, std::move(definition));
    };
    for (const PlacedBlock& block : find_platforms(edges, used_cells)) {
        if (add_fixture({.name = "platform",
                         .blocks = {{0, block.origin, block.layout}},
                         .collision = Collision::one_way},
                        block.origin + block.layout.quarters->at(north_west, QuarterCase::fill))) {
            for (const Terrain wall : walls) {
                tileset.extra_borders.joins.emplace_back(tileset.terrains.size() - 1, wall);
            }
        }
    }
    if (const std::optional<Point> cell = find_ladder(edges, used_cells)) {
        add_fixture({.name = "ladder",
                     .fills = {SheetTile::from_cell(0, *cell)},
                     .collision = Collision::ladder},
                    *cell);
    }
}

void add_raised_terrains(Tileset& tileset, const EdgeCache& edges, std::set<Point> used_cells) {
    std::vector<Terrain> raised_terrains;
    for (Terrain terrain = 0; const TerrainDefinition& definition : tileset.terrains) {
        for (const FaceTile& face_tile : definition.face.tiles) {
            used_cells.insert(face_tile.tile.get_cell());
        }
        if (definition.face.height > 0) {
            raised_terrains.push_back(terrain);
        }
        ++terrain;
    }
    for (const Terrain terrain : raised_terrains) {
        for (const Terrain other : raised_terrains) {
            share_upper_rows(tileset.terrains[terrain].face, tileset.terrains[other].face, edges);
        }
        // The top of a room's wall is dark, and cannot be walked on.
        if (const Color color = tileset.terrains[terrain].color;
            std::max({color.r, color.g, color.b}) > 120) {
            tileset.terrains[terrain].collision = Collision::edge;
        }
        const TerrainDefinition base = tileset.terrains[terrain];

        std::vector<Terrain> levels{terrain};
        if (base.collision == Collision::edge &&
            compute_elevations(tileset)[terrain] + base.face.height <= limits::max_elevation) {
            TerrainDefinition upper_level = base;
            upper_level.name = "high " + base.name;
            upper_level.junior = terrain;
            if (add_derived_terrain(tileset, std::move(upper_level))) {
                levels.push_back(Terrain(tileset.terrains.size() - 1));
            }
        }
        for (const TerrainDefinition& opening : find_openings(edges, base, used_cells)) {
            for (const Terrain level : levels) {
                TerrainDefinition definition = opening;
                definition.name = std::format("{} {}", tileset.terrains[level].name, opening.name);
                definition.color = base.color;
                definition.junior = level;
                add_derived_terrain(tileset, std::move(definition));
            }
        }
    }
}

} // namespace ecotone
