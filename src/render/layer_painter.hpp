#pragma once

#include "map/layer.hpp"
#include "render/patch_grid.hpp"

namespace ecotone {

/// Draws one layer. Holds a snapshot of the layer, and caches derived from it.
class LayerPainter {
public:
    LayerPainter() = default;
    LayerPainter(const LayerPainter&) = delete;
    LayerPainter& operator=(const LayerPainter&) = delete;
    virtual ~LayerPainter() = default;

    /// Replaces the snapshot, and returns the dirty rectangle in layer pixels. Returns nullopt if
    /// `layer` needs a new painter.
    virtual std::optional<Rect> update(const Layer& layer) = 0;
    /// Returns true if it drew an animated tile.
    virtual bool draw(const Surface& surface) = 0;
    virtual void draw_outlines(const Surface& /*surface*/) {}
};

} // namespace ecotone
