#include "detect/block_art.hpp"

#include "detect/face_search.hpp"
#include "detect/tile_summary.hpp"

namespace ecotone {
namespace {

/// The mean depth of the surround in the edge tiles, as a fraction of a tile, up to a half.
double measure_surround_depth(const Sheet& sheet, const BlockAnalysis& analysis) {
    const KeyedCells cells = get_blob_cells(analysis.block);

    int depth_sum = 0;
    int count = 0;
    for (const Direction side : sides) {
        if (const auto cell = find_cell(cells, make_border_key(side))) {
            depth_sum += measure_border_depth(sheet.get_tile_image(*cell), side, analysis.surround);
            ++count;
        }
    }
    const auto [width, height] = sheet.grid.tile_size;
    return depth_sum / double(std::max(count, 1) * std::min(width, height));
}

/// A background shows on all sides, whereas a platformer's ground has grass on top and rock below.
bool has_opaque_rims_that_differ(const Sheet& sheet, const KeyedCells& cells) {
    constexpr int min_difference = 40;
    const auto sample_rim = [&](Direction side) {
        const auto cell = find_cell(cells, make_border_key(side));
        return cell ? TerrainSample::from_colors(
                          sample_edge_middle(sheet.get_tile_image(*cell), side))
                    : TerrainSample{};
    };
    const TerrainSample top = sample_rim(north);
    const TerrainSample bottom = sample_rim(south);
    return !top.is_transparent() && !bottom.is_transparent() &&
           compute_color_difference(top.color, bottom.color) > min_difference;
}

bool contains_inner_corner(const KeyedCells& cells) {
    return find_cell(cells, make_border_key(north_west)).has_value();
}

bool is_block_art(const Sheet& sheet, const BlockAnalysis& analysis) {
    constexpr double max_outline_depth = 0.08;
    constexpr double max_padding_depth = 0.2;
    const KeyedCells cells = get_blob_cells(analysis.block);
    const bool lacks_side =
        !find_cell(cells, make_border_key(west)) || !find_cell(cells, make_border_key(east));
    if (!find_cell(cells, blob_fill_key) || !find_cell(cells, make_border_key(south)) ||
        (!contains_inner_corner(cells) &&
         (lacks_side || has_opaque_rims_that_differ(sheet, cells)))) {
        return true;
    }
    // A thin dark or white surround is an outline, even if some fill on the sheet has its color.
    const Color color = analysis.surround.color;
    const auto [min_channel, max_channel] = std::minmax({color.r, color.g, color.b});
    const double depth = measure_surround_depth(sheet, analysis);
    if (depth <= max_outline_depth && (max_channel < 80 || min_channel > 240)) {
        return true;
    }
    return depth <= max_padding_depth &&
           (!contains_inner_corner(cells) ||
            (analysis.background_cells.empty() && !find_background_tile(sheet, analysis)));
}

/// `analysis` is that of a `blob` block.
void mark_as_block_art(BlockAnalysis& analysis) {
    analysis.is_block_art = true;
    if (!analysis.has_transparent_rim) {
        // The outline is part of the terrain, and nothing lies beyond it.
        analysis.surround = analysis.background = {};
        analysis.border_inset = 0;
    }
}

/// A ring drawn around a pit in a raised terrain, whose middle tile is that terrain's wall.
struct Pit {
    /// The `blob` cells of the terrain around the pit.
    KeyedCells cells;
    Point wall_cell;
};

/// Returns nullopt if the middle tile of the corner block continues its ring, as a fill does.
std::optional<Pit> find_pit(const Sheet& sheet, EdgeCache& edges, const BlockAnalysis& analysis) {
    constexpr double min_difference = 30;
    const KeyedCells ring = get_blob_cells(analysis.block);
    const auto middle = find_cell(ring, blob_fill_key);
    const auto is_discontinuous = [&](Direction side) {
        const Point cell = *middle + to_offset(side);
        return find_cell(ring, make_border_key(side)) == cell &&
               measure_edge_difference(edges.sample_outermost_edge(*middle, side),
                                       edges.sample_outermost_edge(cell, get_opposite(side))) >
                   min_difference;
    };
    if (!middle || !is_discontinuous(west) || !is_discontinuous(east) || !is_discontinuous(south)) {
        return std::nullopt;
    }
    const auto fill = find_background_tile(sheet, analysis);
    if (!fill) {
        return std::nullopt;
    }
    PlacedBlock inverse = analysis.block;
    for (Slot& slot : inverse.layout.slots) {
        slot.key ^= slot.role == Slot::Role::keyed ? side_bits : 0;
    }
    Pit pit{get_blob_cells(inverse), *middle};
    pit.cells[*fill] = blob_fill_key;
    return pit;
}

} // namespace

BlockAnalysis analyze_block_art(const Sheet& sheet, EdgeCache& edges, const PlacedBlock& block,
                                const std::set<Point>& used_cells) {
    BlockAnalysis analysis = analyze_block(sheet, block);
    const Scheme scheme = block.layout.scheme;
    if (scheme != Scheme::corners && scheme != Scheme::blob) {
        return analysis;
    }
    const KeyedCells cells = get_blob_cells(block);
    analysis.face = find_face(edges, cells, used_cells);
    if (scheme == Scheme::corners) {
        analysis.is_block_art = is_block_art(sheet, analysis) || find_pit(sheet, edges, analysis);
        // A plateau that shows no background rises from ground of its own kind.
        if (analysis.face.height > 0 && !analysis.has_transparent_rim &&
            (analysis.is_block_art || !contains_inner_corner(cells))) {
            analysis.surround = analysis.background = analysis.fill;
        }
    } else if (block.layout.name == gathered_layout_name && is_block_art(sheet, analysis)) {
        mark_as_block_art(analysis);
    }
    return analysis;
}

bool has_top_like_bottom(const Sheet& sheet, const KeyedCells& cells) {
    constexpr int max_color_difference = 12;
    const auto top = find_cell(cells, make_border_key(north));
    const auto bottom = find_cell(cells, make_border_key(south));
    return top && bottom &&
           compute_color_difference(sheet.get_tile_image(*top).compute_mean_color(),
                                    sheet.get_tile_image(*bottom).compute_mean_color()) <=
               max_color_difference;
}

bool is_top_down_floor(const Sheet& sheet, const KeyedCells& cells) {
    constexpr int max_texture_contrast = 16;
    constexpr double min_plain_share = 0.95;
    const auto is_midtone = [](Color color) {
        const auto [min_channel, max_channel] = std::minmax({color.r, color.g, color.b});
        return max_channel > 110 && min_channel <= 240;
    };
    const auto fill_cell = find_cell(cells, blob_fill_key);
    if (!fill_cell || !has_top_like_bottom(sheet, cells)) {
        return false;
    }
    const Image fill = sheet.get_tile_image(*fill_cell);
    const Color fill_color = fill.compute_mean_color();
    const Image bottom = sheet.get_tile_image(*find_cell(cells, make_border_key(south)));
    return is_midtone(fill_color) &&
           is_midtone(TerrainSample::from_colors(sample_edge_middle(bottom, south)).color) &&
           measure_pixel_share(fill, fill.get_bounds(), [&](Color color) {
               return compute_color_difference(color, fill_color) <= max_texture_contrast;
           }) >= min_plain_share;
}

BlockAnalysis convert_to_blob(const Sheet& sheet, EdgeCache& edges, const BlockAnalysis& analysis) {
    const std::optional<Pit> pit = find_pit(sheet, edges, analysis);
    const KeyedCells cells = pit ? pit->cells : get_blob_cells(analysis.block);
    BlockAnalysis result = analyze_block(sheet, make_gathered_block(cells, Scheme::blob));
    result.face = pit ? label_face(Rect::from_origin_size(pit->wall_cell, {1, 1})) : analysis.face;
    // Art with a background would have inner corners.
    if (analysis.is_block_art || !contains_inner_corner(cells)) {
        mark_as_block_art(result);
    }
    return result;
}

} // namespace ecotone
