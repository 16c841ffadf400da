#include "convert/convert.hpp"
#include "editor/tileset_editor/tileset_saver.hpp"
#include "editor/tileset_editor/tileset_switch.hpp"
#include "io/tileset_file.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/tileset_editor/panels.hpp"

namespace ecotone::ui {
namespace {

std::vector<Layout> get_convertible_layouts(const TilesetEditorState& state) {
    std::vector<Layout> layouts = state.layouts;
    std::erase_if(
        layouts, [&](const Layout& layout) { return !can_convert(state.tileset->scheme, layout); });
    std::ranges::stable_partition(
        layouts, [&](const Layout& layout) { return layout.scheme == state.tileset->scheme; });
    return layouts;
}

void prompt_save_converted_tileset(Ui& ui, const TilesetPtr& tileset, const Layout& layout) {
    const Path suggested_path =
        path_from_utf8(tileset->name + "-" + layout.name + std::string(tileset_extension));
    show_file_dialog(ui, {"Save the Converted Tileset", {tileset_extension}, true, suggested_path},
                     [&ui, tileset, layout](const Path& file) {
                         save_converted_tileset(ui.editor, tileset, layout, file);
                     });
}

} // namespace

ComparePanel::ComparisonResult ComparePanel::compute_comparison(const ComparisonRequest& request) {
    ComparisonResult result;
    if (const auto* layout = std::get_if<Layout>(&request.target)) {
        ConversionResult conversion = convert_tileset(
            make_shared_tileset(remove_orphaned_terrains(*request.tileset)), *layout);
        result.tileset = make_shared_tileset(std::move(conversion.tileset));
        result.losses = std::move(conversion.warnings);
    } else {
        result.tileset = std::get<TilesetPtr>(request.target);
    }
    result.map = make_tileset_preview(request.map, request.tileset, result.tileset);
    return result;
}

void ComparePanel::draw(Ui& ui, const TilesetEditorState& state) {
    const std::vector<Layout> layouts = get_convertible_layouts(state);
    auto layout = std::ranges::find(layouts, layout_name_, &Layout::name);
    layout = layout != layouts.end() ? layout : layouts.begin();
    layout_name_ = layout->name;
    ComparisonRequest request{ui.editor.get_document().get_map(), state.tileset, *layout};
    if (tileset_chooser_) {
        request.target = tileset_chooser_->get_selected_tileset();
    }
    const bool is_ready = comparison_.update(request);
    if (!is_ready) {
        ui.request_redraw(30);
    }
    {
        const ScopeGuard form = begin_child("form", {em(17), 0});
        const bool changed = draw_form(ui, layouts);
        draw_conversion_result(ui, state.tileset, *layout, is_ready && !changed);
    }
    ImGui::SameLine();
    const float width =
        std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
    draw_pane(ui, 0, request.map, "As it is", width);
    if (const std::optional<ComparisonResult>& result = comparison_.get_result();
        result && result->map.get_pixel_size() == request.map.get_pixel_size()) {
        ImGui::SameLine();
        draw_pane(ui, 1, result->map,
                  !is_ready          ? "Working…"
                  : tileset_chooser_ ? "With " + result->tileset->name
                                     : "As " + layout_name_,
                  width);
    }
}

bool ComparePanel::draw_form(Ui& ui, std::span<const Layout> layouts) {
    draw_paragraph("See the map drawn another way. The map itself does not change.", colors::dim);
    if (int target_kind = tileset_chooser_ ? 1 : 0; draw_segmented_control(
            std::to_array<std::string_view>({"Another layout", "Another tileset"}), target_kind)) {
        ui.defer_action([this, &ui, target_kind] {
            tileset_chooser_ =
                target_kind == 1 ? std::make_unique<TilesetChooser>(ui.editor) : nullptr;
        });
    }
    if (tileset_chooser_) {
        tileset_chooser_->draw(ui);
        return false;
    }
    const std::string previous_layout = layout_name_;
    const ScopeGuard list = begin_child(
        "layouts", {0, (em(1.125F) + ImGui::GetStyle().ItemSpacing.y) * float(layouts.size())});
    for (const Layout& layout : layouts) {
        layout_name_ =
            draw_list_item(layout.name, layout.name == previous_layout, get_name(layout.scheme))
                ? layout.name
                : layout_name_;
    }
    return layout_name_ != previous_layout;
}

void ComparePanel::draw_conversion_result(Ui& ui, const TilesetPtr& source, const Layout& layout,
                                          bool is_ready) const {
    const std::optional<ComparisonResult>& result = comparison_.get_result();
    if (!result) {
        draw_paragraph(comparison_.get_error(), colors::warning);
    }
    if (tileset_chooser_ || !result) {
        return;
    }
    const ScopeGuard enabled = push_enabled(is_ready);
    if (draw_primary_button("Save in This Layout…", ImGui::GetContentRegionAvail().x)) {
        ui.defer_action(
            [&ui, source, layout] { prompt_save_converted_tileset(ui, source, layout); });
    }
    if (result->losses.empty()) {
        draw_paragraph("Nothing is lost: every pixel stays the same.", colors::accent);
    }
    for (const std::string& loss : result->losses) {
        draw_paragraph(loss, colors::warning);
    }
}

void ComparePanel::draw_pane(Ui& ui, int pane_index, const Map& map, std::string_view caption,
                             float width) {
    ImGui::BeginGroup();
    const ScopeGuard group(ImGui::EndGroup);
    const ScopeGuard id = push_id(pane_index);
    draw_text_in_rect(reserve_rect({width, em(1.25F)}), caption);
    // Both panes use the one viewport, so they move together.
    const ScopeGuard clip = viewport_.begin("pane", map.get_pixel_size(), {width, 0});
    viewport_.draw(ui, views_[pane_index], map);
}

} // namespace ecotone::ui
