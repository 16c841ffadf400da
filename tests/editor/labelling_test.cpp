#include "editor/tileset_editor/preview_map.hpp"
#include "editor/tileset_editor/proposal_edits.hpp"
#include "editor/tileset_editor/recoloring_edits.hpp"
#include "editor/tileset_editor/terrain_edits.hpp"
#include "editor/tileset_editor/tile_labels.hpp"
#include "support/fixtures.hpp"
#include "support/labelling_sheet.hpp"

#include <doctest/doctest.h>

#include <ranges>

using namespace ecotone;
using test::LabellingSheet;

namespace {

/// Applies the first reading of `cells`, and returns its description.
std::string apply_best_reading(TilesetTransaction& transaction, Rect cells,
                               Terrain selected_terrain = 0) {
    const std::vector<SelectionReading> readings =
        list_selection_readings(transaction.tileset, 0, cells, selected_terrain);
    REQUIRE_FALSE(readings.empty());
    readings.front().edit(transaction);
    transaction.tileset.validate();
    return readings.front().description;
}

TileLabels make_blob_labels(const std::map<Point, Key>& keys, Terrain terrain = 1,
                            Point offset = {}) {
    TileLabels labels;
    for (const auto& [cell, key] : keys) {
        labels[cell + offset] = make_transition_pattern(Scheme::blob, terrain, 0, key);
    }
    return labels;
}

/// The keys of tiles that each rectangle fills, translated by `scale` to spread them apart.
std::map<Point, Key> list_rectangle_keys(std::initializer_list<Rect> rects, int scale = 1) {
    std::map<Point, Key> keys;
    for (const Rect rect : rects) {
        for_each_point(rect, [&](Point cell) {
            keys[{cell.x * scale, cell.y * scale}] = LabellingSheet::get_key_in_rect(rect, cell);
        });
    }
    return keys;
}

Tileset draw_keyed_tileset(const std::map<Point, Key>& keys) {
    LabellingSheet sheet;
    for (const auto& [cell, key] : keys) {
        sheet.draw_blob_tile(cell, key, {});
    }
    return sheet.make_tileset();
}

} // namespace

TEST_CASE("the best reading of a rectangle has the keys that its tiles were drawn for") {
    std::map<Point, Key> cross;
    const auto is_in_cross = [](Point p) {
        return Rect{0, 2, 7, 3}.contains(p) || Rect{2, 0, 3, 7}.contains(p);
    };
    for_each_point({0, 0, 7, 7}, [&](Point cell) {
        Key key = 0;
        for (const Direction direction : directions) {
            key |= is_in_cross(cell + to_offset(direction)) ? to_bit(direction) : 0;
        }
        if (is_in_cross(cell)) {
            cross[cell] = to_blob_key(key);
        }
    });
    std::map<Point, Key> ring = list_rectangle_keys({{1, 1, 3, 3}});
    ring.erase({2, 2});
    const std::map<std::string, std::map<Point, Key>> cases{
        {"nine-slice", list_rectangle_keys({{1, 1, 3, 3}})},
        {"large patch", list_rectangle_keys({{0, 0, 4, 4}})},
        {"spread tiles", list_rectangle_keys({{0, 0, 3, 3}}, 2)},
        {"strips after",
         list_rectangle_keys({{0, 0, 3, 3}, {3, 0, 1, 3}, {0, 3, 3, 1}, {3, 3, 1, 1}})},
        {"strips before",
         list_rectangle_keys({{1, 1, 3, 3}, {0, 1, 1, 3}, {1, 0, 3, 1}, {0, 0, 1, 1}})},
        {"inner corners", LabellingSheet::get_keys()},
        {"ring", ring},
        {"cross", cross}};
    for (const auto& entry : cases) {
        CAPTURE(entry.first);
        TilesetTransaction transaction(draw_keyed_tileset(entry.second));
        apply_best_reading(transaction, {0, 0, 8, 8});
        CHECK(list_tile_labels(transaction.tileset, 0) == make_blob_labels(entry.second));
    }
}

TEST_CASE("half a patch is read as mirrored, and a blank rectangle has no reading") {
    std::map<Point, Key> keys = list_rectangle_keys({{0, 0, 3, 3}});
    std::erase_if(keys, [](const auto& entry) { return entry.first.x == 2; });
    TilesetTransaction transaction(draw_keyed_tileset(keys));
    CHECK(list_selection_readings(transaction.tileset, 0, {5, 5, 2, 2}, 0).empty());
    apply_best_reading(transaction, {0, 0, 2, 3});
    CHECK(list_tile_labels(transaction.tileset, 0) == make_blob_labels(keys));
    CHECK(transaction.tileset.transforms.flip_horizontally);
}

