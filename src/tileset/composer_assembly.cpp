// The `TileComposer` methods that assemble missing tiles from parts of existing ones.

#include "tileset/composer.hpp"

#include <tuple>

namespace ecotone {
namespace {

/// `sides` tiles have no inner corners, so enclosed corners are treated as filled.
Key expand_to_blob_key(Scheme scheme, Key key) {
    return scheme == Scheme::blob ? key : key | get_enclosed_corners(key);
}

/// Encodes the terrains along `side`: its two corners, or the center and the neighbor.
std::uint32_t compute_side_signature(Scheme scheme, const Pattern& pattern, Direction side) {
    const auto [first, second] = get_adjacent_corners(side);
    return has_corner_tiles(scheme) ? side << 16 | pattern[first] << 8 | pattern[second]
                                    : side << 16 | pattern.center << 8 | pattern[side];
}

/// Lowest for the `donor` with the fewest terrains that `target` lacks. Ties favor junior terrains,
/// so the four triangles agree at the center.
auto compute_donor_cost(Scheme scheme, const Pattern& donor, const Pattern& target) {
    int foreign_terrain_count = 0;
    int seniority_sum = 0;
    int difference_count = 0;
    for (const Direction direction : has_corner_tiles(scheme) ? corners : sides) {
        foreign_terrain_count +=
            std::ranges::count(target.neighbors, donor[direction]) == 0 ? 1 : 0;
        seniority_sum += has_corner_tiles(scheme) ? donor[direction] : 0;
        difference_count += donor[direction] != target[direction] ? 1 : 0;
    }
    return std::tuple(foreign_terrain_count, seniority_sum, difference_count);
}

SheetTile get_highest_weight_tile(std::span<const DrawnTile> tiles) {
    return std::ranges::max(tiles, {}, &DrawnTile::weight).tile;
}

} // namespace

Variants TileComposer::assemble_from_layout_quarters(Terrain terrain, Key key,
                                                     std::optional<Terrain> against) const {
    Variants variants;
    for (const Block& block : tileset_->terrains[terrain].blocks) {
        if (!block.layout.quarters || has_corner_tiles(scheme_) || block.against != against) {
            continue;
        }
        Variant& variant = variants.emplace_back();
        for (const Direction corner : corners) {
            const QuarterCase quarter_case =
                get_quarter_case(expand_to_blob_key(scheme_, key), corner);
            variant.recipe.push_back(
                {block.get_tile(block.layout.quarters->at(corner, quarter_case)), corner});
        }
        variant.weight = tileset_->get_tile_metadata(variant.recipe.front().tile).weight;
    }
    return variants;
}

Variant TileComposer::assemble_from_donor_quarters(Terrain terrain, Key key,
                                                   std::optional<Terrain> against) {
    std::vector<Key> donors = get_transition_keys(scheme_);
    std::erase_if(donors, [&](Key k) {
        return tile_index_.get_tiles(get_transition_pattern(terrain, k, against)).empty();
    });
    if (donors.empty()) {
        return make_flat_variant(terrain, 0xFF);
    }
    Variant variant{.origin = TileOrigin::assembled};
    for (const Direction corner : corners) {
        const auto get_case = [&](Key k) {
            return get_quarter_case(expand_to_blob_key(scheme_, k), corner);
        };
        const Key donor = std::ranges::min(donors, {}, [&](Key k) {
            // Without outer corners, the top of a ground runs to its ends.
            const bool continues_edge =
                get_case(key) == QuarterCase::outer && get_case(k) == QuarterCase::horizontal_edge;
            return std::tuple(get_case(k) != get_case(key), !continues_edge,
                              get_case(k) != QuarterCase::fill, std::popcount(k ^ key));
        });
        variant.recipe.push_back({get_highest_weight_tile(tile_index_.get_tiles(
                                      get_transition_pattern(terrain, donor, against))),
                                  corner});
    }
    return variant;
}

Variant TileComposer::assemble_from_triangles(const Pattern& pattern) {
    if (patterns_by_side_.empty()) {
        for (const Pattern& donor : tile_index_.get_patterns()) {
            for (const Direction side : sides) {
                patterns_by_side_[compute_side_signature(scheme_, donor, side)].push_back(donor);
            }
        }
    }
    Variant triangles{.origin = TileOrigin::assembled};
    for (const Direction side : sides) {
        if (const auto it = patterns_by_side_.find(compute_side_signature(scheme_, pattern, side));
            it != patterns_by_side_.end()) {
            const Pattern donor = std::ranges::min(it->second, {}, [&](const Pattern& p) {
                return compute_donor_cost(scheme_, p, pattern);
            });
            triangles.recipe.push_back(
                {get_highest_weight_tile(tile_index_.get_tiles(donor)), side});
        }
    }
    if (triangles.recipe.size() == sides.size()) {
        return triangles;
    }

    // No drawn tile has one of the borders, so the terrains' fills meet there at a hard edge.
    Variant variant{.origin = TileOrigin::assembled};
    for (const Direction corner : corners) {
        const auto fills = tile_index_.get_tiles(Pattern::make_uniform(pattern[corner]));
        if (!fills.empty()) {
            variant.recipe.push_back({get_highest_weight_tile(fills), corner});
        } else if (pattern[corner] != 0) {
            variant.recipe.push_back({{}, corner, tileset_->terrains[pattern[corner]].color});
            variant.origin = TileOrigin::flat;
        }
    }
    std::ranges::copy(triangles.recipe, std::back_inserter(variant.recipe));
    return variant;
}

Variant TileComposer::make_flat_variant(Terrain terrain, Key key) const {
    Variant variant{.origin = TileOrigin::flat};
    // A missing overlay piece has an empty recipe, which leaves the junior cell unchanged.
    if (key == 0xFF) {
        variant.recipe.push_back({.color = tileset_->terrains[terrain].color});
    }
    return variant;
}

} // namespace ecotone
