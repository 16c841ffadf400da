#include "map/feature_painting.hpp"

#include "grid/rasterize.hpp"
#include "tileset/feature_finder.hpp"

#include <format>

namespace ecotone {
namespace {

/// Maps the points that a wall covers to the *rim*: the raised point that the wall hangs from.
class RimFinder {
public:
    explicit RimFinder(const TerrainLayer& layer)
        : field_(layer.field), elevations_(compute_elevations(*layer.tileset)),
          border_row_count_(has_cell_tiles(field_.scheme) ? 0 : 1),
          max_reach_(std::ranges::max(elevations_) + border_row_count_) {}

    bool is_raised(Terrain terrain) const { return elevations_[terrain] > 0; }

    /// The rim of the wall that shows at `point`, or else `point` if it is a rim.
    std::optional<Point> find_rim(Point point) const {
        std::optional<Point> rim = is_rim(point) ? std::optional(point) : std::nullopt;
        int level = get_elevation(point);
        for (int distance = 1; distance <= std::min(max_reach_, point.y); ++distance) {
            const Point source = point - Point{0, distance};
            const int source_level =
                get_elevation(source) - std::max(distance - 1 - border_row_count_, 0);
            if (source_level > level) {
                level = source_level;
                rim = source;
            }
        }
        return rim;
    }

    PointSet find_rims(const PointSet& points) const {
        // Only the points below a rim are tested individually.
        const Rect bounds = field_.points.get_bounds();
        PointSet candidates;
        for (int level = 1; level <= max_reach_ - border_row_count_; ++level) {
            const auto is_high = [&](Terrain terrain) { return elevations_[terrain] >= level; };
            const PointSet high_points = field_.points.find_points(
                sweep_vertically(points, -max_reach_, 1).get_clipped(bounds), is_high);
            candidates = candidates | (high_points - high_points.get_translated({0, -1}));
        }
        PointSet::Builder rims;
        (sweep_vertically(candidates, 0, max_reach_) & points.get_clipped(bounds))
            .for_each([&](Point point) {
                if (const std::optional<Point> rim = find_rim(point)) {
                    rims.add(*rim);
                }
            });
        return std::move(rims).build();
    }

private:
    static PointSet sweep_vertically(const PointSet& points, int first_offset, int last_offset) {
        PointSet result;
        for (int offset = first_offset; offset <= last_offset; ++offset) {
            result = result | points.get_translated({0, offset});
        }
        return result;
    }
    int get_elevation(Point point) const { return elevations_[field_.at(point)]; }
    bool is_rim(Point point) const {
        return get_elevation(point) > get_elevation(point + Point{0, 1});
    }

