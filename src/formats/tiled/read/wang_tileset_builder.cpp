#include "formats/tiled/read/wang_tileset_builder.hpp"

#include "core/text.hpp"

#include <format>
#include <ranges>

namespace ecotone::tiled {
namespace {

/// Tiled allows duplicate and empty terrain names.
std::string make_unique_terrain_name(const WangSet& set, Terrain color,
                                     std::set<std::string>& used_names) {
    const std::string_view color_name = trim_whitespace(set.colors[color].name);
    const std::string_view base_name = !color_name.empty() ? color_name
                                       : !trim_whitespace(set.name).empty()
                                           ? trim_whitespace(set.name)
                                           : "terrain";
    std::string name(base_name);
    for (int suffix = 2; color != 0 && !used_names.insert(fold_case(name)).second; ++suffix) {
        name = std::format("{} {}", base_name, suffix);
    }
    return name;
}

void report_unused_colors(const WangSet& set, Diagnostics& diagnostics) {
    WangColorSet used_colors;
    for (const Pattern& labels : std::views::values(set.tiles)) {
        used_colors |= TerrainSet::Tile{{}, labels}.get_colors();
    }
    for (std::size_t color = 1; color < set.colors.size(); ++color) {
        if (!used_colors[color]) {
            diagnostics.add(std::format(R"(terrain "{}" of set "{}" has no tiles, and is left out)",
                                        set.colors[color].name, set.name));
        }
    }
}

void report_missing_fill_tiles(const TerrainSet& set, Diagnostics& diagnostics) {
    for (const WangColorSet& group : set.get_groups()) {
        for (const Terrain color : to_color_indices(group)) {
            if (!set.has_fill_tile(color) && set.get_scheme() == Scheme::corners) {
                diagnostics.add(std::format(
                    R"(terrain "{}" of set "{}" has no plain tile, so it paints badly over areas)",
                    set.get_wang_set().colors[color].name, set.get_wang_set().name));
            }
        }
    }
}

} // namespace

WangTilesetBuilder::WangTilesetBuilder(const TerrainSet& set, const WangColorSet& colors)
    : set_(&set), colors_(colors), seniority_(compute_seniority(set, colors)) {
    for (Terrain terrain = 0; const Terrain color : seniority_.colors) {
        terrain_by_color_[color] = terrain++;
    }
    for (const auto& [id, tile] : set.get_tiles()) {
        if (find_pattern(tile.resolved_tile)) {
            sheet_tiles_by_id_[id] = sheets_.add_tile(tile.resolved_tile);
        }
    }
}

std::string WangTilesetBuilder::get_name() const {
    const WangSet& wang_set = set_->get_wang_set();
    const std::string& base_name =
        trim_whitespace(wang_set.name).empty() ? set_->get_tileset().name : wang_set.name;
    const WangColorSet non_empty_colors = WangColorSet(colors_).reset(0);
    return (non_empty_colors & set_->get_groups().front()).any()
               ? base_name
               : std::format("{} {}", base_name,
                             wang_set.colors[to_color_indices(non_empty_colors).front()].name);
}

std::optional<Pattern> WangTilesetBuilder::find_pattern(const ResolvedTile& resolved_tile) const {
    const TerrainSet::Tile* tile = set_->find_tile(resolved_tile);
    if (tile == nullptr || (tile->get_colors() & ~colors_).any()) {
        return std::nullopt;
    }
    Pattern pattern = tile->labels.get_flipped(resolved_tile.tile.get_flips());
    for (Terrain& label : pattern.neighbors) {
        label = terrain_by_color_[label];
    }
    pattern.center = std::ranges::max(pattern.neighbors);
    return pattern;
}

Tileset WangTilesetBuilder::build(Size tile_size) const {
    const WangSet& wang_set = set_->get_wang_set();
    const Scheme scheme = set_->get_scheme();
    Tileset tileset{.name = get_name(),
                    .scheme = scheme == Scheme::paths ? Scheme::sides : scheme,
                    .tile_size = tile_size,
                    .sheets = sheets_.get_sheets(),
                    .terrains = {},
                    .extra_borders = seniority_.further_borders,
                    .transforms = set_->get_tileset().transforms,
                    .properties = wang_set.properties,
                    .import_source_path = set_->get_tileset().file};
    std::set<std::string> names{"empty"};
    for (const Terrain color : seniority_.colors) {
        TerrainDefinition kind = wang_set.colors[color];
        kind.name = make_unique_terrain_name(wang_set, color, names);
        kind.junior = seniority_.juniors[tileset.terrains.size()];
        tileset.terrains.push_back(std::move(kind));
    }

    const TerrainRules rules = tileset.get_rules();
    for (const auto& [id, sheet_tile] : sheet_tiles_by_id_) {
        const TerrainSet::Tile& tile = set_->get_tiles().at(id);
        if (tile.get_colors() != WangColorSet(1)) {
            TileMetadata& metadata =
                tileset.sheets[sheet_tile.sheet].tile_metadata[sheet_tile.get_cell()];
            metadata.pattern = normalize_pattern(scheme, rules, *find_pattern(tile.resolved_tile));
            metadata.weight = tile.is_irregular ? 0 : metadata.weight;
        }
    }
    return tileset;
}

std::vector<TerrainSet> build_terrain_sets(std::span<const SourceTileset> tilesets, Size cell_size,
                                           Diagnostics& diagnostics) {
    std::vector<TerrainSet> sets;
    for (const SourceTileset& tileset : tilesets) {
        for (const WangSet& wang_set : tileset.wang_sets) {
            report_unused_colors(wang_set, diagnostics);
            report_missing_fill_tiles(sets.emplace_back(tileset, wang_set, cell_size, diagnostics),
                                      diagnostics);
            if (sets.back().get_groups().empty()) {
                sets.pop_back();
            }
        }
    }
    return sets;
}

} // namespace ecotone::tiled
