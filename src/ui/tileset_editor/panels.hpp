#pragma once

#include "editor/tileset_editor/async_value.hpp"
#include "editor/tileset_editor/preview_map.hpp"
#include "editor/tileset_editor/proposal_edits.hpp"
#include "ui/dialogs/tileset_chooser.hpp"
#include "ui/tileset_editor/label_brush.hpp"
#include "ui/tileset_editor/shape_editor.hpp"
#include "ui/tileset_editor/shared_widgets.hpp"

#include <deque>

/// The tileset editor's panels, one per file. Each fills the remaining space of the current ImGui
/// window.
namespace ecotone::ui {

/// The id of the `Split` between the sheet and the pane under it.
inline constexpr std::string_view sheet_split_id = "workshop sheet";

void draw_terrain_list(Ui& ui, TilesetEditorState& state);
void draw_terrain_details(Ui& ui, TilesetEditorState& state);
/// The selected terrain's neighbors, as a button that opens a popup.
void draw_terrain_borders(Ui& ui, const TilesetEditorState& state);
/// Chooses the terrain across the border of one of the selected terrain's blocks.
void draw_block_neighbor(Ui& ui, const TilesetEditorState& state, std::size_t block_index);
/// Opens the pane with the readings of the selected tiles.
void show_readings(Ui& ui, TilesetEditorState& state);
/// For a plain terrain.
void draw_face_details(Ui& ui, TilesetEditorState& state);
void draw_slope_details(Ui& ui, TilesetEditorState& state);
/// For an opening or a slope terrain.
void draw_alias_art(Ui& ui, TilesetEditorState& state);
void draw_neighbors_panel(Ui& ui, TilesetEditorState& state);
void draw_checks_panel(Ui& ui, TilesetEditorState& state);
/// Inspector for the selected sheet tiles.
void draw_tile_details(Ui& ui, TilesetEditorState& state, ShapeEditor& shape_editor);
void draw_prop_details(Ui& ui, TilesetEditorState& state, ShapeEditor& shape_editor);

class SheetPanel {
public:
    void draw(Ui& ui, TilesetEditorState& state, std::span<const SheetTile> highlighted_tiles);

private:
    void draw_toolbar(Ui& ui, TilesetEditorState& state);
    void draw_blocks(const TilesetEditorState& state) const;
    void draw_feature_tiles(const TilesetEditorState& state) const;
    void draw_keys(const TilesetEditorState& state) const;
    void draw_seams(const TilesetEditorState& state) const;
    void draw_props(const TilesetEditorState& state) const;
    void handle_block_placement(Ui& ui, TilesetEditorState& state) const;
    void handle_tile_selection(TilesetEditorState& state) const;
    Rect to_screen_rect(const TilesetEditorState& state, Rect cells) const;

    Viewport viewport_;
    LabelBrush label_brush_;
    bool show_keys_ = false;
};

class SamplePanel {
public:
    /// Continues the current line.
    void draw(Ui& ui, TilesetEditorState& state);
    PreviewMap& get_sample() { return sample_; }

private:
    void handle_tile_hover(TilesetEditorState& state, Point tile);

    PreviewMap sample_;
    Viewport viewport_;
    MapView view_;
    /// Stroke position in the previous frame, in tiles.
    Vec last_position_;
};

/// Shows the readings of the selected tiles as samples. A click applies one.
class ReadingsPanel {
public:
    /// Continues the current line.
    void draw(Ui& ui, TilesetEditorState& state);

private:
    struct ReadingsRequest {
        TilesetPtr tileset;
        int sheet_index = 0;
        Rect cells;
        Terrain terrain = 0;

        friend bool operator==(const ReadingsRequest&, const ReadingsRequest&) = default;
    };

    static std::vector<SelectionReading> compute_readings(const ReadingsRequest& request);
    static void draw_card(Ui& ui, TilesetEditorState& state, const SelectionReading& reading,
                          MapView& view, ImVec2 size);

    std::deque<MapView> views_;
    AsyncValue<ReadingsRequest, std::vector<SelectionReading>> readings_{compute_readings};
};

/// Shows the current map side by side with the same map in another layout or tileset.
class ComparePanel {
public:
    void draw(Ui& ui, const TilesetEditorState& state);

private:
    struct ComparisonRequest {
        Map map;
        TilesetPtr tileset;
        std::variant<Layout, TilesetPtr> target;

        friend bool operator==(const ComparisonRequest&, const ComparisonRequest&) = default;
    };
    struct ComparisonResult {
        Map map;
        TilesetPtr tileset;
        std::vector<std::string> losses{};
    };

    static ComparisonResult compute_comparison(const ComparisonRequest& request);
    /// Returns true if the selected layout changed.
    bool draw_form(Ui& ui, std::span<const Layout> layouts);
    void draw_conversion_result(Ui& ui, const TilesetPtr& source, const Layout& layout,
                                bool is_ready) const;
    void draw_pane(Ui& ui, int pane_index, const Map& map, std::string_view caption, float width);

    /// Null unless the comparison is with another tileset.
    std::unique_ptr<TilesetChooser> tileset_chooser_;
    std::string layout_name_;
    Viewport viewport_;
    std::array<MapView, 2> views_;
    AsyncValue<ComparisonRequest, ComparisonResult> comparison_{compute_comparison};
};

} // namespace ecotone::ui
