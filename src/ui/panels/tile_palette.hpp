#pragma once

#include "ui/tileset_editor/viewport.hpp"

namespace ecotone::ui {

/// Displays a sheet or a collection of images, on which dragging selects tiles.
class TilePalette {
public:
    void draw(Ui& ui);

private:
    /// One sheet, or all single-image sheets of a tileset as a grid.
    struct Page {
        TilesetPtr tileset;
        std::vector<int> sheet_indices;
        std::string name;
        /// Unset until the page is first shown.
        std::optional<Camera> camera{};
        Rect selected_cells{};

        bool is_collection() const { return sheet_indices.size() > 1; }
        const Sheet& get_first_sheet() const { return tileset->sheets[sheet_indices.front()]; }
        /// These throw if the image cannot be read.
        SheetGrid get_grid() const;
        Size get_size_in_cells() const;
        Size get_pixel_size() const;
        /// Unset beyond the last image of a collection.
        SheetTile get_tile(Point cell) const;
    };

    void update_pages(const EditState& state);
    void draw_page(Ui& ui, Page& page, int zoom_steps, bool should_fit);
    void draw_collection(Ui& ui, const Page& page, Rect visible_cells) const;
    void draw_tile_marks(const Page& page, Rect visible_cells) const;
    void handle_pointer(Ui& ui, Page& page) const;

    std::vector<TilesetPtr> tilesets_;
    std::vector<Page> pages_;
    /// The active tile layer's tileset when the palette last synchronized with it.
    TilesetPtr synced_tileset_;
    int page_index_ = 0;
    Viewport viewport_;
};

} // namespace ecotone::ui
