#include "map/terrain_inference.hpp"

#include "tileset/tile_picker.hpp"

namespace ecotone {
namespace {

/// A tile's label in one direction: a terrain, or one of the sentinels below.
using Vote = std::int16_t;
constexpr Vote no_tile = -2;
constexpr Vote unlabeled_tile = -1;

/// Indexed by direction, followed by the center.
using Votes = std::array<Vote, 9>;
constexpr int center_index = 8;

Votes make_votes(const TerrainConstraint& constraint) {
    Votes votes{};
    votes.fill(constraint.tile.has_art() ? unlabeled_tile : no_tile);
    if (constraint.pattern) {
        std::ranges::copy(constraint.pattern->neighbors, votes.begin());
        votes[center_index] = constraint.pattern->center;
    }
    return votes;
}

/// Returns the most frequent terrain, or a sentinel if there is none.
template <std::size_t Count>
Vote find_majority_vote(const std::array<Vote, Count>& votes) {
    if (std::size_t(std::ranges::count(votes, votes[0])) == Count) {
        return votes[0];
    }
    return std::ranges::max(votes, {}, [&](Vote vote) {
        return std::pair(vote >= 0 ? std::ranges::count(votes, vote) : 0, vote);
    });
}

/// Determines each point's terrain by majority vote of the adjacent tiles, row by row.
class TerrainVoter {
public:
    TerrainVoter(const Grid<PaletteIndex>& cells, std::span<const TerrainConstraint> constraints,
                 Scheme scheme, Terrain ground, bool is_ground_empty)
        : cells_(cells), scheme_(scheme), ground_(ground), is_ground_empty_(is_ground_empty),
          above_(cells_.size().width + 2), below_(above_),
          previous_row_(to_point_grid_size(scheme, cells_.size()).width, ground) {
        std::ranges::transform(constraints, std::back_inserter(votes_), make_votes);
    }

    void read_row(int y, std::span<Terrain> row) {
        std::swap(above_, below_);
        std::ranges::fill(below_, 0);
        if (y < cells_.size().height) {
            cells_.read_row(y, std::span(below_).subspan(1));
        }
        for (std::size_t x = 0; x < row.size(); ++x) {
            const Vote vote = compute_vote(x);
            // Under an unlabeled tile, continue the neighboring terrain.
            const Terrain neighbor = x > 0 && y == 0 ? row[x - 1] : previous_row_[x];
            const Terrain fallback =
                vote == no_tile || is_ground_empty_ ? Terrain{0} : std::max(neighbor, ground_);
            row[x] = vote >= 0 ? Terrain(vote) : fallback;
        }
        std::ranges::copy(row, previous_row_.begin());
    }

private:
    Vote compute_vote(std::size_t x) const {
        if (scheme_ == Scheme::corners) {
            return find_majority_vote(
                std::array{votes_[above_[x]][south_east], votes_[above_[x + 1]][south_west],
                           votes_[below_[x]][north_east], votes_[below_[x + 1]][north_west]});
        }
        if (scheme_ != Scheme::paths) {
            return votes_[below_[x + 1]][center_index];
        }
        const std::size_t column = x / 2 + 1;
        const Votes& tile_votes = votes_[below_[column]];
        return find_majority_vote(
            x % 2 == 0 ? std::array{votes_[below_[column - 1]][east], tile_votes[west]}
                       : std::array{votes_[above_[column]][south], tile_votes[north]});
    }

    const Grid<PaletteIndex>& cells_;
    Scheme scheme_;
    Terrain ground_;
    bool is_ground_empty_;
    std::vector<Votes> votes_;
    /// The tile rows above and below the current points, padded with an empty cell at each end.
    std::vector<PaletteIndex> above_;
    std::vector<PaletteIndex> below_;
    std::vector<Terrain> previous_row_;
};

/// Returns the sheet tile if `baked` is exactly one whole sheet tile, a hole if it is empty, and
/// otherwise an unset tile.
SheetTile to_sheet_tile(const BakedTile& baked) {
    const Recipe& recipe = baked.variant.recipe;
    return recipe.empty()                            ? SheetTile::make_hole()
           : recipe.size() == 1 && !recipe[0].region ? recipe[0].tile
                                                     : SheetTile{};
}

TileGrid compute_pins(const TerrainLayer& layer, const Grid<PaletteIndex>& cells,
                      std::span<const TerrainConstraint> constraints, const Progress& progress) {
    const Size size = cells.size();
    TilePicker picker(std::make_shared<Atlas>(layer.tileset, layer.field.scheme));
    std::vector<TileId> band(std::size_t(size.width) * chunk_side);
    std::vector<SheetTile> sheet_tiles_by_id;
    std::vector<PaletteIndex> palette_indices(size.width);
    bool has_pins = false;
    TileGrid pins = TileGrid::from_rows(size, [&](int y, std::span<SheetTile> row) {
        if (to_chunk_offset(y) == 0) {
            progress.report(y, size.height);
            picker.pick_area(layer, Rect{0, y, size.width, chunk_side} & Rect::from_size(size),
                             make_grid_view(band, {size.width, chunk_side}));
            while (sheet_tiles_by_id.size() < picker.get_atlas().get_tile_count()) {
                sheet_tiles_by_id.push_back(
                    to_sheet_tile(picker.get_atlas().get_tile(TileId(sheet_tiles_by_id.size()))));
            }
        }
        cells.read_row(y, palette_indices);
        const TileId* picked_ids = &band[to_chunk_offset(y) * row.size()];
        for (std::size_t x = 0; x < row.size(); ++x) {
            const SheetTile expected = constraints[palette_indices[x]].tile;
            row[x] = sheet_tiles_by_id[picked_ids[x]] == expected ? SheetTile{} : expected;
            has_pins = has_pins || row[x].is_set();
        }
    });
    return has_pins ? pins : TileGrid(size);
}

} // namespace

TerrainLayer infer_terrain(const Grid<PaletteIndex>& cells,
                           std::span<const TerrainConstraint> constraints,
                           const TilesetPtr& tileset, Scheme scheme, Terrain ground,
                           const Progress& progress) {
    const Size size = cells.size();
    TerrainLayer layer = scheme == Scheme::paths ? TerrainLayer::make_path_layer(tileset, size)
                                                 : TerrainLayer::make_filled(tileset, size);
    if (cells.is_unmodified() && cells.at({}) == 0 && tileset->has_empty_terrain()) {
        return layer;
    }
    const Progress voting_progress = progress.make_subrange(0, 0.5);
    TerrainVoter voter(cells, constraints, scheme, ground,
                       ground == 0 && tileset->has_empty_terrain());
    layer.field.points =
        TerrainGrid::from_rows(layer.field.points.size(), [&](int y, std::span<Terrain> row) {
            if (to_chunk_offset(y) == 0) {
                voting_progress.report(y, size.height);
            }
            voter.read_row(y, row);
        });
    // If the borders do not form a tree, settling may take several passes.
    for (int pass = 0; pass < 4 && !layer.repair_borders().empty(); ++pass) {
    }
    layer.pins = compute_pins(layer, cells, constraints, progress.make_subrange(0.5, 1));
    return layer;
}

} // namespace ecotone
