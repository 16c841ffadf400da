#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace ecotone {

/// The autotiling scheme. `paths` is used by path layers, with the sheets of a `sides` tileset.
enum class Scheme { sides, blob, overlay, reduced, corners, base_n, paths };

inline constexpr std::array tileset_schemes{Scheme::sides,   Scheme::blob,    Scheme::overlay,
                                            Scheme::reduced, Scheme::corners, Scheme::base_n};

constexpr std::string_view get_name(Scheme scheme) {
    constexpr std::array<std::string_view, 7> names{"sides",   "blob",   "overlay", "reduced",
                                                    "corners", "base-n", "paths"};
    return names[std::size_t(scheme)];
}

constexpr std::optional<Scheme> parse_tileset_scheme(std::string_view name) {
    for (const Scheme scheme : tileset_schemes) {
        if (get_name(scheme) == name) {
            return scheme;
        }
    }
    return std::nullopt;
}

/// Whether tiles are identified only by their four corners.
constexpr bool has_corner_tiles(Scheme scheme) {
    return scheme == Scheme::corners || scheme == Scheme::reduced;
}

/// Whether a terrain's art stays inside its own cells.
constexpr bool has_cell_tiles(Scheme scheme) {
    return scheme == Scheme::sides || scheme == Scheme::blob || scheme == Scheme::base_n ||
           scheme == Scheme::paths;
}

/// Whether tiles are identified without their corners.
constexpr bool ignores_corners(Scheme scheme) {
    return scheme == Scheme::sides || scheme == Scheme::base_n || scheme == Scheme::paths;
}

} // namespace ecotone
