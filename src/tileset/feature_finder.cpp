#include "tileset/feature_finder.hpp"

#include "core/vectorize.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace ecotone {
namespace {

FaceColumn to_face_column(bool has_left_end, bool has_right_end) {
    if (has_left_end) {
        return has_right_end ? FaceColumn::single : FaceColumn::left;
    }
    return has_right_end ? FaceColumn::right : FaceColumn::middle;
}

/// The level of a wall one cell further south.
std::uint8_t get_next_level(std::uint8_t wall_level) {
    return std::uint8_t(std::max<std::uint8_t>(wall_level, 1) - 1);
}

// The loops below are branch-free and operate on bytes, so they vectorize.

ECOTONE_VECTORIZED void assign_where_equal(const Terrain* terrains, Terrain terrain,
                                           std::uint8_t value, std::uint8_t* __restrict output,
                                           int count) {
    for (int i = 0; i < count; ++i) {
        output[i] = terrains[i] == terrain ? value : output[i];
    }
}

/// Derives each cell's wall from the cell above it, which is `width` elements earlier. The arrays
/// have `chunk_side` elements after `count`.
ECOTONE_VECTORIZED void extend_walls(const Terrain* terrains, const std::uint8_t* ground_levels,
                                     std::uint8_t* levels, Terrain* sources, std::ptrdiff_t width,
                                     std::ptrdiff_t count) {
    // In a narrower window, the end of each batch is wrong until the next batch overwrites it.
    constexpr std::ptrdiff_t batch_size = 32;
    for (std::ptrdiff_t first = width; first < count; first += std::min(width, batch_size)) {
        std::array<std::uint8_t, batch_size> batch_levels;
        std::array<Terrain, batch_size> batch_sources;
        for (std::ptrdiff_t lane = 0; lane < batch_size; ++lane) {
            const std::ptrdiff_t i = first + lane;
            const std::uint8_t continued_level = get_next_level(levels[i - width]);
            const std::uint8_t ground_above = ground_levels[i - width];
            const std::uint8_t level = std::max(continued_level, ground_above);
            const Terrain source = select_byte(continued_level > ground_above, sources[i - width],
                                               terrains[i - width]);
            batch_levels[lane] = select_byte(level > ground_levels[i], level, 0);
            batch_sources[lane] = select_byte(level > ground_levels[i], source, terrains[i]);
        }
        std::ranges::copy(batch_levels, levels + first);
        std::ranges::copy(batch_sources, sources + first);
    }
}

/// Marks the walls, and the cells that a wall continues behind.
ECOTONE_VECTORIZED void mark_wall_cells(const std::uint8_t* levels,
                                        const std::uint8_t* ground_levels,
                                        std::uint8_t* __restrict marks, int count) {
    for (int i = 1; i + 1 < count; ++i) {
        // A level of 0 wraps around, and so is never behind.
        const std::uint8_t lowest_neighbor =
            std::min(std::uint8_t(levels[i - 1] - 1), std::uint8_t(levels[i + 1] - 1));
        marks[i] |= levels[i] | std::uint8_t(lowest_neighbor < ground_levels[i]);
    }
}

/// Finds and marks the cells in which a wall goes behind the ground in front of it.
ECOTONE_VECTORIZED void find_covered_walls(const std::uint8_t* levels,
                                           const std::uint8_t* ground_levels,
                                           const std::uint8_t* north_levels, std::ptrdiff_t width,
                                           std::uint8_t* __restrict covered_levels,
                                           std::uint8_t* __restrict marks, std::ptrdiff_t count) {
    for (std::ptrdiff_t i = width; i < count; ++i) {
        const std::uint8_t level =
            std::max(get_next_level(levels[i - width]), ground_levels[i - width]);
        covered_levels[i] =
            select_byte(level > north_levels[i], level, 0) & to_byte_mask(levels[i] == 0);
        marks[i] |= covered_levels[i];
    }
}

/// Gives each cell the terrain and level of its `other`, where that is higher.
ECOTONE_VECTORIZED void take_higher_terrains(const Terrain* other_terrains,
                                             const std::uint8_t* other_levels,
                                             Terrain* __restrict terrains,
                                             std::uint8_t* __restrict levels, int count) {
    for (int i = 0; i < count; ++i) {
        terrains[i] = select_byte(other_levels[i] > levels[i], other_terrains[i], terrains[i]);
        levels[i] = std::max(levels[i], other_levels[i]);
    }
}

/// Copies the codes of the cells that no wall covers, and marks those cells.
ECOTONE_VECTORIZED void merge_slope_codes(const SlopeCode* new_codes, Terrain terrain,
                                          const std::uint8_t* wall_levels,
                                          SlopeCode* __restrict codes, Terrain* __restrict sources,
                                          std::uint8_t* __restrict marks, int count) {
    for (int i = 0; i < count; ++i) {
        const SlopeCode new_code = select_byte(wall_levels[i] == 0, new_codes[i], 0);
        codes[i] = select_byte(new_code != 0, new_code, codes[i]);
        sources[i] = select_byte(new_code != 0, terrain, sources[i]);
        marks[i] |= new_code;
    }
}

} // namespace

