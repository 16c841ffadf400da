#pragma once

#include "ui/ui.hpp"

namespace ecotone::ui {

/// Dialog field that selects a tileset: from an open map, built in, or loaded or imported from a
/// file.
class TilesetChooser {
public:
    explicit TilesetChooser(const Editor& editor, LayerKind kind = LayerKind::terrain);

    /// Adds the choice of no tileset, which `get_selected_tileset` returns as null.
    void allow_none() { tilesets_.emplace_back(); }

    const TilesetPtr& get_selected_tileset() const { return tilesets_[selected_index_]; }
    /// Selects the first tileset that is not `tileset`.
    void select_other_than(const TilesetPtr& tileset);
    /// A click on a terrain's swatch sets `selected_terrain`. If that is null, the swatches are
    /// only a preview.
    void draw(Ui& ui, std::string_view name = "Tileset", int* selected_terrain = nullptr);

private:
    void draw_swatches(Ui& ui, int* selected_terrain) const;
    void add_and_select(const TilesetPtr& tileset);
    void load_and_select(Editor& editor, const Path& file);

    LayerKind kind_;
    std::vector<TilesetPtr> tilesets_;
    int selected_index_ = 0;
};

/// True if `tileset` could not be read, or has lost a terrain or sheet that its map uses.
bool is_incomplete(const Tileset& tileset);
std::vector<std::string> get_terrain_names(const Tileset& tileset);

} // namespace ecotone::ui