TEST_CASE("one rectangle each gives a cliff, its door and its slopes") {
    TilesetTransaction transaction(LabellingSheet::draw_all().make_tileset());
    const std::vector<TerrainDefinition>& terrains = transaction.tileset.terrains;
    SUBCASE("with the wall in the same rectangle") {
        apply_best_reading(transaction, LabellingSheet::patch | LabellingSheet::wall);
    }
    SUBCASE("with the wall in a rectangle of its own") {
        apply_best_reading(transaction, LabellingSheet::patch);
        apply_best_reading(transaction, LabellingSheet::wall, 1);
    }
    CHECK(list_tile_labels(transaction.tileset, 0) == make_blob_labels(LabellingSheet::get_keys()));
    apply_best_reading(transaction, LabellingSheet::door, 1);
    apply_best_reading(transaction, LabellingSheet::slopes, 2);
    REQUIRE(terrains.size() == 4);
    CHECK(terrains[1].face.height == 2);
    CHECK(terrains[1].face.tiles.size() == 6);
    CHECK(terrains[2].role == TerrainRole::opening);
    CHECK(terrains[2].face.tiles.size() == 2);
    CHECK(terrains[3].junior == 1);
    CHECK(terrains[3].slope_tiles.size() == 4);
}

TEST_CASE("a reading of labelled tiles corrects their terrain") {
    TilesetTransaction transaction(LabellingSheet::draw_all().make_tileset());
    apply_best_reading(transaction, LabellingSheet::patch);
    const std::string id = transaction.tileset.terrains[1].id;
    apply_best_reading(transaction, LabellingSheet::patch | LabellingSheet::wall);
    REQUIRE(transaction.tileset.terrains.size() == 2);
    CHECK(transaction.tileset.terrains[1].id == id);
    CHECK(transaction.tileset.terrains[1].face.height == 2);
}

TEST_CASE("art on an opaque background gets that background as its junior") {
    const LabellingSheet::Palette palette{.top = Color::from_rgb(0x50B040),
                                          .rim = Color::from_rgb(0x50B040)};
    LabellingSheet sheet;
    for (const auto& [cell, key] : list_rectangle_keys({{0, 0, 3, 3}})) {
        sheet.draw_blob_tile(cell, key, palette);
    }
    sheet.draw_tile({7, 7}, [&](Point) { return palette.rim; });
    TilesetTransaction transaction(sheet.make_tileset());
    apply_best_reading(transaction, {0, 0, 3, 3});
    REQUIRE(transaction.tileset.terrains.size() == 2);
    CHECK_FALSE(transaction.tileset.has_empty_terrain());
    CHECK(transaction.tileset.terrains[0].fills == std::vector{SheetTile::from_cell(0, {7, 7})});
}

TEST_CASE("two labelled corner tiles are enough to suggest the rest") {
    for (const Scheme scheme : {Scheme::blob, Scheme::corners}) {
        CAPTURE(get_name(scheme));
        TilesetTransaction transaction(draw_keyed_tileset(LabellingSheet::get_keys()));
        Tileset& tileset = transaction.tileset;
        tileset.scheme = scheme;
        add_terrain(transaction, "ground", 0);
        LabelStroke{1, false, {{{1, 1}, to_bit(south_east)}, {{3, 3}, to_bit(north_west)}}}
            .apply_to(tileset, 0);
        TileLabels labels = list_tile_labels(tileset, 0);
        labels.insert_range(suggest_tile_labels(tileset, 1, 0));
        TileLabels expected_labels;
        for (const auto& [cell, key] : LabellingSheet::get_keys()) {
            expected_labels[cell] =
                make_transition_pattern(scheme, 1, 0, scheme == Scheme::blob ? key : key >> 4);
        }
        CHECK(labels == expected_labels);
    }
}

