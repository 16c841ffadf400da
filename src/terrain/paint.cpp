#include "terrain/paint.hpp"

#include "core/limits.hpp"
#include "core/vectorize.hpp"
#include "terrain/max_terrain.hpp"

#include <tuple>

namespace ecotone {
namespace {

/// With tree rules, a point at distance d from the stroke is at most d borders from the painted
/// terrain. Only a neighbor of a changed point can violate this, so each ring is computed from the
/// previous ring's changes.
PointSet grow_transition_rings(TerrainGrid& grid, const TerrainRules& rules, Terrain terrain,
                               PointSet frontier, PointSet changed_points,
                               const Progress& progress) {
    std::array<Terrain, limits::max_terrain_count> replacements;
    replacements.fill(terrain);
    // Kept apart from `changed_points`, which may be much larger.
    PointSet ring_points;
    for (int distance = 1; distance < rules.get_max_distance(terrain) && !frontier.empty();
         ++distance) {
        progress.throw_if_cancelled();
        for (int old_terrain = 0; old_terrain < rules.get_terrain_count(); ++old_terrain) {
            replacements[old_terrain] =
                rules.get_next_hop(replacements[old_terrain], Terrain(old_terrain));
        }
        const PointSet ring =
            rules.get_topology().get_ring(frontier).get_clipped(grid.get_bounds());
        frontier =
            grid.transform(ring, [&](Terrain old_terrain) { return replacements[old_terrain]; });
        ring_points = ring_points | frontier;
    }
    return ring_points.empty() ? std::move(changed_points) : changed_points | ring_points;
}

/// Propagation for non-tree rules: several paths connect two terrains, so the replacement is chosen
/// per point.
class ConstraintPropagator {
public:
    ConstraintPropagator(TerrainGrid& grid, const TerrainRules& rules, const PointSet& stroke)
        : grid_(grid), rules_(rules), is_fixed_(grid.size()) {
        is_fixed_.fill(stroke, 1);
    }

    /// Replaces and fixes the neighbors of `frontier` that conflict with a fixed point, and returns
    /// them.
    PointSet advance_frontier(const PointSet& frontier) {
        return rules_.get_topology()
            .get_ring(frontier)
            .get_clipped(grid_.get_bounds())
            .filter([this](Point point) {
                if (is_fixed_.at(point) != 0) {
                    return false;
                }
                collect_fixed_neighbors(point);
                const Terrain old_terrain = grid_.at(point);
                if (count_conflicts(old_terrain) == 0) {
                    return false;
                }
                grid_.set(point, choose_replacement(old_terrain));
                is_fixed_.set(point, 1);
                return true;
            });
    }

private:
    void collect_fixed_neighbors(Point point) {
        neighbors_.clear();
        rules_.get_topology().for_each_neighbor(point, [this](Point neighbor) {
            if (grid_.get_bounds().contains(neighbor) && is_fixed_.at(neighbor) != 0) {
                neighbors_.push_back(grid_.at(neighbor));
            }
        });
    }

    std::ptrdiff_t count_conflicts(Terrain terrain) const {
        return std::ranges::count_if(
            neighbors_, [&](Terrain neighbor) { return !rules_.can_touch(terrain, neighbor); });
    }

    Terrain choose_replacement(Terrain old_terrain) const {
        auto best_candidate = std::tuple(count_conflicts(old_terrain), 0, old_terrain);
        for (Terrain terrain = 0; terrain < rules_.get_terrain_count(); ++terrain) {
            best_candidate = std::min(
                best_candidate, std::tuple(count_conflicts(terrain),
                                           rules_.get_distance(terrain, old_terrain), terrain));
        }
        return std::get<Terrain>(best_candidate);
    }

