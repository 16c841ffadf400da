#include "tileset/tile_codes.hpp"

#include "core/vectorize.hpp"
#include "terrain/field.hpp"
#include "terrain/max_terrain.hpp"

namespace ecotone {
namespace {

// These kernels are branch-free and operate on bytes, so they vectorize to 32 points per iteration.
using Byte = std::uint8_t;
constexpr int lane_count = 32;

/// A view of the terrains around one position, and of their juniors.
struct NeighborhoodView {
    const Terrain* terrains;
    const Terrain* juniors;
    std::ptrdiff_t stride;

    std::ptrdiff_t get_index_offset(Point offset) const { return offset.y * stride + offset.x; }
    Terrain at(Point offset) const { return terrains[get_index_offset(offset)]; }
    Terrain get_junior_at(Point offset) const { return juniors[get_index_offset(offset)]; }
};

template <int First, int Count, class Visitor>
void for_each_direction(Visitor visit) {
    [&]<int... I>(std::integer_sequence<int, I...>) {
        (visit(to_offset(Direction(First + I)), Byte(1U << (First + I))), ...);
    }(std::make_integer_sequence<int, Count>{});
}

constexpr TileCode pack_code(Terrain terrain, Byte bits, Byte regular_mask) {
    return TileCode(Byte(terrain | Byte(~regular_mask)) << 8 | bits);
}

/// For `sides` and `blob`. Across a legal border, any terrain that is not junior to the center is a
/// member of it.
template <int DirectionCount>
TileCode compute_membership_code(NeighborhoodView neighborhood) {
    const Terrain center = neighborhood.at({});
    const Terrain junior = neighborhood.get_junior_at({});
    Byte bits = 0;
    Byte regular_mask = 0xFF;
    for_each_direction<north, DirectionCount>([&](Point offset, Byte direction_bit) {
        const Byte member_mask = to_byte_mask(neighborhood.at(offset) == center) |
                                 to_byte_mask(neighborhood.get_junior_at(offset) == center);
        bits |= member_mask & direction_bit;
        regular_mask &= member_mask | to_byte_mask(neighborhood.at(offset) == junior);
    });
    return pack_code(center, bits, regular_mask);
}

/// The most senior terrain in the neighborhood, and a mask that is 0xFF if it is the center or the
/// only senior neighbor terrain and directly over the center.
template <int DirectionCount>
std::pair<Terrain, Byte> find_single_senior(NeighborhoodView neighborhood) {
    const Terrain center = neighborhood.at({});
    Terrain senior = center;
    for_each_direction<north, DirectionCount>(
        [&](Point offset, Byte) { senior = std::max(senior, neighborhood.at(offset)); });
    Byte regular_mask = 0xFF;
    for_each_direction<north, DirectionCount>([&](Point offset, Byte) {
        regular_mask &= to_byte_mask(neighborhood.at(offset) <= center) |
                        (to_byte_mask(neighborhood.at(offset) == senior) &
                         to_byte_mask(neighborhood.get_junior_at(offset) == center));
    });
    return {senior, regular_mask};
}

/// `overlay` and `reduced`.
TileCode compute_senior_code(NeighborhoodView neighborhood) {
    const auto [senior, regular_mask] = find_single_senior<8>(neighborhood);
    Byte bits = 0;
    for_each_direction<north, 8>([&](Point offset, Byte direction_bit) {
        bits |= to_byte_mask(neighborhood.at(offset) > neighborhood.at({})) & direction_bit;
    });
    return pack_code(senior, bits, regular_mask);
}

TileCode compute_base_n_code(NeighborhoodView neighborhood) {
    const Terrain center = neighborhood.at({});
    const auto senior_result = find_single_senior<4>(neighborhood);
    Byte regular_mask = senior_result.second;
    Byte bits = 0;
    for_each_direction<north, 4>([&](Point offset, Byte direction_bit) {
        const Terrain neighbor = neighborhood.at(offset);
        bits |= (to_byte_mask(neighbor < center) & direction_bit) |
                (to_byte_mask(neighbor > center) & Byte(direction_bit << 4));
        regular_mask &= to_byte_mask(neighbor >= center) |
                        to_byte_mask(neighbor == neighborhood.get_junior_at({}));
    });
    return pack_code(senior_result.first, bits, regular_mask);
}

TileCode compute_corner_code(NeighborhoodView neighborhood) {
    const auto to_corner_offset = [](Point offset) {
        return Point{std::max(offset.x, 0), std::max(offset.y, 0)};
    };
    Terrain senior = 0;
    for_each_direction<north_east, 4>([&](Point offset, Byte) {
        senior = std::max(senior, neighborhood.at(to_corner_offset(offset)));
    });
    Byte bits = 0;
    Terrain junior = 0;
    for_each_direction<north_east, 4>([&](Point offset, Byte direction_bit) {
        const Byte senior_mask = to_byte_mask(neighborhood.at(to_corner_offset(offset)) == senior);
        bits |= senior_mask & direction_bit;
        junior |= senior_mask & neighborhood.get_junior_at(to_corner_offset(offset));
    });
    Byte regular_mask = 0xFF;
    for_each_direction<north_east, 4>([&](Point offset, Byte) {
        regular_mask &= to_byte_mask(neighborhood.at(to_corner_offset(offset)) == senior) |
                        to_byte_mask(neighborhood.at(to_corner_offset(offset)) == junior);
    });
    return pack_code(senior, bits, regular_mask);
}

template <TileCode (*ComputeCode)(NeighborhoodView)>
void run_code_kernel(const Terrain* window, const Terrain* juniors, int stride, int count,
                     TileCode* codes) {
    for (int first = 0; first < count; first += lane_count) {
        std::array<TileCode, lane_count> batch;
        const std::ptrdiff_t start = std::ptrdiff_t{first} + stride + 1;
        for (std::ptrdiff_t i = 0; i < lane_count; ++i) {
            batch[i] = ComputeCode({window + start + i, juniors + start + i, stride});
        }
        std::ranges::copy(batch, codes + first);
    }
}

void lookup_juniors(const TerrainRules& rules, const Terrain* __restrict window,
                    Terrain* __restrict juniors, int count) {
    const int padded_count = (count + lane_count - 1) / lane_count * lane_count;
    if (are_in_chain(rules, std::span(window, padded_count))) {
        for (int i = 0; i < padded_count; ++i) {
            juniors[i] = Terrain(std::max<Terrain>(window[i], 1) - 1);
        }
    } else {
        std::transform(window, window + count, juniors,
                       [table = rules.get_juniors().data()](Terrain t) { return table[t]; });
    }
}

ECOTONE_VECTORIZED void compute_codes_vectorized(Scheme scheme, const TerrainRules& rules,
                                                 const Terrain* window, Terrain* juniors,
                                                 int stride, int count, TileCode* codes) {
    lookup_juniors(rules, window, juniors, count + 2 * stride + 2);
    switch (scheme) {
    case Scheme::sides:
        run_code_kernel<compute_membership_code<4>>(window, juniors, stride, count, codes);
        break;
    case Scheme::blob:
        run_code_kernel<compute_membership_code<8>>(window, juniors, stride, count, codes);
        break;
    case Scheme::overlay:
    case Scheme::reduced:
        run_code_kernel<compute_senior_code>(window, juniors, stride, count, codes);
        break;
    case Scheme::corners:
        run_code_kernel<compute_corner_code>(window, juniors, stride, count, codes);
        break;
    case Scheme::base_n:
        run_code_kernel<compute_base_n_code>(window, juniors, stride, count, codes);
        break;
    case Scheme::paths: break;
    }
}

} // namespace

void compute_codes(Scheme scheme, const TerrainRules& rules, const Terrain* window,
                   Terrain* juniors, int stride, int count, TileCode* codes) {
    compute_codes_vectorized(scheme, rules, window, juniors, stride, count, codes);
}

void compute_path_codes(const Terrain* window, Size size_in_tiles, TileCode* codes) {
    const int stride = to_point_grid_size(Scheme::paths, size_in_tiles).width;
    for_each_point(Rect::from_size(size_in_tiles), [&](Point tile) {
        const auto get_side_terrain = [&](Direction side) {
            return window[get_side_point(tile, side).y * stride + get_side_point(tile, side).x];
        };
        const Terrain senior = std::max({get_side_terrain(north), get_side_terrain(east),
                                         get_side_terrain(south), get_side_terrain(west)});
        Byte bits = 0;
        Byte regular_mask = 0xFF;
        for (const Direction side : sides) {
            bits |= to_byte_mask(get_side_terrain(side) == senior) & to_bit(side);
            regular_mask &= to_byte_mask(get_side_terrain(side) == senior) |
                            to_byte_mask(get_side_terrain(side) == 0);
        }
        codes[tile.y * (size_in_tiles.width + 2) + tile.x] = pack_code(senior, bits, regular_mask);
    });
}

} // namespace ecotone
