#pragma once

#include <cstdint>

namespace ecotone {

/// Selects tile variants, so it is part of the map format: changing it changes how saved maps
/// render. The high bits are the best mixed.
constexpr std::uint32_t hash_position(std::uint32_t seed, int x, int y) {
    std::uint32_t hash =
        std::uint32_t(x) * 0x9E3779B1U + std::uint32_t(y) * 0x85EBCA77U + seed * 0xC2B2AE3DU;
    hash = (hash ^ (hash >> 15)) * 0x2C1B3C6DU;
    return (hash ^ (hash >> 13)) * 0x297A2D39U;
}

} // namespace ecotone