FeatureFinder::FeatureFinder(const Tileset& tileset, Scheme scheme)
    : scheme_(scheme), elevations_(compute_elevations(tileset)) {
    for (int terrain = 0; const TerrainDefinition& definition : tileset.terrains) {
        juniors_.push_back(definition.junior);
        roles_.push_back(definition.role);
        if (scheme != Scheme::paths &&
            (elevations_[terrain] > 0 || definition.role != TerrainRole::plain)) {
            first_feature_terrain_ = std::min(first_feature_terrain_, Terrain(terrain));
            max_elevation_ = std::max<int>(max_elevation_, elevations_[terrain]);
            has_slopes_ = has_slopes_ || definition.role == TerrainRole::slope;
        }
        ++terrain;
    }
}

/// How far the features of a cell depend on points to its sides.
int FeatureFinder::get_side_reach() const {
    if (has_slopes_) {
        return slope_reach.x;
    }
    return has_feature_terrains() && !has_cell_tiles(scheme_) ? 2 : 1;
}

Rect FeatureFinder::get_window_area(Rect area) const {
    const int bottom_reach = has_slopes_ ? slope_reach.y : 1;
    const int top_reach =
        std::max(max_elevation_ + (has_feature_terrains() && !has_cell_tiles(scheme_) ? 1 : 0),
                 bottom_reach);
    return Rect::from_edges(area.x - get_side_reach(), area.y - top_reach,
                            area.get_right() + get_side_reach(), area.get_bottom() + bottom_reach);
}

Rect FeatureFinder::add_dependent_tiles(Rect tiles) const {
    const Rect expanded = tiles.get_expanded(get_side_reach() - 1);
    return {expanded.x, expanded.y, expanded.width, expanded.height + max_elevation_};
}

PointSet FeatureFinder::add_dependent_tiles(PointSet tiles) const {
    tiles = tiles.get_dilated(get_side_reach() - 1);
    for (int row_count = 0; row_count < max_elevation_;) {
        const int offset = std::min(row_count + 1, max_elevation_ - row_count);
        tiles = tiles | tiles.get_translated({0, offset});
        row_count += offset;
    }
    return tiles;
}

void FeatureFinder::load_window(GridView<const Terrain> window, Rect area) {
    window_area_ = get_window_area(area);
    // Vectorized loops read and write past the last cell.
    const int count = int(window.size()) + chunk_side;
    terrains_.assign(window.data_handle(), window.data_handle() + window.size());
    terrains_.resize(count);
    ground_levels_.assign(count, 0);
    slope_codes_.assign(count, 0);
    has_features_.assign(count, 0);
    scratch_.resize(std::size_t{2} * count);
    const auto feature_terrains = std::views::iota(first_feature_terrain_, Terrain(roles_.size()));
    for (const Terrain terrain : feature_terrains) {
        if (elevations_[terrain] > 0) {
            assign_where_equal(terrains_.data(), terrain, elevations_[terrain],
                               ground_levels_.data(), count);
        }
    }
    find_walls();
    for (const Terrain terrain : feature_terrains) {
        if (roles_[terrain] == TerrainRole::opening) {
            assign_where_equal(terrains_.data(), terrain, 1, has_features_.data(), count);
        } else if (roles_[terrain] == TerrainRole::slope &&
                   std::ranges::contains(terrains_, terrain)) {
            find_slopes(terrain);
        }
    }
}

/// A tile shows the highest terrain of its four corners, of its 3×3 neighborhood, or only that of
/// its own cell. In a tie it keeps its own, so an opening is as many tiles wide as it has points.
void FeatureFinder::spread_raised_terrains() {
    const int width = window_area_.width;
    const int count = int(terrains_.size());
    // Each cell takes from the one that is `offset` elements later.
    const auto spread_from = [&](int offset) {
        std::ranges::copy(terrains_, scratch_.begin());
        std::ranges::copy(ground_levels_, scratch_.begin() + count);
        const int first = std::max(-offset, 0);
        take_higher_terrains(&scratch_[first + offset], &scratch_[count + first + offset],
                             &terrains_[first], &ground_levels_[first], count - std::abs(offset));
    };
    if (has_cell_tiles(scheme_)) {
        north_levels_.assign(width, 0);
        north_levels_.insert(north_levels_.end(), ground_levels_.begin(),
                             ground_levels_.end() - width);
        return;
    }
    spread_from(1);
    if (scheme_ != Scheme::corners) {
        spread_from(-1);
        spread_from(-width);
    }
    north_levels_ = ground_levels_;
    spread_from(width);
}

