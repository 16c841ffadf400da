#pragma once

#include "render/layer_painter.hpp"
#include "render/sprite.hpp"

#include <map>

namespace ecotone {

class ImagePainter final : public LayerPainter {
public:
    /// `sprite` shows the keyed image of `layer`.
    ImagePainter(ImageLayer layer, std::shared_ptr<Sprite> sprite)
        : layer_(std::move(layer)), sprite_(std::move(sprite)) {}

    std::optional<Rect> update(const Layer& layer) override;
    bool draw(const Surface& surface) override;

private:
    ImageLayer layer_;
    std::shared_ptr<Sprite> sprite_;
};

class ObjectPainter final : public LayerPainter {
public:
    /// Throws if the art of an object cannot be read.
    explicit ObjectPainter(ObjectLayer layer);

    std::optional<Rect> update(const Layer& layer) override;
    bool draw(const Surface& surface) override;
    void draw_outlines(const Surface& surface) override;

private:
    struct SpriteInstance {
        Shape frame;
        /// Null for an animated tile, whose sprite is resolved at draw time.
        Sprite* sprite = nullptr;
        SheetTile tile{};
    };

    /// Returns nullopt if `object` is hidden or has no image.
    std::optional<SpriteInstance> make_instance(const Object& object);

    Sprite& get_sprite(SheetTile tile);
    Sprite& get_sprite(const PropArt& art);

    ObjectLayer layer_;

    std::map<SheetTile, Sprite> tile_sprites_;
    std::map<std::pair<std::string, bool>, Sprite> prop_sprites_;
};

} // namespace ecotone
