#include "editor/stamp_preview.hpp"

#include "editor/edits/map_transform.hpp"
#include "render/renderer.hpp"

namespace ecotone {
namespace {

/// The tiles that the stamp and its objects cover, with a bounded margin.
Rect compute_preview_area(const Map& map) {
    constexpr int max_margin = 16;
    Rect area = Rect::from_size(map.size);
    for (const Layer& layer : map.layers) {
        const auto* content = layer.as<ObjectLayer>();
        for (const Object& object :
             content != nullptr ? content->objects.get_all() : ObjectRefs()) {
            const Rect bounds = get_object_bounds(object, *content->tileset);
            area = area | map.get_projection().get_overlapping_cells(bounds.get_expanded(-1));
        }
    }
    return area & Rect::from_size(map.size).get_expanded(max_margin);
}

Image render_preview_layers(Map map, View view, Size size, bool renders_objects) {
    std::erase_if(map.layers, [=](const Layer& layer) {
        return (layer.as<ObjectLayer>() != nullptr) != renders_objects;
    });
    for (const Layer& layer : map.layers) {
        view.outlined_layer_ids.push_back(layer.id);
    }
    Image image(size);
    Renderer renderer;
    renderer.set_map(map);
    renderer.draw(view, image);
    unpremultiply(image.get_pixels());
    return image;
}

} // namespace

Image render_stamp_preview(const Stamp& stamp, Size size) {
    const Rect area = compute_preview_area(stamp.map);
    Map map = stamp.map;
    resize_map(map, area);
    const Vec extent = Vec::from_size(map.get_pixel_size());
    const Vec ratio = Vec::from_size(size) / extent;
    const double zoom = std::min(ratio.x, ratio.y);
    const View view{zoom, ((Vec::from_size(size) - extent * zoom) / 2).round_to_point()};

    Image image = render_preview_layers(map, view, size, false);
    for_each_point(image.get_bounds(), [&](Point pixel) {
        const Vec position = (Vec::from_point(pixel - view.origin) + Vec{0.5, 0.5}) / zoom;
        if (!stamp.tiles.contains(map.get_projection().get_cell_at(position) + area.get_origin())) {
            image[pixel] = {};
        }
    });
    image.draw(render_preview_layers(map, view, size, true), {});
    return image;
}

} // namespace ecotone
