#include "ui/tileset_editor/tileset_editor_state.hpp"

#include "core/unique_names.hpp"
#include "editor/tileset_editor/tileset_document_io.hpp"
#include "ui/tileset_editor/shared_widgets.hpp"
#include "ui/tileset_editor/viewport.hpp"

namespace ecotone::ui {
namespace {

/// Returns a corner pattern from the transition set of `terrain`.
Pattern make_default_neighborhood(const Tileset& tileset, Terrain terrain) {
    const Terrain high = tileset.get_rules().resolve_alias(
        terrain == 0 && tileset.terrains.size() > 1 ? 1 : terrain);
    Pattern pattern = Pattern::make_uniform(tileset.terrains[high].junior);
    pattern[east] = pattern[south] = pattern[south_east] = high;
    if (tileset.scheme != Scheme::overlay && tileset.scheme != Scheme::reduced) {
        pattern.center = high;
    }
    return pattern;
}

} // namespace

TileComposer& TilesetEditorState::get_composer() {
    if (!composer) {
        composer = std::make_shared<TileComposer>(tileset, tileset->scheme);
    }
    return *composer;
}

void TilesetEditorState::set_tileset(Ui& ui, const TilesetPtr& new_tileset) {
    if (new_tileset == tileset) {
        return;
    }
    const TilesetPtr previous_tileset = std::exchange(tileset, new_tileset);
    const TerrainRules previous_rules = std::exchange(rules, tileset->get_rules());
    composer = nullptr;
    const auto last_terrain = Terrain(tileset->terrains.size() - 1);
    terrain = tileset->find_terrain(terrain_name).value_or(std::min(terrain, last_terrain));
    if (!previous_tileset) {
        select_terrain(std::min<Terrain>(1, last_terrain));
    } else if (previous_rules != rules) {
        feature_slot.reset();
        neighborhood = make_default_neighborhood(*tileset, terrain);
    }
    terrain_name = get_terrain_definition().name;
    if (previous_tileset && previous_tileset->sheets.size() != tileset->sheets.size()) {
        sheet_index = std::max(int(tileset->sheets.size()) - 1, 0);
        selected_cells = {};
    }
    try {
        if (!atlas || previous_tileset->terrains.size() != tileset->terrains.size()) {
            layouts = get_available_layouts(tileset->terrains.size());
        }
        for (const Sheet& sheet : tileset->sheets) {
            sheet.image.get_image();
        }
        atlas = ui.editor.get_atlas(tileset, tileset->scheme);
    } catch (const Error& error) {
        atlas = nullptr;
        atlas_error = error.what();
    }
}

void TilesetEditorState::select_terrain(Terrain new_terrain) {
    terrain = new_terrain;
    terrain_name = get_terrain_definition().name;
    neighborhood = make_default_neighborhood(*tileset, terrain);
    placement_layout.reset();
    feature_slot.reset();
    if (!get_terrain_definition().blocks.empty()) {
        const Block& block = get_terrain_definition().blocks.front();
        focus_cells(block.sheet, Rect::from_origin_size(block.origin, block.layout.size));
    } else if (const auto tiles = get_feature_tiles(get_terrain_definition()); !tiles.empty()) {
        Rect bounds;
        for (const SheetTile tile : tiles) {
            if (tile.sheet == tiles.front().sheet) {
                bounds = bounds | Rect::from_origin_size(tile.get_cell(), {1, 1});
            }
        }
        focus_cells(tiles.front().sheet, bounds.get_expanded(1));
    }
}

std::string TilesetEditorState::reserve_terrain_name() {
    terrain_name = make_unique_name(
        "terrain", [&](std::string_view name) { return tileset->find_terrain(name).has_value(); });
    return terrain_name;
}

void TilesetEditorState::select_tile(SheetTile tile) {
    focus_cells(tile.sheet, Rect::from_origin_size(tile.get_cell(), {1, 1}).get_expanded(2));
    selected_cells = Rect::from_origin_size(tile.get_cell(), {1, 1});
}

void TilesetEditorState::focus_cells(int new_sheet_index, Rect cells) {
    selected_cells =
        std::exchange(sheet_index, new_sheet_index) == new_sheet_index ? selected_cells : Rect{};
    focus_request = sheet_cells_to_pixels(tileset->sheets[sheet_index].grid, cells);
}

void TilesetEditorState::apply_edit(Ui& ui, std::string name, TilesetEdit change) const {
    ui.defer_action(
        [&ui, index = tileset_index, name = std::move(name), change = std::move(change)] {
            edit_tileset_async(ui.editor, name, index, change);
        });
}

void TilesetEditorState::apply_merged_edit(Ui& ui, std::string name, TilesetEdit change) const {
    ui.defer_adjust(std::move(name),
                    [index = tileset_index, change = std::move(change)](EditState& edit_state) {
                        edit_tileset(edit_state, edit_state.map.get_tilesets().at(index), change);
                    });
}

} // namespace ecotone::ui
