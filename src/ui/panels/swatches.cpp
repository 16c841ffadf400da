#include "ui/panels/panels.hpp"
#include "ui/panels/swatch.hpp"

namespace ecotone::ui {
namespace {

/// Returns true if the mouse is over the lock icon.
bool draw_lock_icon(Rect image_rect, bool is_locked) {
    const int side_length = int(em(1.25F));
    const Rect box{image_rect.get_right() - side_length, image_rect.y, side_length, side_length};
    if (is_locked || ImGui::IsItemHovered()) {
        fill_rect(box, with_alpha(colors::backdrop, 200));
        draw_text_in_rect(box, (is_locked ? icon.lock : icon.lock_open).to_utf8(),
                          is_locked ? colors::warning : colors::text, 0.5F);
    }
    return ImGui::IsItemHovered() && box.contains(to_vec(ImGui::GetMousePos()).floor_to_point());
}

void draw_terrain_swatch(Ui& ui, const TerrainPalette& palette, Terrain terrain, int index,
                         int shortcut_number) {
    Toolbox& toolbox = ui.editor.toolbox;
    const std::string& name = palette.tileset->terrains[terrain].name;
    const auto* layer = ui.editor.get_document().get_state().get_active<TerrainLayer>();
    const bool is_selected = layer != nullptr && layer->tileset == palette.tileset &&
                             layer->is_path_layer() == (palette.kind == LayerKind::path) &&
                             toolbox.resolve_terrain(*layer) == terrain;
    const Swatch swatch(index, name, is_selected);
    if (!swatch.is_visible) {
        return;
    }
    ui.thumbnails.draw_terrain(palette, terrain, swatch.image_rect);
    if (terrain == 0 && palette.tileset->has_empty_terrain()) {
        draw_text_in_rect(swatch.image_rect, icon.eraser.to_utf8(), colors::dim, 0.5F);
    }
    std::set<std::string>& locked_terrains = toolbox.constraints.locked_terrains;
    if (draw_lock_icon(swatch.image_rect, locked_terrains.contains(name))) {
        draw_tooltip(locked_terrains.contains(name) ? "Unlock" : "Lock", {},
                     "No stroke changes a locked terrain.");
        if (swatch.is_clicked && locked_terrains.erase(name) == 0) {
            locked_terrains.insert(name);
        }
        return;
    }
    draw_tooltip(name,
                 shortcut_number <= 9
                     ? ui.get_command("Terrain " + std::to_string(shortcut_number)).get_shortcut()
                     : "");
    if (swatch.is_clicked) {
        ui.defer_action([&ui, palette, terrain] { select_terrain(ui.editor, palette, terrain); });
    }
}

} // namespace

Swatch::Swatch(int index, std::string_view name, bool is_selected) {
    const int column_count = std::max(int(ImGui::GetWindowWidth() / em(3.6F)), 1);
    const float gap = em(0.25F);
    if (index % column_count != 0) {
        ImGui::SameLine(0, gap);
    }
    const float side_length =
        std::floor((ImGui::GetWindowWidth() - em(0.625F) + gap) / float(column_count) - gap);
    is_clicked = ImGui::InvisibleButton("swatch", {side_length, side_length + em(1)});
    is_visible = ImGui::IsItemVisible();
    const Rect item_rect = get_item_rect();
    image_rect = Rect{item_rect.x, item_rect.y, item_rect.width, item_rect.width}.get_expanded(
        -int(em(0.1875F)));
    if (!is_visible) {
        return;
    }
    if (is_selected || ImGui::IsItemHovered()) {
        fill_rect(item_rect, is_selected ? colors::accent : colors::hovered, em(0.25F));
    }
    fill_rect(image_rect, colors::field);
    draw_text_in_rect({item_rect.x, image_rect.get_bottom(), item_rect.width,
                       item_rect.get_bottom() - image_rect.get_bottom()},
                      name, is_selected ? colors::backdrop : colors::text, 0.5F);
}

void draw_terrain_palette(Ui& ui) {
    const std::vector<TerrainPalette> palettes = get_palettes(ui.editor.get_document().get_map());
    if (palettes.empty()) {
        draw_paragraph("This map has no terrain yet.", colors::dim);
        if (ImGui::Button("Add a Terrain Layer…")) {
            ui.defer_command("Terrain Layer…");
        }
    }
    for (int shortcut_number = 1; const TerrainPalette& palette : palettes) {
        for (int index = 0; const Terrain terrain : palette.get_terrains()) {
            const ScopeGuard id = push_id(shortcut_number);
            draw_terrain_swatch(ui, palette, terrain, index++, shortcut_number++);
        }
    }
}

void draw_prop_palette(Ui& ui) {
    const Toolbox& toolbox = ui.editor.toolbox;
    int index = 0;
    for (const TilesetPtr& tileset : ui.editor.get_document().get_map().get_tilesets()) {
        for (const Prop& prop : tileset->props) {
            const ScopeGuard id = push_id(index);
            const Swatch swatch(index++, prop.name,
                                std::ranges::count(toolbox.props, prop.id, &PropArt::prop_id) != 0);
            if (swatch.is_visible) {
                ui.thumbnails.draw_prop(tileset, prop, swatch.image_rect);
            }
            draw_tooltip(prop.name, {}, "Shift+click several to scatter a mix.");
            if (swatch.is_clicked) {
                const bool extend_selection = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
                ui.defer_action([&ui, tileset, name = prop.id, extend_selection] {
                    select_prop(ui.editor, tileset, name, extend_selection);
                });
            }
        }
    }
    if (index == 0) {
        draw_paragraph("Props are whole things, such as trees and houses. This map's tilesets have "
                       "none; mark some on a sheet in the tileset workshop.",
                       colors::dim);
    }
}

} // namespace ecotone::ui