TEST_CASE("random label strokes store what they preview, and erasing removes all of it") {
    test::RandomGenerator rng(7);
    for (const Scheme scheme :
         {Scheme::blob, Scheme::sides, Scheme::corners, Scheme::reduced, Scheme::base_n}) {
        CAPTURE(get_name(scheme));
        Tileset tileset = LabellingSheet::draw_all().make_tileset(scheme);
        tileset.terrains = parse_terrain_list("water,sand,grass");
        const Tileset original = tileset;
        const Rect area{0, 0, 3, 2};
        for (int stroke_index = 0; stroke_index < 60; ++stroke_index) {
            const Point cell = rng.next_point(area);
            const auto zones = list_zone_rects(scheme, {0, 0, 16, 16});
            const ZoneMask zone = zones[rng.next_below(int(zones.size()))].first;
            const LabelStroke stroke{Terrain(rng.next_below(3)), rng.next_bool(4), {{cell, zone}}};
            TileLabels expected_labels = list_tile_labels(tileset, 0);
            if (const auto label = stroke.compute_label(tileset, expected_labels, cell)) {
                expected_labels[cell] = *label;
            } else {
                expected_labels.erase(cell);
            }
            stroke.apply_to(tileset, 0);
            tileset.validate();
            const TileLabels labels = list_tile_labels(tileset, 0);
            // Three terrains make an exact tile, which is normalized for the scheme.
            if (!expected_labels.contains(cell) ||
                expected_labels[cell].get_terrains().size() < 3) {
                REQUIRE(labels == expected_labels);
            }
        }
        for_each_point(area, [&](Point cell) {
            set_tile_label(tileset, SheetTile::from_cell(0, cell), std::nullopt);
        });
        CHECK(tileset == original);
    }
}

TEST_CASE("painting a second terrain on a tile's other corners makes a block against it") {
    Tileset tileset = LabellingSheet::draw_all().make_tileset(Scheme::corners);
    tileset.terrains = parse_terrain_list("water,sand,grass");
    LabelStroke{2, false, {{{1, 1}, to_bit(south_east)}}}.apply_to(tileset, 0);
    LabelStroke{0, false, {{{1, 1}, corner_bits & ~to_bit(south_east)}}}.apply_to(tileset, 0);
    REQUIRE(tileset.terrains[2].blocks.size() == 1);
    CHECK(tileset.terrains[2].blocks.front().against == Terrain{0});
    CHECK(tileset.get_rules().can_touch(0, 2));
}

TEST_CASE("add_recolorings labels each recoloring once") {
    TilesetTransaction transaction(LabellingSheet::draw_all().make_tileset());
    const Tileset& tileset = transaction.tileset;
    apply_best_reading(transaction, LabellingSheet::patch);
    add_recolorings(transaction, find_terrain_recolorings(tileset, 1, 0));
    TileLabels expected_labels = make_blob_labels(LabellingSheet::get_keys());
    expected_labels.insert_range(
        make_blob_labels(LabellingSheet::get_keys(), 2, LabellingSheet::recoloring_offset));
    CHECK(list_tile_labels(tileset, 0) == expected_labels);
    CHECK(find_terrain_recolorings(tileset, 1, 0).offsets.empty());
}

TEST_CASE("a recoloring of only the top shares the other tiles") {
    LabellingSheet sheet;
    for (const auto& [cell, key] : list_rectangle_keys({{0, 2, 3, 3}})) {
        sheet.draw_blob_tile(cell, key, {});
        if (cell.y == 2) {
            sheet.draw_blob_tile({cell.x, 0}, key, {.top = white});
        }
    }
    TilesetTransaction transaction(sheet.make_tileset());
    apply_best_reading(transaction, {0, 2, 3, 3});
    add_recolorings(transaction, find_terrain_recolorings(transaction.tileset, 1, 0));
    REQUIRE(transaction.tileset.terrains.size() == 3);
    const std::vector<Point> cells = list_terrain_cells(transaction.tileset.terrains[2], 0);
    CHECK(std::ranges::equal(cells | std::views::transform(&Point::y),
                             std::array{0, 0, 0, 3, 3, 3, 4, 4, 4}));
}

TEST_CASE("PreviewMap restores painted content when an edit of the rules is undone") {
    const TilesetPtr first =
        make_shared_tileset(test::make_sample_tileset(Scheme::blob, TerrainRules::make_chain(2)));
    PreviewMap sample;
    sample.set_tileset(first);
    sample.paint_line(1, {0, 0}, {5, 0});
    const Map painted_map = sample.get_map();
    sample.set_tileset(
        make_shared_tileset(test::make_sample_tileset(Scheme::blob, TerrainRules::make_chain(3))));
    sample.set_document_position(1, false);
    CHECK_FALSE(sample.is_painted());
    CHECK_FALSE(sample.can_undo());
    sample.set_tileset(first);
    sample.set_document_position(0, true);
    CHECK(sample.get_layer() == *painted_map.layers.front().as<TerrainLayer>());
    sample.reset();
    CHECK_FALSE(sample.is_painted());
    sample.undo();
    CHECK(sample.is_painted());
    sample.set_document_position(1, false);
    CHECK_FALSE(sample.can_redo());
}
