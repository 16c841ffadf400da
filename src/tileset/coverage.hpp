#pragma once

#include "tileset/tileset.hpp"

namespace ecotone {

/// Whether a tileset has art for one key.
enum class CoverageStatus {
    drawn,
    /// Assembled or stacked from other tiles.
    assembled,
    /// No source art exists; it renders as a solid color or blank.
    missing,
    /// Cannot occur in a legal map, so it needs no art.
    impossible,
};

inline constexpr std::array coverage_statuses{CoverageStatus::drawn, CoverageStatus::assembled,
                                              CoverageStatus::missing, CoverageStatus::impossible};

constexpr std::string_view get_name(CoverageStatus status) {
    constexpr std::array<std::string_view, 4> names{"drawn", "assembled", "missing", "impossible"};
    return names[std::size_t(status)];
}

/// A pair of terrains that has a transition set.
struct Border {
    Terrain senior = 0;
    Terrain junior = 0;
    friend auto operator<=>(Border, Border) = default;
};

/// Each plain terrain with its junior, then each extra border in `rules`. If one terrain of a pair
/// joins the other, that other draws the border and is the `senior`.
std::vector<Border> list_borders(const TerrainRules& rules);

struct KeyCoverage {
    Key key = 0;
    Pattern pattern{};
    CoverageStatus status = CoverageStatus::drawn;
};

struct SetCoverage {
    /// In `base-n`, both members are the center terrain of these tiles.
    Border border{};
    /// Sorted by key, ascending.
    std::vector<KeyCoverage> keys{};

    int count_keys(CoverageStatus status) const;
};

struct Coverage {
    std::vector<SetCoverage> sets{};

    int count_keys(CoverageStatus status) const;
};

/// Throws if a sheet cannot be read.
Coverage compute_coverage(const TilesetPtr& tileset);

/// Such as "39 drawn, 6 assembled".
std::string format_coverage(const Coverage& coverage);
/// Such as "grass over ground".
std::string format_border(Border border, const Tileset& tileset);

} // namespace ecotone
