#include "formats/image/image_format.hpp"

#include "core/limits.hpp"
#include "formats/image/image_file.hpp"
#include "formats/image/png_stream.hpp"
#include "render/renderer.hpp"

#include <format>

namespace ecotone {
namespace {

/// The side of the largest map with the largest tiles, at scale 1.
constexpr int max_output_side = limits::max_map_side * limits::max_tile_size;
constexpr double max_export_scale = 64;
constexpr int strip_pixel_count = 1 << 20;

/// Returns at least 1x1 pixels.
Size compute_export_size(const Map& map, double scale) {
    if (std::isnan(scale) || scale <= 0 || scale > max_export_scale) {
        throw Error(
            std::format("scale must be above 0 and at most {}, not {}", max_export_scale, scale));
    }
    const Point size = (Vec::from_size(map.get_pixel_size()) * scale).round_to_point();
    if (std::max(size.x, size.y) > max_output_side) {
        throw Error(std::format("would be {}x{} pixels, and the most is {} a side; lower the scale",
                                size.x, size.y, max_output_side));
    }
    return {std::max(size.x, 1), std::max(size.y, 1)};
}

/// Renders in strips, so memory use is independent of the map's height.
void write_map_png(const Map& map, const ExportContext& context) {
    const double scale = context.options.scale;
    const Size size = compute_export_size(map, scale);
    require_existing_art(map, [](const ResolvedLayer& resolved) { return resolved.style.visible; });
    Renderer renderer;
    renderer.set_map(map);
    PngStream png(size, context.file);
    const int strip_row_count = std::max(strip_pixel_count / size.width, 1);
    for (int top = 0; top < size.height; top += strip_row_count) {
        context.progress.report(top, size.height);
        png.add_strip(std::min(strip_row_count, size.height - top), [&](Image& strip) {
            renderer.draw({.zoom = scale, .origin = {0, -top}}, strip);
            unpremultiply(strip.get_pixels());
        });
    }
    png.finish();
}

MapImportResult read_image_as_map(const Path& file, const ImportOptions& options,
                                  const Progress& progress) {
    return import_points(convert_image_to_terrain(load_image(file), *options.tileset,
                                                  options.image_mode,
                                                  progress.make_subrange(0.3, 0.8)),
                         options.tileset);
}

} // namespace

MapFormat make_image_format() {
    return {"Picture",
            {std::from_range, image_extensions},
            {.supports_scale = true},
            read_image_as_map,
            write_map_png};
}

} // namespace ecotone
