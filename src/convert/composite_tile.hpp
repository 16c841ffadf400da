#pragma once

#include "tileset/composer.hpp"

namespace ecotone {

/// A tile composed from regions of another tileset's tiles.
struct CompositeTile {
    struct Fragment {
        Recipe recipe{};
        Rect source_rect{};
        Point destination{};
    };

    std::vector<Fragment> fragments{};
    double weight = 1;
    /// The sheet tile whose collision and properties it inherits, if any.
    SheetTile source{};

    static CompositeTile from_variant(const Variant& variant, Size tile_size);

    Image draw(const Tileset& tileset, int milliseconds) const;
    /// Empty for a static tile.
    std::vector<int> get_frame_durations(const Tileset& tileset) const;
};

using CompositeTiles = std::vector<CompositeTile>;

/// Builds a new sheet from composites of the source tileset's tiles.
class SheetBuilder {
public:
    explicit SheetBuilder(TilesetPtr source) : source_(std::move(source)) {}

    bool empty() const { return tiles_.empty(); }
    /// Grows the sheet to include `cells`, even if they stay empty.
    void reserve_cells(Rect cells) { cell_bounds_ = cell_bounds_ | cells; }
    /// If `pattern` is set, the tile becomes an exact tile.
    void set_tile(Point cell, CompositeTile composite, std::optional<Pattern> pattern = {});
    /// Like `set_tile`, at the next cell of an eight-column grid. Returns that cell.
    Point append_tile(CompositeTile composite, std::optional<Pattern> pattern = {});
    void set_weight(Point cell, double weight);

    /// Each subsequent animation frame repeats the sheet's arrangement further to the right.
    Sheet build() const;

private:
    struct TileEntry {
        CompositeTile composite;
        std::optional<Pattern> pattern;
    };

    TileMetadata make_metadata(Point cell, const TileEntry& tile) const;

    TilesetPtr source_;
    std::map<Point, TileEntry> tiles_;
    Rect cell_bounds_{0, 0, 1, 1};
};

} // namespace ecotone
