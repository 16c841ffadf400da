#include "editor/edits/paint_mask.hpp"

#include "editor/edits/regions.hpp"
#include "map/feature_painting.hpp"
#include "terrain/paint.hpp"

namespace ecotone {

std::vector<Flips> get_reflections(Mirror mirror) {
    constexpr Flips horizontal_flip{.horizontal = true};
    constexpr Flips vertical_flip{.vertical = true};
    switch (mirror) {
    case Mirror::horizontal: return {horizontal_flip};
    case Mirror::vertical: return {vertical_flip};
    case Mirror::both:
        return {horizontal_flip, vertical_flip, horizontal_flip.compose_with(vertical_flip)};
    case Mirror::half_turn: return {horizontal_flip.compose_with(vertical_flip)};
    case Mirror::none: break;
    }
    return {};
}

PointSet add_reflections(PointSet points, Mirror mirror, Scheme scheme, Size size_in_tiles) {
    PointSet copies;
    for (const Flips flips : get_reflections(mirror)) {
        copies = copies | flip_points(scheme, points, flips, size_in_tiles);
    }
    return copies.empty() ? std::move(points) : points | copies;
}

PaintMask::PaintMask(const TerrainLayer& layer, const PaintConstraints& constraints,
                     const PointSet& selected_tiles)
    : rules_(layer.get_rules()), initial_points_(layer.field.points), mirror_(constraints.mirror),
      selected_points_(tiles_to_points(layer.field.scheme, selected_tiles)) {
    const std::optional<Terrain> target_terrain =
        layer.tileset->find_terrain(constraints.target_terrain);
    for (int terrain = 0; terrain < rules_.get_terrain_count(); ++terrain) {
        locked_[terrain] =
            (target_terrain && terrain != *target_terrain) ||
            constraints.locked_terrains.contains(layer.tileset->terrains[terrain].name);
    }
}

void PaintMask::paint(TerrainLayer& layer, Terrain terrain, const PointSet& points,
                      const Progress& progress) {
    paint_unprotected(layer, terrain, get_mirrored_points(layer, points), progress);
}

std::string PaintMask::paint_stroke(TerrainLayer& layer, Terrain terrain, const PointSet& points,
                                    std::optional<bool> removes_openings,
                                    const Progress& progress) {
    return resolve_stroke(
        layer, terrain, get_mirrored_points(layer, points),
        [&](Terrain resolved_terrain, const PointSet& resolved_points) {
            paint_unprotected(layer, resolved_terrain, resolved_points, progress);
        },
        removes_openings);
}

PointSet PaintMask::get_mirrored_points(const TerrainLayer& layer, const PointSet& points) const {
    return add_reflections(points.get_clipped(initial_points_.get_bounds()), mirror_,
                           layer.field.scheme, layer.field.get_size_in_tiles());
}

void PaintMask::paint_unprotected(TerrainLayer& layer, Terrain terrain, const PointSet& points,
                                  const Progress& progress) {
    progress.throw_if_cancelled();
    if (points.empty()) {
        return;
    }
    if (!has_protected_points()) {
        layer.paint(rules_, terrain, points, progress);
        return;
    }
    const PointSet allowed_points = find_paintable_points(
        layer.field.points, rules_, terrain, points,
        [this](const PointSet& candidates) { return get_protected_points(candidates); }, progress);
    was_blocked_ = was_blocked_ || allowed_points != points;
    layer.paint(rules_, terrain, allowed_points, progress);
}

void PaintMask::paint_per_point(TerrainLayer& layer, const PointSet& points,
                                const std::function<Terrain(Point)>& get_terrain,
                                const Progress& progress) {
    std::vector<PointSet::Builder> groups(rules_.get_terrain_count());
    points.get_clipped(initial_points_.get_bounds()).for_each([&](Point point) {
        groups[get_terrain(point)].add(point);
    });
    for (int terrain = 0; terrain < rules_.get_terrain_count(); ++terrain) {
        paint(layer, Terrain(terrain), std::move(groups[terrain]).build(), progress);
    }
}

PointSet PaintMask::get_protected_points(const PointSet& points) const {
    PointSet locked =
        initial_points_.find_points(points, [this](Terrain terrain) { return locked_[terrain]; });
    return selected_points_->empty()
               ? locked
               : locked | (points - selected_points_->get_clipped(points.get_bounds()));
}

} // namespace ecotone
