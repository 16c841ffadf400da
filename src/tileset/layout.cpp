#include "tileset/layout.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"

#include <format>

namespace ecotone {

Key Quarters::get_key_at(Point cell) const {
    Key key = side_bits | corner_bits;
    bool is_used = false;
    for (const Direction corner : corners) {
        for (std::size_t case_index = 0; case_index < quarter_case_count; ++case_index) {
            if (at(corner, QuarterCase(case_index)) == cell) {
                key &= get_quarter_key(corner, QuarterCase(case_index));
                is_used = true;
            }
        }
    }
    return is_used ? to_blob_key(key) : 0;
}

bool Layout::uses_only_quarters(Scheme tile_scheme) const {
    return quarters &&
           (!has_tiles_for(tile_scheme) || std::ranges::count(slots, Slot{}) == std::ssize(slots));
}

bool Layout::has_tiles_for(Scheme tile_scheme) const {
    return scheme == tile_scheme || (has_corner_tiles(scheme) && has_corner_tiles(tile_scheme)) ||
           (scheme == Scheme::sides && tile_scheme == Scheme::paths);
}

bool Layout::supports_scheme(Scheme tile_scheme) const {
    const bool can_use_quarters =
        tile_scheme == Scheme::blob || tile_scheme == Scheme::sides || tile_scheme == Scheme::paths;
    return has_tiles_for(tile_scheme) || (can_use_quarters && quarters);
}

Layout make_base_n_layout(int terrain_count) {
    if (terrain_count < 1 || terrain_count > limits::max_base_n_terrain_count) {
        throw Error(std::format("base-n takes at most {} terrains, not {}; use another layout",
                                limits::max_base_n_terrain_count, terrain_count));
    }
    Layout layout{std::string(base_n_layout_name),
                  Scheme::base_n,
                  {terrain_count * terrain_count, terrain_count * terrain_count * terrain_count}};
    for (Key key = 0; key < count_base_n_keys(terrain_count); ++key) {
        layout.slots.push_back(Slot::from_key(key));
    }
    return layout;
}

int get_base_n_terrain_count(const Layout& layout) {
    return int(std::lround(std::sqrt(layout.size.width)));
}

} // namespace ecotone
