#include "editor/tileset_editor/feature_edits.hpp"

#include "editor/tileset_editor/terrain_edits.hpp"
#include "support/fixtures.hpp"
#include "tileset/coverage.hpp"

#include <doctest/doctest.h>

#include <set>

using namespace ecotone;

namespace {

using TileList = std::vector<SheetTile>;

SheetTile make_sheet_tile(int column, int row) {
    return SheetTile::from_cell(0, {column, row});
}

/// Four terrains over the empty one.
Tileset make_side_view_tileset() {
    Tileset tileset = test::make_sample_tileset(Scheme::blob, TerrainRules({0, 0, 0, 0, 0}));
    tileset.terrains.front().name = "empty";
    tileset.terrains.front().fills.clear();
    return tileset;
}

/// Each alias, join and block against a terrain, by terrain name.
std::set<std::array<std::string, 3>> list_terrain_references(const Tileset& tileset) {
    std::set<std::array<std::string, 3>> references;
    const auto get_name = [&](Terrain terrain) { return tileset.terrains[terrain].name; };
    for (const auto& [viewer, neighbor] : tileset.extra_borders.joins) {
        references.insert({"joins", get_name(viewer), get_name(neighbor)});
    }
    for (const TerrainDefinition& definition : tileset.terrains) {
        if (definition.role != TerrainRole::plain) {
            references.insert({"alias", definition.name, get_name(definition.junior)});
        }
        for (const Block& block : definition.blocks) {
            if (block.against) {
                references.insert({"against", definition.name, get_name(*block.against)});
            }
        }
    }
    return references;
}

} // namespace

TEST_CASE("a rectangle of any size becomes a face") {
    using enum FaceRow;
    Tileset tileset = test::make_sample_tileset(Scheme::blob);
    const TerrainDefinition& definition = tileset.terrains[1];
    const auto get_tiles = [&](FaceRow row, FaceColumn column) {
        return get_feature_tiles(definition, FaceSlot{row, column});
    };
    assign_face(tileset, 1, 0, {2, 1, 4, 3});
    CHECK(definition.face.height == 3);
    CHECK(get_tiles(top, FaceColumn::left) == TileList{make_sheet_tile(2, 1)});
    CHECK(get_tiles(middle, FaceColumn::middle) ==
          TileList{make_sheet_tile(3, 2), make_sheet_tile(4, 2)});
    CHECK(get_tiles(bottom, FaceColumn::right) == TileList{make_sheet_tile(5, 3)});

    for_each_point({1, 1, 5, 5}, [&](Point size) {
        assign_face(tileset, 1, 0, {0, 0, size.x, size.y});
        CHECK(definition.face.height == size.y);
        CHECK(std::ssize(get_feature_tiles(definition)) == size.x * size.y);
        CHECK(get_tiles(rim, FaceColumn::middle).empty());
    });
    CHECK_THROWS(assign_face(tileset, 1, 0, {500, 500, 2, 2}));
}

TEST_CASE("an opening has a rim row only if its art is taller than the face") {
    TilesetTransaction transaction(test::make_sample_tileset(Scheme::blob));
    Tileset& tileset = transaction.tileset;
    CHECK_THROWS(add_alias(transaction, 1, TerrainRole::opening));
    assign_face(tileset, 1, 0, {0, 0, 3, 2});
    const Terrain stairs = add_alias(transaction, 1, TerrainRole::opening);
    const TerrainDefinition& definition = tileset.terrains[stairs];
    CHECK(definition.collision == Collision::passage);
    CHECK(list_terrains_by_base(tileset) == std::vector<Terrain>{0, 1, stairs, 2, 3});

    constexpr FaceSlot rim_slot{FaceRow::rim, FaceColumn::single};
    constexpr FaceSlot top_slot{FaceRow::top, FaceColumn::single};
    assign_face(tileset, stairs, 0, {4, 0, 1, 3});
    CHECK(get_feature_tiles(definition, rim_slot) == TileList{make_sheet_tile(4, 0)});
    CHECK(get_feature_tiles(definition, top_slot) == TileList{make_sheet_tile(4, 1)});
    assign_face(tileset, stairs, 0, {4, 0, 1, 2});
    CHECK(get_feature_tiles(definition, rim_slot).empty());
    CHECK(get_feature_tiles(definition, top_slot) == TileList{make_sheet_tile(4, 0)});
    CHECK(definition.face.height == 0);
}

TEST_CASE("setting a feature slot keeps the other slots") {
    TerrainDefinition definition;
    constexpr SlopeShape backing{.is_backing = true};
    const SheetTile a = make_sheet_tile(0, 0);
    const SheetTile b = make_sheet_tile(1, 0);
    set_feature_tiles(definition, SlopeShape{}, std::array{a, b, a});
    set_feature_tiles(definition, backing, std::array{b});
    CHECK(get_feature_tiles(definition, SlopeShape{}) == TileList{a, b});
    set_feature_tiles(definition, SlopeShape{}, {});
    CHECK(definition.slope_tiles == std::vector<SlopeTile>{{backing, b}});
}

