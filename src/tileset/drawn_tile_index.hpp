#pragma once

#include "tileset/recipe.hpp"

#include <unordered_map>

namespace ecotone {

/// A sheet tile that the artist drew for some pattern.
struct DrawnTile {
    SheetTile tile;
    double weight = 1;
    /// Drawn without the junior's fill as a background.
    bool is_exact = false;
};

/// Indexes a tileset's blocks, fills and exact tiles by pattern. Its callers do not deal with
/// layout slots.
class DrawnTileIndex {
public:
    /// Loads the sheets, to detect fully transparent slots.
    DrawnTileIndex(const Tileset& tileset, Scheme scheme);

    std::span<const DrawnTile> get_tiles(const Pattern& pattern) const;
    /// Every pattern that has a tile, in the order of the tileset's blocks and sheets.
    std::span<const Pattern> get_patterns() const { return patterns_; }

private:
    void add_tile(const Pattern& pattern, DrawnTile drawn_tile);
    void add_transformed_tiles(const Tileset& tileset, Scheme scheme);

    std::unordered_map<Pattern, std::vector<DrawnTile>, PatternHash> tiles_;
    std::vector<Pattern> patterns_;
};

/// The pattern that `slot` represents in a block of `terrain`, if any. See `Block::against`.
std::optional<Pattern> get_slot_pattern(const Tileset& tileset, Scheme scheme, Terrain terrain,
                                        const Layout& layout, Slot slot,
                                        std::optional<Terrain> against = {});

} // namespace ecotone
