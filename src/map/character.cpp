#include "map/character.hpp"

namespace ecotone {
namespace {

// Lengths are in tiles, and times are in seconds.
constexpr double character_time_step = 1.0 / character_steps_per_second;
constexpr Vec top_down_box_size{0.5, 0.35};
constexpr Vec side_view_box_size{0.5, 0.9};
constexpr double top_down_speed = 5;
constexpr double run_speed = 6.5;
constexpr double climb_speed = 4;
constexpr double gravity_acceleration = 50;
/// Reaches a height of 3.4 tiles.
constexpr double jump_speed = 18.6;
constexpr double max_vertical_speed = 26;
constexpr int max_jump_grace_step_count = 10;
/// Ledges up to this height are walked over.
constexpr double max_step_height = 0.27;
/// Rise over run.
constexpr double max_walkable_slope = 1.25;
/// A character that hits a corner by less than this slides around it.
constexpr double max_corner_overlap = 0.3;

/// A box that moves through a world without entering its solids.
struct MovingBox {
    const CollisionWorld* world;
    Box origin_box;
    Vec offset{};

    SweepResult move_along(Axis axis, double distance, bool lands_on_platforms = false) {
        const SweepResult result =
            world->sweep_box(origin_box.get_translated(offset), axis, distance, lands_on_platforms);
        (axis == Axis::x ? offset.x : offset.y) += result.distance;
        return result;
    }
};

double compute_dot_product(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}

/// Moves along both axes, in the order that is blocked less, then along each edge that blocks it.
/// Returns the box that advances farthest in the direction of `motion`.
MovingBox slide_along_edges(const MovingBox& start, Vec motion) {
    MovingBox best = start;
    std::vector<Vec> tangents;
    const auto try_motion = [&](Vec delta) {
        for (const auto axes : {std::array{Axis::x, Axis::y}, std::array{Axis::y, Axis::x}}) {
            MovingBox box = start;
            for (const Axis axis : axes) {
                if (const auto tangent =
                        box.move_along(axis, axis == Axis::x ? delta.x : delta.y).tangent) {
                    tangents.push_back(*tangent);
                }
            }
            if (compute_dot_product(box.offset - best.offset, motion) > 0) {
                best = box;
            }
        }
    };
    try_motion(motion);
    for (const Vec tangent : std::exchange(tangents, {})) {
        try_motion(tangent *
                   (compute_dot_product(motion, tangent) / compute_dot_product(tangent, tangent)));
    }
    return best;
}

/// Like `slide_along_edges`. If a corner stops a motion along one axis, moves around it.
MovingBox slide_box(const MovingBox& start, Vec motion, double tile_length) {
    const MovingBox slid = slide_along_edges(start, motion);
    const double distance = motion.get_length();
    if ((motion.x == 0) == (motion.y == 0) ||
        (slid.offset - start.offset).get_length() > distance / 8) {
        return slid;
    }
    const auto [forward_axis, side_axis] =
        motion.y == 0 ? std::pair(Axis::x, Axis::y) : std::pair(Axis::y, Axis::x);
    for (int count = 1; count * distance <= max_corner_overlap * tile_length; ++count) {
        for (const double side_distance : {-distance, distance}) {
            MovingBox box = slid;
            box.move_along(side_axis, count * side_distance);
            if (!box.move_along(forward_axis, motion.x + motion.y).tangent) {
                box = slid;
                box.move_along(side_axis, side_distance);
                return box;
            }
        }
    }
    return slid;
}

/// Moves `distance` along the ground: up, across, and down again. Returns false if the ground ends.
bool walk_on_ground(MovingBox& box, double distance, const Projection& projection) {
    const Vec cell_size = projection.get_cell_size();
    const double max_slope = max_walkable_slope * cell_size.y / cell_size.x;
    const double max_rise = std::abs(distance) * max_slope + max_step_height * cell_size.y;
    const auto try_walk = [&](double rise) {
        MovingBox result = box;
        const double actual_rise = -result.move_along(Axis::y, -rise).distance;
        result.move_along(Axis::x, distance);
        const auto ground = result.move_along(Axis::y, actual_rise + max_rise, true).tangent;
        if (!ground) {
            result.move_along(Axis::y, box.offset.y - result.offset.y);
        }
        return std::pair(result, ground);
    };
    // The raised path fails under a low ceiling, and must not climb a steep edge.
    const auto [level_box, level_ground] = try_walk(0);
    const auto [raised_box, raised_ground] = try_walk(distance == 0 ? 0 : max_rise);
    const bool prefers_raised_path =
        raised_ground && std::abs(raised_ground->y) <= std::abs(raised_ground->x) * max_slope &&
        (raised_box.offset.x - level_box.offset.x) * distance >= 0;
    box = prefers_raised_path ? raised_box : level_box;
    return prefers_raised_path || level_ground;
}

/// Starts or ends climbing. A ladder must be behind the middle of the box, or under it to descend.
void update_climbing(Character& character, CharacterInput input, const MovingBox& box,
                     double tile_length) {
    const auto is_on_ladder = [&](double reach_below) {
        Box probe = box.origin_box.get_expanded({-tile_length / 8, 0});
        probe.minimum.y = probe.get_center().y;
        probe.maximum.y += reach_below;
        return box.world->overlaps_ladder(probe);
    };
    const double probe_distance = tile_length / 16;
    if (input.direction.y > 0) {
        character.is_climbing =
            is_on_ladder(probe_distance) &&
            !box.world->sweep_box(box.origin_box, Axis::y, probe_distance).tangent;
    } else {
        const bool is_rising_fast = character.velocity.y < -jump_speed * tile_length / 2;
        character.is_climbing =
            (character.is_climbing || (input.direction.y < 0 && !is_rising_fast)) &&
            is_on_ladder(0);
    }
}

void update_jump(Character& character, CharacterInput input, double tile_height) {
    const bool is_supported = character.is_grounded || character.is_climbing;
    character.jump_grace_step_count =
        is_supported ? max_jump_grace_step_count : std::max(character.jump_grace_step_count - 1, 0);
    // One key may serve for both up and jump.
    const bool is_climbing_up = character.is_climbing && input.direction.y < 0;
    if (input.is_jump_held && !character.was_jump_held && character.jump_grace_step_count > 0 &&
        !is_climbing_up) {
        character.velocity.y = -jump_speed * tile_height;
        character.is_grounded = character.is_climbing = false;
        character.jump_grace_step_count = 0;
    }
}

void move_with_gravity(Character& character, CharacterInput input, MovingBox& box,
                       const Projection& projection) {
    const Vec cell_size = projection.get_cell_size();
    update_climbing(character, input, box, cell_size.y);
    update_jump(character, input, cell_size.y);
    Vec& velocity = character.velocity;
    if (character.is_climbing) {
        box = slide_box(
            box, Vec::from_point(input.direction) * cell_size * climb_speed * character_time_step,
            cell_size.x);
        velocity = box.offset / character_time_step;
        character.is_grounded = false;
        return;
    }
    const double distance = input.direction.x * run_speed * cell_size.x * character_time_step;
    const bool is_dropping = input.direction.y > 0;
    if (character.is_grounded && is_dropping) {
        MovingBox dropped_box = box;
        character.is_grounded =
            dropped_box.move_along(Axis::y, cell_size.y / 16).tangent.has_value();
    }
    if (character.is_grounded) {
        character.is_grounded = walk_on_ground(box, distance, projection);
        velocity = {box.offset.x / character_time_step, 0};
        return;
    }
    const double gravity_factor = velocity.y < 0 && !input.is_jump_held ? 2.5 : 1;
    velocity.y = std::clamp(velocity.y + gravity_factor * gravity_acceleration * cell_size.y *
                                             character_time_step,
                            -max_vertical_speed * cell_size.y, max_vertical_speed * cell_size.y);
    velocity.x = box.move_along(Axis::x, distance).distance / character_time_step;
    if (box.move_along(Axis::y, velocity.y * character_time_step, !is_dropping).tangent) {
        character.is_grounded = velocity.y > 0;
        velocity.y = 0;
    }
}

} // namespace

Box Character::get_box(const Projection& projection) const {
    const Vec size =
        (has_gravity ? side_view_box_size : top_down_box_size) * projection.get_cell_size();
    return {position - Vec{size.x / 2, size.y}, position + Vec{size.x / 2, 0}};
}

void step_character(Character& character, CharacterInput input, const CollisionWorld& world,
                    const Projection& projection) {
    MovingBox box{&world, character.get_box(projection)};
    if (character.has_gravity) {
        move_with_gravity(character, input, box, projection);
    } else {
        const Vec direction = Vec::from_point(input.direction);
        const double distance =
            top_down_speed * character_time_step / std::max(direction.get_length(), 1.0);
        box = slide_box(box, direction * projection.get_cell_size() * distance,
                        projection.get_cell_size().x);
        character = {.position = character.position,
                     .velocity = box.offset / character_time_step,
                     .is_grounded = true};
    }
    character.position = character.position + box.offset;
    character.was_jump_held = input.is_jump_held;
}

CollisionWorld load_collision_world(const Map& map, CollisionFinder& finder,
                                    const Character& character) {
    const Projection projection = map.get_projection();
    const Box area = character.get_box(projection).get_expanded(projection.get_cell_size());
    return {finder.find_colliders(map, Rect::from_extremes(area.minimum, area.maximum)),
            {{}, Vec::from_size(map.get_pixel_size())}};
}

bool place_character(Character& character, const Map& map, CollisionFinder& finder) {
    constexpr int max_radius = 32;
    constexpr int samples_per_tile = 4;
    const Projection projection = map.get_projection();
    const Vec map_size = Vec::from_size(map.get_pixel_size());
    const Vec center{std::clamp(character.position.x, 0.0, map_size.x),
                     std::clamp(character.position.y, 0.0, map_size.y)};
    // A free position is usually near, so the search area starts small.
    for (int radius = 2; radius <= max_radius; radius *= 4) {
        const Vec extent = projection.get_cell_size() * (radius + 2);
        const CollisionWorld world(
            finder.find_colliders(map, Rect::from_extremes(center - extent, center + extent)),
            {{}, map_size});
        std::optional<Character> nearest;
        double min_distance = radius * samples_per_tile;
        for_each_point(Rect{0, 0, 1, 1}.get_expanded(radius * samples_per_tile), [&](Point index) {
            const Vec offset = Vec::from_point(index);
            const Character candidate{center + projection.to_pixels(offset / samples_per_tile),
                                      character.has_gravity};
            const Vec margin{CollisionWorld::contact_gap, CollisionWorld::contact_gap};
            if (offset.get_length() < min_distance &&
                !world.overlaps_solid(candidate.get_box(projection).get_expanded(margin))) {
                min_distance = offset.get_length();
                nearest = candidate;
            }
        });
        if (nearest) {
            character = *nearest;
            return true;
        }
    }
    return false;
}

void step_character(Character& character, CharacterInput input, const Map& map,
                    CollisionFinder& finder) {
    const Projection projection = map.get_projection();
    if (const CollisionWorld world = load_collision_world(map, finder, character);
        !world.overlaps_solid(character.get_box(projection))) {
        step_character(character, input, world, projection);
    } else {
        place_character(character, map, finder);
    }
}

} // namespace ecotone