TEST_CASE("selected slope tiles are assigned by outline, with their backing tiles") {
    TilesetTransaction transaction(make_side_view_tileset());
    Tileset& tileset = transaction.tileset;
    const Terrain slope = add_alias(transaction, 1, TerrainRole::slope);
    Image image({32, 32});
    for_each_point(image.get_bounds(), [&](Point p) {
        image[p] = p.x < 16 && p.x + p.y >= 15 ? Color::from_rgb(0x806040) : Color{};
    });
    tileset.sheets.push_back({LazyImage(image), {{16, 16}}});
    assign_slopes(tileset, slope, 1, {0, 0, 2, 2});
    assign_slopes(tileset, slope, 1, {0, 0, 2, 2});
    CHECK(tileset.terrains[slope].slope_tiles ==
          std::vector<SlopeTile>{{{}, SheetTile::from_cell(1, {0, 0})},
                                 {{.is_backing = true}, SheetTile::from_cell(1, {0, 1})}});
    CHECK_THROWS(assign_slopes(tileset, slope, 1, {0, 1, 1, 1}));
}

TEST_CASE("each contact changes how the two terrains see each other") {
    Tileset tileset = make_side_view_tileset();
    const auto apply_contact = [&](Terrain terrain, Terrain neighbor, Contact contact) {
        set_contact(tileset, terrain, neighbor, contact);
        CHECK(get_contact(tileset, terrain, neighbor) == contact);
        const TerrainRules rules = tileset.get_rules();
        return std::array<int, 2>{rules.get_apparent_terrain(1, 2),
                                  rules.get_apparent_terrain(2, 1)};
    };
    CHECK(apply_contact(1, 2, Contact::joined) == std::array{1, 0});
    CHECK(apply_contact(2, 1, Contact::joined) == std::array{1, 2});
    CHECK(apply_contact(1, 2, Contact::own_edge) == std::array{0, 2});
    CHECK(apply_contact(1, 2, Contact::stacked) == std::array{2, 1});
    CHECK(apply_contact(2, 1, Contact::own_edge) == std::array{0, 0});
}

TEST_CASE("a block against the new junior becomes the transition set") {
    TilesetTransaction transaction(test::make_sample_tileset(Scheme::blob));
    Tileset& tileset = transaction.tileset;
    set_block_neighbor(tileset, 3, 1, 1);
    set_junior(transaction, 3, 1);
    CHECK(tileset.terrains[3].blocks[0].against == 2);
    CHECK(!tileset.terrains[3].blocks[1].against);
    remove_terrain(transaction, 2);
    CHECK(tileset.terrains[2].blocks.size() == 1);
}

TEST_CASE("coverage lists a block against a later terrain under its owner") {
    Tileset tileset = make_side_view_tileset();
    set_block_neighbor(tileset, 1, 1, 3);
    const Coverage coverage = compute_coverage(make_shared_tileset(tileset));
    CHECK(coverage.sets.back().border == Border{1, 3});
    CHECK(coverage.sets.back().count_keys(CoverageStatus::drawn) == 47);
}

TEST_CASE("aliases, joins and further blocks keep their terrains through random edits") {
    test::RandomGenerator rng(47);
    for (int iteration = 0; iteration < 30; ++iteration) {
        TilesetTransaction transaction(make_side_view_tileset());
        Tileset& tileset = transaction.tileset;
        tileset.terrains[2].face.height = 1;
        add_alias(transaction, 2, TerrainRole::opening);
        const Terrain slope = add_alias(transaction, 1, TerrainRole::slope);
        CHECK(!can_set_junior(tileset, tileset.get_rules(), 4, slope));
        CHECK(tileset.terrains[add_terrain(transaction, "new", slope)].junior == 1);
        set_contact(tileset, 3, 1, Contact::joined);
        set_block_neighbor(tileset, 2, 1, 4);
        auto expected_references = list_terrain_references(tileset);
        for (int edit_index = 0; edit_index < 8; ++edit_index) {
            const auto terrain = Terrain(1 + rng.next_below(int(tileset.terrains.size()) - 1));
            if (rng.next_bool(4) && tileset.terrains.size() > 4) {
                std::erase_if(expected_references, [&](const auto& reference) {
                    return std::ranges::contains(reference, tileset.terrains[terrain].name);
                });
                remove_terrain(transaction, terrain);
            } else {
                swap_terrain_with_next(transaction, terrain);
            }
            REQUIRE_NOTHROW(tileset.validate());
            REQUIRE(list_terrain_references(tileset) == expected_references);
        }
    }
}
