#pragma once

#include "map/map.hpp"
#include "tileset/atlas.hpp"

namespace ecotone {

/// Transform from map pixels to target image pixels, and the animation time.
struct View {
    /// Target pixels per map pixel.
    double zoom = 1;
    /// Position of the map's top-left corner in the target.
    Point origin{};
    /// Animation time. If unset, tiles are drawn without animation.
    std::optional<std::int64_t> time_ms{};
    /// Reference point for parallax scrolling, in map pixels. If unset, layers are drawn at their
    /// offsets.
    std::optional<Vec> parallax_origin{};
    /// The object layers whose shapes are outlined, above all layers.
    std::vector<LayerId> outlined_layer_ids{};

    friend bool operator==(const View&, const View&) = default;
};

/// For object layers that have no color.
inline constexpr Color default_outline_color = Color::from_rgb(0xFFE08A);

/// Limits the work of an interactive frame. Once it is spent, the zoomed-out view of a changed
/// layer keeps its outdated pixels, so the caller must draw the area again.
struct RefreshBudget {
    std::int64_t pixel_count = std::numeric_limits<std::int64_t>::max();
    bool is_exceeded = false;
};

/// Returns the target rectangle to redraw when `map_pixels` has changed.
Rect to_dirty_view_rect(const View& view, Rect map_pixels);

/// Rasterizes maps for the canvas, the minimap, previews and exports. Diffs each map against the
/// previous one and recomputes only the differences. Not thread-safe.
class Renderer {
public:
    explicit Renderer(std::shared_ptr<AtlasCache> atlases = std::make_shared<AtlasCache>());
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Returns the dirty rectangle in map pixels, or the whole map if it is unknown. Objects may
    /// extend it beyond the map. Throws if the art of a visible layer cannot be read.
    Rect set_map(const Map& map);

    /// Overwrites `area` of `target` with the map last passed to `set_map`, in premultiplied alpha.
    /// Without a `budget`, the result is exact.
    void draw(const View& view, Image& target, Rect area, RefreshBudget* budget = nullptr);
    void draw(const View& view, Image& target) { draw(view, target, target.get_bounds()); }

    /// Returns true if an animated tile was drawn since the previous call, and clears the flag.
    bool take_animation_flag();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Converts the premultiplied output of `Renderer::draw` to straight alpha.
void unpremultiply(std::span<Color> pixels);

/// Renders the whole map in straight alpha. The result must fit in a single image.
Image render_map(const Map& map, double zoom = 1);

} // namespace ecotone
