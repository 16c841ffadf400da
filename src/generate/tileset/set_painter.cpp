#include "generate/tileset/set_painter.hpp"

#include "generate/tileset/edge_effects.hpp"
#include "generate/tileset/faces.hpp"
#include "generate/tileset/texture.hpp"

namespace ecotone::generator {
namespace {

/// Number of fills and displacement fields shared by all border tiles. It is large enough to hide
/// repetition.
constexpr int variant_pool_size = 24;

BorderGeometry compute_border_geometry(const TilesetOptions& options, const Material& material,
                                       bool is_raised, int side) {
    const Scheme scheme = options.layout.scheme;
    BorderGeometry geometry{.inset = material.inset, .rounding = options.edges.rounding};
    if (has_corner_tiles(scheme)) {
        geometry.inset = 0.5;
    } else if (options.paths) {
        geometry.inset = material.draw_structure != nullptr ? std::min(material.inset, 0.27) : 0.27;
        geometry.rounding = std::min(geometry.rounding, 0.55);
    } else if (options.layout.quarters) {
        geometry.is_quartered = true;
        geometry.inset = std::min(material.inset, 0.25);
        geometry.fill_start = 0.5;
    } else if (ignores_corners(scheme)) {
        geometry.has_ambiguous_corners = true;
        geometry.inset = material.inset * 0.42;
        // A ledge's lit face may be cut off at an inner corner without a noticeable seam.
        geometry.fill_start = material.draw_edge == edge_effects::draw_ledge ? 0.48 : 0.28;
    }
    geometry.rounding = is_raised ? std::min(geometry.rounding, 0.5) : geometry.rounding;
    geometry.is_inverted = scheme == Scheme::overlay;
    geometry.inset = std::max(geometry.inset, 1.0 / side);
    geometry.fill_start = std::max(geometry.fill_start, geometry.inset + 1.0 / side);
    return geometry;
}

/// Displacement weight: 0 next to quarter boundaries, where the border must not move, and 1 far
/// from them.
float compute_quarter_weight(Point p, Size size) {
    const auto distance_to_cuts = [](int coordinate, int length) {
        return std::min(
            {coordinate, length - 1 - coordinate, std::abs(2 * (coordinate - length / 2) + 1) / 2});
    };
    return float(smoothstep(
        std::min(distance_to_cuts(p.x, size.width), distance_to_cuts(p.y, size.height)) / 2.5));
}

/// Returns `cache[index]`, calling `factory` on a miss.
template <class Index, class Value, class Factory>
const Value& get_or_create(std::map<Index, Value>& cache, Index index, Factory factory) {
    const auto it = cache.find(index);
    return it != cache.end() ? it->second : cache.emplace(index, factory()).first->second;
}

} // namespace

SetPainter::SetPainter(const TilesetOptions& options, Size size, Terrain terrain,
                       const Material& material, int frame)
    : options_(&options), size_(size), terrain_(terrain), frame_(frame), material_(material),
      geometry_(compute_border_geometry(options, material, is_raised(),
                                        std::min(size.width, size.height))) {}

const Image& SetPainter::get_fill(int variant) {
    return get_or_create(fill_cache_, variant, [&] {
        Image image = get_base_fill(variant);
        if (material_.draw_vegetation != nullptr && can_draw_detail()) {
            material_.draw_vegetation({image, make_variant_seeds(variant), geometry_,
                                       BorderField(size_), options_->edges},
                                      material_.ramp);
        }
        return image;
    });
}

Image SetPainter::draw_overlay(Key key, int variant, const SetPainter* junior) {
    // Quarters are recombined within a block, so all its keys must use the same fill and
    // displacement.
    const int pool_index =
        geometry_.is_quartered
            ? variant
            : int(hash_position(0, int(key), 0) % 251 + variant) % variant_pool_size;
    if (material_.draw_structure != nullptr) {
        return material_.draw_structure(make_variant_seeds(pool_index), material_.ramp,
                                        options_->edges, key);
    }
    return draw_contour(
        get_or_create(contour_cache_, key, [&] { return Contour(geometry_, size_, key); }),
        pool_index, junior);
}

Image SetPainter::draw_slope(SlopeShape shape, int variant, const SetPainter* junior) {
    // These variants bulge least, so the surface stays close to the collision shape.
    return draw_contour(Contour(geometry_, size_, shape), 4 * (2 * variant + int(shape.part)),
                        junior);
}

Image SetPainter::draw_face(FaceRow row, FaceColumn column, int variant) const {
    const TileVariantSeeds tile_variant =
        make_variant_seeds(16 * variant + 4 * int(row) + int(column));
    return (is_raised() ? faces::draw_face : material_.draw_opening)(
        {tile_variant, geometry_, options_->edges, row, column}, material_);
}

Image SetPainter::draw_contour(const Contour& contour, int pool_index, const SetPainter* junior) {
    const TileVariantSeeds tile_variant = make_variant_seeds(pool_index);
    const BorderField border(contour, get_displacement(pool_index));
    Image image = get_base_fill(pool_index);
    for_each_point(image.get_bounds(),
                   [&](Point p) { image[p] = border.is_inside(p) ? image[p] : Color{}; });

    const TileDrawContext context{image, tile_variant, geometry_, border, options_->edges};
    if (is_raised()) {
        faces::draw_rim(context, contour, material_);
        if (material_.draw_vegetation != nullptr && can_draw_detail()) {
            material_.draw_vegetation(context, material_.ramp);
        }
    } else if (can_draw_detail()) {
        draw_edge_effects(context, junior != nullptr ? &junior->material_ : nullptr);
    }
    return image;
}

int SetPainter::get_border_inset() const {
    return int(std::lround(geometry_.inset *
                           std::min(options_->tile_size.width, options_->tile_size.height)));
}

void SetPainter::draw_edge_effects(const TileDrawContext& context, const Material* junior) const {
    const bool has_shore_effect = junior != nullptr && junior->draw_shore != nullptr;
    if (has_shore_effect && junior->draw_fill == material_.draw_fill) {
        edge_effects::draw_beach(context, material_.ramp);
        return;
    }
    if (has_shore_effect) {
        junior->draw_shore(context, junior->ramp);
    }
    // Trees over water need a bank.
    (has_shore_effect && material_.draw_vegetation != nullptr
         ? edge_effects::draw_turf
         : material_.draw_edge)(context, material_.ramp);
    if (material_.draw_vegetation != nullptr) {
        material_.draw_vegetation(context, material_.ramp);
    }
}

TileVariantSeeds SetPainter::make_variant_seeds(int variant) const {
    const std::uint32_t shared_seed = hash_position(options_->seed, terrain_, 1);
    return {size_, shared_seed, hash_position(shared_seed, variant, 1), frame_};
}

const Image& SetPainter::get_base_fill(int variant) {
    const auto texture = options_->textures.find(terrain_);
    if (texture != options_->textures.end()) {
        return get_or_create(base_fill_cache_, 0,
                             [&] { return make_tileable(texture->second, size_); });
    }
    return get_or_create(base_fill_cache_, variant, [&] {
        return material_.draw_fill(make_variant_seeds(variant), material_.ramp);
    });
}

const ScalarField& SetPainter::get_displacement(int variant) {
    return get_or_create(displacement_cache_, variant, [&] {
        // Displacement fades to 0 on the smallest tiles.
        const double size_factor =
            std::clamp(make_variant_seeds(variant).get_scale() * 4 - 1, 0.0, 1.0);
        const auto roughness = float(options_->edges.roughness * size_factor);
        const float coarse_amplitude = material_.coarse_roughness * roughness;
        const double margin =
            std::min(geometry_.inset, geometry_.fill_start - geometry_.inset) * 32;
        const auto fine_amplitude = float(material_.fine_roughness * roughness / margin);
        ScalarField displacement = make_value_noise(
            make_variant_seeds(variant).with_salt(-1),
            {{{3, 3}, 0.42F * coarse_amplitude, 0},
             {{6, 6}, 0.2F * coarse_amplitude, 0.3F},
             {{size_.width * 2 / 3, size_.height / 4}, 3.6F * fine_amplitude, 0.6F}});
        // Variants alternate between outward and inward bulges, so that a straight border meanders.
        constexpr std::array bulges{0.2, -0.5, 0.65, -0.95};
        const double bulge = bulges[variant % bulges.size()] * coarse_amplitude;
        for_each_point(Rect::from_size(size_), [&](Point p) {
            const auto [x, y] = get_pixel_center(p) / Vec::from_size(size_);
            displacement[p] += float(bulge * 16 * x * (1 - x) * y * (1 - y));
            displacement[p] *= geometry_.is_quartered ? compute_quarter_weight(p, size_) : 1;
        });
        return displacement;
    });
}

} // namespace ecotone::generator