    const TerrainField& field_;
    std::vector<std::uint8_t> elevations_;
    /// The rows of border tiles between a rim and its wall.
    int border_row_count_;
    int max_reach_;
};

Terrain get_base_terrain(const Tileset& tileset, Terrain terrain) {
    const TerrainDefinition& definition = tileset.terrains[terrain];
    return definition.role == TerrainRole::plain ? terrain : definition.junior;
}

/// Whether painting `terrain` on `opening` removes it.
bool can_remove_opening(const Tileset& tileset, Terrain terrain, Terrain opening) {
    if (tileset.terrains[opening].role != TerrainRole::opening) {
        return false;
    }
    for (Terrain base = opening; base != 0;) {
        base = tileset.terrains[base].junior;
        if (base == terrain) {
            return terrain == 0 || tileset.terrains[terrain].face.height > 0;
        }
    }
    return false;
}

/// `opening` if it lies over `base`, or else an opening over `base` with the same art.
std::optional<Terrain> find_equivalent_opening(const Tileset& tileset, Terrain opening,
                                               Terrain base) {
    if (tileset.terrains[opening].junior == base) {
        return opening;
    }
    const auto match = std::ranges::find_if(tileset.terrains, [&](const TerrainDefinition& other) {
        return other.role == TerrainRole::opening && other.junior == base &&
               other.face.tiles == tileset.terrains[opening].face.tiles;
    });
    return match == tileset.terrains.end()
               ? std::nullopt
               : std::optional(Terrain(match - tileset.terrains.begin()));
}

/// The points, from `rim` northward, that `replacement` is painted on. A passage crosses
/// the top of a solid wall, so that it leads to the other side. An existing opening is replaced
/// whole.
Rect find_opening_column(const TerrainLayer& layer, Point rim, Terrain replacement) {
    constexpr int max_wall_thickness = 6;
    const Tileset& tileset = *layer.tileset;
    const auto find_column_while = [&](const auto& predicate) {
        int count = 1;
        while (count <= rim.y && predicate(layer.field.at(rim - Point{0, count}))) {
            ++count;
        }
        return Rect{rim.x, rim.y - count + 1, 1, count};
    };
    const Terrain rim_terrain = layer.field.at(rim);
    const Terrain base = get_base_terrain(tileset, rim_terrain);
    if (tileset.terrains[replacement].collision == Collision::passage &&
        tileset.terrains[base].collision == Collision::solid) {
        const Rect column = find_column_while(
            [&](Terrain terrain) { return get_base_terrain(tileset, terrain) == base; });
        if (column.height <= max_wall_thickness) {
            return column;
        }
    }
    return find_column_while(
        [&](Terrain terrain) { return terrain == rim_terrain && terrain != base; });
}

/// Paints each rim of `points` with `get_replacement(its terrain)`. Returns false if none has one.
bool paint_rims(const TerrainLayer& layer, const PointSet& points, const PaintFunction& paint,
                const std::function<std::optional<Terrain>(Terrain)>& get_replacement) {
    std::map<Terrain, PointSet::Builder> groups;
    RimFinder(layer).find_rims(points).for_each([&](Point rim) {
        if (const std::optional<Terrain> terrain = get_replacement(layer.field.at(rim))) {
            for_each_point(find_opening_column(layer, rim, *terrain),
                           [&](Point point) { groups[*terrain].add(point); });
        }
    });
    for (auto& [terrain, columns] : groups) {
        paint(terrain, std::move(columns).build());
    }
    return !groups.empty();
}

std::string paint_opening(const TerrainLayer& layer, Terrain opening, const PointSet& points,
                          const PaintFunction& paint) {
    const Tileset& tileset = *layer.tileset;
    if (paint_rims(layer, points, paint, [&](Terrain rim_terrain) {
            return find_equivalent_opening(tileset, opening,
                                           get_base_terrain(tileset, rim_terrain));
        })) {
        return {};
    }
    const TerrainDefinition& definition = tileset.terrains[opening];
    return std::format(R"("{}" must be painted on a wall of "{}", or on the edge above it)",
                       definition.name, tileset.terrains[definition.junior].name);
}

/// An opening has no wall left once its terrain is painted on the point below it.
void remove_covered_openings(const TerrainLayer& layer, Terrain terrain, const PointSet& points,
                             const PaintFunction& paint) {
    const Tileset& tileset = *layer.tileset;
    if (layer.is_path_layer() || tileset.terrains[terrain].face.height == 0) {
        return;
    }
    const TerrainGrid& grid = layer.field.points;
    const PointSet openings = grid.find_points(
        points.get_translated({0, -1}).get_clipped(grid.get_bounds()), [&](Terrain other) {
            return tileset.terrains[other].role == TerrainRole::opening &&
                   tileset.terrains[other].junior == terrain;
        });
    if (const PointSet covered = openings.filter(
            [&](Point point) { return layer.field.at(point + Point{0, 1}) == terrain; });
        !covered.empty()) {
        PointSet::Builder columns;
        covered.for_each([&](Point rim) {
            for_each_point(find_opening_column(layer, rim, terrain),
                           [&](Point point) { columns.add(point); });
        });
        paint(terrain, std::move(columns).build());
    }
}

/// A slope tile needs a solid cell under it. Adds that cell to the diagonal steps of a thin stroke,
/// and to the second tile of its 2:1 steps.
PointSet add_slope_supports(const TerrainLayer& layer, Terrain slope, const PointSet& points) {
    const Tileset& tileset = *layer.tileset;
    const Terrain open_terrain = tileset.terrains[tileset.terrains[slope].junior].junior;
    const TerrainGrid& grid = layer.field.points;
    const PointSet area = points.get_dilated(3).get_clipped(grid.get_bounds());
    // A freehand stroke arrives in parts, so the slopes nearby count as a part of it.
    const PointSet slopes =
        points | grid.find_points(area, [=](Terrain terrain) { return terrain == slope; });
    const PointSet old_solids =
        points | grid.find_points(area, [=](Terrain terrain) { return terrain != open_terrain; });
    PointSet solids = old_solids;
    const auto get_solid_at = [&](int x, int y) { return solids.get_translated({-x, -y}); };
    const auto add_supports = [&](const PointSet& treads) {
        solids = solids | (treads & points.get_dilated()).get_translated({0, 1});
    };
    for (const int side : {-1, 1}) {
        add_supports((slopes & slopes.get_translated({-side, -1})) - get_solid_at(side, 0));
    }
    for (const int side : {-1, 1}) {
        const PointSet steps = (slopes & get_solid_at(0, 1) & slopes.get_translated({-side, -1})) -
                               get_solid_at(side, 0) - get_solid_at(0, -1);
        add_supports((steps.get_translated({-side, 0}) & slopes & get_solid_at(-side, 0)) -
                     get_solid_at(0, -1));
    }
    return points | (solids - old_solids);
}

} // namespace

bool is_opening_removal(const TerrainLayer& layer, Terrain terrain, const PointSet& points) {
    const Tileset& tileset = *layer.tileset;
    if (points.empty() || layer.is_path_layer() ||
        (terrain != 0 && tileset.terrains[terrain].face.height == 0) ||
        !std::ranges::contains(tileset.terrains, TerrainRole::opening, &TerrainDefinition::role)) {
        return false;
    }
    const RimFinder finder(layer);
    return std::ranges::all_of(points.get_strips(), [&](Strip strip) {
        bool is_removal = true;
        for_each_bit(strip.bits, [&](int x) {
            const auto rim =
                is_removal ? finder.find_rim({strip.get_left() + x, strip.y}) : std::nullopt;
            is_removal = rim && can_remove_opening(tileset, terrain, layer.field.at(*rim));
        });
        return is_removal;
    });
}

std::string resolve_stroke(const TerrainLayer& layer, Terrain terrain, const PointSet& points,
                           const PaintFunction& paint, std::optional<bool> removes_openings) {
    const Tileset& tileset = *layer.tileset;
    const TerrainRole role =
        layer.is_path_layer() ? TerrainRole::plain : tileset.terrains[terrain].role;
    if (role == TerrainRole::opening && RimFinder(layer).is_raised(terrain)) {
        return paint_opening(layer, terrain, points, paint);
    }
    if (role == TerrainRole::slope) {
        paint(terrain, add_slope_supports(layer, terrain, points)
                           .get_clipped(layer.field.points.get_bounds()));
    } else if (removes_openings ? *removes_openings : is_opening_removal(layer, terrain, points)) {
        paint_rims(layer, points, paint, [&](Terrain rim_terrain) {
            return can_remove_opening(tileset, terrain, rim_terrain)
                       ? std::optional(get_base_terrain(tileset, rim_terrain))
                       : std::nullopt;
        });
    } else {
        paint(terrain, points);
        remove_covered_openings(layer, terrain, points, paint);
    }
    return {};
}

PointSet widen_slope_line(PointSet line, int brush_size) {
    PointSet points = std::move(line);
    if (const Rect bounds = points.get_bounds();
        brush_size == 1 && std::min(bounds.width, bounds.height) == 1) {
        return points;
    }
    points = points | points.get_translated({1, 0});
    // In a thinner line, the ceiling slopes would take the place of the backing tiles.
    if (brush_size == 1 || brush_size % 2 == 0) {
        points = points | points.get_translated({0, 1});
    }
    for (int radius = 0; radius < (brush_size - 1) / 2; ++radius) {
        points = points.get_translated({-1, 0}) | points.get_translated({1, 0}) |
                 points.get_translated({0, -1}) | points.get_translated({0, 1});
    }
    return points;
}

PointSet find_terrain_points(const TerrainLayer& layer, Terrain terrain) {
    std::array<bool, 256> matches{};
    for (Terrain other = 0; other < layer.tileset->terrains.size(); ++other) {
        matches[other] = other == terrain || get_base_terrain(*layer.tileset, other) == terrain;
    }
    const TerrainGrid& grid = layer.field.points;
    // The comparison vectorizes, and the table lookup does not.
    return std::ranges::count(matches, true) == 1
               ? grid.find_points([=](Terrain other) { return other == terrain; })
               : grid.find_points([&](Terrain other) { return matches[other]; });
}

PointSet find_terrain_region(const TerrainLayer& layer, Point start) {
    const Terrain terrain = layer.field.at(start);
    const bool has_aliases =
        std::ranges::any_of(layer.tileset->terrains, [=](const TerrainDefinition& definition) {
            return definition.role != TerrainRole::plain && definition.junior == terrain;
        });
    return has_aliases ? find_connected_component(find_terrain_points(layer, terrain), start)
                       : find_flood_region(layer.field.points, start);
}

CellFeatures find_cell_features(const TerrainLayer& layer, Point cell) {
    FeatureFinder finder(*layer.tileset, layer.field.scheme);
    CellFeatures result;
    if (finder.has_feature_terrains()) {
        const Rect area = Rect::from_origin_size(cell, {1, 1});
        const Rect window_area = finder.get_window_area(area);
        std::vector<Terrain> window(window_area.size().get_area());
        layer.field.read_area(window_area, window.data());
        finder.load_window(make_grid_view(window, window_area.size()), area);
        result = finder.get_features(cell);
    }
    return result;
}

} // namespace ecotone
