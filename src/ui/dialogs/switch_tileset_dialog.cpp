#include "core/text.hpp"
#include "editor/tileset_editor/async_value.hpp"
#include "editor/tileset_editor/terrain_matching.hpp"
#include "editor/tileset_editor/tileset_switch.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/tileset_chooser.hpp"
#include "ui/tileset_editor/viewport.hpp"

#include <format>

namespace ecotone::ui {
namespace {

/// Index of the first incomplete tileset, otherwise of the active layer's.
int find_default_tileset_index(const EditState& state, const std::vector<TilesetPtr>& tilesets) {
    auto it = std::ranges::find_if(
        tilesets, [](const TilesetPtr& tileset) { return is_incomplete(*tileset); });
    if (const Layer* layer = state.map.find_layer(state.active_layer_id);
        it == tilesets.end() && layer != nullptr && layer->get_tileset() != nullptr) {
        it = std::ranges::find(tilesets, *layer->get_tileset());
    }
    return it == tilesets.end() ? 0 : int(it - tilesets.begin());
}

struct SwitchRequest {
    Map map;
    TilesetPtr source;
    TilesetPtr target;
    TerrainMapping mapping;

    friend bool operator==(const SwitchRequest&, const SwitchRequest&) = default;
};

struct SwitchResult {
    Map map;
    TilesetSwitchLosses losses;
};

SwitchResult compute_switch(SwitchRequest request) {
    TilesetSwitchLosses losses =
        switch_map_tileset(request.map, request.source, request.target, request.mapping);
    return {std::move(request.map), std::move(losses)};
}

void draw_switch_losses(const TilesetSwitchLosses& losses) {
    if (losses.removed_tile_count > 0) {
        draw_paragraph(std::format("{} with no counterpart will be erased.",
                                   format_count(losses.removed_tile_count, "stamped tile")),
                       colors::warning);
    }
    if (losses.removed_pin_count > 0) {
        draw_paragraph(
            std::format("{} will be removed.", format_count(losses.removed_pin_count, "pin")),
            colors::warning);
    }
    if (!losses.unchanged_layer_names.empty()) {
        draw_paragraph("Some objects have no counterpart, so their layers keep the old tileset: " +
                           join(losses.unchanged_layer_names, ", ") + ".",
                       colors::warning);
    }
}

class SwitchTilesetDialog : public Dialog {
public:
    explicit SwitchTilesetDialog(const Editor& editor)
        : Dialog("Switch Tileset", 64), tilesets_(editor.get_document().get_map().get_tilesets()),
          source_index_(find_default_tileset_index(editor.get_document().get_state(), tilesets_)),
          target_chooser_(editor), preview_(editor.get_atlas_cache()) {
        target_chooser_.select_other_than(tilesets_[source_index_]);
    }

    void draw(Ui& ui) override {
        const float height = std::min(em(32), ImGui::GetIO().DisplaySize.y - em(10));
        draw_options(ui, height);
        const auto pair = matched_tilesets_;
        const bool is_ready =
            result_.update({ui.editor.get_document().get_map(), pair.first, pair.second, matches_});
        if (!is_ready) {
            ui.request_redraw(15);
        }
        ImGui::SameLine(0, em());
        draw_preview(ui, height);
        if (draw_footer(ui, "Switch",
                        pair.first != pair.second && is_ready && result_.get_result())) {
            ui.defer_action([&ui, pair, matches = matches_] {
                ui.editor.edit_async("Switch Tileset", [=](EditState& state, const Progress&) {
                    switch_map_tileset(state.map, pair.first, pair.second, matches);
                });
            });
            close();
        }
    }

private:
    void draw_options(Ui& ui, float height) {
        const ScopeGuard column = begin_child("options", {em(23), height});
        std::vector<std::string> names;
        std::ranges::transform(tilesets_, std::back_inserter(names), &Tileset::name);
        draw_field_label("From");
        draw_combo_box("##from", source_index_, names);
        target_chooser_.draw(ui, "To");
        const std::pair pair(tilesets_[source_index_], target_chooser_.get_selected_tileset());
        if (std::exchange(matched_tilesets_, pair) != pair) {
            matches_ = match_similar_terrains(*pair.first, *pair.second);
        }
        ImGui::Dummy({0, em(0.25F)});
        draw_heading("Each terrain becomes");
        draw_matches(ui);
    }

    void draw_matches(Ui& ui) {
        const auto& [source, target] = matched_tilesets_;
        const ScopeGuard list = begin_child("matches");
        const std::vector<std::string> names = get_terrain_names(*target);
        const auto draw_swatch = [&](const TilesetPtr& tileset, int terrain) {
            const Rect rect = reserve_rect({ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
            fill_rect(rect, colors::field);
            ui.thumbnails.draw_terrain({tileset, LayerKind::terrain}, Terrain(terrain), rect);
            ImGui::SameLine();
        };
        for (int terrain = 0; terrain < std::ssize(matches_); ++terrain) {
            const ScopeGuard id = push_id(terrain);
            int selected_index = *matches_[terrain];
            draw_swatch(source, terrain);
            draw_field_label(source->terrains[terrain].name, 7.5F);
            draw_swatch(target, selected_index);
            ImGui::SetNextItemWidth(-1);
            draw_combo_box("##match", selected_index, names);
            matches_[terrain] = Terrain(selected_index);
        }
    }

    void draw_preview(Ui& ui, float height) {
        const ScopeGuard column = begin_child("preview", {0, height});
        const std::optional<SwitchResult>& result = result_.get_result();
        draw_section_tabs(std::to_array<std::string_view>({"After", "Before"}), preview_tab_);
        if (!result) {
            draw_paragraph(result_.get_error(), colors::warning);
            return;
        }
        draw_switch_losses(result->losses);
        const Map& map = preview_tab_ == 0 ? result->map : ui.editor.get_document().get_map();
        const ScopeGuard clip = viewport_.begin("map", map.get_pixel_size());
        viewport_.draw(ui, preview_, map);
    }

    std::vector<TilesetPtr> tilesets_;
    int source_index_;
    TilesetChooser target_chooser_;
    std::pair<TilesetPtr, TilesetPtr> matched_tilesets_;
    TerrainMapping matches_;
    MapView preview_;
    Viewport viewport_;
    int preview_tab_ = 0;
    AsyncValue<SwitchRequest, SwitchResult> result_{compute_switch};
};

} // namespace

void show_switch_tileset_dialog(Ui& ui) {
    ui.open_dialog<SwitchTilesetDialog>(ui.editor);
}

} // namespace ecotone::ui
