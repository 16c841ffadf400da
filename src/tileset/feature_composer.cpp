#include "tileset/feature_composer.hpp"

#include <ranges>

namespace ecotone {
namespace {

template <class Entry, class Predicate>
Variants find_drawn_variants(const Tileset& tileset, const std::vector<Entry>& entries,
                             Predicate matches, Flips flips = {}) {
    Variants variants;
    for (const Entry& entry : entries | std::views::filter(matches)) {
        variants.push_back({{Piece{entry.tile.get_flipped(flips)}},
                            tileset.get_tile_metadata(entry.tile).weight,
                            flips == Flips{} ? TileOrigin::drawn : TileOrigin::assembled});
    }
    return variants;
}

Recipe crop_to_half(const Recipe& recipe, Direction side) {
    return crop_to_quarters(recipe, get_adjacent_corners(side));
}

/// One row of face art, from which any column can be assembled.
class FaceRowArt {
public:
    FaceRowArt(const Tileset& tileset, const Face& face, FaceRow row)
        : tileset_(tileset), face_(face), row_(row) {}

    Variants get_variants(FaceColumn column) const {
        if (Variants variants = find_drawn(column); !variants.empty()) {
            return variants;
        }
        using enum FaceColumn;
        Recipe recipe = get_half(west, column == left || column == single);
        recipe.append_range(get_half(east, column == right || column == single));
        return Variants(recipe.empty() ? 0 : 1, {recipe, 1, TileOrigin::assembled});
    }

private:
    Variants find_drawn(FaceColumn column, Flips flips = {}) const {
        return find_drawn_variants(
            tileset_, face_.tiles,
            [&](FaceTile tile) { return tile.row == row_ && tile.column == column; }, flips);
    }

    /// The best source for one half of a tile, where the face ends or continues.
    Recipe get_half(Direction side, bool is_end) const {
        using enum FaceColumn;
        const FaceColumn near_end = side == west ? left : right;
        const FaceColumn far_end = side == west ? right : left;
        using Source = std::pair<FaceColumn, bool>;
        const std::array<Source, 4> end_sources{
            {{near_end, false}, {single, false}, {far_end, true}, {middle, false}}};
        const std::array<Source, 4> inner_sources{
            {{middle, false}, {far_end, false}, {near_end, true}, {single, false}}};
        for (const auto& [column, is_mirrored] : is_end ? end_sources : inner_sources) {
            if (const Variants variants = find_drawn(column, {is_mirrored}); !variants.empty()) {
                return crop_to_half(get_dominant_variant(variants).recipe, side);
            }
        }
        return {};
    }

