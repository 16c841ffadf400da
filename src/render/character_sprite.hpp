#pragma once

#include "image/image.hpp"

namespace ecotone {

struct CharacterPose {
    enum class Action { stand, walk, jump, climb };
    enum class Facing { front, back, left, right };

    Action action = Action::stand;
    Facing facing = Facing::front;
    /// The position in the action's cycle, from 0 to `frame_count` - 1.
    int frame = 0;
    bool has_shadow = false;

    static constexpr int frame_count = 8;
};

/// The size of the sprite and the position of its feet, in tiles.
inline constexpr Vec character_sprite_size{1, 1.5};
inline constexpr Vec character_sprite_anchor{0.5, 1.375};

/// Rasterizes the play test's character for tiles of `tile_length` pixels, in straight alpha.
Image render_character_sprite(CharacterPose pose, int tile_length);

} // namespace ecotone
