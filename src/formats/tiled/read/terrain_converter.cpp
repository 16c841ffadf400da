#include "formats/tiled/read/terrain_converter.hpp"

#include "map/terrain_inference.hpp"

#include <format>

namespace ecotone::tiled {
namespace {

/// A layer counts as drawn with a Wang set if at least 1 in this many of its tiles is in the set.
constexpr int max_tiles_per_wang_tile = 4;
constexpr std::size_t max_added_layer_count = 8;

/// How a layer uses one Wang set.
struct WangSetUsage {
    const TerrainSet* set = nullptr;
    std::int64_t cell_count = 0;
    WangColorSet colors{};
};

WangSetUsage compute_set_usage(const TerrainSet& set, const LayerCells& cells,
                               std::span<const ResolvedTile> tiles) {
    WangSetUsage usage{&set};
    for (std::size_t palette_index = 0; palette_index < tiles.size(); ++palette_index) {
        if (const TerrainSet::Tile* tile = set.find_tile(tiles[palette_index])) {
            usage.cell_count += cells.counts[palette_index];
            usage.colors |= tile->get_colors();
        }
    }
    return usage;
}

bool is_empty_tile_layer(const SourceLayer& source_layer) {
    return source_layer.layer.as<TileLayer>() != nullptr && source_layer.cells.is_empty();
}

/// True for a transparent tile of the empty terrain that has no metadata.
bool is_plain_empty_tile(const TerrainSet& set, const ResolvedTile& resolved_tile) {
    const TerrainSet::Tile* tile = set.find_tile(resolved_tile);
    return tile != nullptr && tile->get_colors() == WangColorSet(1) &&
           resolved_tile.get_sheet().get_tile_metadata(resolved_tile.tile.get_cell()) ==
               TileMetadata{} &&
           resolved_tile.get_sheet()
               .get_tile_image(resolved_tile.tile.get_cell())
               .is_fully_transparent();
}

} // namespace

TerrainConverter::TerrainConverter(SourceMap& source, Diagnostics& diagnostics)
    : source_(source), diagnostics_(diagnostics),
      sets_(build_terrain_sets(source.tilesets, source.map.tile_size, diagnostics)) {
    // Layers are keyed by address, so adding layers must not reallocate.
    source.layers.reserve(source.layers.size() + max_added_layer_count);
    for_each_layer(source.layers, [&](const SourceLayer& source_layer) {
        if (TilesetEntry* entry = source_layer.layer.as<TileLayer>() != nullptr
                                      ? choose_tileset(source_layer)
                                      : nullptr) {
            entries_by_layer_[&source_layer] = entry;
        }
    });
    assign_unused_groups(source);
}

TerrainConverter::TilesetEntry& TerrainConverter::get_or_add_entry(const TerrainSet& set,
                                                                   const WangColorSet& colors) {
    const auto it = std::ranges::find_if(entries_, [&](const TilesetEntry& entry) {
        return &entry.builder.get_terrain_set() == &set && entry.builder.get_colors() == colors;
    });
    return it != entries_.end() ? *it : entries_.emplace_back(TilesetEntry{{set, colors}});
}

TerrainConverter::TilesetEntry* TerrainConverter::choose_tileset(const SourceLayer& layer) {
    const LayerCells& cells = layer.cells;
    const std::vector<ResolvedTile> tiles = resolve_palette(source_.tilesets, cells, diagnostics_);
    WangSetUsage best_usage;
    for (const TerrainSet& set : sets_) {
        const WangSetUsage usage = compute_set_usage(set, cells, tiles);
        best_usage = usage.cell_count > best_usage.cell_count ? usage : best_usage;
    }
    std::int64_t tile_count = 0;
    for (std::size_t palette_index = 0; palette_index < tiles.size(); ++palette_index) {
        tile_count += tiles[palette_index] ? cells.counts[palette_index] : 0;
    }
    if (best_usage.cell_count == 0 ||
        best_usage.cell_count * max_tiles_per_wang_tile < tile_count) {
        return nullptr;
    }

    WangColorSet colors = best_usage.colors;
    for (const WangColorSet& group : best_usage.set->get_groups()) {
        colors |= (group & best_usage.colors).any() ? group : WangColorSet();
    }
    colors[0] = colors[0] || tile_count < cells.grid.size().get_area();
    TilesetEntry& entry = get_or_add_entry(
        *best_usage.set,
        colors == WangColorSet(1) ? colors | best_usage.set->get_groups()[0] : colors);
    for (const ResolvedTile& resolved_tile : tiles) {
        entry.builder.get_sheets().add_tile(resolved_tile);
    }
    return &entry;
}

std::vector<WangTilesetBuilder> TerrainConverter::find_unused_groups() const {
    std::vector<WangTilesetBuilder> unused_groups;
    for (const TerrainSet& set : sets_) {
        for (const WangColorSet& group : set.get_groups()) {
            WangTilesetBuilder builder(set, WangColorSet(group).set(0));
            // Different sets often label the same tiles.
            const auto is_covered = [&](const std::pair<const int, TerrainSet::Tile>& tile_entry) {
                const ResolvedTile& resolved_tile = tile_entry.second.resolved_tile;
                return !builder.find_pattern(resolved_tile) ||
                       tile_entry.second.get_colors() == WangColorSet(1) ||
                       std::ranges::any_of(entries_, [&](const TilesetEntry& entry) {
                           return entry.builder.find_pattern(resolved_tile).has_value();
                       });
            };
            if (!std::ranges::all_of(set.get_tiles(), is_covered)) {
                unused_groups.push_back(std::move(builder));
            } else if (std::ranges::none_of(entries_, [&](const TilesetEntry& entry) {
                           return &entry.builder.get_terrain_set() == &set;
                       })) {
                diagnostics_.add(
                    std::format("terrain set \"{}\" is left out: another set has all of its tiles",
                                builder.get_name()));
            }
        }
    }
    return unused_groups;
}

void TerrainConverter::assign_unused_groups(SourceMap& source) {
    std::vector<const SourceLayer*> empty_layers;
    for_each_layer(source.layers, [&](const SourceLayer& source_layer) {
        empty_layers.insert(empty_layers.end(), is_empty_tile_layer(source_layer) ? 1 : 0,
                            &source_layer);
    });
    const Size size = source.map.size;
    for (std::size_t added_layer_count = 0; WangTilesetBuilder& builder : find_unused_groups()) {
        const std::string name = builder.get_name();
        if (empty_layers.empty() && added_layer_count++ >= max_added_layer_count) {
            diagnostics_.add(
                std::format("terrain set \"{}\" is not used, and is left out; `ecotone "
                            "tileset import` brings it in",
                            name));
            continue;
        }
        if (empty_layers.empty()) {
            const LayerCells empty_cells{.grid = Grid<LayerCells::PaletteIndex>(size),
                                         .counts = {size.get_area()}};
            empty_layers.push_back(
                &source.layers.emplace_back(SourceLayer{{0, name, TileLayer{}}, empty_cells}));
            diagnostics_.add(std::format(
                "the empty layer \"{}\" is new, for painting terrains that the map did not use",
                name));
        }
        const auto target_layer =
            std::ranges::min_element(empty_layers, {}, [&](const SourceLayer* source_layer) {
                return source_layer->layer.name != name;
            });
        entries_by_layer_[*target_layer] = &entries_.emplace_back(TilesetEntry{std::move(builder)});
        empty_layers.erase(target_layer);
    }
}

std::optional<TerrainLayer> TerrainConverter::convert_layer(const SourceLayer& layer,
                                                            const Progress& progress) {
    const auto it = entries_by_layer_.find(&layer);
    if (it == entries_by_layer_.end()) {
        return std::nullopt;
    }
    auto& [builder, tileset] = *it->second;
    if (!tileset) {
        tileset = make_shared_tileset(builder.build(source_.map.tile_size));
    }
    std::vector<TerrainConstraint> constraints;
    for (const ResolvedTile& resolved_tile :
         resolve_palette(source_.tilesets, layer.cells, diagnostics_)) {
        const bool is_visible =
            resolved_tile && !is_plain_empty_tile(builder.get_terrain_set(), resolved_tile);
        constraints.push_back(
            {is_visible ? builder.get_sheets().add_tile(resolved_tile) : SheetTile::make_hole(),
             builder.find_pattern(resolved_tile)});
    }
    return infer_terrain(layer.cells.grid, constraints, tileset,
                         builder.get_terrain_set().get_scheme(), builder.get_ground(), progress);
}

bool TerrainConverter::uses_tileset(const SourceTileset& tileset) {
    return std::ranges::any_of(entries_, [&](TilesetEntry& entry) {
        return entry.builder.get_sheets().uses_tileset(tileset);
    });
}

} // namespace ecotone::tiled