    const Tileset& tileset_;
    const Face& face_;
    FaceRow row_;
};

/// Bends the straight top or bottom edge of `terrain` along the slope.
Variant shear_edge(TileComposer& composer, Terrain terrain, SlopeShape shape) {
    const auto get_recipe = [&](Key key) {
        const Key scheme_key =
            composer.get_scheme() == Scheme::blob ? to_blob_key(key) : key & side_bits;
        return get_dominant_variant(composer.get_transition_variants(terrain, scheme_key)).recipe;
    };
    const auto make_shear = [&](int offset, bool moves_pixels) {
        const auto [thin_depth, thick_depth] = shape.get_surface_depths();
        const int sign = shape.is_ceiling ? -1 : 1;
        return Shear{sign * ((shape.is_mirrored ? thick_depth : thin_depth) + offset),
                     sign * ((shape.is_mirrored ? thin_depth : thick_depth) + offset),
                     moves_pixels};
    };
    Variant variant{.origin = TileOrigin::assembled};
    const auto add_pieces = [&](const Recipe& recipe, Shear shear) {
        for (const Piece& piece : recipe) {
            variant.recipe.emplace_back(piece).shear = shear;
        }
    };
    add_pieces(get_recipe(0xFF & ~to_bit(shape.is_ceiling ? south : north)),
               make_shear(shape.is_backing ? -2 : 0, true));
    if (shape.is_backing) {
        add_pieces(get_recipe(0xFF), make_shear(0, false));
    }
    return variant;
}

/// Draws each of `overlays` over `underlay`, which has one variant.
Variants stack_variants(const Variant& underlay, Variants overlays) {
    for (Variant& overlay : overlays) {
        overlay.recipe.insert_range(overlay.recipe.begin(), underlay.recipe);
        overlay.origin = std::max(overlay.origin, underlay.origin);
    }
    return overlays.empty() ? Variants{underlay} : overlays;
}

Recipe compose_faces_behind(TileComposer& composer, const std::array<FacePart, 2>& halves) {
    Recipe recipe;
    for (const auto& [part, side] : std::views::zip(halves, std::array{west, east})) {
        if (part) {
            recipe.append_range(
                crop_to_half(get_dominant_variant(compose_face_part(composer, part)).recipe, side));
        }
    }
    return recipe;
}

} // namespace

Variants compose_face_part(TileComposer& composer, FacePart part) {
    const Tileset& tileset = composer.get_tileset();
    const TerrainDefinition& definition = tileset.terrains[part.terrain];
    for (const FaceRow row : {part.row, FaceRow::middle, FaceRow::top, FaceRow::bottom}) {
        Variants variants = FaceRowArt(tileset, definition.face, row).get_variants(part.column);
        if (!variants.empty() || row == FaceRow::rim) {
            return variants;
        }
    }
    // With no art, a face is the terrain's fill in shadow, and an opening is the fill itself.
    constexpr Color shadow_color = Color::from_rgb(0x100818, 120);
    const Terrain base = composer.get_rules().resolve_alias(part.terrain);
    Recipe recipe = get_dominant_variant(composer.compose(Pattern::make_uniform(base))).recipe;
    if (definition.role != TerrainRole::opening) {
        recipe.push_back({.color = shadow_color});
    }
    return {{recipe, 1, TileOrigin::flat}};
}

Variants compose_slope(TileComposer& composer, Terrain terrain, SlopeShape shape) {
    const Tileset& tileset = composer.get_tileset();
    const auto find_drawn = [&](SlopeShape target) {
        Variants variants;
        for (const bool is_flipped : {false, true}) {
            if (variants.empty()) {
                variants = find_drawn_variants(tileset, tileset.terrains[terrain].slope_tiles,
                                               [&](SlopeTile tile) { return tile.shape == target; },
                                               {is_flipped});
                target.is_mirrored = !target.is_mirrored;
            }
        }
        return variants;
    };
    const bool has_art = !find_drawn({shape.part, shape.is_mirrored, shape.is_ceiling}).empty();
    return has_art ? find_drawn(shape)
                   : Variants{shear_edge(composer, tileset.terrains[terrain].junior, shape)};
}

Variants compose_features(TileComposer& composer, const Variant& plain_tile,
                          const CellFeatures& features) {
    Variants variants{{plain_tile.recipe, 1, plain_tile.origin}};
    const auto add_overlays = [&](Variants overlays) {
        variants = stack_variants(get_dominant_variant(variants), std::move(overlays));
    };
    if (features.slope_terrain != 0) {
        if (Variants slopes = compose_slope(composer, features.slope_terrain, features.slope);
            !slopes.empty()) {
            const TerrainRules& rules = composer.get_rules();
            const Terrain open_terrain = rules.get_junior(rules.get_junior(features.slope_terrain));
            variants = composer.compose(Pattern::make_uniform(open_terrain));
            add_overlays(std::move(slopes));
        }
        return variants;
    }
    Recipe& recipe = variants.front().recipe;
    recipe.insert_range(features.wall ? recipe.end()
                                      : recipe.begin() + plain_tile.background_piece_count,
                        compose_faces_behind(composer, features.faces_behind));
    for (const FacePart part : {features.wall, features.opening}) {
        if (part) {
            add_overlays(compose_face_part(composer, part));
        }
    }
    return variants;
}

} // namespace ecotone
