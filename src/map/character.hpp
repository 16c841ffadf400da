#pragma once

#include "map/collision.hpp"
#include "map/collision_world.hpp"

namespace ecotone {

inline constexpr int character_steps_per_second = 120;

struct CharacterInput {
    /// Each component is -1, 0 or 1. With gravity, y climbs ladders, and 1 also drops through
    /// one-way colliders.
    Point direction{};
    /// A jump starts when this becomes true, and is lower if it becomes false early.
    bool is_jump_held = false;
};

/// A box that walks on a map's collision. Its size and speeds are proportional to the tile size.
struct Character {
    /// The center of the bottom side of its box, in map pixels.
    Vec position{};
    /// If false, the map is seen from above.
    bool has_gravity = false;
    /// In pixels per second.
    Vec velocity{};
    bool is_grounded = false;
    bool is_climbing = false;
    /// The steps for which a jump remains possible after leaving the ground.
    int jump_grace_step_count = 0;
    bool was_jump_held = false;

    Box get_box(const Projection& projection) const;

    friend bool operator==(const Character&, const Character&) = default;
};

/// Advances `character`, which must not overlap a solid, by one time step. Deterministic.
void step_character(Character& character, CharacterInput input, const CollisionWorld& world,
                    const Projection& projection);

/// The colliders of `map` that one step of `character` can reach.
CollisionWorld load_collision_world(const Map& map, CollisionFinder& finder,
                                    const Character& character);

/// Moves `character` to the nearest position on `map` at which it overlaps no solid. Returns false
/// and changes nothing if there is none within 32 tiles.
bool place_character(Character& character, const Map& map, CollisionFinder& finder);

/// Advances `character` on `map` by one time step. Calls `place_character` instead if it overlaps a
/// solid, as it may after an edit.
void step_character(Character& character, CharacterInput input, const Map& map,
                    CollisionFinder& finder);

} // namespace ecotone
