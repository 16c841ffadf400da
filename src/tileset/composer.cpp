#include "tileset/composer.hpp"

#include "grid/strip.hpp"

#include <ranges>

namespace ecotone {
namespace {

Key get_mask_at_least(const Pattern& pattern, Terrain terrain) {
    return pattern.get_mask_if([=](Terrain other) { return other >= terrain; });
}

void append_overlay(Variant& variant, const Variant& overlay) {
    variant.recipe.insert(variant.recipe.end(), overlay.recipe.begin(), overlay.recipe.end());
    variant.origin = std::max(variant.origin, overlay.origin);
}

} // namespace

const Variant& get_dominant_variant(const Variants& variants) {
    return *std::ranges::max_element(variants, {}, &Variant::weight);
}

TileComposer::TileComposer(TilesetPtr tileset, Scheme scheme)
    : tileset_(std::move(tileset)), scheme_(scheme), rules_(tileset_->get_rules()),
      tile_index_(*tileset_, scheme) {}

Variants TileComposer::compose(const Pattern& pattern) {
    if (pattern.is_uniform()) {
        return compose_fill(rules_.resolve_alias(pattern.center));
    }
    Variants variants = get_drawn_variants(pattern);
    if (std::ranges::any_of(variants, &Variant::is_exact)) {
        return variants;
    }
    switch (scheme_) {
    case Scheme::sides:
    case Scheme::blob: return compose_cell(pattern);
    case Scheme::overlay: return compose_overlay(pattern);
    case Scheme::reduced:
    case Scheme::corners: return compose_corners(pattern);
    case Scheme::paths: return compose_path(pattern);
    case Scheme::base_n: break;
    }
    return add_background(variants.empty() ? Variants{assemble_from_triangles(pattern)} : variants,
                          [&] { return compose_fill(rules_.get_junior(pattern.center)); });
}

Variants TileComposer::get_transition_variants(Terrain terrain, Key key,
                                               std::optional<Terrain> against) {
    const Pattern pattern = get_transition_pattern(terrain, key, against);
    Variants variants = get_drawn_variants(pattern);
    if (variants.empty() && !against && tileset_->has_empty_terrain()) {
        // Imported sets are often drawn over the empty terrain, regardless of their position in the
        // tree.
        variants = get_drawn_variants(make_transition_pattern(scheme_, terrain, 0, key));
    }
    std::ranges::move(assemble_from_layout_quarters(terrain, key, against),
                      std::back_inserter(variants));
    if (!variants.empty()) {
        return variants;
    }
    if (scheme_ == Scheme::overlay || scheme_ == Scheme::base_n) {
        return {make_flat_variant(terrain, key)};
    }
    return {has_corner_tiles(scheme_) ? assemble_from_triangles(pattern)
                                      : assemble_from_donor_quarters(terrain, key, against)};
}

Variants TileComposer::get_drawn_variants(const Pattern& pattern) const {
    Variants variants;
    for (const auto& [tile, weight, is_exact] : tile_index_.get_tiles(pattern)) {
        variants.push_back({{Piece{tile}}, weight, TileOrigin::drawn, tile, is_exact});
    }
    return variants;
}

Variants TileComposer::compose_fill(Terrain terrain) {
    Variants variants = get_drawn_variants(Pattern::make_uniform(terrain));
    if (terrain == 0) {
        const bool has_no_art =
            tileset_->sheets.empty() && !tileset_->has_empty_terrain() && scheme_ != Scheme::paths;
        return !variants.empty() ? variants
                                 : Variants{has_no_art ? make_flat_variant(0, 0xFF) : Variant{}};
    }
    if (scheme_ != Scheme::overlay && scheme_ != Scheme::base_n) {
        variants = get_transition_variants(terrain, scheme_ == Scheme::blob ? 0xFF : side_bits);
    } else if (variants.empty()) {
        variants = {make_flat_variant(terrain, 0xFF)};
    }
    return scheme_ == Scheme::paths ? variants : add_background(std::move(variants), [&] {
        return compose_fill(rules_.get_junior(terrain));
    });
}

Variants TileComposer::compose_cell(const Pattern& pattern) {
    const Terrain center = pattern.center;
    const Terrain junior = rules_.get_junior(center);
    const auto to_key = [&](Key bits) {
        return scheme_ == Scheme::blob ? to_blob_key(bits) : bits & side_bits;
    };
    const Key key = to_key(pattern.get_terrain_mask(center));
    if (Variants variants = compose_further_borders(pattern, key); !variants.empty()) {
        return variants;
    }
    const Variants transition_variants = get_transition_variants(center, key);
    const bool is_standard_transition =
        (pattern.get_terrain_mask(center) | pattern.get_terrain_mask(junior)) == 0xFF;
    if (is_standard_transition ||
        is_recipe_opaque(get_dominant_variant(get_transition_variants(center, 0)).recipe)) {
        return add_background(transition_variants, [&] { return compose_fill(junior); });
    }

    // A transparent set next to a terrain other than its junior: the background is the most senior
    // terrain below the center.
    const std::vector<Terrain> terrains = pattern.get_terrains();
    const auto center_it = std::ranges::find(terrains, center);
    Pattern background = pattern;
    background.center = center_it == terrains.begin() ? junior : *(center_it - 1);
    std::ranges::replace_if(
        background.neighbors, [&](Terrain t) { return t >= center; }, background.center);
    Variants stacked_variants =
        add_background(get_transition_variants(center, to_key(get_mask_at_least(pattern, center))),
                       [&] { return compose(normalize_pattern(scheme_, rules_, background)); });
    for (Variant& variant : stacked_variants) {
        variant.origin = std::max(variant.origin, TileOrigin::stacked);
    }
    return stacked_variants;
}

Variants TileComposer::compose_further_borders(const Pattern& pattern, Key key) {
    const Terrain center = pattern.center;
    const std::vector<Terrain> terrains = pattern.get_terrains();
    if (std::ranges::none_of(terrains, [&](Terrain t) { return has_block_against(center, t); })) {
        return {};
    }
    const auto compose_border = [&](Terrain other) {
        const auto against = has_block_against(center, other) ? std::optional(other) : std::nullopt;
        return add_background(get_transition_variants(center, key, against), [&] {
            return compose_fill(against.value_or(rules_.get_junior(center)));
        });
    };
    if (terrains.size() == 2) {
        return compose_border(terrains[terrains[0] == center ? 1 : 0]);
    }
    // Each quarter comes from the set for the terrain that it borders.
    Variant variant{.origin = TileOrigin::assembled};
    for (const Direction corner : corners) {
        const auto [a, b] = get_adjacent_sides(corner);
        const Terrain other = pattern[pattern[a] != center ? a : pattern[b] != center ? b : corner];
        variant.recipe.append_range(crop_to_quarters(
            get_dominant_variant(compose_border(other)).recipe, std::array{corner}));
    }
    return {variant};
}

Variants TileComposer::compose_corners(const Pattern& pattern) {
    const Terrain senior = pattern.center;
    const std::vector<Terrain> terrains = pattern.get_terrains();
    const Terrain second_senior = terrains[terrains.size() - 2];
    for (const auto& [terrain, other] :
         std::views::cartesian_product(std::views::reverse(terrains), terrains)) {
        if (!has_block_against(terrain, other)) {
            continue;
        }
        Variants variants =
            get_transition_variants(terrain, pattern.get_terrain_mask(terrain) >> 4, other);
        // Opaque art would hide a third terrain.
        if (terrains.size() == 2 || !is_recipe_opaque(get_dominant_variant(variants).recipe)) {
            Pattern background = pattern;
            std::ranges::replace(background.neighbors, terrain, other);
            return add_background(std::move(variants), [&] {
                return compose(normalize_pattern(scheme_, rules_, background));
            });
        }
    }
    const Key senior_mask = pattern.get_mask_if(
        [&](Terrain t) { return rules_.get_apparent_terrain(senior, t) == senior; });
    Variants transition_variants = get_transition_variants(senior, senior_mask >> 4);
    if (terrains.size() == 2 && second_senior == rules_.get_junior(senior)) {
        return add_background(std::move(transition_variants),
                              [&] { return compose_fill(second_senior); });
    }
    if (senior_mask >> 4 != side_bits &&
        is_recipe_opaque(get_dominant_variant(transition_variants).recipe)) {
        return {assemble_from_triangles(pattern)};
    }
    Pattern background = pattern;
    std::ranges::replace(background.neighbors, senior,
                         rules_.get_apparent_terrain(second_senior, senior) == 0 ? Terrain{0}
                                                                                 : second_senior);
    for (Variant& variant : transition_variants) {
        variant.origin = std::max(variant.origin, TileOrigin::stacked);
        variant.is_exact = false;
    }
    return add_background(std::move(transition_variants),
                          [&] { return compose(normalize_pattern(scheme_, rules_, background)); });
}

Variants TileComposer::compose_overlay(const Pattern& pattern) {
    Variants variants = compose_fill(pattern.center);
    const auto add_piece = [&](Terrain senior, Key key) {
        const Variants overlays = get_transition_variants(senior, key);
        for (std::size_t i = 0; i < variants.size(); ++i) {
            append_overlay(variants[i], overlays[i % overlays.size()]);
        }
    };
    for (const Terrain senior : pattern.get_terrains()) {
        const Key bits = senior == pattern.center ? 0 : pattern.get_terrain_mask(senior);
        for (const Key key : {bits & side_bits, bits & corner_bits & ~get_covered_corners(bits)}) {
            if (key != 0 && !tile_index_.get_tiles(get_transition_pattern(senior, key)).empty()) {
                add_piece(senior, key);
                continue;
            }
            for_each_bit(key, [&](int bit_index) { add_piece(senior, 1U << bit_index); });
            for (Variant& variant : variants) {
                variant.origin =
                    key != 0 ? std::max(variant.origin, TileOrigin::assembled) : variant.origin;
            }
        }
    }
    return variants;
}

Variants TileComposer::compose_path(const Pattern& pattern) {
    const Terrain senior = pattern.center;
    Variants variants =
        get_transition_variants(senior, pattern.get_terrain_mask(senior) & side_bits);
    Pattern remainder = pattern;
    std::ranges::replace(remainder.neighbors, senior, Terrain{0});
    remainder = normalize_pattern(scheme_, rules_, remainder);
    if (remainder.center == 0) {
        return variants;
    }
    Variant crossing = get_dominant_variant(compose(remainder));
    append_overlay(crossing, get_dominant_variant(variants));
    return {{crossing.recipe, 1, std::max(crossing.origin, TileOrigin::stacked)}};
}

bool TileComposer::has_block_against(Terrain terrain, Terrain other) const {
    return std::ranges::contains(tileset_->terrains[terrain].blocks, std::optional(other),
                                 &Block::against);
}

Pattern TileComposer::get_transition_pattern(Terrain terrain, Key key,
                                             std::optional<Terrain> against) const {
    return make_transition_pattern(
        scheme_, terrain,
        scheme_ == Scheme::paths ? 0 : against.value_or(rules_.get_junior(terrain)), key);
}

Variants TileComposer::add_background(Variants foreground,
                                      const std::function<Variants()>& get_background) {
    std::optional<Variant> background;
    for (Variant& variant : foreground) {
        if (!variant.is_exact && !is_recipe_opaque(variant.recipe)) {
            background = background ? background : get_dominant_variant(get_background());
            variant.recipe.insert(variant.recipe.begin(), background->recipe.begin(),
                                  background->recipe.end());
            variant.background_piece_count += int(background->recipe.size());
        }
    }
    return foreground;
}

void TileComposer::remove_hidden_pieces(Recipe& recipe) {
    const auto visible_pieces = std::ranges::find_last_if(recipe, [this](const Piece& piece) {
        return piece.shear == Shear{} && is_recipe_opaque({piece});
    });
    if (!visible_pieces.empty()) {
        recipe.erase(recipe.begin(), visible_pieces.begin());
    }
}

bool TileComposer::is_recipe_opaque(const Recipe& recipe) {
    Key covered_mask = 0;
    for (const Piece& piece : recipe) {
        const Piece unclipped_piece{piece.tile, std::nullopt, piece.color};
        const auto [entry, is_new] = opacity_cache_.try_emplace(unclipped_piece);
        if (is_new) {
            entry->second = render_recipe(*tileset_, {unclipped_piece}).is_opaque();
        }
        covered_mask |= !entry->second ? 0 : piece.region ? to_bit(*piece.region) : 0xFF;
    }
    return (covered_mask & side_bits) == side_bits || (covered_mask & corner_bits) == corner_bits;
}

} // namespace ecotone
