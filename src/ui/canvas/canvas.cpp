#include "ui/canvas/canvas.hpp"

#include "editor/edits/pins.hpp"
#include "ui/base/imgui_adapter.hpp"
#include "ui/canvas/banners.hpp"
#include "ui/panels/panels.hpp"

#include <format>

namespace ecotone::ui {
namespace {

/// Layers in the group `active_layer_id` stay as they are.
void dim_layers(std::vector<Layer>& layers, LayerId active_layer_id) {
    for (Layer& layer : layers) {
        if (layer.id == active_layer_id) {
            continue;
        }
        if (auto* group = layer.as<Group>()) {
            dim_layers(group->layers, active_layer_id);
        } else {
            layer.style.opacity *= 0.3;
        }
    }
}

Map dim_other_layers(Map map, LayerId active_layer_id) {
    dim_layers(map.layers, active_layer_id);
    return map;
}

} // namespace

Canvas::DocumentViews::DocumentViews(const std::shared_ptr<AtlasCache>& atlases)
    : map(atlases, {.pixel_count = std::int64_t{512} * 512}), overlays(atlases) {}

MouseInput Canvas::get_mouse_state() const {
    return {mouse_position_ - Vec::from_point(screen_rect_.get_origin()),
            {(modifiers_ & KMOD_SHIFT) != 0, (modifiers_ & (KMOD_CTRL | KMOD_GUI)) != 0},
            em(0.45F)};
}

std::optional<Vec> Canvas::get_pointer_position(const Editor& editor) const {
    if (editor.get_current_document() == nullptr || (!is_hovered_ && !is_dragging())) {
        return std::nullopt;
    }
    return editor.get_document().camera.to_map(get_mouse_state().position);
}

void Canvas::handle_event(Ui& ui, const SDL_Event& event) {
    Editor& editor = ui.editor;
    const bool accepts_input =
        editor.get_current_document() != nullptr && editor.get_job() == nullptr;
    const Vec previous_position = mouse_position_;
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        modifiers_ = event.key.keysym.mod;
        is_space_down_ =
            event.key.keysym.sym == SDLK_SPACE ? event.type == SDL_KEYDOWN : is_space_down_;
        break;
    case SDL_MOUSEMOTION:
        mouse_position_ = ui.window.to_pixels(event.motion.x, event.motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
        mouse_position_ = ui.window.to_pixels(event.button.x, event.button.y);
        if (accepts_input && is_hovered_ && !is_dragging() && ui.dialogs.empty()) {
            handle_button_down(ui, event.button.button);
        }
        return;
    case SDL_MOUSEBUTTONUP:
        if (event.button.button == pressed_button_) {
            pressed_button_ = 0;
            if (!std::exchange(is_panning_, false) && accepts_input) {
                handle_release(editor);
            }
        }
        return;
    default: return;
    }
    if (accepts_input && is_panning_) {
        editor.get_document().camera.pan(mouse_position_ - previous_position);
    } else if (accepts_input) {
        handle_drag(editor, get_mouse_state());
    }
}

void Canvas::handle_button_down(Ui& ui, int button) {
    Editor& editor = ui.editor;
    const Document& document = editor.get_document();
    if (button == SDL_BUTTON_RIGHT && editor.toolbox.tool == Tool::variant) {
        const Vec layer_position =
            *get_pointer_position(editor) -
            document.camera.get_layer_origin(document.get_state().get_active_style());
        variant_tile_ = document.get_map().get_projection().get_cell_at(layer_position);
        should_open_variants_ = true;
    } else if (button == SDL_BUTTON_RIGHT && prepare_context_menu(editor, get_mouse_state())) {
        should_open_menu_ = true;
    } else if (button <= SDL_BUTTON_RIGHT) {
        pressed_button_ = button;
        is_panning_ = button == SDL_BUTTON_MIDDLE || is_space_down_;
        if (!is_panning_) {
            handle_press(editor, get_mouse_state(),
                         button == SDL_BUTTON_RIGHT || (modifiers_ & KMOD_ALT) != 0);
        }
    }
}

void Canvas::draw(Ui& ui, Rect screen_rect) {
    Editor& editor = ui.editor;
    Document& document = editor.get_document();
    const ScopeGuard window = begin_panel("canvas", screen_rect, {}, {});
    screen_rect_ = screen_rect;
    document.camera.set_extents(screen_rect.size(), document.get_map().get_pixel_size());
    is_hovered_ = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                  (is_dragging() || !ImGui::IsAnyMouseDown());
    if (is_hovered_ || is_dragging()) {
        get_scroll_input().apply_to(document.camera, get_mouse_state().position);
    }
    const bool shows_preview =
        is_hovered_ && !is_dragging() && !is_space_down_ && (modifiers_ & KMOD_ALT) == 0;
    ui.run_guarded([&] {
        update_hover(editor, shows_preview && !editor.get_job() ? std::optional(get_mouse_state())
                                                                : std::nullopt);
    });

    auto& [map, overlays] = views_.try_emplace(&document, editor.get_atlas_cache()).first->second;
    map.set_map(editor.settings.overlays.dim_other_layers
                    ? dim_other_layers(document.get_displayed_map(),
                                       document.get_live_state().active_layer_id)
                    : document.get_displayed_map());
    View view = document.camera.get_view();
    view.outlined_layer_ids = overlays.prepare(editor, screen_rect);
    ui.draw_animated_map(map, view, screen_rect);
    if (!map.is_complete()) {
        ui.request_redraw(0);
    }
    overlays.draw(ui, screen_rect);
    is_hovered_ =
        !draw_banners(ui, screen_rect, map, overlays.has_illegal_borders()) && is_hovered_;
    draw_variant_popup(ui);
    if (std::exchange(should_open_menu_, false)) {
        ImGui::OpenPopup("selection");
    }
    if (ImGui::BeginPopup("selection")) {
        const ScopeGuard popup(ImGui::EndPopup);
        draw_menu(ui, "Edit");
    }
}

void Canvas::draw_variant_popup(Ui& ui) {
    const EditState& state = ui.editor.get_document().get_state();
    const auto* layer = state.get_active<TerrainLayer>();
    if (std::exchange(should_open_variants_, false)) {
        ImGui::OpenPopup("variants");
    }
    if (layer == nullptr || !layer->pins.get_bounds().contains(variant_tile_) ||
        !ImGui::BeginPopup("variants")) {
        return;
    }
    const ScopeGuard popup(ImGui::EndPopup);
    const auto pin_variant = [&](SheetTile tile) {
        ui.defer_edit("Variant", [tile, position = variant_tile_](EditState& next_state) {
            next_state.check_editable();
            next_state.get_active<TerrainLayer>()->pins.set(position, tile);
        });
        ImGui::CloseCurrentPopup();
    };
    ui.run_guarded([&] {
        Atlas& atlas = *ui.editor.get_atlas(layer->tileset, layer->field.scheme);
        for (int index = 0; const TileId id : get_variants_at(atlas, *layer, variant_tile_)) {
            if (index++ % 6 != 0) {
                ImGui::SameLine();
            }
            const std::string name = std::format("variant {} {}", layer->is_path_layer(), id);
            if (ImGui::InvisibleButton(name.c_str(), {em(4), em(4)})) {
                pin_variant(atlas.get_tile(id).variant.source);
            }
            ui.thumbnails.draw(layer->tileset, name, get_item_rect(),
                               [&] { return atlas.render_tile(id); });
            if (ImGui::IsItemHovered() ||
                atlas.get_tile(id).variant.source == layer->pins.at(variant_tile_)) {
                stroke_rect(get_item_rect().get_expanded(2), colors::accent, 2);
            }
        }
    });
    if (ImGui::Button("Leave it to chance")) {
        pin_variant({});
    }
}

void Canvas::remove_closed_views(const Editor& editor) {
    std::erase_if(views_, [&](const auto& entry) {
        return std::ranges::none_of(editor.get_documents(), [&](const Document& document) {
            return &document == entry.first;
        });
    });
}

} // namespace ecotone::ui
