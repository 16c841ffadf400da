#include "render/renderer.hpp"

#include "image/blend.hpp"
#include "render/sprite_painters.hpp"
#include "render/tile_painter.hpp"

namespace ecotone {
namespace {

struct VisibleLayer {
    LayerId id = 0;
    LayerStyle style;

    bool is_visually_equal(const VisibleLayer& other) const {
        LayerStyle other_style = other.style;
        other_style.locked = style.locked;
        return id == other.id && style == other_style;
    }
};

/// Rounds half-pixel positions right and down, as Tiled does.
constexpr Vec rounding_bias{1.0 / 4096, 1.0 / 4096};

Color compute_tint(const LayerStyle& style) {
    Color tint = style.tint;
    tint.a = std::uint8_t(int(style.opacity * 256) * tint.a / 256);
    return premultiply_alpha(tint);
}

/// Returns the value that `cache` has for `key` while another owner keeps it alive, or else a new
/// one.
template <class Key, class Value, class Factory>
std::shared_ptr<Value> get_or_create(std::vector<std::pair<Key, std::weak_ptr<Value>>>& cache,
                                     const Key& key, Factory create) {
    std::erase_if(cache, [](const auto& entry) { return entry.second.expired(); });
    for (const auto& [cached_key, value] : cache) {
        if (cached_key == key) {
            return value.lock();
        }
    }
    const auto value = std::make_shared<Value>(create());
    cache.emplace_back(key, value);
    return value;
}

} // namespace

Rect to_dirty_view_rect(const View& view, Rect map_pixels) {
    if (map_pixels.empty()) {
        return {};
    }
    // At low zoom, an overview pixel extends slightly beyond the tiles that it represents.
    constexpr int margin = 3;
    const Vec corner = Vec::from_point(map_pixels.get_origin());
    return Rect::from_extremes(corner * view.zoom,
                               (corner + Vec::from_size(map_pixels.size())) * view.zoom)
        .get_translated(view.origin)
        .get_expanded(margin);
}

struct Renderer::State {
    std::shared_ptr<AtlasCache> atlases;
    Size size{};
    Projection projection{{}};
    std::vector<VisibleLayer> visible_layers{};
    std::map<LayerId, std::unique_ptr<LayerPainter>> painters{};
    /// Pixels that several painters share.
    std::vector<std::pair<const Atlas*, std::weak_ptr<TilePatchCache>>> patches{};
    std::vector<std::pair<ImageLayer, std::weak_ptr<Sprite>>> image_sprites{};
    bool has_drawn_animation = false;

    Rect get_pixel_bounds() const { return projection.get_pixel_bounds(Rect::from_size(size)); }

    std::unique_ptr<LayerPainter> create_painter(const Layer& layer) {
        if (std::unique_ptr<TileSource> source = TileSource::create(layer, *atlases)) {
            const std::shared_ptr<Atlas> atlas = source->get_atlas();
            return std::make_unique<TilePainter>(
                std::move(source), projection,
                get_or_create<const Atlas*>(patches, atlas.get(),
                                            [&] { return TilePatchCache(atlas); }));
        }
        if (const auto* image = layer.as<ImageLayer>()) {
            return std::make_unique<ImagePainter>(
                *image, get_or_create(image_sprites, ImageLayer{image->image, image->color_key},
                                      [&] { return Sprite(image->get_keyed_image()); }));
        }
        return std::make_unique<ObjectPainter>(*layer.as<ObjectLayer>());
    }

