#pragma once

#include "render/renderer.hpp"
#include "ui/base/texture.hpp"

namespace ecotone::ui {

/// A screen rectangle that displays a map. Its texture wraps on both axes, so panning renders only
/// the newly exposed strips.
class Pane {
public:
    /// Map attributes that a pane needs in addition to the rendered pixels.
    struct MapInfo {
        Size pixel_size{1, 1};
        std::optional<Color> background{};
        /// Layers scroll at different rates, so no pixels can be reused when the view changes.
        bool has_parallax = false;

        friend bool operator==(const MapInfo&, const MapInfo&) = default;
    };

    /// Marks `map_pixels` as dirty.
    void invalidate_rect(Rect map_pixels) { dirty_rect_ = dirty_rect_ | map_pixels; }
    void invalidate_all() { view_.reset(); }

    void draw(const Window& window, Renderer& renderer, const MapInfo& map_info, const View& view,
              Rect screen_rect, RefreshBudget budget);
    /// False if the last `draw` exceeded its budget, and another must follow.
    bool is_complete() const { return !budget_.is_exceeded; }
    bool is_animated() const { return is_animated_; }

private:
    /// Splits `area` at the wrap seams and calls `visitor` with each part and its texture position.
    template <class Visitor>
    void for_each_part(Rect area, Visitor visitor) const;
    void redraw_area(Renderer& renderer, const MapInfo& map_info, Rect area);

    SdlTexture texture_{nullptr, SDL_DestroyTexture};
    int device_generation_ = -1;
    Size size_;
    /// Scratch buffer of a few rows, small enough to stay in the CPU cache across layers.
    Image band_buffer_;
    std::optional<View> view_;
    Rect dirty_rect_;
    RefreshBudget budget_;
    bool is_animated_ = false;
};

} // namespace ecotone::ui
