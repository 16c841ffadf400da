#include "detect/block_analysis.hpp"

#include "detect/edges.hpp"
#include "tileset/composer.hpp"

namespace ecotone {
namespace {

using SetTiles = std::map<Pattern, Image>;

/// Renders the block as whole tiles on a transparent background, for any layout.
SetTiles render_block_tiles(const Sheet& sheet, const PlacedBlock& block) {
    Tileset single_block_tileset{
        .scheme = block.layout.scheme, .tile_size = sheet.grid.tile_size, .sheets = {sheet}};
    single_block_tileset.terrains.push_back(
        {.name = "set", .blocks = {{0, block.origin, block.layout}}});
    const TilesetPtr tileset = make_shared_tileset(std::move(single_block_tileset));
    TileComposer composer(tileset, tileset->scheme);
    SetTiles tiles;
    for (const Pattern& pattern : get_standard_patterns(tileset->scheme, composer.get_rules())) {
        tiles[pattern] = render_recipe(*tileset, composer.compose(pattern).front().recipe);
    }
    return tiles;
}

TerrainSample sample_surround(Scheme scheme, const SetTiles& tiles) {
    std::vector<Color> colors;
    for (const auto& [pattern, tile] : tiles) {
        for (const Direction side : sides) {
            const EdgeKind kind = get_edge_kind(scheme, pattern, side);
            if (kind.outside == 0 && kind.ends == std::array<Terrain, 2>{} &&
                !pattern.is_uniform()) {
                std::ranges::copy(sample_edge_middle(tile, side), std::back_inserter(colors));
            }
        }
    }
    return TerrainSample::from_colors(colors);
}

Image crop_center(const Image& tile) {
    return tile.get_cropped(
        tile.get_bounds().get_expanded(-std::min(tile.get_width(), tile.get_height()) / 3));
}

/// Templates often fill the isolated-cell slot with plain background, which would make that cell
/// invisible. Marks such slots as background.
void mark_blank_isolated_slots(const Sheet& sheet, BlockAnalysis& analysis) {
    Layout& layout = analysis.block.layout;
    if (layout.scheme != Scheme::blob && layout.scheme != Scheme::sides) {
        return;
    }
    for_each_point(Rect::from_size(layout.size), [&](Point cell) {
        if (layout.at(cell) != Slot::from_key(0)) {
            return;
        }
        const Image tile = sheet.get_tile_image(analysis.block.origin + cell);
        const Image center = crop_center(tile);
        if (center.is_opaque() &&
            TerrainSample::from_colors(center.get_pixels()).matches(analysis.surround) &&
            TerrainSample::from_tile_edges(tile).matches(analysis.surround) &&
            is_uniform_tile(tile) && !analysis.fill.matches(analysis.surround)) {
            layout.at(cell) = Slot::make_background();
        }
    });
}

/// A background slot may instead be empty or contain an extra fill or a decoration.
void find_background_cells(const Sheet& sheet, BlockAnalysis& analysis) {
    const Layout& layout = analysis.block.layout;
    analysis.background = analysis.surround;
    for_each_point(Rect::from_size(layout.size), [&](Point cell) {
        const bool is_keyed =
            has_corner_tiles(layout.scheme) && layout.at(cell) == Slot::from_key(0);
        if (!is_keyed && layout.at(cell) != Slot::make_background()) {
            return;
        }
        const Image tile = sheet.get_tile_image(analysis.block.origin + cell);
        const TerrainSample rim = TerrainSample::from_tile_edges(tile);
        const bool matches_surround = rim.matches(analysis.surround);
        if (!rim.is_transparent() &&
            (is_uniform_tile(tile) ? matches_surround || !rim.matches(analysis.fill)
                                   : matches_surround && is_keyed)) {
            analysis.background_cells.push_back(analysis.block.origin + cell);
            analysis.background = rim;
        }
    });
}

std::optional<int> measure_border_inset(const BlockAnalysis& analysis, const SetTiles& tiles) {
    const Scheme scheme = analysis.block.layout.scheme;
    if (has_corner_tiles(scheme) || analysis.fill.matches(analysis.background)) {
        return std::nullopt;
    }
    // If no pixels match the background, the terrain extends to the tile edges and the inset is 0.
    const bool is_overlay = scheme == Scheme::overlay;

    int sum = 0;
    for (const Direction side : sides) {
        const Key key = is_overlay ? to_bit(side) : to_blob_key(0xFF & ~to_bit(side));
        sum += measure_border_depth(tiles.at(make_transition_pattern(scheme, 1, 0, key)), side,
                                    analysis.background, is_overlay);
    }
    return (sum + 2) / 4;
}

void add_edge_signatures(BlockAnalysis& analysis, const SetTiles& tiles) {
    for (const auto& [pattern, tile] : tiles) {
        for (const Direction side : sides) {
            const EdgeKind kind = get_edge_kind(analysis.block.layout.scheme, pattern, side);
            if (kind.is_continuous() && pattern != Pattern::make_uniform(0)) {
                analysis.edge_signatures[{side, kind}].push_back(
                    EdgeSignature::from_image(tile, tile.get_bounds(), side, 1));
            }
        }
    }
}

/// Mean distance between edges of `first` and same-kind edges of `second`.
double compute_mean_edge_distance(const BlockAnalysis& first, const BlockAnalysis& second) {
    double sum = 0;
    int count = 0;
    for (const auto& [edge_key, first_edges] : first.edge_signatures) {
        const std::vector<EdgeSignature>& second_edges = second.edge_signatures.at(edge_key);
        for (std::size_t i = 0; i < first_edges.size(); ++i, ++count) {
            sum += compute_distance(first_edges[i], second_edges[(i + 1) % second_edges.size()]);
        }
    }
    return sum / count;
}

} // namespace

bool BlockAnalysis::is_variant_of(const BlockAnalysis& other) const {
    constexpr double tolerance = 64;
    // Block art with the same fill is told apart by its rims alone.
    // So is any art with the fill on both sides of its rim. Variants are arranged alike.
    const bool is_gathered = block.layout.name == gathered_layout_name;
    if (is_gathered && (fill.matches(surround) || block.layout != other.block.layout)) {
        return false;
    }
    return !is_block_art && !other.is_block_art && face.height == other.face.height &&
           block.layout.scheme == other.block.layout.scheme && fill.matches(other.fill) &&
           surround.matches(other.surround) && !is_recoloring_of(other) &&
           compute_mean_edge_distance(*this, other) <
               tolerance + 1.25 * std::max(compute_mean_edge_distance(*this, *this),
                                           compute_mean_edge_distance(other, other));
}

BlockAnalysis analyze_block(const Sheet& sheet, const PlacedBlock& block) {
    const SetTiles tiles = render_block_tiles(sheet, block);
    const Image& fill_tile = tiles.at(Pattern::make_uniform(1));
    BlockAnalysis analysis{block, TerrainSample::from_tile_edges(fill_tile),
                           sample_surround(block.layout.scheme, tiles)};
    // The fill tile of a road set is a crossing with background in its corners, so sample the
    // center.
    analysis.color = (block.layout.scheme == Scheme::sides ? crop_center(fill_tile) : fill_tile)
                         .compute_mean_color();
    analysis.color.a = 255;
    analysis.has_transparent_rim = analysis.surround.is_transparent();
    add_edge_signatures(analysis, tiles);
    for (const auto& [pattern, tile] : tiles) {
        if (!pattern.is_uniform()) {
            analysis.border_colors.add_pixels(tile);
        }
    }
    mark_blank_isolated_slots(sheet, analysis);
    find_background_cells(sheet, analysis);
    analysis.border_inset = measure_border_inset(analysis, tiles);
    return analysis;
}

std::optional<Point> find_background_tile(const Sheet& sheet, const BlockAnalysis& analysis) {
    const TerrainSample& surround = analysis.surround;
    const Point block_origin = analysis.block.origin;
    const auto is_keyed_cell = [&](Point cell) {
        return analysis.block.get_cell_rect().contains(cell) &&
               analysis.block.layout.at(cell - block_origin).role == Slot::Role::keyed;
    };
    std::optional<std::tuple<int, int, Point>> best_rank;
    for_each_point(
        surround.is_transparent() ? Rect{} : Rect::from_size(sheet.get_size_in_cells()),
        [&](Point cell) {
            if (is_keyed_cell(cell)) {
                return;
            }
            const Image tile = sheet.get_tile_image(cell);
            const int color_difference =
                compute_color_difference(tile.compute_mean_color(), surround.color);
            if (color_difference <= 10 + surround.deviation &&
                TerrainSample::from_tile_edges(tile).matches(surround) && is_uniform_tile(tile)) {
                const std::tuple rank{
                    (color_difference + measure_nonuniformity(tile)) / 4,
                    std::abs(cell.x - block_origin.x) + std::abs(cell.y - block_origin.y), cell};
                best_rank = std::min(best_rank.value_or(rank), rank);
            }
        });
    return best_rank ? std::optional(std::get<Point>(*best_rank)) : std::nullopt;
}

} // namespace ecotone
