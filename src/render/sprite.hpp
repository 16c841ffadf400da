#pragma once

#include "render/patch_grid.hpp"
#include "tileset/shape.hpp"

namespace ecotone {

/// An image drawn at any position, scale and rotation: a prop, a tile object or an image layer.
class Sprite {
public:
    explicit Sprite(Image image);

    Size size() const { return image_.size(); }
    /// Draws the sprite scaled to `frame`, in layer pixels.
    void draw(const Surface& surface, const Shape& frame);
    /// Draws the sprite at its native size, tiled along the axes that repeat.
    void draw_repeated(const Surface& surface, bool repeat_x, bool repeat_y);

private:
    const Image& get_scaled_image(Vec display_size);

    Image image_;
    Image downscaled_image_;
};

/// Returns the bounding box of `frame` in target pixels, clipped to the surface.
Rect compute_target_bounds(const Surface& surface, const Shape& frame);

} // namespace ecotone
