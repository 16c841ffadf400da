#pragma once

#include "terrain/rules.hpp"
#include "tileset/sheet.hpp"

#include <optional>

namespace ecotone {

// Features are the faces and slopes that are derived from terrain and drawn over a cell's plain
// tile.

/// A terrain with a role other than `plain` is an *alias*: for painting and keys it equals its
/// junior, and it changes only the features of its cells.
enum class TerrainRole {
    plain,
    /// Cuts its own face art, such as stairs, a door or a waterfall, into the face below it.
    opening,
    /// Replaces the steps of its outline by slopes.
    slope,
};
inline constexpr std::array<std::string_view, 3> terrain_role_names{"plain", "opening", "slope"};

/// `rim` is drawn on an opening's own cells, above the face.
enum class FaceRow : std::uint8_t { top, middle, bottom, rim };
enum class FaceColumn : std::uint8_t { left, middle, right, single };
inline constexpr std::array<std::string_view, 4> face_row_names{"top", "middle", "bottom", "rim"};
inline constexpr std::array<std::string_view, 4> face_column_names{"left", "middle", "right",
                                                                   "single"};

/// Several tiles for the same row and column are variants.
struct FaceTile {
    FaceRow row = FaceRow::middle;
    FaceColumn column = FaceColumn::middle;
    SheetTile tile{};

    friend bool operator==(FaceTile, FaceTile) = default;
};

/// The wall under the south edge of a raised terrain.
struct Face {
    /// In tiles, above the junior. An opening has 0, and takes the height of the face that it cuts.
    int height = 0;
    /// Missing rows and columns are assembled.
    std::vector<FaceTile> tiles{};

    friend bool operator==(const Face&, const Face&) = default;
};

/// One tile of a slope. By default it is a floor that rises to the east.
struct SlopeShape {
    /// A steep slope is 1:1. A gentle one is 2:1, and its thin tile comes before its thick one.
    enum class Part : std::uint8_t { steep, gentle_thin, gentle_thick };

    Part part = Part::steep;
    /// The solid side is to the west.
    bool is_mirrored = false;
    bool is_ceiling = false;
    /// The solid tile under a floor slope or over a ceiling slope.
    bool is_backing = false;

    /// The distance of the surface from the tile's open side at its thin and thick ends, in half
    /// tiles.
    constexpr std::array<int, 2> get_surface_depths() const {
        return {part == Part::gentle_thick ? 1 : 2, part == Part::gentle_thin ? 1 : 0};
    }
    constexpr Flips get_flips() const { return {is_mirrored, is_ceiling}; }

    friend auto operator<=>(SlopeShape, SlopeShape) = default;
};
inline constexpr std::array<std::string_view, 3> slope_part_names{"steep", "gentle-thin",
                                                                  "gentle-thick"};

/// Several tiles for the same shape are variants.
struct SlopeTile {
    SlopeShape shape{};
    SheetTile tile{};

    friend bool operator==(SlopeTile, SlopeTile) = default;
};

/// One tile of the face art of `terrain`. Absent if `terrain` is 0.
struct FacePart {
    Terrain terrain = 0;
    FaceRow row{};
    FaceColumn column{};

    explicit operator bool() const { return terrain != 0; }
    friend auto operator<=>(FacePart, FacePart) = default;
};

/// The features of one cell.
struct CellFeatures {
    /// The face that covers the cell.
    FacePart wall{};
    /// Drawn over `wall`, or in its `rim` row on the opening's own cell.
    FacePart opening{};
    /// The faces that continue behind the west and east halves of this cell's art.
    std::array<FacePart, 2> faces_behind{};
    /// The slope terrain, or 0.
    Terrain slope_terrain = 0;
    SlopeShape slope{};
    /// In a thin ramp, the slope on the other side that this one is the backing of.
    std::optional<SlopeShape> opposite_slope{};

    friend auto operator<=>(const CellFeatures&, const CellFeatures&) = default;
};

} // namespace ecotone
