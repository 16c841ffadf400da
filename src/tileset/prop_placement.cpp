#include "tileset/prop_placement.hpp"

namespace ecotone {

Rect find_opaque_bounds(const Image& image) {
    Rect bounds;
    for_each_point(image.get_bounds(), [&](Point p) {
        bounds = image[p].a == 0 ? bounds : bounds | Rect::from_origin_size(p, {1, 1});
    });
    return bounds;
}

Prop make_prop(const Image& art, Rect region, int sheet_index) {
    const Rect bounds = art.is_fully_transparent() ? art.get_bounds() : find_opaque_bounds(art);
    const int base_height = (bounds.height + 3) / 4;
    const Rect base_rows{0, bounds.get_bottom() - base_height, art.get_width(), base_height};
    Rect base = find_opaque_bounds(art.get_cropped(base_rows));
    base = base.empty() ? bounds : base;
    const int depth = std::min(bounds.height, (base.width + 1) / 2);
    return {.name = {},
            .sheet = sheet_index,
            .region = region,
            .anchor = {base.x + base.width / 2, bounds.get_bottom()},
            .footprint = {base.x, bounds.get_bottom() - depth, base.width, depth}};
}

} // namespace ecotone
