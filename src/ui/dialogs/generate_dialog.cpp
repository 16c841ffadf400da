#include "core/error.hpp"
#include "editor/edits/regions.hpp"
#include "formats/import.hpp"
#include "generate/map/map_generator.hpp"
#include "ui/base/map_view.hpp"
#include "ui/dialogs/dialogs.hpp"

namespace ecotone::ui {
namespace {

/// Maps up to this side length get an exact preview. Larger maps get a low-resolution one.
constexpr int max_preview_side = 256;

void generate_active_layer(EditState& state, const MapRecipe& recipe, const Progress& progress) {
    TerrainLayer& layer = *state.get_active<TerrainLayer>();
    if (state.selection->empty()) {
        generate_terrain(layer, recipe, progress);
    } else {
        generate_terrain(layer, tiles_to_points(layer.field.scheme, *state.selection), recipe,
                         progress);
    }
}

class GenerateDialog : public Dialog {
public:
    explicit GenerateDialog(EditState state)
        : Dialog(state.selection->empty() ? "Generate" : "Generate in the Selection", 60),
          state_(std::move(state)), tileset_(state_.get_active<TerrainLayer>()->tileset),
          size_(state_.selection->empty() ? state_.map.size
                                          : state_.selection->get_bounds().size()) {
        recipe_.shares = compute_default_shares(recipe_, *tileset_, size_);
    }

    void draw(Ui& ui) override {
        const float height = std::min(em(30), ImGui::GetIO().DisplaySize.y - em(9));
        {
            const ScopeGuard form = begin_child("form", {em(18), height});
            draw_form();
        }
        ImGui::SameLine(0, em());
        if (std::exchange(previewed_recipe_, recipe_) != recipe_) {
            update_preview();
        }
        view_.draw_fitted(ui.window, reserve_rect({0, height}));
        if (draw_footer(ui, "Generate", error_message_.empty())) {
            ui.defer_action([&ui, recipe = recipe_] {
                ui.editor.edit_async("Generate",
                                     [recipe](EditState& state, const Progress& progress) {
                                         generate_active_layer(state, recipe, progress);
                                     });
            });
            close();
        }
    }

private:
    void draw_form() {
        draw_field_label("Kind", 5);
        if (draw_combo_box("##preset", recipe_.preset, preset_names)) {
            recipe_.shares = compute_default_shares(recipe_, *tileset_, size_);
        }
        draw_field_label("Seed", 5);
        draw_seed_field(recipe_.seed);
        draw_field_label("Scale", 5);
        draw_slider("##scale", recipe_.scale, MapRecipe::min_scale, MapRecipe::max_scale, "%.2f",
                    ImGuiSliderFlags_Logarithmic);
        ImGui::Dummy({0, em(0.25F)});
        draw_heading("Shares");
        for (int terrain = 0; terrain < std::ssize(recipe_.shares); ++terrain) {
            const ScopeGuard id = push_id(terrain);
            double percent = recipe_.shares[terrain] * 100;
            draw_field_label(tileset_->terrains[terrain].name, 5);
            if (draw_slider("##share", percent, 0, 100, "%.0f%%")) {
                set_share(terrain, percent / 100);
            }
        }
        draw_paragraph(error_message_, colors::warning);
    }

    /// Sets the share of `terrain` and rescales the other shares proportionally.
    void set_share(int terrain, double share) {
        constexpr double min_remainder = 0.01;
        std::vector<double>& shares = recipe_.shares;
        share = std::min(share, 1 - min_remainder);
        const double remainder = std::max(1 - shares[terrain], min_remainder);
        for (double& other_share : shares) {
            other_share *= (1 - share) / remainder;
        }
        shares[terrain] = share;
    }

    void update_preview() {
        try {
            if (std::max(state_.map.size.width, state_.map.size.height) <= max_preview_side) {
                EditState result = state_;
                generate_active_layer(result, recipe_, {});
                view_.set_map(result.map);
            } else {
                const Size points = to_point_grid_size(tileset_->scheme, size_);
                view_.set_map(
                    import_points(generate_preview(points, max_preview_side, *tileset_, recipe_),
                                  tileset_)
                        .map);
            }
            error_message_.clear();
        } catch (const Error& error) {
            error_message_ = error.what();
        }
    }

    EditState state_;
    TilesetPtr tileset_;
    Size size_;
    MapRecipe recipe_;
    std::optional<MapRecipe> previewed_recipe_;
    std::string error_message_;
    MapView view_;
};

} // namespace

void show_generate_dialog(Ui& ui) {
    Document& document = ui.editor.get_document();
    if (const auto* layer = document.get_state().get_active<TerrainLayer>();
        !layer || layer->is_path_layer()) {
        select_layer(ui.editor, document.get_map().get_layer_by_name("").id);
    }
    document.get_state().check_editable();
    ui.open_dialog<GenerateDialog>(document.get_state());
}

} // namespace ecotone::ui
