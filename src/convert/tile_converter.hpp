#pragma once

#include "convert/composite_tile.hpp"

namespace ecotone {

/// True if tiles of `target_scheme` can be built from those of `source_scheme`, whole or by
/// quarters.
bool can_convert_scheme(Scheme source_scheme, Scheme target_scheme);

/// Builds tiles of any scheme that `can_convert_scheme` allows from one tileset's art. As in a
/// sheet, they include no underlying terrain. A terrain without art yields no tiles.
class TileConverter {
public:
    TileConverter(TilesetPtr source, Scheme scheme);

    CompositeTiles make_fills(Terrain terrain);
    /// Returns the tiles for the slot of `terrain`'s block that has `key` and `pattern`. See
    /// `Block::against`.
    CompositeTiles make_slot_tiles(Terrain terrain, Key key, const Pattern& pattern,
                                   std::optional<Terrain> against);

private:
    /// The half of a corner tile that contains the border art: the junior's, both, or the senior's.
    /// In the last case the tile grid shifts by half a tile relative to the art.
    enum class BorderPosition { outside, middle, inside };

    Variants get_source_fills(Terrain terrain);
    Recipe get_primary_recipe(Terrain terrain, Key key, std::optional<Terrain> against);
    CompositeTiles to_composites(const Variants& variants) const;
    CompositeTile make_corner_tile(Terrain terrain, Key key, std::optional<Terrain> against);
    CompositeTile make_cell_tile(Terrain terrain, Key key, std::optional<Terrain> against);
    Rect get_source_rect(Key key, Direction quarter) const;
    BorderPosition detect_border_position();

    TilesetPtr source_;
    Scheme scheme_;
    TileComposer composer_;
    bool changes_grid_;
    BorderPosition border_position_;
};

} // namespace ecotone
