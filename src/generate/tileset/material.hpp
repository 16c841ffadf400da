#pragma once

#include "generate/tileset/border_field.hpp"
#include "generate/tileset/generate_tileset.hpp"
#include "generate/tileset/palette.hpp"
#include "generate/tileset/pixel_art.hpp"

namespace ecotone::generator {

/// State for drawing one tile of one terrain on a transparent background.
struct TileDrawContext {
    Image& image;
    const TileVariantSeeds& tile_variant;
    const BorderGeometry& geometry;
    const BorderField& border;
    const EdgeStyle& style;
};

/// Parameters of one tile of a face or an opening.
struct FaceDrawContext {
    const TileVariantSeeds& tile_variant;
    const BorderGeometry& geometry;
    const EdgeStyle& style;
    FaceRow row;
    FaceColumn column;

    /// The distance in pixels from the center of pixel column `x` to the nearest side of the tile
    /// where the face ends; more than the tile's width if it does not end.
    double get_end_distance(int x) const {
        const double width = tile_variant.size.width;
        const auto ends_at = [&](FaceColumn end) {
            return column == end || column == FaceColumn::single;
        };
        return std::min(ends_at(FaceColumn::left) ? x + 0.5 : 2 * width,
                        ends_at(FaceColumn::right) ? width - x - 0.5 : 2 * width);
    }
};

/// Drawing functions and parameters of a terrain.
struct Material {
    /// Space-separated: the material's name, then other words that select it in a terrain's name.
    std::string_view keywords;
    ColorRamp ramp;
    Image (*draw_fill)(const TileVariantSeeds&, const ColorRamp&) = nullptr;
    /// Draws edge effects after the fill has been clipped to the border.
    void (*draw_edge)(const TileDrawContext&, const ColorRamp&) = nullptr;
    /// Draws this material's effect, such as foam, around a terrain that lies over it.
    void (*draw_shore)(const TileDrawContext&, const ColorRamp&) = nullptr;
    /// Draws vegetation, on both border tiles and fill tiles.
    void (*draw_vegetation)(const TileDrawContext&, const ColorRamp&) = nullptr;
    /// Draws a complete `sides` tile for a structure that has no area, such as a fence.
    Image (*draw_structure)(const TileVariantSeeds&, const ColorRamp&, const EdgeStyle&,
                            Key) = nullptr;
    /// Border inset in a `blob` tile, as a fraction of the tile.
    double inset = 0.28;
    /// Amplitudes of the low-frequency and high-frequency border displacement.
    float coarse_roughness = 1;
    float fine_roughness = 0;
    Collision collision = Collision::none;
    /// The wall under the terrain if it is raised. The defaults are rock and stairs.
    ColorRamp wall_ramp = palette::cliff;
    ScalarField (*make_wall_tones)(const TileVariantSeeds&) = nullptr;
    Image (*draw_opening)(const FaceDrawContext&, const Material&) = nullptr;
    /// Whether any of the functions reads `TileVariantSeeds::frame`.
    bool is_animated = false;

    std::string_view get_name() const { return keywords.substr(0, keywords.find(' ')); }
};

/// Returns the material of each terrain. Terrains with the same material get different tints.
std::vector<Material> resolve_materials(const TilesetOptions& options);

} // namespace ecotone::generator
