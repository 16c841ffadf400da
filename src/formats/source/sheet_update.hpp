#pragma once

// Brings sheets up to date with their `SheetSource`.

#include "formats/source/source_art.hpp"
#include "map/map.hpp"

namespace ecotone {

/// Everything in a tileset that one sheet's source determines.
struct SheetUpdate {
    SheetSource source;
    /// The frames, from the top down.
    LazyImage image{};
    /// Replaces the sheet's animations. Unset if the source cannot have any.
    std::optional<std::map<Point, std::vector<SheetFrame>>> animations{};
    /// One for each slice. It moves the sheet's prop that has its id, or else is added.
    std::vector<Prop> props{};
};

/// Each tile of `grid` that differs between the frames gets an animation. If `art` has the pixels
/// of `sheet`, the update keeps its image.
SheetUpdate make_sheet_update(const SourceArt& art, const Sheet& sheet);

/// Empty if `sheet` is up to date, or if its source does not exist, as on a machine that has only
/// the game's files. Throws if the source is unreadable.
std::optional<SheetUpdate> find_sheet_update(const Sheet& sheet);

void apply_sheet_update(Tileset& tileset, int sheet_index, const SheetUpdate& update);

/// These apply `find_sheet_update` to every sheet, in memory.
Tileset refresh_sheets(Tileset tileset);
Map refresh_sheets(Map map);

} // namespace ecotone