void FeatureFinder::find_walls() {
    const int width = window_area_.width;
    const int count = int(terrains_.size());
    wall_levels_.assign(count, 0);
    covered_levels_.assign(count, 0);
    if (max_elevation_ == 0) {
        sources_ = terrains_;
        return;
    }
    spread_raised_terrains();
    sources_ = terrains_;
    extend_walls(terrains_.data(), ground_levels_.data(), wall_levels_.data(), sources_.data(),
                 width, count - chunk_side);
    mark_wall_cells(wall_levels_.data(), ground_levels_.data(), has_features_.data(), count);
    find_covered_walls(wall_levels_.data(), ground_levels_.data(), north_levels_.data(), width,
                       covered_levels_.data(), has_features_.data(), count);
}

void FeatureFinder::find_slopes(Terrain terrain) {
    const Terrain base = juniors_[terrain];
    compute_slope_codes(terrains_, window_area_.width, {terrain, base, juniors_[base]}, scratch_);
    merge_slope_codes(scratch_.data(), terrain, wall_levels_.data(), slope_codes_.data(),
                      sources_.data(), has_features_.data(), int(terrains_.size()));
}

/// Orders what cells show from back to front. Ground lies in front of a wall of the same level.
int FeatureFinder::get_depth(int index) const {
    return wall_levels_[index] > 0 ? 2 * wall_levels_[index] : 2 * ground_levels_[index] + 1;
}

/// A level of the wall under `source` belongs to the terrain whose own height contains it.
FacePart FeatureFinder::get_wall_part(Terrain source, int level, int foot_level) const {
    Terrain owner = source;
    while (elevations_[juniors_[owner]] >= level) {
        owner = juniors_[owner];
    }
    const FaceRow row = level - 1 == foot_level       ? FaceRow::bottom
                        : level == elevations_[owner] ? FaceRow::top
                                                      : FaceRow::middle;
    return {owner, row, FaceColumn::middle};
}

FacePart FeatureFinder::get_wall_part(int index) const {
    return get_wall_part(sources_[index], wall_levels_[index], ground_levels_[index]);
}

FacePart FeatureFinder::get_covered_wall(int index) const {
    const int level = covered_levels_[index];
    const int above = index - window_area_.width;
    FacePart part =
        get_wall_part(level > ground_levels_[above] ? sources_[above] : terrains_[above], level,
                      north_levels_[index]);
    const auto is_end = [&](int neighbor) {
        return std::max({wall_levels_[neighbor], covered_levels_[neighbor],
                         north_levels_[neighbor]}) < level;
    };
    part.column = to_face_column(is_end(index - 1), is_end(index + 1));
    return part;
}

std::array<FacePart, 2> FeatureFinder::get_faces_behind(int index) const {
    if (covered_levels_[index] > 0) {
        return {get_covered_wall(index), get_covered_wall(index)};
    }
    const auto is_behind = [&](int neighbor) { return get_depth(neighbor) < get_depth(index); };
    // A wall from one side fills the other half too, unless the cell's art also ends there.
    const auto get_half = [&](int near_neighbor, int far_neighbor) {
        const int neighbor = is_behind(near_neighbor) ? near_neighbor : far_neighbor;
        return is_behind(neighbor) && wall_levels_[neighbor] > 0 ? get_wall_part(neighbor)
                                                                 : FacePart{};
    };
    return {get_half(index - 1, index + 1), get_half(index + 1, index - 1)};
}

CellFeatures FeatureFinder::get_features(Point cell) const {
    const int index = to_index(cell);
    CellFeatures features;
    if (slope_codes_[index] != 0) {
        features = decode_slopes(slope_codes_[index], sources_[index]);
    }
    const int depth = get_depth(index);
    features.faces_behind = get_faces_behind(index);
    const bool is_wall = wall_levels_[index] > 0;
    if (is_wall) {
        features.wall = get_wall_part(index);
        features.wall.column =
            to_face_column(get_depth(index - 1) < depth, get_depth(index + 1) < depth);
    }

    if (const Terrain source = sources_[index]; roles_[source] == TerrainRole::opening) {
        const auto is_outside = [&](int neighbor) {
            return sources_[neighbor] != source || get_depth(neighbor) != depth;
        };
        features.opening = {source, is_wall ? features.wall.row : FaceRow::rim,
                            to_face_column(is_outside(index - 1), is_outside(index + 1))};
    }
    return features;
}

} // namespace ecotone
