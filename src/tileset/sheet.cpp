#include "tileset/sheet.hpp"

namespace ecotone {

Image Sheet::crop_image(Rect area) const {
    Image result = image.get_image().get_cropped(area);
    if (color_key) {
        std::ranges::replace(result.get_pixels(), *color_key, Color{});
    }
    return result;
}

const TileMetadata& Sheet::get_tile_metadata(Point cell) const {
    static const TileMetadata defaults;
    const auto it = tile_metadata.find(cell);
    return it == tile_metadata.end() ? defaults : it->second;
}

} // namespace ecotone
