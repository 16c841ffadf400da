#pragma once

#include "map/map.hpp"
#include "tileset/tile_picker.hpp"

namespace ecotone {

/// The sheet tiles, without flips, that supply a baked tile's own art.
std::vector<SheetTile> get_source_tiles(const Atlas& atlas, TileId tile);

/// The tileset editor's test map. It is not a document, so painting on it has no other effect. Its
/// undo steps interleave with those of a document, by that document's history position.
class PreviewMap {
public:
    /// Shows the last content that was painted with the same scheme and rules, if any.
    void set_tileset(const TilesetPtr& tileset);
    /// Restores the unpainted map, as an undo step.
    void reset();
    bool is_painted() const { return find_shown_field() != nullptr; }

    const Map& get_map() const { return map_; }
    const TerrainLayer& get_layer() const { return *map_.layers.front().as<TerrainLayer>(); }

    /// Makes the next `paint_line` that changes the map start an undo step.
    void begin_stroke() { is_stroke_recorded_ = false; }
    /// `start` and `end` are in tiles.
    void paint_line(Terrain terrain, Vec start, Vec end);

    /// Call whenever the document's history may have changed.
    void set_document_position(std::size_t position, bool can_redo_document);
    /// Whether this map's step is due before the document's.
    bool can_undo() const;
    bool can_redo() const;
    /// Require `can_undo` and `can_redo`.
    void undo() { set_step_count(step_count_ - 1); }
    void redo() { set_step_count(step_count_ + 1); }

    TileId get_tile_at(const std::shared_ptr<Atlas>& atlas, Point tile) const;
    /// The positions in `area` whose art comes from `tile`.
    PointSet find_tile_uses(const std::shared_ptr<Atlas>& atlas, SheetTile tile, Rect area) const;

private:
    struct Step {
        std::size_t document_position = 0;
        Scheme scheme{};
        TerrainRules rules;
        /// Unset for the unpainted map.
        std::optional<TerrainField> field{};
    };

    const TerrainField* find_shown_field() const;
    void push_step();
    void set_step_count(std::size_t step_count);

    TilesetPtr tileset_;
    TerrainRules rules_;
    Map map_;
    std::vector<Step> steps_;
    /// The steps beyond these are undone.
    std::size_t step_count_ = 0;
    std::size_t document_position_ = 0;
    bool is_stroke_recorded_ = false;
};

} // namespace ecotone
