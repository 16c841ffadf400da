#include "map/layer.hpp"

#include "core/overloaded.hpp"

namespace ecotone {
namespace {

ObjectRefs sort_in_draw_order(const ObjectLayer& layer, ObjectRefs objects) {
    if (layer.sort_by_y) {
        std::ranges::stable_sort(objects, {},
                                 [](const Object& object) { return object.shape.position.y; });
    }
    return objects;
}

std::size_t count_unshared_bytes(const TerrainLayer& layer, const TerrainLayer& other) {
    return layer.field.points.count_unshared_bytes(other.field.points) +
           layer.pins.count_unshared_bytes(other.pins);
}

std::size_t count_unshared_bytes(const TileLayer& layer, const TileLayer& other) {
    return layer.tiles.count_unshared_bytes(other.tiles);
}

std::size_t count_unshared_bytes(const ObjectLayer& layer, const ObjectLayer& other) {
    return layer.objects.count_unshared_bytes(other.objects);
}

} // namespace

Image ImageLayer::get_keyed_image() const {
    return Sheet{.image = image, .color_key = color_key}.crop_image(image.get_image().get_bounds());
}

ObjectRefs ObjectLayer::get_draw_order() const {
    return sort_in_draw_order(*this, objects.get_all());
}

ObjectRefs ObjectLayer::find_objects_near(Rect area) const {
    return sort_in_draw_order(*this, objects.find_near(area, compute_prop_reach(*tileset)));
}

LayerStyle LayerStyle::combine_with(const LayerStyle& parent_style) const {
    const auto multiply_channel = [](int a, int b) { return std::uint8_t(a * b / 255); };
    return {visible && parent_style.visible,
            locked || parent_style.locked,
            opacity * parent_style.opacity,
            {multiply_channel(tint.r, parent_style.tint.r),
             multiply_channel(tint.g, parent_style.tint.g),
             multiply_channel(tint.b, parent_style.tint.b),
             multiply_channel(tint.a, parent_style.tint.a)},
            offset + parent_style.offset,
            parallax * parent_style.parallax};
}

const TilesetPtr* Layer::get_tileset() const {
    return std::visit(
        [](const auto& layer_content) -> const TilesetPtr* {
            if constexpr (requires { layer_content.tileset; }) {
                return &layer_content.tileset;
            } else {
                return nullptr;
            }
        },
        content);
}

TilesetPtr* Layer::get_tileset() {
    return const_cast<TilesetPtr*>(std::as_const(*this).get_tileset());
}

LayerKind Layer::get_kind() const {
    return get_layer_kind(content);
}

LayerKind get_layer_kind(const Layer::Content& content) {
    return std::visit(Overloaded{
                          [](const TerrainLayer& layer) {
                              return layer.is_path_layer() ? LayerKind::path : LayerKind::terrain;
                          },
                          [](const TileLayer&) { return LayerKind::tile; },
                          [](const ImageLayer&) { return LayerKind::image; },
                          [](const ObjectLayer&) { return LayerKind::object; },
                          [](const Group&) { return LayerKind::group; },
                      },
                      content);
}

std::size_t count_unshared_bytes(const Layer& layer, const Layer* other) {
    const auto count_content_bytes = [other]<class Kind>(const Kind& content) -> std::size_t {
        if constexpr (requires { content.tileset; }) {
            const Kind* other_content = other != nullptr ? other->as<Kind>() : nullptr;
            return other_content != nullptr ? count_unshared_bytes(content, *other_content)
                                            : count_unshared_bytes(content, Kind{});
        } else {
            return 0;
        }
    };
    return sizeof(Layer) + count_bytes(layer.properties) +
           std::visit(count_content_bytes, layer.content);
}

} // namespace ecotone
