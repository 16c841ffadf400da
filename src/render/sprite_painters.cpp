#include "render/sprite_painters.hpp"

#include "render/outline.hpp"
#include "render/renderer.hpp"
#include "tileset/recipe.hpp"

namespace ecotone {

std::optional<Rect> ImagePainter::update(const Layer& layer) {
    const auto* next = layer.as<ImageLayer>();
    return next != nullptr && *next == layer_ ? std::optional(Rect{}) : std::nullopt;
}

bool ImagePainter::draw(const Surface& surface) {
    sprite_->draw_repeated(surface, layer_.repeat_x, layer_.repeat_y);
    return false;
}

ObjectPainter::ObjectPainter(ObjectLayer layer) : layer_(std::move(layer)) {
    for (const Object& object : layer_.objects.get_all()) {
        make_instance(object);
    }
}

std::optional<Rect> ObjectPainter::update(const Layer& layer) {
    const auto* next = layer.as<ObjectLayer>();
    if (next == nullptr || next->tileset != layer_.tileset || next->sort_by_y != layer_.sort_by_y ||
        next->color != layer_.color) {
        return std::nullopt;
    }
    ObjectRefs changed_objects = next->objects.find_differences(layer_.objects);
    changed_objects.append_range(layer_.objects.find_differences(next->objects));
    Rect dirty_rect;
    for (const Object& object : changed_objects) {
        // Reports unreadable art here instead of while drawing.
        make_instance(object);
        dirty_rect = dirty_rect | get_object_bounds(object, *layer_.tileset);
    }
    layer_ = *next;
    return dirty_rect;
}

bool ObjectPainter::draw(const Surface& surface) {
    bool has_animation = false;
    for (const Object& object : layer_.find_objects_near(surface.get_visible_layer_rect())) {
        const std::optional<SpriteInstance> instance = make_instance(object);
        if (!instance) {
            continue;
        }
        const auto& [frame, sprite, tile] = *instance;
        if (sprite != nullptr) {
            sprite->draw(surface, frame);
        } else if (!compute_target_bounds(surface, frame).empty()) {
            const auto time_ms = surface.time_ms;
            get_sprite(get_frame_at(*layer_.tileset, tile, time_ms.value_or(0)))
                .draw(surface, frame);
            has_animation = time_ms.has_value();
        }
    }
    return has_animation;
}

auto ObjectPainter::make_instance(const Object& object) -> std::optional<SpriteInstance> {
    if (!object.visible || !object.has_image()) {
        return std::nullopt;
    }
    SpriteInstance instance{get_object_frame(object, *layer_.tileset)};
    if (const auto* prop = std::get_if<PropArt>(&object.art)) {
        instance.sprite = &get_sprite(*prop);
    } else {
        instance.tile = std::get<SheetTile>(object.art);
        Sprite& static_sprite = get_sprite(instance.tile);
        instance.sprite = layer_.tileset->get_tile_metadata(instance.tile).animation.empty()
                              ? &static_sprite
                              : nullptr;
    }
    return instance;
}

void ObjectPainter::draw_outlines(const Surface& surface) {
    // A point's dot extends beyond its bounds.
    Surface search_surface = surface;
    search_surface.clip_rect = surface.clip_rect.get_expanded(2);
    for (const Object& object :
         layer_.objects.find_near(search_surface.get_visible_layer_rect(), 0)) {
        if (object.visible && !object.has_image()) {
            draw_outline(surface, object.shape, layer_.color.value_or(default_outline_color));
        }
    }
}

Sprite& ObjectPainter::get_sprite(SheetTile tile) {
    if (!tile_sprites_.contains(tile)) {
        tile_sprites_.emplace(tile, layer_.tileset->get_tile_image(tile));
    }
    return tile_sprites_.at(tile);
}

Sprite& ObjectPainter::get_sprite(const PropArt& art) {
    const std::pair key(art.prop_id, art.mirrored);
    if (const auto it = prop_sprites_.find(key); it != prop_sprites_.end()) {
        return it->second;
    }
    // A prop that is missing from the tileset is drawn as a placeholder.
    constexpr Color placeholder_color = Color::from_rgb(0xC040C0, 128);
    const Prop* prop = layer_.tileset->find_prop(art.prop_id);
    const Image image = prop != nullptr
                            ? layer_.tileset->sheets[prop->sheet].crop_image(prop->region)
                            : Image({1, 1}, placeholder_color);
    return prop_sprites_.emplace(key, image.get_flipped({.horizontal = art.mirrored}))
        .first->second;
}

} // namespace ecotone
