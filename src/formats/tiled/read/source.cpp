#include "formats/tiled/read/source.hpp"

#include <cctype>

namespace ecotone::tiled {

void Diagnostics::add(std::string message) {
    if (seen_messages_.insert(message).second) {
        message.front() = char(std::toupper(message.front()));
        messages_.push_back(std::move(message) + '.');
    }
}

SheetTile SourceTileset::find_tile(int id) const {
    if (!sheet_index_by_tile_id.empty() || sheets.empty()) {
        const auto it = sheet_index_by_tile_id.find(id);
        return it == sheet_index_by_tile_id.end() ? SheetTile{}
                                                  : SheetTile::from_cell(it->second, {});
    }
    const Size cells = sheets.front().get_size_in_cells();
    return id < cells.get_area() ? SheetTile::from_cell(0, {id % cells.width, id / cells.width})
                                 : SheetTile{};
}

} // namespace ecotone::tiled
