#pragma once

#include "core/geometry.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace ecotone {

inline constexpr int chunk_shift = 6;
inline constexpr int chunk_side = 1 << chunk_shift;
inline constexpr int chunk_area = chunk_side * chunk_side;

constexpr int to_chunk_index(int coordinate) {
    return coordinate >> chunk_shift;
}
constexpr int to_chunk_offset(int coordinate) {
    return coordinate & (chunk_side - 1);
}
constexpr int count_chunks(int length) {
    return to_chunk_index(length + chunk_side - 1);
}
constexpr Rect get_chunk_rect(Point chunk) {
    return {chunk.x * chunk_side, chunk.y * chunk_side, chunk_side, chunk_side};
}
/// The range of chunk indices that `area`, which must not be empty, overlaps.
constexpr Rect get_overlapping_chunks(Rect area) {
    return Rect::from_edges(to_chunk_index(area.x), to_chunk_index(area.y),
                            count_chunks(area.get_right()), count_chunks(area.get_bottom()));
}

using Bits = std::uint64_t;
inline constexpr Bits all_bits = ~Bits{0};

/// Sets bits [`first`, `last`). Both are clamped to the word.
constexpr Bits make_bit_mask(int first, int last) {
    const auto make_low_mask = [](int n) {
        return n >= chunk_side ? all_bits : (Bits{1} << std::max(n, 0)) - 1;
    };
    return make_low_mask(last) & ~make_low_mask(first);
}

/// Sets bit i if `predicate(i)` is true, for all 64 bits. Branch-free, so it vectorizes.
template <class Predicate>
Bits make_mask_if(Predicate predicate) {
    static_assert(std::endian::native == std::endian::little);
    std::array<std::uint8_t, chunk_side> flags;
    for (int i = 0; i < chunk_side; ++i) {
        flags[i] = predicate(i) ? 1 : 0;
    }
    Bits bits = 0;
    for (int i = 0; i < chunk_side; i += 8) {
        Bits packed_flags = 0;
        std::memcpy(&packed_flags, &flags[i], sizeof packed_flags);
        constexpr Bits gather_into_top_byte = 0x0102040810204080U;
        bits |= (packed_flags * gather_into_top_byte >> 56) << i;
    }
    return bits;
}

template <class Visitor>
void for_each_bit(Bits bits, Visitor visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(std::countr_zero(bits));
    }
}

/// Visits each run of set bits as (first, count).
template <class Visitor>
void for_each_bit_run(Bits bits, Visitor visit) {
    while (bits != 0) {
        const int first = std::countr_zero(bits);
        visit(first, std::countr_one(bits >> first));
        bits &= bits + (Bits{1} << first);
    }
}

/// A bitmask over the 64 points in one row of one chunk.
struct Strip {
    int y = 0;
    int column = 0;
    Bits bits = 0;

    constexpr int get_left() const { return column * chunk_side; }
    constexpr Point get_chunk_index() const { return {column, to_chunk_index(y)}; }
    /// Orders strips row-major.
    constexpr std::int64_t get_sort_key() const { return y * (std::int64_t{1} << 32) + column; }
    constexpr Rect get_bounds() const {
        return Rect::from_edges(get_left() + std::countr_zero(bits), y,
                                get_left() + chunk_side - std::countl_zero(bits), y + 1);
    }
    friend constexpr bool operator==(Strip, Strip) = default;
};

} // namespace ecotone
