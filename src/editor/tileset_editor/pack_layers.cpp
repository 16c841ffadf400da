#include "editor/tileset_editor/pack_layers.hpp"

#include "editor/active_tool.hpp"
#include "editor/document_io.hpp"
#include "editor/edits/layers.hpp"
#include "pack/tileset_merge.hpp"

namespace ecotone {
namespace {

LayerKind choose_layer_kind(const Tileset& tileset) {
    return has_terrain_art(tileset) ? LayerKind::terrain : LayerKind::tile;
}

/// Appends a layer for each of `tilesets`, below the map's object layers.
void append_tileset_layers(EditState& state, std::vector<Tileset> tilesets) {
    if (state.map.layers.empty()) {
        // Only the bottom layer can have an opaque background.
        std::ranges::stable_partition(tilesets, std::not_fn(&Tileset::has_empty_terrain));
        state.map.tile_size = tilesets.front().tile_size;
    }
    for (Tileset& tileset : tilesets) {
        const bool is_bottom_layer = state.map.layers.empty();
        const TilesetPtr shared_tileset = make_shared_tileset(
            is_bottom_layer ? std::move(tileset) : prepend_empty_terrain(std::move(tileset)));
        find_or_add_layer(state, choose_layer_kind(*shared_tileset), shared_tileset);
        Layer& layer = *state.map.find_layer(state.active_layer_id);
        layer.name = is_bottom_layer ? layer.name : shared_tileset->name;
        layer.style.visible = is_bottom_layer || shared_tileset->has_empty_terrain();
    }
}

/// Selects a terrain of `tileset` that shows on its background, or else its first visible tile.
void select_first_brush(Editor& editor, const TilesetPtr& tileset) {
    editor.toolbox.tool = Tool::brush;
    if (has_terrain_art(*tileset)) {
        select_terrain(editor, {tileset}, tileset->terrains.size() > 1 ? 1 : 0);
        return;
    }
    for (int sheet_index = 0; sheet_index < std::ssize(tileset->sheets); ++sheet_index) {
        const Sheet& sheet = tileset->sheets[sheet_index];
        const Size size = sheet.get_size_in_cells();
        for (int index = 0; index < size.get_area(); ++index) {
            const Point cell{index % size.width, index / size.width};
            if (!sheet.get_tile_image(cell).is_fully_transparent()) {
                select_stamp(editor, make_stamp_from_sheet(tileset, sheet_index,
                                                           Rect::from_origin_size(cell, {1, 1})));
                return;
            }
        }
    }
}

/// Makes the next save write a file for each tileset that has none and is not in `known_tilesets`,
/// and selects a brush of the lowest.
void adopt_new_tilesets(Editor& editor, std::span<const TilesetPtr> known_tilesets = {}) {
    Document& document = editor.get_document();
    std::vector<TilesetPtr> new_tilesets = document.get_map().get_tilesets();
    std::erase_if(new_tilesets, [&](const TilesetPtr& tileset) {
        return tileset->location.kind != ResourceLocation::Kind::embedded ||
               std::ranges::contains(known_tilesets, tileset);
    });
    for (const TilesetPtr& tileset : new_tilesets) {
        document.get_tileset_handle(tileset)->mark_unsaved(document);
    }
    if (!new_tilesets.empty()) {
        select_first_brush(editor, new_tilesets.front());
    }
}

} // namespace

void add_tileset_layers(Editor& editor, std::vector<Tileset> tilesets) {
    Document& document = editor.get_document();
    const std::vector<TilesetPtr> known_tilesets = document.get_map().get_tilesets();
    document.edit("Add Tileset",
                  [&](EditState& state) { append_tileset_layers(state, std::move(tilesets)); });
    document.in_tileset_editor = false;
    adopt_new_tilesets(editor, known_tilesets);
}

void open_map_for_tilesets(Editor& editor, std::vector<Tileset> tilesets) {
    EditState state = EditState::from_map({.size = {48, 32}});
    append_tileset_layers(state, std::move(tilesets));
    open_new_document(editor, std::move(state.map)).mark_unsaved();
    adopt_new_tilesets(editor);
}

void open_blank_map(Editor& editor, Size size, Size tile_size, const TilesetPtr& tileset,
                    Terrain fill_terrain) {
    Map map{size};
    if (tileset && has_terrain_art(*tileset)) {
        map = create_map(size, tileset, fill_terrain);
    } else if (tileset) {
        map.add_layer("Tiles", make_blank_layer(LayerKind::tile, tileset, size));
    }
    map.tile_size = tile_size;
    open_new_document(editor, std::move(map));
    adopt_new_tilesets(editor);
}

} // namespace ecotone
