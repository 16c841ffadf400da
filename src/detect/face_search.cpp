#include "detect/face_search.hpp"

#include "detect/color_histogram.hpp"
#include "detect/terrain_sample.hpp"
#include "detect/tile_summary.hpp"

namespace ecotone {
namespace {

constexpr int max_face_height = 4;

/// In color levels. Rock and masonry are coarse, so this is generous.
constexpr double max_wall_difference = 22;

/// The cells under the south border, from its west end to its east end. Empty unless the border is
/// drawn in one row.
Rect find_first_wall_row(const KeyedCells& cells) {
    // The corners of a ring of thin wall have no fill between their sides.
    for (const Key mask : {blob_fill_key, side_bits}) {
        const auto left = find_cell(cells, make_border_key(south, west) & mask);
        const auto right = find_cell(cells, make_border_key(south, east) & mask);
        if (left && right && left->y == right->y && left->x < right->x) {
            return Rect::from_corners(*left, *right).get_translated({0, 1});
        }
    }
    return {};
}

bool is_same_wall(const EdgeSignature& a, const EdgeSignature& b) {
    return measure_edge_difference(a, b) < max_wall_difference;
}

/// True if the first row of `wall` is opaque, and is neither the fill nor the background that shows
/// to the north.
bool starts_wall(EdgeCache& edges, const KeyedCells& cells, Rect wall) {

    const auto get_north_edge = [&](Point cell) { return edges.get_signature(cell, {{}, north}); };
    const Point cell{wall.x + 1, wall.y};
    const Image tile = edges.get_tile_image(cell);
    const auto top_left = find_cell(cells, make_border_key(north, west));
    // A ring of thin wall shows no background, and a top of two tiles has no room for one.
    const bool can_have_background = top_left && (wall.width > 2 || !has_texture(tile));
    const int max_nonuniformity = top_left ? 32 : 48;
    return tile.is_opaque() && measure_nonuniformity(tile) <= max_nonuniformity &&
           !is_same_wall(get_north_edge(cell), get_north_edge(cell - Point{0, 1})) &&
           !(can_have_background && is_same_wall(get_north_edge(cell), get_north_edge(*top_left)));
}

/// Adds the wall that is drawn under the south end of a strip, if it is as high as `face`.
void add_single_column(Face& face, EdgeCache& edges, const KeyedCells& cells, Rect wall) {
    const auto strip_end = find_cell(cells, to_bit(north));
    if (!strip_end || strip_end->y != wall.y - 1 || face.height == 0 ||
        !is_same_wall(edges.get_signature({strip_end->x, wall.y}, {{}, west}),
                      edges.get_signature(wall.get_origin(), {{}, west}))) {
        return;
    }
    for (FaceTile tile : label_face({strip_end->x, wall.y, 1, wall.height}).tiles) {
        tile.column = FaceColumn::single;
        face.tiles.push_back(tile);
    }
}

} // namespace

Face label_face(Rect wall) {
    Face face{wall.height};
    for_each_point(wall, [&](Point cell) {
        FaceTile face_tile{.tile = SheetTile::from_cell(0, cell)};
        if (wall.height > 1 && (cell.y == wall.y || cell.y == wall.get_bottom() - 1)) {
            face_tile.row = cell.y == wall.y ? FaceRow::top : FaceRow::bottom;
        }
        if (wall.width > 1 && (cell.x == wall.x || cell.x == wall.get_right() - 1)) {
            face_tile.column = cell.x == wall.x ? FaceColumn::left : FaceColumn::right;
        }
        face.tiles.push_back(face_tile);
    });
    return face;
}

Face find_face(EdgeCache& edges, const KeyedCells& blob_cells, const std::set<Point>& used_cells) {
    Rect wall = find_first_wall_row(blob_cells);
    const int row_count = edges.get_grid_size().height;
    if (wall.empty() || wall.y >= row_count || !starts_wall(edges, blob_cells, wall)) {
        return {};
    }
    const auto get_edge = [&](Point cell, Direction side) {
        return edges.get_signature(cell, {{}, side});
    };
    const Point first_cell{wall.x + 1, wall.y};
    const auto continues_wall = [&](Point cell) {
        const Point above = cell - Point{0, 1};
        return cell.y < row_count && !used_cells.contains(cell) && !blob_cells.contains(cell) &&
               (is_same_wall(get_edge(cell, north), get_edge(first_cell, north)) ||
                is_same_wall(get_edge(cell, north), get_edge(first_cell, south))) &&
               // The top may cast a shadow on the wall, or overhang it.
               std::min(measure_edge_difference(get_edge(cell, north), get_edge(above, south)),
                        measure_edge_difference(edges.sample_outermost_edge(cell, north),
                                                edges.sample_outermost_edge(above, south))) <
                   max_wall_difference + (cell == first_cell ? 4 : 0) &&
               is_same_wall(get_edge({wall.x, cell.y}, east),
                            get_edge({wall.get_right() - 1, cell.y}, west));
    };
    wall.height = 0;
    while (wall.height < max_face_height && continues_wall(first_cell + Point{0, wall.height})) {
        ++wall.height;
    }
    Face face = label_face(wall);
    add_single_column(face, edges, blob_cells, wall);
    return face;
}

void share_upper_rows(Face& face, const Face& donor, const EdgeCache& edges) {
    const auto foot = std::ranges::find(donor.tiles, FaceRow::bottom, &FaceTile::row);
    if (face.height != 1 || foot == donor.tiles.end() ||
        ColorHistogram(edges.get_tile_image(face.tiles.front().tile.get_cell()))
                .compute_similarity(ColorHistogram(edges.get_tile_image(foot->tile.get_cell()))) <
            0.75) {
        return;
    }
    face.height = donor.height;
    for (FaceTile& tile : face.tiles) {
        tile.row = FaceRow::bottom;
    }
    std::ranges::copy_if(donor.tiles, std::back_inserter(face.tiles),
                         [](FaceTile tile) { return tile.row != FaceRow::bottom; });
}

} // namespace ecotone
