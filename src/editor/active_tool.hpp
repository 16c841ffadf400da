#pragma once

#include "editor/editor.hpp"

/// Selection of the active tool, layer, terrain, prop and stamp. Selecting one updates the others
/// to stay compatible.
namespace ecotone {

/// Terrains that can be painted on one kind of layer.
struct TerrainPalette {
    TilesetPtr tileset;
    LayerKind kind = LayerKind::terrain;

    /// In junior-first order. Path layers omit terrain 0, which means no path and is painted by the
    /// eraser.
    std::vector<Terrain> get_terrains() const;

    friend bool operator==(const TerrainPalette&, const TerrainPalette&) = default;
};

/// The map's palettes, bottom layer first, then the matching built-in path palette.
std::vector<TerrainPalette> get_palettes(const Map& map);

void select_tool(Editor& editor, Tool tool);
void select_layer(Editor& editor, LayerId layer);
void add_and_select_layer(Editor& editor, const Layer::Content& content,
                          const std::string& name = {});
/// These add a layer if the map has no compatible one.
void select_terrain(Editor& editor, const TerrainPalette& palette, Terrain terrain);
/// With `additive`, toggles the prop in the scatter list instead of replacing the list.
void select_prop(Editor& editor, const TilesetPtr& tileset, const std::string& prop_id,
                 bool additive);
/// With `additive`, adds `stamp` to the random choices instead of replacing them.
void select_stamp(Editor& editor, Stamp stamp, bool additive = false);
/// Takes up a copied or saved stamp with the stamp tool. With `additive`, toggles it among the
/// random choices.
void take_up_stamp(Editor& editor, const StampPtr& stamp, bool additive = false);
/// Selects the objects, and activates the layer of the first and the tool that selects objects.
void select_objects(Editor& editor, std::vector<ObjectId> ids);

/// Updates the toolbox's terrain names for the terrains renamed since the last call.
void follow_renamed_terrains(Editor& editor);

/// The terrain, wall or path displayed at `tile_position`, in tiles, which must be inside the map.
Terrain get_terrain_at(const TerrainLayer& layer, Vec tile_position);

/// Eyedropper: selects the terrain, tile or prop displayed at `position`, in map pixels.
void pick_at(Editor& editor, Vec position);

} // namespace ecotone
