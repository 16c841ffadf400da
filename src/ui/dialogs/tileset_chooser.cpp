#include "ui/dialogs/tileset_chooser.hpp"

#include "formats/image/image_file.hpp"
#include "formats/tiled/read/import.hpp"
#include "io/tileset_file.hpp"
#include "pack/pack_import.hpp"
#include "ui/dialogs/dialogs.hpp"

#include <ranges>

namespace ecotone::ui {

TilesetChooser::TilesetChooser(const Editor& editor, LayerKind kind) : kind_(kind) {
    const auto add_document_tilesets = [&](const Document& document) {
        for (const TerrainPalette& palette : get_palettes(document.get_map())) {
            if (palette.kind == kind) {
                add_and_select(palette.tileset);
            }
        }
    };
    if (editor.get_current_document() != nullptr) {
        add_document_tilesets(editor.get_document());
    }
    std::ranges::for_each(editor.get_documents(), add_document_tilesets);
    add_and_select(
        load_tileset_by_name(kind == LayerKind::path ? default_path_tileset : default_tileset));
    for (const std::string& name : list_built_in_tilesets()) {
        if (kind == LayerKind::terrain && name != default_path_tileset) {
            add_and_select(load_tileset_by_name(name));
        }
    }
    selected_index_ = 0;
}

void TilesetChooser::add_and_select(const TilesetPtr& tileset) {
    if (is_incomplete(*tileset)) {
        return;
    }
    const auto is_same = [&](const TilesetPtr& candidate) {
        return candidate && is_same_tileset(candidate, tileset);
    };
    selected_index_ = int(std::ranges::find_if(tilesets_, is_same) - tilesets_.begin());
    if (selected_index_ == std::ssize(tilesets_)) {
        tilesets_.push_back(tileset);
    }
}

void TilesetChooser::select_other_than(const TilesetPtr& tileset) {
    selected_index_ = tilesets_.size() > 1 && is_same_tileset(tilesets_.front(), tileset) ? 1 : 0;
}

void TilesetChooser::load_and_select(Editor& editor, const Path& file) {
    if (!is_image_file(file) && !tiled::has_tileset_extension(file)) {
        add_and_select(load_tileset(file));
        return;
    }
    editor.start_job("Looking at " + to_utf8(file.filename()),
                     [this, file](const Progress& progress) -> Job::Completion {
                         return [this, tilesets = is_image_file(file)
                                                      ? import_pack({&file, 1}, progress)
                                                      : tiled::import_tilesets(file).tilesets] {
                             for (const Tileset& tileset : std::views::reverse(tilesets)) {
                                 add_and_select(make_shared_tileset(tileset));
                             }
                         };
                     });
}

void TilesetChooser::draw(Ui& ui, std::string_view name, int* selected_terrain) {
    std::vector<std::string> names;
    names.reserve(tilesets_.size());
    for (const TilesetPtr& tileset : tilesets_) {
        names.push_back(tileset ? tileset->name : "None yet");
    }
    draw_field_label(name);
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - em(0.25F));
    draw_combo_box("##tileset", selected_index_, names);
    ImGui::SameLine(0, em(0.25F));
    if (draw_icon_button(icon.folder, "Another tileset, or a picture of tiles…")) {
        ui.defer_action([this, &ui] {
            std::vector<std::string_view> extensions{tileset_extension};
            extensions.append_range(image_extensions);
            extensions.append_range(tiled::tileset_extensions);
            show_file_dialog(ui, {"Choose a Tileset", extensions},
                             [this, &ui](const Path& file) { load_and_select(ui.editor, file); });
        });
    }
    draw_swatches(ui, selected_terrain);
}

void TilesetChooser::draw_swatches(Ui& ui, int* selected_terrain) const {
    draw_field_label("");
    const Rect row = reserve_rect({0, em(2.5F)});
    if (!get_selected_tileset() || !has_terrain_art(*get_selected_tileset())) {
        draw_text_in_rect(row,
                          get_selected_tileset() ? "Tiles and props, but no terrain"
                                                 : "Drop a sheet on the map later",
                          colors::dim);
        return;
    }
    const TerrainPalette palette{get_selected_tileset(), kind_};
    Rect swatch_rect{row.x, row.y, row.height, row.height};
    for (const Terrain terrain : palette.get_terrains()) {
        if (swatch_rect.get_right() > row.get_right()) {
            break;
        }
        fill_rect(swatch_rect, colors::field);
        ui.thumbnails.draw_terrain(palette, terrain, swatch_rect);
        if (swatch_rect.contains(to_vec(ImGui::GetMousePos()).round_to_point()) &&
            ImGui::IsItemHovered()) {
            draw_tooltip(palette.tileset->terrains[terrain].name);
            if (selected_terrain != nullptr && ImGui::IsItemClicked()) {
                *selected_terrain = terrain;
            }
        }
        if (selected_terrain != nullptr && *selected_terrain == terrain) {
            stroke_rect(swatch_rect, colors::backdrop, int(em(0.25F)));
            stroke_rect(swatch_rect, colors::accent, int(em(0.1875F)));
        }
        swatch_rect.x += row.height + int(em(0.25F));
    }
}

bool is_incomplete(const Tileset& tileset) {
    return !tileset.load_error.empty() || tileset.terrains.back().is_orphaned ||
           std::ranges::any_of(tileset.sheets, &Sheet::is_orphaned);
}

std::vector<std::string> get_terrain_names(const Tileset& tileset) {
    std::vector<std::string> names;
    std::ranges::transform(tileset.terrains, std::back_inserter(names), &TerrainDefinition::name);
    return names;
}

} // namespace ecotone::ui
