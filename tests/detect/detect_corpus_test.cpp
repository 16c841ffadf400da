#include "detect/seam_check.hpp"
#include "detect/sheet_fixtures.hpp"
#include "detect/sheet_import.hpp"
#include "io/file_io.hpp"
#include "io/image_file.hpp"
#include "io/layout_file.hpp"
#include "support/test_paths.hpp"
#include "tileset/atlas.hpp"

#include <doctest/doctest.h>
#include <set>

using namespace ecotone;
using namespace ecotone::test;

namespace {

std::map<std::string, KnownSheet> load_corpus_sheets() {
    const Path directory = get_corpus_directory() / "sheets";
    const JsonReader index = JsonReader::parse(read_file(directory / "index.json"));
    std::map<std::string, KnownSheet> sheets;
    for (const JsonReader& entry : index.get_items()) {
        const std::string name(entry["file"].get_string());
        const int tile_size = entry["tile"].get_int(4, 256);
        KnownSheet& sheet = sheets[name];
        sheet = {load_png(directory / name),
                 {{{tile_size, tile_size}, {}, entry["spacing"].get_int(0, 32)}}};
        for (const JsonReader& origin : entry["origins"].get_items()) {
            sheet.expected.blocks.push_back(
                {get_layout_by_name(entry["layout"].get_string(), 2), origin.get_point(0, 99)});
        }
    }
    return sheets;
}

/// The index lists only the blocks that follow a layout, and one sheet has roads as well.
Detection detect_layouts(const Image& image) {
    Detection detection = detect_sheet(image);
    for (SheetCandidate& candidate : detection.candidates) {
        std::erase_if(candidate.blocks, [](const PlacedBlock& block) {
            return block.layout.name == gathered_layout_name;
        });
    }
    return detection;
}

TilesetPtr import_known_sheet(const KnownSheet& sheet) {
    return make_shared_tileset(import_sheet(LazyImage(sheet.image), sheet.expected).tileset);
}

} // namespace

CORPUS_TESTS {

    TEST_CASE("every corpus sheet is detected, both unmodified and repacked") {
        RandomGenerator rng(1);
        for (const auto& entry : load_corpus_sheets()) {
            INFO(entry.first);
            const Detection detection = detect_layouts(entry.second.image);
            CHECK(format_summary(detection) == format_summary(entry.second.expected));
            CHECK(detection.is_confident);
            const KnownSheet repacked_sheet = repack_sheet(entry.second, make_random_packing(rng));
            CHECK(format_summary(detect_layouts(repacked_sheet.image)) ==
                  format_summary(repacked_sheet.expected));
        }
    }

    TEST_CASE("every corpus sheet has art for every key and one terrain per fill") {
        for (const auto& entry : load_corpus_sheets()) {
            INFO(entry.first);
            const TilesetPtr tileset = import_known_sheet(entry.second);
            // This sheet draws its dirt twice: against grass and against water.
            const bool has_further_border = entry.first == "blob47-godot_kenney.png";
            CHECK(tileset->terrains.size() ==
                  entry.second.expected.blocks.size() + (has_further_border ? 0 : 1));
            CHECK(tileset->terrains.back().blocks.back().against.has_value() == has_further_border);
            Atlas atlas(tileset, tileset->scheme);
            for (const Pattern& pattern :
                 get_standard_patterns(atlas.get_scheme(), atlas.get_rules())) {
                const TileId tile = atlas.get_dominant_variant(pattern);
                CHECK(atlas.get_tile(tile).variant.origin != TileOrigin::flat);
                CHECK(atlas.render_tile(tile).is_fully_transparent() ==
                      (pattern == Pattern::make_uniform(0) && tileset->has_empty_terrain()));
            }
        }
    }

    TEST_CASE("the background is a layout slot, a matching uniform tile, or empty") {
        const auto sheets = load_corpus_sheets();
        const auto get_background_fills = [&](const std::string& name) {
            return import_known_sheet(sheets.at(name))->terrains.front().fills;
        };
        CHECK(get_background_fills("blob47-ascending_buch.png") ==
              std::vector{SheetTile::from_cell(0, {0, 0})});
        CHECK(get_background_fills("3x3inner15_kenney.png") ==
              std::vector{SheetTile::from_cell(0, {0, 1})});
        CHECK(get_background_fills("blob47-godot_pixelfrog.png").empty());
    }

    TEST_CASE("the ascending sheet has seams in two tiles and the other corpus sheets have none") {
        for (const auto& entry : load_corpus_sheets()) {
            INFO(entry.first);
            std::set<Point> seam_cells;
            for (const Seam& seam : find_seams(import_known_sheet(entry.second))) {
                seam_cells.insert(seam.tile.get_cell());
            }
            const bool is_ascending = entry.first == "blob47-ascending_buch.png";
            CHECK(seam_cells ==
                  (is_ascending ? std::set<Point>{{7, 2}, {6, 3}} : std::set<Point>{}));
        }
    }

    TEST_CASE("faces, slopes and further borders are imported from real packs") {
        const auto import_pack = [](const Path& file) {
            const Image image = load_png(get_corpus_directory() / file);
            const Detection detection = detect_sheet(image);
            REQUIRE_FALSE(detection.candidates.empty());
            return import_sheet(LazyImage(image), detection.candidates.front()).tileset;
        };
        const Tileset mountains = import_pack("scored/lpc_mountains.png");
        REQUIRE(mountains.terrains.size() == 11);
        CHECK(mountains.terrains[1].face.height == 2);
        CHECK(mountains.terrains[2].face.height == 2);

        const TerrainDefinition wall =
            std::ranges::max(import_pack("scored/kenney_tiny_dungeon.png").terrains, {},
                             [](const TerrainDefinition& terrain) { return terrain.face.height; });
        CHECK(wall.face.tiles == std::vector<FaceTile>{{.tile = SheetTile::from_cell(0, {2, 1})}});
        CHECK(wall.collision == Collision::solid);

        const TerrainDefinition slope = import_pack("scored/sunny_land.png").terrains.at(3);
        CHECK(slope.junior == 1);
        CHECK(std::ranges::contains(slope.slope_tiles,
                                    SlopeTile{{}, SheetTile::from_cell(0, {20, 4})}));

        const Tileset summer = import_pack("packs/lpc-revised/Terrain/terrain_summer.png");
        CHECK(summer.terrains[summer.resolve_terrain("water")].blocks.size() == 3);
    }

    TEST_CASE("blocks are detected in complete asset packs") {
        const auto check_pack = [](const Path& file, int tile_size, std::size_t min_block_count) {
            INFO(file);
            const Detection detection =
                detect_sheet(load_png(get_corpus_directory() / "tiled" / file));
            REQUIRE(detection.is_confident);
            CHECK(detection.candidates.front().grid == SheetGrid{{tile_size, tile_size}});
            CHECK(detection.candidates.front().blocks.size() >= min_block_count);
        };
        check_pack("buch-outdoor/buch-outdoor.png", 16, 5);
        check_pack("punyworld/punyworld-overworld-tileset.png", 16, 25);
        check_pack("path-and-objects/PathAndObjects.png", 32, 8);
        check_pack("dottiled-transformations/tileset.png", 16, 6);
    }
}
