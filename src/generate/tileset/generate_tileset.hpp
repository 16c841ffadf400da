#pragma once

#include "tileset/tileset.hpp"

namespace ecotone {

/// Border drawing parameters, each in [0, 1].
struct EdgeStyle {
    /// 0 gives straight borders, 1 irregular ones.
    double roughness = 0.5;
    /// 0 gives square corners, 0.5 round ones, and 1 nearly diagonal ones.
    double rounding = 0.7;
    double outline = 0.5;
    double shadow = 0.5;

    friend bool operator==(EdgeStyle, EdgeStyle) = default;
};

inline constexpr int max_generated_variants = 8;

struct TilesetOptions {
    std::string name = "generated";
    /// Determines the scheme. A `base-n` layout is rebuilt for the number of terrains.
    Layout layout = get_default_layout();
    /// Only `name`, `junior`, `role` and `face.height` are read, plus the color if the name matches
    /// no material.
    std::vector<TerrainDefinition> terrains = parse_terrain_list("water,ground,grass,wood");
    Size tile_size{32, 32};
    /// Allows a border between any two terrains. The sets are then transparent and stacked.
    bool any_borders = false;
    /// Generates narrow, transparent sets for path layers. Requires a `sides` layout.
    bool paths = false;
    /// Adds trees, rocks and buildings, or platformer props if a terrain uses the material "ledge".
    bool props = false;
    /// Animates water, lava and their shores.
    bool animated = false;
    /// Overrides the material inferred from a terrain's name. Values are from
    /// `get_material_names()`.
    std::map<Terrain, std::string> materials{};
    /// User-supplied fill textures, of any size.
    std::map<Terrain, Image> textures{};
    EdgeStyle edges{};
    /// Number of variants of each border tile. Fill tiles get more.
    int variants = 4;
    std::uint32_t seed = 0;

    static Layout get_default_layout();

    friend bool operator==(const TilesetOptions&, const TilesetOptions&) = default;
};

/// Draws a complete, seamless tileset on one in-memory sheet. Equal `options` produce equal pixels
/// on every platform. Throws if `options` are invalid or exceed a limit.
Tileset generate_tileset(const TilesetOptions& options);

std::vector<std::string_view> get_material_names();

} // namespace ecotone
