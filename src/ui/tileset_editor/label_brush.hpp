#pragma once

#include "editor/tileset_editor/async_value.hpp"
#include "editor/tileset_editor/recoloring_edits.hpp"
#include "editor/tileset_editor/tile_labels.hpp"
#include "ui/tileset_editor/tileset_editor_state.hpp"
#include "ui/tileset_editor/viewport.hpp"

#include <set>

namespace ecotone::ui {

/// Paints the selected terrain onto the zones of sheet tiles, and suggests labels for the rest.
class LabelBrush {
public:
    /// A row of buttons that accept the suggestions and the recolorings. Call first in each frame.
    void draw_suggestion_bar(Ui& ui, TilesetEditorState& state);
    void draw_overlay(const TilesetEditorState& state, const Viewport& viewport) const;
    /// The left button paints and the right one erases. A drag is one undo step.
    void handle_input(Ui& ui, TilesetEditorState& state, const Viewport& viewport);

private:
    struct SuggestionRequest {
        TilesetPtr tileset;
        int sheet_index = 0;
        Terrain terrain = 0;

        friend bool operator==(const SuggestionRequest&, const SuggestionRequest&) = default;
    };
    struct Suggestions {
        TileLabels labels;
        TerrainRecolorings recolorings;
    };

    static Suggestions compute_suggestions(const SuggestionRequest& request);
    void update_suggestions(Ui& ui, const TilesetEditorState& state);
    void commit_stroke(Ui& ui, TilesetEditorState& state);

    SuggestionRequest request_;
    TileLabels labels_;
    std::optional<LabelStroke> stroke_;
    /// The end of `stroke_`, in sheet pixels.
    Vec last_position_;
    AsyncValue<SuggestionRequest, Suggestions> suggestions_{compute_suggestions};
    /// The suggestions for `request_`, without those in `rejected_cells_`.
    Suggestions shown_suggestions_;
    std::set<Point> rejected_cells_;
    bool is_accept_hovered_ = false;
    bool is_recolor_hovered_ = false;
};

} // namespace ecotone::ui
