#pragma once

#include "image/lazy_image.hpp"
#include "terrain/pattern.hpp"
#include "tileset/properties.hpp"
#include "tileset/shape.hpp"

#include <map>

namespace ecotone {

/// A reference to a tile of one of a tileset's sheets, with its flips. It stores column and row, so
/// enlarging the sheet does not affect maps.
struct SheetTile {
    static constexpr std::int16_t unset_sheet = -1;
    static constexpr std::int16_t hole_sheet = -2;

    std::int16_t sheet = unset_sheet;
    std::uint16_t column = 0;
    std::uint16_t row = 0;
    std::uint16_t flip_bits = 0;

    static constexpr SheetTile from_cell(int sheet, Point cell, Flips flips = {}) {
        return {std::int16_t(sheet), std::uint16_t(cell.x), std::uint16_t(cell.y),
                std::uint16_t(flips.to_bits())};
    }
    /// A pin that renders nothing.
    static constexpr SheetTile make_hole() { return {hole_sheet}; }

    constexpr bool is_set() const { return sheet != unset_sheet; }
    constexpr bool has_art() const { return sheet >= 0; }
    constexpr Point get_cell() const { return {column, row}; }
    constexpr Flips get_flips() const { return Flips::from_bits(flip_bits); }
    constexpr SheetTile get_flipped(Flips extra_flips) const {
        return has_art() ? from_cell(sheet, get_cell(), get_flips().compose_with(extra_flips))
                         : *this;
    }

    friend constexpr auto operator<=>(SheetTile, SheetTile) = default;
};

struct SheetFrame {
    Point cell;
    int duration_ms = 100;
    friend bool operator==(SheetFrame, SheetFrame) = default;
};

/// Optional metadata of one sheet tile. Most tiles have none.
struct TileMetadata {
    /// Relative to the other variants of the pattern. At 0 the tile appears only if it is pinned or
    /// the only variant.
    double weight = 1;
    /// If set, this is an exact tile: drawn unmodified wherever a map has this pattern.
    std::optional<Pattern> pattern{};
    std::vector<SheetFrame> animation{};
    /// In tile-local pixels.
    Colliders collision{};
    std::string class_name{};
    Properties properties{};
    UnknownMembers unknown_members{};

    friend bool operator==(const TileMetadata&, const TileMetadata&) = default;
};

/// How a sheet image is sliced into tiles.
struct SheetGrid {
    Size tile_size{};
    /// Offset of the first tile from the image's top left corner, in pixels.
    Point margin{};
    int spacing = 0;

    Rect get_cell_rect(Point cell) const {
        return {margin.x + cell.x * (tile_size.width + spacing),
                margin.y + cell.y * (tile_size.height + spacing), tile_size.width,
                tile_size.height};
    }
    /// The pixel bounds of `cells`, including the spacing between them.
    Rect get_block_rect(Rect cells) const {
        return get_cell_rect(cells.get_origin()) |
               get_cell_rect({cells.get_right() - 1, cells.get_bottom() - 1});
    }
    /// The number of whole columns and rows that fit in `image_size`.
    Size get_size_in_cells(Size image_size) const {
        return {std::max(image_size.width - margin.x + spacing, 0) / (tile_size.width + spacing),
                std::max(image_size.height - margin.y + spacing, 0) / (tile_size.height + spacing)};
    }

    friend bool operator==(SheetGrid, SheetGrid) = default;
};

/// What a sheet's image is generated from, if that is not a PNG file. The generated image is saved
/// as a PNG, so the runtime library never reads the source.
struct SheetSource {
    /// The absolute path of an image file or a directory of tiles. Empty if there is no source.
    std::string path{};
    /// Of the content of `path` from which the image was generated.
    std::string checksum{};
    /// The Aseprite tag whose frames the sheet holds; empty for the frames outside all tags. If
    /// unset, the sheet holds only the first frame.
    std::optional<std::string> tag{};
    /// For a directory, the file in each cell, in row-major order; empty for a blank cell.
    std::vector<std::string> file_names{};
    int column_count = 0;
    Size tile_size{};

    bool is_directory() const { return column_count > 0; }

    friend bool operator==(const SheetSource&, const SheetSource&) = default;
};

struct Sheet {
    LazyImage image{};
    SheetGrid grid{};
    /// Pixels of this color are transparent.
    std::optional<Color> color_key{};
    std::map<Point, TileMetadata> tile_metadata{};
    Properties properties{};
    /// See `assign_missing_ids`.
    std::string id{};
    /// Used by a map but no longer defined in the tileset. It has no art and is not saved with the
    /// tileset.
    bool is_orphaned = false;
    SheetSource source{};
    UnknownMembers unknown_members{};

    Size get_size_in_cells() const { return grid.get_size_in_cells(image.get_image().size()); }
    /// Copies `area` of the image, with `color_key` applied.
    Image crop_image(Rect area) const;
    Image get_tile_image(Point cell) const { return crop_image(grid.get_cell_rect(cell)); }
    /// Returns the defaults if `cell` has no metadata.
    const TileMetadata& get_tile_metadata(Point cell) const;

    friend bool operator==(const Sheet&, const Sheet&) = default;
};

} // namespace ecotone
