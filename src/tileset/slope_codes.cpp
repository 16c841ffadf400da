#include "tileset/slope_codes.hpp"

#include "core/vectorize.hpp"

#include <algorithm>
#include <utility>

namespace ecotone {
namespace {

// Half of a code is 1 plus the `SlopeShape::Part`, with these bits.
constexpr int mirrored_slope_bit = 4;
constexpr int ceiling_slope_bit = 8;

/// A slope replaces the outer corner of a step. It is gentle if the step's tread is two cells long
/// or, at the top of a hill, if the tread before it is. Branch-free.
template <bool IsMirrored, bool IsCeiling>
SlopeCode compute_shape_code(const Terrain* cell, std::ptrdiff_t width, SlopeTerrains terrains) {
    // In these coordinates every slope is a floor that rises toward positive x.
    const auto get_terrain = [=](int x, int y) {
        return cell[(IsMirrored ? -x : x) + (IsCeiling ? -y : y) * width];
    };

    const auto is_open = [=](int x, int y) {
        return to_byte_mask(get_terrain(x, y) == terrains.open);
    };
    const auto is_tread = [=](int x) {
        return SlopeCode(to_byte_mask(get_terrain(x, 0) == terrains.slope) & is_open(x, -1) &
                         ~is_open(x, 1) & ~is_open(x + 1, 0));
    };
    const auto is_step = [=](int x) { return SlopeCode(is_tread(x) & is_open(x - 1, 0)); };
    const auto is_gentle_step = [=](int x) {
        const auto follows_gentle_step =
            SlopeCode(~(is_open(x + 3, 0) | is_open(x - 1, 1) | is_open(x - 2, 1)) &
                      is_open(x - 2, 0) & is_open(x - 3, 1));
        return SlopeCode(is_step(x) & is_tread(x + 1) &
                         (~is_open(x + 2, -1) | follows_gentle_step));
    };
    const auto encode = [](SlopeShape::Part part) {
        return (std::to_underlying(part) + 1) | (IsMirrored ? mirrored_slope_bit : 0) |
               (IsCeiling ? ceiling_slope_bit : 0);
    };
    using enum SlopeShape::Part;
    return SlopeCode((is_step(0) & ~is_gentle_step(0) & encode(steep)) |
                     (is_gentle_step(0) & encode(gentle_thin)) |
                     (is_gentle_step(-1) & encode(gentle_thick)));
}

/// A cell cannot be both a floor and a ceiling. Where both directions fit, the slope rises
/// eastward.
template <bool IsCeiling>
void add_shape_codes(const Terrain* __restrict cells, std::ptrdiff_t width, SlopeTerrains terrains,
                     SlopeCode* __restrict shapes, std::ptrdiff_t count) {
    for (std::ptrdiff_t i = width + slope_reach.x; i < count - width - slope_reach.x; ++i) {
        const SlopeCode shape = compute_shape_code<false, IsCeiling>(cells + i, width, terrains);
        const SlopeCode mirrored_shape =
            compute_shape_code<true, IsCeiling>(cells + i, width, terrains);
        shapes[i] |= select_byte(shape != 0, shape, mirrored_shape);
    }
}

/// Backing art has no edges, so it replaces only an inner tile of the same terrain.
void add_backing_codes(const Terrain* cells, std::ptrdiff_t width, SlopeTerrains terrains,
                       const SlopeCode* shapes, SlopeCode* __restrict codes, std::ptrdiff_t count) {
    for (std::ptrdiff_t i = width; i < count - width; ++i) {
        const auto is_open = [&](std::ptrdiff_t offset) {
            return to_byte_mask(cells[i + offset] == terrains.open);
        };
        const auto is_inner = SlopeCode(
            (to_byte_mask(cells[i] == terrains.slope) | to_byte_mask(cells[i] == terrains.base)) &
            ~(is_open(-1) | is_open(1) | is_open(-width) | is_open(width)));
        const SlopeCode above = shapes[i - width];
        const SlopeCode below = shapes[i + width];
        const SlopeCode backed_shape = above != 0 ? above : below;
        codes[i] =
            SlopeCode(shapes[i] | ((is_inner | to_byte_mask(shapes[i] != 0)) & backed_shape << 4));
    }
}

ECOTONE_VECTORIZED void compute_slope_codes_vectorized(const Terrain* cells, int width,
                                                       SlopeTerrains terrains, SlopeCode* codes,
                                                       SlopeCode* shapes, std::ptrdiff_t count) {
    add_shape_codes<false>(cells, width, terrains, shapes, count);
    add_shape_codes<true>(cells, width, terrains, shapes, count);
    add_backing_codes(cells, width, terrains, shapes, codes, count);
}

SlopeShape decode_shape(int code, bool is_backing) {
    return {SlopeShape::Part(code % mirrored_slope_bit - 1), (code & mirrored_slope_bit) != 0,
            (code & ceiling_slope_bit) != 0, is_backing};
}

} // namespace

void compute_slope_codes(std::span<const Terrain> cells, int width, SlopeTerrains terrains,
                         std::span<SlopeCode> buffer) {
    std::ranges::fill(buffer, SlopeCode{0});
    compute_slope_codes_vectorized(cells.data(), width, terrains, buffer.data(),
                                   buffer.data() + cells.size(), std::ssize(cells));
}

CellFeatures decode_slopes(SlopeCode code, Terrain terrain) {
    const int own_code = code & 0x0F;
    const int backed_code = code >> 4;
    CellFeatures features{.slope_terrain = terrain,
                          .slope = own_code != 0 ? decode_shape(own_code, false)
                                                 : decode_shape(backed_code, true)};
    if (own_code != 0 && backed_code != 0) {
        features.opposite_slope = decode_shape(backed_code, false);
    }
    return features;
}

} // namespace ecotone
