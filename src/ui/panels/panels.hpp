#pragma once

#include "ui/canvas/canvas.hpp"
#include "ui/panels/stamp_palette.hpp"
#include "ui/panels/tile_palette.hpp"

/// The panels of the window, one per file. Those without a `screen_rect` fill the remaining
/// space of the current ImGui window.
namespace ecotone::ui {

/// Returns the bar's height in pixels.
int draw_menu_bar(Ui& ui);
/// Draws the items of `menu`, such as "Layer/New", in the current popup.
void draw_menu(Ui& ui, const std::string& menu);
void draw_recent_files(Ui& ui);
void draw_tab_bar(Ui& ui, Rect screen_rect);
void draw_tool_options(Ui& ui, Rect screen_rect);
void draw_toolbar(Ui& ui, Rect screen_rect);
void draw_status_bar(Ui& ui, Canvas& canvas, Rect screen_rect);
/// Replaces all panels but the menu bar when no document is open.
void draw_welcome_screen(Ui& ui, Rect screen_rect);

void draw_terrain_palette(Ui& ui);
void draw_prop_palette(Ui& ui);
void draw_layer_list(Ui& ui);

void draw_history_list(Ui& ui);
void draw_minimap(Ui& ui, MapView& view);

/// The fields and properties of the selected objects, or else of the active layer and the map.
class Inspector {
public:
    void draw(Ui& ui);

private:
    void update_selection(const EditState& state);

    /// What the next members describe.
    Map map_;
    std::vector<ObjectId> object_ids_;
    /// See `choose_representatives`.
    std::vector<Object> representatives_;
    std::string heading_;
    bool is_locked_ = false;
};

class Sidebar {
public:
    Commands make_commands(Ui& ui);
    void draw(Ui& ui, MapView& view, Rect screen_rect);

private:
    void sync_tabs(const Editor& editor);
    void draw_palettes(Ui& ui);
    void draw_lists(Ui& ui);

    TilePalette tile_palette_;
    StampPalette stamp_palette_;
    Inspector inspector_;
    int palette_tab_ = 0;
    int list_tab_ = 0;
    /// The tool, the active layer's kind and the object selection at the last `sync_tabs()`.
    Tool previous_tool_ = Tool::brush;
    std::optional<LayerKind> previous_layer_kind_;
    std::vector<ObjectId> previous_selection_;
};

} // namespace ecotone::ui
