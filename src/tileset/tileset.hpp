#pragma once

#include "terrain/rules.hpp"
#include "tileset/features.hpp"
#include "tileset/layout.hpp"
#include "tileset/sheet.hpp"

#include <memory>

namespace ecotone {

/// A sheet region that contains a terrain's transition set. Multiple blocks of one terrain are
/// variants.
struct Block {
    int sheet = 0;
    /// In tiles.
    Point origin{};
    Layout layout{};
    /// The terrain on the other side of the border, if it is not the junior.
    std::optional<Terrain> against{};
    UnknownMembers unknown_members{};

    SheetTile get_tile(Point cell) const { return SheetTile::from_cell(sheet, origin + cell); }

    friend bool operator==(const Block&, const Block&) = default;
};

/// `edge` is a thin solid wall along the terrain's border. For the others, see `ColliderKind`.
enum class Collision { none, solid, one_way, edge, ladder, passage };
inline constexpr std::array<std::string_view, 6> collision_names{"none", "solid",  "one-way",
                                                                 "edge", "ladder", "passage"};

struct TerrainDefinition {
    std::string name;
    Color color = Color::from_rgb(0x808080);
    Terrain junior = 0;
    /// The transition set to its junior. A `base-n` block covers all terrains and belongs to
    /// terrain 0.
    std::vector<Block> blocks{};
    /// Fill tiles in addition to those in `blocks`.
    std::vector<SheetTile> fills{};
    Collision collision = Collision::none;
    /// Distance in pixels from a tile's side to the drawn border, for collision. Defaults to a
    /// quarter of the tile. Corner tiles have the border at the center.
    std::optional<int> border_inset{};
    Properties properties{};
    /// Used by a map but no longer defined in the tileset. It renders as a solid color and is not
    /// saved with the tileset.
    bool is_orphaned = false;
    TerrainRole role = TerrainRole::plain;
    Face face{};
    /// The art of a slope terrain. Missing shapes are assembled.
    std::vector<SlopeTile> slope_tiles{};
    /// The collision shapes are polygons that follow the drawn border, instead of boxes.
    bool has_outline_collision = false;
    /// See `assign_missing_ids`.
    std::string id{};
    UnknownMembers unknown_members{};

    friend bool operator==(const TerrainDefinition&, const TerrainDefinition&) = default;
};

/// A multi-tile sprite.
struct Prop {
    std::string name;
    int sheet = 0;
    /// In sheet pixels.
    Rect region{};
    /// The ground contact point, relative to the top left of `region`.
    Point anchor{};
    /// The occupied ground area, relative to the top left of `region`.
    Rect footprint{};
    /// Relative to the top left of `region`.
    Colliders collision{};
    /// See `assign_missing_ids`.
    std::string id{};
    UnknownMembers unknown_members{};

    friend bool operator==(const Prop&, const Prop&) = default;
};

/// The transforms allowed when reusing a tile for another pattern, or as an extra variant of its
/// own.
struct Transforms {
    bool flip_horizontally = false;
    bool flip_vertically = false;
    bool rotate = false;
    /// Use a transformed tile only if the pattern has no untransformed one.
    bool prefer_untransformed = true;

    /// All allowed orientations except the identity.
    std::vector<Flips> get_allowed_flips(Size tile_size) const;

    friend bool operator==(Transforms, Transforms) = default;
};

/// Only the empty terrain.
std::vector<TerrainDefinition> make_default_terrains();

struct Tileset {
    std::string name;
    // Empty braces cause a false -Wmaybe-uninitialized in GCC 16.
    ResourceLocation location = ResourceLocation();
    Scheme scheme = Scheme::blob;
    Size tile_size{32, 32};
    std::vector<Sheet> sheets{};
    /// Junior first; never empty.
    std::vector<TerrainDefinition> terrains = make_default_terrains();
    ExtraBorders extra_borders{};
    Transforms transforms{};
    std::vector<Prop> props{};
    Properties properties{};
    /// The absolute path of the imported file, which exports must not overwrite.
    std::string import_source_path{};
    /// Non-empty if the tileset failed to load. This one is then a placeholder with the map's
    /// terrain names.
    std::string load_error{};

    UnknownMembers unknown_members{};

    TerrainRules get_rules() const;
    /// Whether terrain 0 is named "empty", in which case it has no tile.
    bool has_empty_terrain() const;
    /// Prefers an exact match, then a case-insensitive one.
    std::optional<Terrain> find_terrain(std::string_view terrain_name) const;
    std::optional<Terrain> find_terrain_by_id(std::string_view terrain_id) const;
    /// `text` is a terrain name or index. Throws an error that lists the terrains if none matches.
    Terrain resolve_terrain(std::string_view text) const;
    const Prop* find_prop(std::string_view prop_id) const;
    const Prop* find_prop_by_name(std::string_view prop_name) const;

    /// The tile with its flips applied, at its sheet's tile size; empty if the sheet does not
    /// exist.
    Image get_tile_image(SheetTile tile) const;
    const TileMetadata& get_tile_metadata(SheetTile tile) const;

    /// Throws on an exceeded limit or a dangling reference. Loads no images.
    void validate() const;

    friend bool operator==(const Tileset&, const Tileset&) = default;
};

/// For each terrain, the sum of the face heights of it and its juniors. Throws above the limit.
std::vector<std::uint8_t> compute_elevations(const Tileset& tileset);

/// Shared tilesets are immutable; an edit creates a new one.
using TilesetPtr = std::shared_ptr<const Tileset>;

/// Terrains, props and sheets have ids, unique within the tileset, that survive renaming and
/// reordering. An empty or repeated id is replaced by the name, or by `compute_sheet_id`.
void assign_missing_ids(Tileset& tileset);
/// A hash of what determines the tile in each cell: the grid, and the image's file name. An image
/// without a file is identified by its blocks, fills and patterns, or failing those by its pixels.
/// A regenerated sheet thus keeps its id if only its colors differ.
std::string compute_sheet_id(const Tileset& tileset, int sheet_index);
/// An id for a new terrain, prop or sheet, which no other branch of the tileset will choose.
std::string make_random_id();

/// Assigns missing ids and validates `tileset` first.
TilesetPtr make_shared_tileset(Tileset tileset);

/// Returns the tileset as it is saved, without its orphaned terrains and sheets. They come last,
/// and an orphaned terrain is the junior only of other orphans.
Tileset remove_orphaned_terrains(Tileset tileset);

/// Parses a list such as "grass,water,forest:grass". Each terrain's junior is the previous one,
/// unless named after a colon.
std::vector<TerrainDefinition> parse_terrain_list(std::string_view list);

} // namespace ecotone
