#include "convert/tile_converter.hpp"

#include "detect/edges.hpp"

namespace ecotone {
namespace {

/// Converts a key between the `blob` and `sides` schemes, in either direction.
Key convert_cell_key(Scheme source_scheme, Scheme target_scheme, Key key) {
    return target_scheme == Scheme::sides   ? key & side_bits
           : source_scheme == Scheme::sides ? key | get_enclosed_corners(key)
                                            : to_blob_key(key);
}

/// Returns the corner at the opposite end of `side` from `corner`.
Direction get_other_corner(Direction side, Direction corner) {
    const auto [first, second] = get_adjacent_corners(side);
    return corner == first ? second : first;
}

Rect get_cell_quarter(Size tile_size, Direction corner) {
    return get_quarter_rect(Rect::from_size(tile_size), corner);
}

/// The rectangle of a cell's quarter within the corner tile that covers it. The sizes also match
/// for odd tile sizes.
Rect get_shifted_quarter(Size tile_size, Direction corner) {
    const Rect cell = get_cell_quarter(tile_size, corner);
    return {tile_size.width - cell.get_right(), tile_size.height - cell.get_bottom(), cell.width,
            cell.height};
}

/// Key of the tile with `shape` in all four quarters. None of its curves is wider than a quarter.
Key get_symmetric_key(QuarterCase shape) {
    constexpr std::array<Key, quarter_case_count> keys{0, to_bit(east) | to_bit(west),
                                                       to_bit(north) | to_bit(south), side_bits,
                                                       side_bits | corner_bits};
    return keys[std::size_t(shape)];
}

std::int64_t sum_absolute_differences(const Image& a, const Image& b, Rect area) {
    std::int64_t sum = 0;
    for_each_point(area, [&](Point p) {
        sum += std::abs(a[p].r - b[p].r) + std::abs(a[p].g - b[p].g) + std::abs(a[p].b - b[p].b) +
               std::abs(a[p].a - b[p].a);
    });
    return sum;
}

Recipe select_primary_recipe(const Variants& variants) {
    return variants.empty() ? Recipe{} : std::ranges::max(variants, {}, &Variant::weight).recipe;
}

} // namespace

bool can_convert_scheme(Scheme source_scheme, Scheme target_scheme) {
    const auto has_quarters = [](Scheme scheme) {
        return scheme == Scheme::blob || scheme == Scheme::sides || has_corner_tiles(scheme);
    };
    return source_scheme == target_scheme ||
           (has_quarters(source_scheme) && has_quarters(target_scheme));
}

TileConverter::TileConverter(TilesetPtr source, Scheme scheme)
    : source_(std::move(source)), scheme_(scheme), composer_(source_, source_->scheme),
      changes_grid_(has_corner_tiles(scheme) != has_corner_tiles(source_->scheme)),
      border_position_(!changes_grid_             ? BorderPosition::outside
                       : has_corner_tiles(scheme) ? BorderPosition::inside
                                                  : detect_border_position()) {}

CompositeTiles TileConverter::make_fills(Terrain terrain) {
    const Variants variants = get_source_fills(terrain);
    if (border_position_ != BorderPosition::inside || to_composites(variants).empty()) {
        return to_composites(variants);
    }
    // After the shift, the tile's center lies on its edges and would not match other variants, so
    // use only one.
    CompositeTile composite;
    for (const Direction corner : corners) {
        const Rect cell = get_cell_quarter(source_->tile_size, corner);
        const Rect shifted_rect = get_shifted_quarter(source_->tile_size, corner);
        const auto [source_rect, destination_rect] = has_corner_tiles(scheme_)
                                                         ? std::pair(cell, shifted_rect)
                                                         : std::pair(shifted_rect, cell);
        composite.fragments.push_back(
            {select_primary_recipe(variants), source_rect, destination_rect.get_origin()});
    }
    return {composite};
}

CompositeTiles TileConverter::make_slot_tiles(Terrain terrain, Key key, const Pattern& pattern,
                                              std::optional<Terrain> against) {
    if (pattern.is_uniform()) {
        return make_fills(pattern.center);
    }
    if (scheme_ == Scheme::base_n) {
        return to_composites(composer_.get_drawn_variants(pattern));
    }
    if (!changes_grid_) {
        const bool has_same_keys = scheme_ == source_->scheme || has_corner_tiles(scheme_);
        return to_composites(composer_.get_transition_variants(
            terrain, has_same_keys ? key : convert_cell_key(scheme_, source_->scheme, key),
            against));
    }
    if (make_fills(terrain).empty()) {
        return {};
    }
    return {has_corner_tiles(scheme_) ? make_corner_tile(terrain, key, against)
                                      : make_cell_tile(terrain, key, against)};
}

Variants TileConverter::get_source_fills(Terrain terrain) {
    const Scheme scheme = source_->scheme;
    if (terrain != 0 && scheme != Scheme::overlay && scheme != Scheme::base_n) {
        return composer_.get_transition_variants(terrain, get_transition_keys(scheme).back());
    }
    return composer_.get_drawn_variants(Pattern::make_uniform(terrain));
}

Recipe TileConverter::get_primary_recipe(Terrain terrain, Key key, std::optional<Terrain> against) {
    return select_primary_recipe(composer_.get_transition_variants(terrain, key, against));
}

CompositeTiles TileConverter::to_composites(const Variants& variants) const {
    CompositeTiles composites;
    for (const Variant& variant : variants) {
        if (variant.origin != TileOrigin::flat) {
            composites.push_back(CompositeTile::from_variant(variant, source_->tile_size));
        }
    }
    return composites;
}

/// A corner tile covers one quarter of each of four cells.
CompositeTile TileConverter::make_corner_tile(Terrain terrain, Key key,
                                              std::optional<Terrain> against) {
    const Size size = source_->tile_size;
    const bool is_opaque =
        render_recipe(*source_, get_primary_recipe(terrain, 0, against)).is_opaque();
    const Recipe background = is_opaque ? select_primary_recipe(get_source_fills(
                                              against.value_or(source_->terrains[terrain].junior)))
                                        : Recipe{};
    CompositeTile composite;
    for (const Direction cell : corners) {
        const Direction quarter = get_opposite(cell);
        const auto [a, b] = get_adjacent_sides(quarter);
        const auto get_missing_bit = [&](Direction corner, Direction direction) {
            return (key & to_corner_key(corner)) == 0 ? to_bit(direction) : 0;
        };
        const Key neighbor_mask = 0xFF & ~(get_missing_bit(get_other_corner(a, quarter), a) |
                                           get_missing_bit(get_other_corner(b, quarter), b) |
                                           get_missing_bit(quarter, quarter));
        const Key source_key = get_symmetric_key(get_quarter_case(neighbor_mask, quarter));
        composite.fragments.push_back(
            {(key & to_corner_key(cell)) == 0
                 ? background
                 : get_primary_recipe(terrain,
                                      convert_cell_key(Scheme::blob, source_->scheme, source_key),
                                      against),
             get_cell_quarter(size, quarter), get_shifted_quarter(size, quarter).get_origin()});
    }
    return composite;
}

/// Each quarter of a cell comes from the corner tile that it shares with its three neighbors at
/// that corner.
CompositeTile TileConverter::make_cell_tile(Terrain terrain, Key key,
                                            std::optional<Terrain> against) {
    const Size size = source_->tile_size;
    const Key neighbor_mask = convert_cell_key(scheme_, Scheme::blob, key);
    CompositeTile composite;
    for (const Direction quarter : corners) {
        const auto [a, b] = get_adjacent_sides(quarter);
        const auto get_corner_bit = [&](Direction direction, Direction corner) {
            return (neighbor_mask & to_bit(direction)) != 0 ? to_corner_key(corner) : 0;
        };
        const Key source_key =
            to_corner_key(get_opposite(quarter)) | get_corner_bit(a, get_other_corner(a, quarter)) |
            get_corner_bit(b, get_other_corner(b, quarter)) | get_corner_bit(quarter, quarter);
        composite.fragments.push_back({get_primary_recipe(terrain, source_key, against),
                                       get_source_rect(neighbor_mask, quarter),
                                       get_cell_quarter(size, quarter).get_origin()});
    }
    return composite;
}

/// The region of a corner tile that contains the border for this `quarter` of a cell.
Rect TileConverter::get_source_rect(Key key, Direction quarter) const {
    const Size size = source_->tile_size;
    if (border_position_ != BorderPosition::middle) {
        return border_position_ == BorderPosition::inside ? get_shifted_quarter(size, quarter)
                                                          : get_cell_quarter(size, quarter);
    }
    const QuarterCase shape = get_quarter_case(key, quarter);
    const bool is_corner = shape == QuarterCase::outer || shape == QuarterCase::inner;
    const Point inward = to_offset(get_opposite(quarter));
    return get_cell_quarter(size, quarter)
        .get_translated(
            {is_corner || shape == QuarterCase::vertical_edge ? inward.x * size.width / 4 : 0,
             is_corner || shape == QuarterCase::horizontal_edge ? inward.y * size.height / 4 : 0});
}

/// Classifies by the amount of senior terrain in the outer half of a straight edge.
TileConverter::BorderPosition TileConverter::detect_border_position() {
    const Size size = source_->tile_size;
    const auto render_tile = [&](Terrain terrain, Key key) {
        const Terrain junior = source_->terrains[terrain].junior;
        const Pattern pattern = make_transition_pattern(source_->scheme, terrain, junior, key);
        return render_recipe(*source_, select_primary_recipe(composer_.compose(pattern)));
    };
    const Rect outer_half{0, 0, size.width, size.height / 2};
    std::int64_t border_difference = 0;
    std::int64_t fill_difference = 0;
    for (Terrain terrain = 1; terrain < Terrain(source_->terrains.size()); ++terrain) {
        const Image junior = render_tile(terrain, 0);
        const Key top_edge = to_corner_key(south_east) | to_corner_key(south_west);
        border_difference +=
            sum_absolute_differences(render_tile(terrain, top_edge), junior, outer_half);
        fill_difference +=
            sum_absolute_differences(render_tile(terrain, side_bits), junior, outer_half);
    }
    return border_difference * 50 <= fill_difference      ? BorderPosition::inside
           : border_difference * 3 >= fill_difference * 2 ? BorderPosition::outside
                                                          : BorderPosition::middle;
}

} // namespace ecotone
