#pragma once

#include "generate/tileset/material.hpp"

namespace ecotone::generator {

/// Draws the tiles of one terrain.
class SetPainter {
public:
    /// `options` must outlive the painter. `size` may be less than `options.tile_size` if the
    /// result will be upscaled.
    SetPainter(const TilesetOptions& options, Size size, Terrain terrain, const Material& material,
               int frame);

    /// `variant` is any non-negative index.
    const Image& get_fill(int variant);
    /// Draws the terrain in the shape of the `blob` key `key` on a transparent background. If
    /// `junior` is not null, its shore effect is included.
    Image draw_overlay(Key key, int variant, const SetPainter* junior);

    /// Draws one tile of a slope of this terrain, like `draw_overlay`.
    Image draw_slope(SlopeShape shape, int variant, const SetPainter* junior);
    /// Draws one tile of the terrain's face or, if it is an opening, of the opening.
    Image draw_face(FaceRow row, FaceColumn column, int variant) const;

    bool is_raised() const { return options_->terrains[terrain_].face.height > 0; }
    Color get_color() const { return material_.ramp[ColorRamp::base_tone]; }
    /// In pixels of the finished tile.
    int get_border_inset() const;
    /// True if the terrain is drawn with no area, even with neighbors on all sides.
    bool is_narrow() const { return options_->paths || material_.draw_structure != nullptr; }

private:
    bool can_draw_detail() const { return std::min(size_.width, size_.height) >= 8; }
    Image draw_contour(const Contour& contour, int pool_index, const SetPainter* junior);
    void draw_edge_effects(const TileDrawContext& context, const Material* junior) const;
    TileVariantSeeds make_variant_seeds(int variant) const;
    const Image& get_base_fill(int variant);
    const ScalarField& get_displacement(int variant);

    const TilesetOptions* options_;
    Size size_;
    Terrain terrain_;
    int frame_;
    Material material_;
    BorderGeometry geometry_;
    std::map<int, Image> base_fill_cache_;
    std::map<int, Image> fill_cache_;
    std::map<int, ScalarField> displacement_cache_;
    std::map<Key, Contour> contour_cache_;
};

} // namespace ecotone::generator
