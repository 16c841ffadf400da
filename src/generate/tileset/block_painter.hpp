#pragma once

#include "generate/tileset/set_painter.hpp"

namespace ecotone::generator {

/// Draws a tileset's blocks in its layout. This is the only class that maps each scheme's keys to
/// shapes.
class BlockPainter {
public:
    /// `options` must outlive the painter.
    BlockPainter(const TilesetOptions& options, const Tileset& tileset,
                 std::span<const Material> materials, int frame);

    /// Draws the set of `terrain`, or for `base-n` the tiles of all terrains.
    Image draw_block(Terrain terrain, int variant);
    Image draw_fill(Terrain terrain, int variant) {
        return scale_to_tile_size(set_painters_[terrain].get_fill(variant));
    }

    Image draw_face(Terrain terrain, FaceRow row, FaceColumn column, int variant) const {
        return scale_to_tile_size(set_painters_[terrain].draw_face(row, column, variant));
    }
    /// `base` is the junior of the slope terrain. The background is transparent.
    Image draw_slope(Terrain base, SlopeShape shape, int variant) {
        return scale_to_tile_size(
            set_painters_[base].draw_slope(shape, variant, find_background_painter(base)));
    }

    const SetPainter& get_set_painter(Terrain terrain) const { return set_painters_[terrain]; }

private:
    /// The painter of the junior of `terrain`, or null if the set of `terrain` is transparent.
    const SetPainter* find_background_painter(Terrain terrain) const;
    Image draw_slot_tile(Terrain terrain, Slot slot, int variant);
    Image draw_blob_tile(Terrain terrain, Key key, int variant);
    Image draw_base_n_tile(const Pattern& pattern, int variant);
    Image draw_background(Terrain terrain, int variant);
    Image scale_to_tile_size(const Image& tile) const {
        return tile.get_resized(options_->tile_size);
    }
    bool is_empty(Terrain terrain) const { return terrain == 0 && starts_empty_; }

    const TilesetOptions* options_;
    bool starts_empty_;
    Size drawing_size_;
    std::vector<SetPainter> set_painters_;
};

} // namespace ecotone::generator
