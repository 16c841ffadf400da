#include "formats/image/image_terrain.hpp"

#include "tileset/ground_terrains.hpp"

namespace ecotone {
namespace {

bool is_transparent(Color pixel) {
    return pixel.a < 128;
}

/// Squared distance with approximate perceptual weights.
int compute_color_distance(Color a, Color b) {
    const auto square = [](int n) { return n * n; };
    return 3 * square(a.r - b.r) + 4 * square(a.g - b.g) + 2 * square(a.b - b.b);
}

/// The luma of BT.601, times 1000.
int compute_luma(Color pixel) {
    return 299 * pixel.r + 587 * pixel.g + 114 * pixel.b;
}

template <class GetTerrain>
TerrainGrid map_pixels_to_terrain(const Image& image, const Progress& progress,
                                  GetTerrain get_terrain) {
    Color previous_pixel{};
    Terrain terrain = 0;
    return TerrainGrid::from_rows(image.size(), [&](int y, std::span<Terrain> row) {
        progress.report(y, image.get_height());
        std::ranges::transform(image.get_row(y), row.begin(), [&](Color pixel) {
            if (pixel != previous_pixel) {
                previous_pixel = pixel;
                terrain = is_transparent(pixel) ? 0 : get_terrain(pixel);
            }
            return terrain;
        });
    });
}

TerrainGrid convert_by_color(const Image& image, const Tileset& tileset, const Progress& progress) {
    std::vector<Color> colors(tileset.terrains.size());
    std::ranges::transform(tileset.terrains, colors.begin(), &TerrainDefinition::color);
    if (tileset.has_empty_terrain()) {
        // The empty terrain has no color, so in a fully opaque image white maps to it.
        const bool has_transparency = std::ranges::any_of(image.get_pixels(), is_transparent);
        colors.front() = has_transparency && colors.size() > 1 ? Color{} : white;
    }
    std::vector<Terrain> candidates = list_ground_terrains(tileset);
    if (tileset.has_empty_terrain() && colors.front().a == 0 && candidates.size() > 1) {
        candidates.erase(candidates.begin());
    }
    return map_pixels_to_terrain(image, progress, [&](Color pixel) {
        // Any other terrain needs its exact color.
        if (const auto exact = std::ranges::find(colors, pixel); exact != colors.end()) {
            return Terrain(exact - colors.begin());
        }
        return std::ranges::min(candidates, {}, [&](Terrain terrain) {
            return compute_color_distance(pixel, colors[terrain]);
        });
    });
}

TerrainGrid convert_by_height(const Image& image, std::span<const Terrain> terrains,
                              const Progress& progress) {
    int min_luma = compute_luma(white);
    int max_luma = 0;
    for (const Color pixel : image.get_pixels()) {
        if (!is_transparent(pixel)) {
            min_luma = std::min(min_luma, compute_luma(pixel));
            max_luma = std::max(max_luma, compute_luma(pixel));
        }
    }
    return map_pixels_to_terrain(image, progress, [=](Color pixel) {
        return terrains[(compute_luma(pixel) - min_luma) * terrains.size() /
                        (max_luma - min_luma + 1)];
    });
}

} // namespace

TerrainGrid convert_image_to_terrain(const Image& image, const Tileset& tileset,
                                     ImageImportMode mode, const Progress& progress) {
    const Tileset usable_tileset = remove_orphaned_terrains(tileset);
    return mode == ImageImportMode::colors
               ? convert_by_color(image, usable_tileset, progress)
               : convert_by_height(image, list_ground_terrains(usable_tileset), progress);
}

} // namespace ecotone
