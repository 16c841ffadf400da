#include "detect/keyed_cells.hpp"

namespace ecotone {
namespace {

Key corner_key_to_blob_key(Key corner_key) {
    Key key = 0;
    for (const Direction corner : corners) {
        const auto [first, second] = get_adjacent_sides(corner);
        if ((corner_key & to_corner_key(corner)) != 0) {
            key |= to_bit(corner) | to_bit(first) | to_bit(second);
        }
    }
    return key;
}

} // namespace

bool has_corner_equivalent(Key blob_key) {
    return blob_key != 0 && corner_key_to_blob_key(blob_key >> 4) == blob_key;
}

KeyedCells get_blob_cells(const PlacedBlock& block) {
    KeyedCells cells;
    const bool is_blob = block.layout.scheme == Scheme::blob;
    for_each_point(Rect::from_size(block.layout.size), [&](Point cell) {
        const Slot slot = block.layout.at(cell);
        if (slot.role == Slot::Role::keyed && (is_blob || slot.key != 0)) {
            cells[block.origin + cell] = is_blob ? slot.key : corner_key_to_blob_key(slot.key);
        }
    });
    return cells;
}

std::optional<Point> find_cell(const KeyedCells& cells, Key key) {
    const auto it = std::ranges::find(cells, key, &KeyedCells::value_type::second);
    return it == cells.end() ? std::nullopt : std::optional(it->first);
}

Rect compute_bounds(const KeyedCells& cells) {
    Rect bounds;
    for (const auto& [cell, key] : cells) {
        bounds = bounds | Rect::from_origin_size(cell, {1, 1});
    }
    return bounds;
}

PlacedBlock make_gathered_block(const KeyedCells& cells, Scheme scheme) {
    const Rect bounds = compute_bounds(cells);
    Layout layout{std::string(gathered_layout_name), scheme, bounds.size(),
                  std::vector<Slot>(bounds.size().get_area())};
    for (const auto& [cell, key] : cells) {
        layout.at(cell - bounds.get_origin()) = Slot::from_key(key);
    }
    return {std::move(layout), bounds.get_origin()};
}

PlacedBlock make_corner_block(const KeyedCells& blob_cells) {
    KeyedCells cells;
    for (const auto& [cell, key] : blob_cells) {
        if (has_corner_equivalent(key)) {
            cells[cell] = key >> 4;
        }
    }
    return make_gathered_block(cells, Scheme::corners);
}

KeyedCells label_patch(Rect bounds, Point center) {
    KeyedCells cells;
    for (const int y : {bounds.y, center.y, bounds.get_bottom() - 1}) {
        for (const int x : {bounds.x, center.x, bounds.get_right() - 1}) {
            Key key = 0;
            for (const Direction direction : directions) {
                key |= bounds.contains(Point{x, y} + to_offset(direction)) ? to_bit(direction) : 0;
            }
            cells[{x, y}] = key;
        }
    }
    return cells;
}

} // namespace ecotone
