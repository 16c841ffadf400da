#include "detect/patch_search.hpp"
#include "detect/periodicity.hpp"
#include "detect/sheet_fixtures.hpp"

#include <doctest/doctest.h>
#include <ranges>

using namespace ecotone;
using namespace ecotone::test;

namespace {

/// Draws `blob` tiles of outlined ground on a transparent sheet.
class PatchSheet {
public:
    PatchSheet(Size size_in_cells, int tile_size = 16)
        : grid_{{tile_size, tile_size}},
          image_({size_in_cells.width * tile_size, size_in_cells.height * tile_size}) {}

    const Image& get_image() const { return image_; }

    /// Returns `cells`.
    KeyedCells draw(const KeyedCells& cells, Color top_color = Color::from_rgb(0x50B040)) {
        for (const auto& [cell, key] : cells) {
            const Rect area = grid_.get_cell_rect(cell);
            for_each_point(area, [&](Point p) {
                image_[p] = get_color(p - area.get_origin(), key, top_color);
            });
        }
        return cells;
    }

    std::vector<KeyedCells> find_patch_cells() const {
        EdgeCache edges(image_, grid_);
        return find_patches(edges, edges.get_cell_bounds()) | std::views::transform(&Patch::cells) |
               std::ranges::to<std::vector>();
    }

private:
    Color get_color(Point p, Key key, Color top_color) const {
        const Rect tile = Rect::from_size(grid_.tile_size);
        const int rim_depth = tile.width / 5;
        const auto is_in_rim = [&](Direction side) {
            return !tile.contains(
                p + Point{to_offset(side).x * rim_depth, to_offset(side).y * rim_depth});
        };
        Color color = Color::from_rgb(0x906848);
        for (const Direction direction : directions | std::views::reverse) {
            const bool is_covered =
                direction < north_east
                    ? is_in_rim(direction)
                    : std::ranges::all_of(get_adjacent_sides(direction), is_in_rim);
            if (is_covered && (key & to_bit(direction)) == 0) {
                color = direction == north ? top_color : Color::from_rgb(0x403030);
            }
        }
        const int shade = (p.x * p.x * 3 + p.y * p.y * 5 + p.x * p.y) % 7 == 0 ? 18 : 0;
        return {std::uint8_t(color.r - shade), std::uint8_t(color.g - shade),
                std::uint8_t(color.b - shade), 255};
    }

    SheetGrid grid_;
    Image image_;
};

/// The keys of the union of `rects`.
KeyedCells label_drawn_shape(std::initializer_list<Rect> rects) {
    KeyedCells cells;
    for (const Rect rect : rects) {
        for_each_point(rect, [&](Point cell) { cells[cell] = 0; });
    }
    for (auto& [cell, key] : cells) {
        for (const Direction direction : directions) {
            key |= cells.contains(cell + to_offset(direction)) ? to_bit(direction) : 0;
        }
        key = to_blob_key(key);
    }
    return cells;
}

} // namespace

TEST_CASE("a patch is detected with its strips and inner corners, at any tile size and offset") {
    RandomGenerator rng(3);
    for (const int tile_size : {16, 18, 24, 32}) {
        INFO(tile_size);
        PatchSheet sheet({11, 7}, tile_size);
        const int x = rng.next_in_range(0, 2);
        const int y = rng.next_in_range(0, 2);
        KeyedCells expected;
        for (const Rect rect : {Rect{x + 1, y, 3, 3}, Rect{x, y, 1, 3}, Rect{x + 1, y + 3, 3, 1},
                                Rect{x, y + 3, 1, 1}}) {
            expected.insert_range(sheet.draw(label_drawn_shape({rect})));
        }
        for (int column = x + 4; const Direction corner : corners) {
            expected.insert_range(sheet.draw({{{column++, y + 1}, make_border_key(corner)}}));
        }
        const Detection detection = detect_sheet(sheet.get_image());
        REQUIRE_FALSE(detection.candidates.empty());
        const SheetCandidate& candidate = detection.candidates.front();
        CHECK(candidate.grid == SheetGrid{{tile_size, tile_size}});
        REQUIRE(candidate.blocks.size() == 1);
        CHECK(get_blob_cells(candidate.blocks.front()) == expected);
    }
}

TEST_CASE("a cross yields its edges, outer corners and inner corners") {
    PatchSheet sheet({9, 8});
    const KeyedCells drawn = sheet.draw(label_drawn_shape({{3, 1, 3, 6}, {1, 3, 7, 2}}));
    const std::vector<KeyedCells> patches = sheet.find_patch_cells();
    REQUIRE(patches.size() == 1);
    CHECK(patches.front().size() == 13);
    CHECK(std::ranges::includes(drawn, patches.front()));
}

TEST_CASE("a nine-slice may have a blank cell between its tiles") {
    PatchSheet sheet({7, 7});
    const KeyedCells expected = sheet.draw(label_patch({1, 1, 5, 5}, {3, 3}));
    CHECK(sheet.find_patch_cells() == std::vector{expected});
}

TEST_CASE("stacked top rows each form a patch with the one body below them") {
    PatchSheet sheet({3, 4});
    const KeyedCells turf = sheet.draw(label_patch({0, 0, 3, 4}, {1, 2}));
    const KeyedCells snow = sheet.draw(label_patch({0, 1, 3, 3}, {1, 2}), white);
    CHECK(sheet.find_patch_cells() == std::vector{snow, turf});
}

TEST_CASE("separate blocks form no patch") {
    PatchSheet sheet({5, 5});
    for_each_point({0, 0, 5, 5}, [&](Point cell) { sheet.draw({{cell, 0}}); });
    CHECK(sheet.find_patch_cells().empty());
}

TEST_CASE("details recur at the tile pitch and not beside it") {
    PatchSheet sheet({6, 6}, 18);
    sheet.draw(label_drawn_shape({{0, 0, 6, 6}}));
    const Periodicity periodicity(sheet.get_image());
    CHECK(periodicity.get_evidence({18, 18}) > 0.9);
    CHECK(periodicity.get_evidence({16, 16}) < 0.2);
}

TEST_CASE("detection reports rising progress and can be cancelled") {
    PatchSheet sheet({5, 5});
    sheet.draw(label_patch({1, 1, 3, 3}, {2, 2}));
    std::vector<double> fractions;
    detect_sheet(sheet.get_image(), {}, Progress([&](double fraction) {
                     fractions.push_back(fraction + 1e-9 * double(fractions.size()));
                 }));
    CHECK(fractions.size() > 2);
    CHECK(std::ranges::is_sorted(fractions));

    std::stop_source stop_source;
    const Progress progress([&](double) { stop_source.request_stop(); }, stop_source.get_token());
    CHECK_THROWS_AS(detect_sheet(sheet.get_image(), {}, progress), Cancelled);
}
