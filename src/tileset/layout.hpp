#pragma once

#include "terrain/pattern.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ecotone {

/// The role and key of one tile of a block.
struct Slot {
    enum class Role { unused, keyed, background };

    Role role = Role::unused;
    /// In `overlay`, the key of one piece: sides or corners, never both. Its key 0 holds the
    /// terrain's own fill.
    Key key = 0;

    static constexpr Slot from_key(Key key) { return {Role::keyed, key}; }
    static constexpr Slot make_background() { return {Role::background}; }

    friend constexpr bool operator==(Slot, Slot) = default;
};

/// The five possible shapes of one quarter of a `blob` tile.
enum class QuarterCase { outer, horizontal_edge, vertical_edge, inner, fill };
inline constexpr std::size_t quarter_case_count = 5;

constexpr QuarterCase get_quarter_case(Key key, Direction corner) {
    const Point offset = to_offset(corner);
    const bool has_horizontal_neighbor = (key & to_bit(offset.x < 0 ? west : east)) != 0;
    const bool has_vertical_neighbor = (key & to_bit(offset.y < 0 ? north : south)) != 0;
    if (has_horizontal_neighbor && has_vertical_neighbor) {
        return (key & to_bit(corner)) != 0 ? QuarterCase::fill : QuarterCase::inner;
    }
    if (has_horizontal_neighbor || has_vertical_neighbor) {
        return has_horizontal_neighbor ? QuarterCase::horizontal_edge : QuarterCase::vertical_edge;
    }
    return QuarterCase::outer;
}

/// The `blob` key with the most bits set that has `quarter_case` at `corner`.
constexpr Key get_quarter_key(Direction corner, QuarterCase quarter_case) {
    const Point offset = to_offset(corner);
    const Key horizontal_bit = to_bit(offset.x < 0 ? west : east);
    const Key vertical_bit = to_bit(offset.y < 0 ? north : south);
    const std::array<Key, quarter_case_count> cleared_bits{
        horizontal_bit | vertical_bit, vertical_bit, horizontal_bit, to_bit(corner), 0};
    return to_blob_key(0xFF & ~cleared_bits[std::size_t(quarter_case)]);
}

/// For each corner and case, the block cell whose quarter at that corner supplies the art.
struct Quarters {
    std::array<std::array<Point, quarter_case_count>, 4> cells{};

    Point& at(Direction corner, QuarterCase quarter_case) {
        return cells[corner & 3][std::size_t(quarter_case)];
    }
    Point at(Direction corner, QuarterCase quarter_case) const {
        return cells[corner & 3][std::size_t(quarter_case)];
    }

    /// The key with the most bits set that contains all quarters taken from `cell`; 0 if there are
    /// none.
    Key get_key_at(Point cell) const;

    friend bool operator==(const Quarters&, const Quarters&) = default;
};

/// Maps the cells of a sheet block to keys.
struct Layout {
    std::string name;
    /// The scheme of the slots' keys.
    Scheme scheme = Scheme::blob;
    Size size{};
    /// Row-major, one per tile of the block.
    std::vector<Slot> slots{};
    std::optional<Quarters> quarters{};

    Slot at(Point cell) const { return slots[std::size_t(cell.y) * size.width + cell.x]; }
    Slot& at(Point cell) { return slots[std::size_t(cell.y) * size.width + cell.x]; }

    /// Whether the slots contain whole tiles of `tile_scheme`.
    bool has_tiles_for(Scheme tile_scheme) const;
    /// Whether a `tile_scheme` tileset reads only quarters from this layout, and no whole tiles.
    bool uses_only_quarters(Scheme tile_scheme) const;
    /// Whether a `tile_scheme` tileset can use this layout, as whole tiles or as quarters.
    bool supports_scheme(Scheme tile_scheme) const;

    friend bool operator==(const Layout&, const Layout&) = default;
};

inline constexpr std::string_view base_n_layout_name = "base-n";

/// n² columns and n³ rows in ascending key order, where n is `terrain_count`. Throws if n exceeds
/// the limit.
Layout make_base_n_layout(int terrain_count);
/// The n of a `base-n` layout.
int get_base_n_terrain_count(const Layout& layout);

} // namespace ecotone
