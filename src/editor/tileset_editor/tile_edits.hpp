#pragma once

#include "tileset/tileset.hpp"

namespace ecotone {

/// Identifies one slot in one of a terrain's blocks.
struct SlotRef {
    Terrain terrain = 0;
    std::size_t block_index = 0;
    /// Relative to the block's origin.
    Point cell{};

    friend bool operator==(SlotRef, SlotRef) = default;
};

/// The slot that contains `tile`, if any. The unused slots of a gathered block do not count.
std::optional<SlotRef> find_slot(const Tileset& tileset, SheetTile tile);
const Block& get_block(const Tileset& tileset, SlotRef slot_ref);
/// The key that `tile` represents, as a slot or an exact tile.
std::optional<Key> find_tile_key(const Tileset& tileset, const TerrainRules& rules, SheetTile tile);

/// Returns the sheet's index. Reuses an existing sheet that has the same file and grid.
int add_sheet(Tileset& tileset, Sheet sheet);

/// Removes any block at the same position from all terrains first. Throws if `block` extends past
/// the sheet, or `terrain` cannot have a block.
void assign_block(Tileset& tileset, Terrain terrain, const Block& block);

/// Throws if the block's layout has no such key.
void set_slot(Tileset& tileset, SlotRef slot_ref, Slot slot);
/// Toggles `direction` in `key`, and adjusts other bits so that the result is a valid key.
Key toggle_key_direction(Scheme scheme, Key key, Direction direction);

/// Edits a tile's weight, animation, collision or properties. Erases the entry if it equals the
/// default.
void edit_tile_metadata(Tileset& tileset, SheetTile tile,
                        const std::function<void(TileMetadata&)>& change);

/// Makes `tile` a plain tile of `terrain` (or of its base) only, or of no terrain if that is null.
void set_fill(Tileset& tileset, SheetTile tile, std::optional<Terrain> terrain);

/// Animation frames at a constant offset in a sheet.
struct FrameSequence {
    /// Fewer than two means no animation.
    int frame_count = 1;
    /// Offset between consecutive frames, in tiles.
    Point step{1, 0};
    int duration_ms = 200;

    friend bool operator==(FrameSequence, FrameSequence) = default;
};

/// Derived from the frame count and the first two frames of the tile's animation.
FrameSequence get_frame_sequence(const TileMetadata& metadata);

/// The fields of a `FrameSequence` to change. Each tile keeps its other values.
struct AnimationEdit {
    /// Added frames continue from the last one.
    std::optional<int> frame_count{};
    std::optional<int> step_x{};
    std::optional<int> step_y{};
    std::optional<int> duration_ms{};
};

/// Edits the animation of each tile in `cells`. A new one steps by the width of `cells`. Throws if
/// a frame would be outside the sheet.
void edit_animations(Tileset& tileset, int sheet_index, Rect cells, const AnimationEdit& edit);

/// Applies to `shapes` the one addition, removal or change that turned `before` into `after`.
void apply_shape_edit(Colliders& shapes, std::span<const Collider> before,
                      std::span<const Collider> after);

/// One box of `kind` that covers a whole tile or prop of `size`.
Colliders make_full_collision(Size size, ColliderKind kind);

/// Adds a prop from `region`, trimmed of its transparent margin and anchored at its bottom center.
/// Returns its index. Throws if `region` is fully transparent.
std::size_t add_prop(Tileset& tileset, int sheet_index, Rect region);

} // namespace ecotone
