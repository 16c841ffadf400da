#include "map/object.hpp"

namespace ecotone {

Shape get_object_frame(const Object& object, const Tileset& tileset) {
    if (!object.has_image()) {
        return object.shape;
    }
    Vec size = object.shape.size;
    Vec anchor{0, size.y};
    if (const auto* art = std::get_if<PropArt>(&object.art)) {
        const Prop* prop = tileset.find_prop(art->prop_id);
        size = Vec::from_size(prop != nullptr ? prop->region.size() : tileset.tile_size);
        anchor = prop != nullptr ? Vec::from_point(prop->anchor) : Vec{size.x / 2, size.y};
        anchor.x = art->mirrored ? size.x - anchor.x : anchor.x;
    }
    return {.position = object.shape.position - rotate_point(anchor, object.shape.rotation),
            .size = size,
            .rotation = object.shape.rotation};
}

Rect get_object_bounds(const Object& object, const Tileset& tileset) {
    return get_object_frame(object, tileset).compute_bounds();
}

const Prop* find_object_prop(const Object& object, const Tileset& tileset) {
    const auto* art = std::get_if<PropArt>(&object.art);
    return art != nullptr ? tileset.find_prop(art->prop_id) : nullptr;
}

std::string get_prop_name(const Object& object, const Tileset& tileset) {
    if (const Prop* prop = find_object_prop(object, tileset)) {
        return prop->name;
    }
    const auto* art = std::get_if<PropArt>(&object.art);
    return art != nullptr ? art->prop_id : "";
}

int compute_prop_reach(const Tileset& tileset) {
    // A lost prop is drawn as one tile.
    Rect bounds = Rect::from_size(tileset.tile_size);
    for (const Prop& prop : tileset.props) {
        Rect prop_bounds = Rect::from_size(prop.region.size()) | prop.footprint;
        for (const auto& [shape, kind] : prop.collision) {
            prop_bounds = prop_bounds | shape.compute_bounds();
        }
        bounds = bounds | prop_bounds.get_translated(Point{} - prop.anchor);
    }
    return int(std::min(Vec::from_size(bounds.size()).get_length(), 0x1p28)) + 1;
}

std::size_t count_bytes(const Object& object) {
    const auto* text = std::get_if<Text>(&object.art);
    return sizeof(Object) + object.name.size() + object.class_name.size() +
           object.shape.points.capacity() * sizeof(Vec) + count_bytes(object.properties) +
           (text != nullptr ? text->content.size() : 0);
}

} // namespace ecotone
