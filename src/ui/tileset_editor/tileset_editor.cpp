#include "ui/tileset_editor/tileset_editor.hpp"

#include "core/text.hpp"
#include "editor/tileset_editor/tileset_document_io.hpp"
#include "ui/base/splitter.hpp"

#include <format>

namespace ecotone::ui {
namespace {

bool is_unsaved(const TilesetPtr& tileset, const Document& document) {
    return document.get_tileset_handle(tileset)->is_modified();
}

} // namespace

TilesetValidation TilesetEditor::validate_tileset(const TilesetPtr& tileset) {
    return {tileset, compute_coverage(tileset), find_seams(tileset)};
}

TilesetPtr TilesetEditor::get_selected_tileset(const Editor& editor) const {
    const EditState& edit_state = editor.get_document().get_state();
    const std::vector<TilesetPtr> tilesets = edit_state.map.get_tilesets();
    if (is_tileset_editor_shown(editor) && document_ == editor.get_current_document() &&
        state_.tileset_index < std::ssize(tilesets)) {
        return tilesets[state_.tileset_index];
    }
    const Layer* layer = edit_state.map.find_layer(edit_state.active_layer_id);
    return layer != nullptr && layer->get_tileset() != nullptr ? *layer->get_tileset()
           : tilesets.empty()                                  ? nullptr
                                                               : tilesets.front();
}

void TilesetEditor::open_page(Editor& editor, Page page) {
    if (!std::exchange(editor.get_document().in_tileset_editor, true)) {
        editor.get_document().stroke.reset();
        editor.get_document().preview.reset();
        document_ = nullptr;
    }
    page_ = page;
}

void TilesetEditor::sync_state(Ui& ui, const TilesetPtr& tileset) {
    const std::vector<TilesetPtr> tilesets = ui.editor.get_document().get_map().get_tilesets();
    const int index = int(std::ranges::find(tilesets, tileset) - tilesets.begin());
    const Document* previous_document = std::exchange(document_, ui.editor.get_current_document());
    page_ = previous_document != nullptr && previous_document != document_ ? sheet_page : page_;
    if (previous_document != document_ || index != state_.tileset_index) {
        state_ = tileset == state_.tileset ? state_ : TilesetEditorState{};
        state_.tileset_index = index;
    }
    state_.set_tileset(ui, tileset);
    if (const std::pair owner(document_->get_state().map_key, index);
        std::exchange(sample_owner_, owner) != owner) {
        sample_panel_.get_sample() = {};
    }
    find_shown_sample(ui.editor);
    if (state_.atlas && !validation_.update(tileset)) {
        ui.request_redraw(30);
    }
    const std::optional<TilesetValidation>& validation = validation_.get_result();
    state_.validation = validation && validation->tileset == tileset ? &*validation : nullptr;
}

void TilesetEditor::draw(Ui& ui, Rect screen_rect) {
    const TilesetPtr tileset = get_selected_tileset(ui.editor);
    if (!tileset) {
        ui.defer_action([&ui] { ui.editor.get_document().in_tileset_editor = false; });
        return;
    }
    sync_state(ui, tileset);
    const ScopeGuard window =
        begin_panel("workshop", screen_rect, colors::panel, {em(0.6F), em(0.4F)});
    draw_header(ui);
    ImGui::Separator();
    if (page_ == compare_page && state_.atlas) {
        compare_panel_.draw(ui, state_);
    } else {
        draw_sheet_page(ui);
    }
}

void TilesetEditor::draw_header(Ui& ui) {
    const bool is_standalone = ui.editor.get_document().is_tileset_document();
    if (ImGui::Button(icon.map.make_label(is_standalone ? "New Map" : "Back to the Map").c_str())) {
        ui.defer_command(is_standalone ? "New Map…" : "Workshop");
    }
    ImGui::SameLine();
    const std::vector<TilesetPtr> tilesets = ui.editor.get_document().get_map().get_tilesets();
    std::vector<std::string> names(tilesets.size());
    std::ranges::transform(tilesets, names.begin(), [&](const TilesetPtr& tileset) {
        return (is_unsaved(tileset, ui.editor.get_document()) ? "• " : "") + tileset->name;
    });
    ImGui::SetNextItemWidth(em(10));
    if (int index = state_.tileset_index; draw_combo_box("##tileset", index, names)) {
        ui.defer_action([this, index] { state_ = {.tileset_index = index}; });
    }
    ImGui::SameLine(0, em(1.25F));
    ImGui::BeginGroup();
    draw_section_tabs(std::to_array<std::string_view>({"Sheet", "Compare and Convert"}), page_);
    ImGui::EndGroup();
    draw_validation_summary();

    const Tileset& tileset = *state_.tileset;
    const char* save_label =
        tileset.location.kind == ResourceLocation::Kind::built_in ? "Save a Copy…" : "Save Tileset";
    align_right(em(7.5F));
    if (is_unsaved(state_.tileset, ui.editor.get_document())
            ? draw_primary_button(save_label, em(7.5F))
            : ImGui::Button(save_label, {em(7.5F), 0})) {
        ui.defer_command("Save Tileset");
    }
    draw_tooltip(tileset.location.kind == ResourceLocation::Kind::file
                     ? tileset.location.name
                     : "Give this tileset a file of its own",
                 {}, is_standalone ? "" : "Saving the map saves its tilesets too.");
}

void TilesetEditor::draw_validation_summary() {
    if (state_.validation == nullptr) {
        return;
    }
    const Coverage& coverage = state_.validation->coverage;
    const std::size_t seam_count = state_.validation->seams.size();
    const int missing_count = coverage.count_keys(CoverageStatus::missing);
    const int assembled_count = coverage.count_keys(CoverageStatus::assembled);
    const std::string coverage_summary =
        missing_count > 0     ? format_count(missing_count, "tile") + " missing"
        : assembled_count > 0 ? format_count(assembled_count, "tile") + " assembled"
                              : "Complete";
    const std::string summary =
        coverage_summary + ", " + (seam_count > 0 ? format_count(seam_count, "seam") : "seamless");
    align_right(measure_text_width(summary) + em(9.5F));
    const ScopeGuard button_color = push_color(ImGuiCol_Button, {});
    const ScopeGuard text_color = push_color(
        ImGuiCol_Text, seam_count > 0 || missing_count > 0 ? colors::warning : colors::dim);
    if (ImGui::Button((summary + "###verdict").c_str())) {
        page_ = sheet_page;
        state_.inspector_tab = TilesetEditorState::checks_tab;
    }
}

void TilesetEditor::draw_sheet_page(Ui& ui) {
    const std::vector<SheetTile> previous_highlights = std::exchange(state_.highlighted_tiles, {});
    const float sidebar_width =
        std::floor(std::clamp(ImGui::GetContentRegionAvail().x * 0.22F, em(14), em(18)));
    Settings& settings = ui.editor.settings;
    const auto draw_center = [&] {
        draw_split(
            settings,
            {std::string(sheet_split_id), Split::Side::bottom, em(13.5F), "Sample", "Sheet"},
            [&] { draw_lower_pane(ui); },
            [&] { sheet_panel_.draw(ui, state_, previous_highlights); });
    };
    const auto draw_center_and_inspector = [&] {
        draw_split(
            settings,
            {"workshop inspector", Split::Side::right, sidebar_width, "Tile", {}, em(13), em(18)},
            [&] { draw_inspector(ui); }, draw_center);
    };
    draw_split(
        settings,
        {"workshop terrains",
         Split::Side::left,
         sidebar_width - em(),
         "Terrains",
         {},
         em(13),
         em(31)},
        [&] { draw_terrain_pane(ui); }, draw_center_and_inspector);
    // The sheet is drawn before the panels that set its highlights, so a change needs another
    // frame.
    if (state_.highlighted_tiles != previous_highlights) {
        ui.request_redraw(0);
    }
}

void TilesetEditor::draw_terrain_pane(Ui& ui) {
    const float row_count = std::clamp(float(state_.tileset->terrains.size()), 2.0F, 6.5F);
    draw_split(
        ui.editor.settings,
        {"workshop terrain list", Split::Side::top, em(2) * row_count + em(2.25F), "Terrains",
         "Terrain", em(4)},
        [&] { draw_terrain_list(ui, state_); }, [&] { draw_terrain_details(ui, state_); });
}

void TilesetEditor::draw_lower_pane(Ui& ui) {
    ImGui::BeginGroup();
    draw_section_tabs(std::to_array<std::string_view>({"Sample", "Readings"}), state_.lower_tab);
    ImGui::EndGroup();
    ImGui::SameLine(0, em());
    if (state_.lower_tab == TilesetEditorState::readings_tab) {
        readings_panel_.draw(ui, state_);
    } else {
        sample_panel_.draw(ui, state_);
    }
}

PreviewMap* TilesetEditor::find_shown_sample(const Editor& editor) {
    if (!is_tileset_editor_shown(editor) ||
        editor.get_document().get_state().map_key != sample_owner_.first) {
        return nullptr;
    }
    const auto& history = editor.get_document().get_history();
    sample_panel_.get_sample().set_document_position(history.get_position(), history.can_redo());
    return &sample_panel_.get_sample();
}

void TilesetEditor::draw_inspector(Ui& ui) {
    draw_section_tabs(std::to_array<std::string_view>({"Tile", "Neighbours", "Checks", "Props"}),
                      state_.inspector_tab);
    const ScopeGuard id = push_id(state_.inspector_tab);
    const ScopeGuard tab_pane = begin_child("part");
    if (!state_.atlas) {
        return;
    }
    switch (state_.inspector_tab) {
    case TilesetEditorState::tile_tab: draw_tile_details(ui, state_, shape_editor_); break;
    case TilesetEditorState::neighbors_tab: draw_neighbors_panel(ui, state_); break;
    case TilesetEditorState::checks_tab: draw_checks_panel(ui, state_); break;
    default: draw_prop_details(ui, state_, shape_editor_);
    }
}

} // namespace ecotone::ui