    TerrainGrid& grid_;
    const TerrainRules& rules_;
    Grid<std::uint8_t> is_fixed_;
    std::vector<Terrain> neighbors_;
};

PointSet propagate_constraints(TerrainGrid& grid, const TerrainRules& rules, PointSet frontier,
                               const PointSet& changed_points, const Progress& progress) {
    const TerrainGrid original_grid = grid;
    for (ConstraintPropagator propagator(grid, rules, frontier); !frontier.empty();) {
        progress.throw_if_cancelled();
        frontier = propagator.advance_frontier(frontier);
    }
    return changed_points | grid.find_differences(original_grid);
}

/// A chunk plus a one-point border.
constexpr int window_side = chunk_side + 2;

/// The maximum difference in terrain index between adjacent points of `window`.
ECOTONE_VECTORIZED int compute_max_difference(const Terrain* window) {
    Terrain max_difference = 0;
    for (int y = 0; y + 1 < window_side; ++y) {
        const Terrain* upper_row = window + y * window_side;
        const Terrain* lower_row = upper_row + window_side;
        // Two overlapping runs of whole vectors cover the row's 2×2 blocks.
        for (const int first : {0, 1}) {
            for (std::ptrdiff_t x = first; x < first + chunk_side; ++x) {
                const Terrain a = upper_row[x];
                const Terrain b = upper_row[x + 1];
                const Terrain c = lower_row[x];
                const Terrain d = lower_row[x + 1];
                const Terrain upper_max = std::max(a, b);
                const Terrain lower_max = std::max(c, d);
                const Terrain upper_min = std::min(a, b);
                const Terrain lower_min = std::min(c, d);
                max_difference = std::max(max_difference, Terrain(std::max(upper_max, lower_max) -
                                                                  std::min(upper_min, lower_min)));
            }
        }
    }
    return max_difference;
}

/// Bitmask of the 64 `cells` that may not touch their neighbor at `offset` in the window.
Bits find_conflicts(const TerrainRules& rules, const Terrain* cells, int offset) {
    const Terrain* neighbors = cells + offset;
    Bits result = 0;
    for_each_bit(make_mask_if([&](int x) { return cells[x] != neighbors[x]; }), [&](int x) {
        result |= Bits{rules.can_touch(cells[x], neighbors[x]) ? 0U : 1U} << x;
    });
    return result;
}

} // namespace

PointSet paint_terrain(TerrainGrid& grid, const TerrainRules& rules, Terrain terrain,
                       const PointSet& points, const Progress& progress) {
    PointSet stroke = points.get_clipped(grid.get_bounds());
    PointSet changed_points = grid.fill(stroke, terrain);
    if (rules.get_max_distance(terrain) <= 1) {
        return changed_points;
    }
    return rules.is_tree()
               ? grow_transition_rings(grid, rules, terrain, std::move(stroke),
                                       std::move(changed_points), progress)
               : propagate_constraints(grid, rules, std::move(stroke), changed_points, progress);
}

PointSet find_paintable_points(const TerrainGrid& grid, const TerrainRules& rules, Terrain terrain,
                               PointSet points, const ProtectionFilter& filter_protected,
                               const Progress& progress) {
    points = points.get_clipped(grid.get_bounds());
    // With tree rules the first iteration is exact. Otherwise rings can extend beyond the terrain
    // distance, so `margin` grows until no protected point changes.
    for (int margin = 0;; ++margin) {
        TerrainGrid trial_grid = grid;
        const PointSet violated_points =
            filter_protected(paint_terrain(trial_grid, rules, terrain, points, progress));
        if (violated_points.empty()) {
            return points;
        }
        PointSet excluded_points;
        for (int distance = rules.get_max_distance(terrain); distance >= 1; --distance) {
            excluded_points =
                rules.get_topology().dilate(excluded_points) |
                grid.find_points(violated_points, [&](Terrain old_terrain) {
                    // An alias is at distance 0 from its junior, yet painting replaces it.
                    return std::max(rules.get_distance(terrain, old_terrain), 1) == distance;
                });
        }
        points = points - rules.get_topology().dilate(excluded_points, margin);
    }
}

PointSet find_illegal_points(const TerrainGrid& grid, const TerrainRules& rules) {
    return find_illegal_points(grid, rules, grid.get_bounds());
}

PointSet find_illegal_points(const TerrainGrid& grid, const TerrainRules& rules, Rect area) {
    area = area & grid.get_bounds();
    if (area.empty() || rules.get_extra_borders().allow_all) {
        return {};
    }
    const TerrainField field{.points = grid};
    std::array<Terrain, std::size_t{window_side} * window_side> window{};
    PointSet::Builder result;
    for_each_point(get_overlapping_chunks(area), [&](Point chunk) {
        const Rect rect = get_chunk_rect(chunk);
        field.read_area(rect.get_expanded(1), window.data());

        if (compute_max_difference(window.data()) <= (are_in_chain(rules, window) ? 1 : 0)) {
            return;
        }
        for (int y = 0; y < chunk_side; ++y) {
            Bits bits = 0;
            rules.get_topology().for_each_neighbor({0, rect.y + y}, [&](Point neighbor) {
                const Point offset = neighbor - Point{0, rect.y + y};
                bits |= find_conflicts(rules, &window[(y + 1) * window_side + 1],
                                       offset.y * window_side + offset.x);
            });
            result.add({rect.y + y, chunk.x, bits});
        }
    });
    return std::move(result).build().get_clipped(area);
}

PointSet repair_borders(TerrainGrid& grid, const TerrainRules& rules) {
    if (find_illegal_points(grid, rules).empty()) {
        return {};
    }
    const TerrainGrid original_grid = std::exchange(grid, TerrainGrid(grid.size()));
    for (Terrain terrain = 1; terrain < rules.get_terrain_count(); ++terrain) {
        paint_terrain(grid, rules, terrain,
                      original_grid.find_points([=](Terrain t) { return t == terrain; }));
    }
    grid.compact();
    return grid.find_differences(original_grid);
}

} // namespace ecotone