    /// Returns the dirty rectangle in map pixels.
    Rect update_visible_layer(const Layer& layer, const LayerStyle& style) {
        std::unique_ptr<LayerPainter>& painter = painters[layer.id];
        const std::optional<Rect> dirty_rect = painter ? painter->update(layer) : std::nullopt;
        if (!dirty_rect) {
            painter = create_painter(layer);
            return get_pixel_bounds();
        }
        if (dirty_rect->empty() || style.parallax != Vec{1, 1}) {
            return dirty_rect->empty() ? Rect{} : get_pixel_bounds();
        }
        const Vec corner = Vec::from_point(dirty_rect->get_origin()) + style.offset;
        return Rect::from_extremes(corner, corner + Vec::from_size(dirty_rect->size()));
    }
};

Renderer::Renderer(std::shared_ptr<AtlasCache> atlases)
    : state_(std::make_unique<State>(std::move(atlases))) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Rect Renderer::set_map(const Map& map) {
    State& state = *state_;
    const std::vector<VisibleLayer> previous_layers = std::exchange(state.visible_layers, {});
    Rect dirty_rect;
    if (map.size != state.size || map.get_projection() != state.projection) {
        state.size = map.size;
        state.projection = map.get_projection();
        state.painters.clear();
        dirty_rect = state.get_pixel_bounds();
    }
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        if (resolved.style.visible && resolved.layer->as<Group>() == nullptr) {
            dirty_rect = dirty_rect | state.update_visible_layer(*resolved.layer, resolved.style);
            state.visible_layers.push_back({resolved.layer->id, resolved.style});
        }
    }
    std::erase_if(state.painters, [&](const auto& entry) {
        return std::ranges::count(state.visible_layers, entry.first, &VisibleLayer::id) == 0;
    });

    return std::ranges::equal(previous_layers, state.visible_layers,
                              &VisibleLayer::is_visually_equal)
               ? dirty_rect
               : state.get_pixel_bounds();
}

void Renderer::draw(const View& view, Image& target, Rect area, RefreshBudget* budget) {
    area = area & target.get_bounds();
    target.fill(area, {});
    const Point extent =
        (Vec::from_size(state_->get_pixel_bounds().size()) * view.zoom).round_to_point();
    const Rect map_area =
        area & Rect::from_origin_size(view.origin, {std::max(extent.x, 1), std::max(extent.y, 1)});
    const auto make_surface = [&](const LayerStyle& style, Rect clip_rect) {
        const Vec parallax_offset =
            view.parallax_origin ? *view.parallax_origin * (Vec{1, 1} - style.parallax) : Vec{};
        const Vec origin = Vec::from_point(view.origin) +
                           (style.offset + parallax_offset) * view.zoom + rounding_bias;
        return Surface{target,       clip_rect, origin, view.zoom, compute_tint(style),
                       view.time_ms, budget};
    };
    for (const auto& [id, style] : state_->visible_layers) {
        if (!map_area.empty()) {
            state_->has_drawn_animation |=
                state_->painters.at(id)->draw(make_surface(style, map_area));
        }
    }
    for (const auto& [id, style] : state_->visible_layers) {
        if (!area.empty() && std::ranges::contains(view.outlined_layer_ids, id)) {
            state_->painters.at(id)->draw_outlines(make_surface(style, area));
        }
    }
}

bool Renderer::take_animation_flag() {
    return std::exchange(state_->has_drawn_animation, false);
}

void unpremultiply(std::span<Color> pixels) {
    for (Color& pixel : pixels) {
        if (pixel.a != 255 && pixel.a != 0) {
            const auto unpremultiply_channel = [alpha = pixel.a](int channel) {
                // Ties round down, which matches most of Tiled's output.
                return std::uint8_t(std::min((channel * 255 + (alpha - 1) / 2) / alpha, 255));
            };
            pixel = {unpremultiply_channel(pixel.r), unpremultiply_channel(pixel.g),
                     unpremultiply_channel(pixel.b), pixel.a};
        }
    }
}

Image render_map(const Map& map, double zoom) {
    const Point extent = (Vec::from_size(map.get_pixel_size()) * zoom).round_to_point();
    Image image({std::max(extent.x, 1), std::max(extent.y, 1)});
    Renderer renderer;
    renderer.set_map(map);
    renderer.draw({zoom}, image);
    unpremultiply(image.get_pixels());
    return image;
}

} // namespace ecotone
