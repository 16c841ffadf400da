#pragma once

#include "editor/tileset_editor/tileset_transaction.hpp"
#include "tileset/composer.hpp"

#include <variant>

namespace ecotone {

struct FaceSlot {
    FaceRow row = FaceRow::middle;
    FaceColumn column = FaceColumn::middle;

    friend bool operator==(FaceSlot, FaceSlot) = default;
};

/// One position in a terrain's face art or slope art. Its tiles are variants.
using FeatureSlot = std::variant<FaceSlot, SlopeShape>;

std::vector<SheetTile> get_feature_tiles(const TerrainDefinition& definition, FeatureSlot slot);
/// The tiles of all slots.
std::vector<SheetTile> get_feature_tiles(const TerrainDefinition& definition);
/// Replaces the tiles of `slot`, ignoring duplicates in `tiles`. An empty slot is assembled.
void set_feature_tiles(TerrainDefinition& definition, FeatureSlot slot,
                       std::span<const SheetTile> tiles);
/// The dominant variant of `slot`, drawn or assembled. Transparent if the plain tile shows there.
Image render_feature_slot(TileComposer& composer, Terrain terrain, FeatureSlot slot);

/// The tiles in `cells` that are not fully transparent, in row-major order.
std::vector<SheetTile> list_visible_tiles(const Tileset& tileset, int sheet_index, Rect cells);

/// Replaces the face art of `terrain` by `cells`. The outer rows and columns become the ends, and
/// the inner ones variants of the middle. A plain terrain takes the height of `cells`. For an
/// opening, the first row is the rim if `cells` is taller than the face that it cuts. Throws if
/// `cells` is fully transparent.
void assign_face(Tileset& tileset, Terrain terrain, int sheet_index, Rect cells);

/// Assigns each slope tile in `cells`, and its backing tile, to the shape of its outline. Other
/// shapes keep their tiles. Throws if `cells` contains no slope.
void assign_slopes(Tileset& tileset, Terrain terrain, int sheet_index, Rect cells);

/// Whether `base` can have an alias with `role`.
bool can_add_alias(const Tileset& tileset, Terrain base, TerrainRole role);
/// An unused name for a new alias of `base`.
std::string make_alias_name(const Tileset& tileset, Terrain base, TerrainRole role);
/// Adds an alias without art, and returns its index. The collision of an opening is `passage`.
Terrain add_alias(TilesetTransaction& transaction, Terrain base, TerrainRole role);

} // namespace ecotone
