#include "editor/tileset_editor/terrain_edits.hpp"
#include "editor/tileset_editor/tile_edits.hpp"
#include "io/tileset_file.hpp"
#include "support/fixtures.hpp"
#include "tileset/atlas.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

TerrainLayer& get_terrain_layer(Map& map) {
    return *map.layers.front().as<TerrainLayer>();
}

std::string format_terrain_tree(const Tileset& tileset) {
    std::string text = tileset.terrains.front().name;
    for (const TerrainDefinition& kind : std::span(tileset.terrains).subspan(1)) {
        text += "," + kind.name + ":" + tileset.terrains[kind.junior].name;
    }
    return text;
}

void apply_random_terrain_edit(TilesetTransaction& transaction, test::RandomGenerator& rng) {
    const int terrain_count = int(transaction.tileset.terrains.size());
    const auto a = Terrain(rng.next_below(terrain_count));
    const auto b = Terrain(rng.next_below(terrain_count));
    if (rng.next_bool(4) && terrain_count < 5) {
        add_terrain(transaction, "new", a);
    } else if (rng.next_bool(4) && terrain_count > 1) {
        remove_terrain(transaction, a);
    } else if (rng.next_bool(2) &&
               can_set_junior(transaction.tileset, transaction.tileset.get_rules(), a, b)) {
        set_junior(transaction, a, b);
    } else {
        swap_terrain_with_next(transaction, a);
    }
}

} // namespace

TEST_CASE("terrains are added, moved, re-parented and removed") {
    TilesetTransaction transaction(test::make_sample_tileset(Scheme::blob));
    swap_terrain_with_next(transaction, 1);
    CHECK(format_terrain_tree(transaction.tileset) == "t0,t2:t0,t1:t2,t3:t1");
    CHECK(add_terrain(transaction, "T1", 0) == 4);
    CHECK(set_junior(transaction, 2, 4) == 3);
    CHECK(format_terrain_tree(transaction.tileset) == "t0,t2:t0,T1 2:t0,t1:T1 2,t3:t1");
    CHECK_THROWS(set_junior(transaction, 3, 4));
    remove_terrain(transaction, 3);
    CHECK(format_terrain_tree(transaction.tileset) == "t0,t2:t0,T1 2:t0,t3:T1 2");
    CHECK(transaction.matches == TerrainMapping{0, 2, 1, 3});
}

TEST_CASE("a map stays legal after random terrain edits") {
    test::RandomGenerator rng(41);
    for (const Scheme scheme : tileset_schemes) {
        EditState state{create_map({24, 24}, make_shared_tileset(test::make_sample_tileset(
                                                 scheme, rng.make_tree_rules(3))))};
        Map& map = state.map;
        for (int iteration = 0; iteration < 25; ++iteration) {
            get_terrain_layer(map).field.points = rng.make_grid(
                get_terrain_layer(map).field.points.size(), get_terrain_layer(map).get_rules());
            edit_tileset(state, map.get_tilesets().front(), [&](TilesetTransaction& transaction) {
                apply_random_terrain_edit(transaction, rng);
            });
            REQUIRE(get_terrain_layer(map).find_illegal_points().empty());
        }
    }
}

TEST_CASE("renaming a terrain preserves the map and embeds a built-in tileset") {
    EditState state{create_map({4, 4}, load_tileset_by_name("meadow"), 2)};
    Map& map = state.map;
    const auto rename_terrain = [&](const char* name) {
        return edit_tileset(
            state, map.get_tilesets().front(),
            [&](TilesetTransaction& transaction) { transaction.tileset.terrains[2].name = name; });
    };
    const Map original_map = map;
    CHECK_THROWS_WITH(rename_terrain("Water"), doctest::Contains("two terrains"));
    CHECK(map == original_map);
    CHECK(rename_terrain("lawn")->location.kind == ResourceLocation::Kind::embedded);
    CHECK(get_terrain_layer(map).field == original_map.layers[0].as<TerrainLayer>()->field);
}

TEST_CASE("base-n tiles keep their terrains after reordering") {
    const Tileset original_tileset =
        test::make_sample_tileset(Scheme::base_n, TerrainRules({0, 0, 0}));
    TilesetTransaction transaction(original_tileset);
    swap_terrain_with_next(transaction, 1);
    const auto get_source_tile = [](const Tileset& tileset, Terrain senior) {
        Atlas atlas(make_shared_tileset(tileset), Scheme::base_n);
        return atlas
            .get_tile(
                atlas.get_dominant_variant(make_transition_pattern(Scheme::sides, senior, 0, 3)))
            .variant.source;
    };
    CHECK(get_source_tile(transaction.tileset, 2) == get_source_tile(original_tileset, 1));
}

TEST_CASE("toggle_key_direction always returns a different valid key") {
    for (const Scheme scheme : {Scheme::sides, Scheme::blob, Scheme::corners}) {
        const std::vector<Key> keys = get_transition_keys(scheme);
        for (const Key key : keys) {
            for (const Direction direction : scheme == Scheme::sides ? sides : corners) {
                const Key toggled_key = toggle_key_direction(scheme, key, direction);
                CHECK(toggled_key != key);
                CHECK(std::ranges::count(keys, toggled_key) == 1);
            }
        }
    }
}

TEST_CASE("assign_block moves a block between terrains and rejects one outside the sheet") {
    Tileset tileset = test::make_sample_tileset(Scheme::sides);
    const Block block = tileset.terrains[1].blocks[0];
    assign_block(tileset, 2, block);
    CHECK(find_slot(tileset, block.get_tile({1, 2})) == SlotRef{2, 2, {1, 2}});
    CHECK_THROWS(assign_block(tileset, 2, {0, {5, 0}, block.layout}));
    CHECK_THROWS(set_slot(tileset, {2, 2, {1, 2}}, Slot::from_key(16)));
}

TEST_CASE("a frame sequence round-trips, and clearing it removes the tile metadata") {
    Tileset tileset = test::make_sample_tileset(Scheme::sides);
    const FrameSequence sequence{2, {4, 0}, 150};
    edit_animations(tileset, 0, {0, 0, 4, 4}, {.frame_count = 2, .duration_ms = 150});
    CHECK(get_frame_sequence(tileset.sheets[0].get_tile_metadata({3, 3})) == sequence);
    Tileset copy = tileset;
    CHECK_THROWS(edit_animations(copy, 0, {0, 0, 4, 4}, {.frame_count = 3}));
    edit_animations(tileset, 0, {0, 0, 4, 4}, {.frame_count = 1});
    CHECK(tileset.sheets[0].tile_metadata.empty());
}

TEST_CASE("add_prop trims the region to its opaque bounds") {
    Image image({32, 32});
    image.fill({4, 6, 10, 20}, white);
    Tileset tileset{.sheets = {{LazyImage(image), {{16, 16}}}}};
    add_prop(tileset, 0, {0, 0, 16, 32});
    CHECK(tileset.props.at(0).region == Rect{4, 6, 10, 20});
    CHECK_THROWS(add_prop(tileset, 0, {16, 0, 16, 32}));
}

TEST_CASE("an animation edit of several tiles changes only the edited field") {
    using Frames = std::vector<SheetFrame>;
    Tileset tileset = test::make_sample_tileset(Scheme::sides);
    auto& metadata = tileset.sheets[0].tile_metadata;
    metadata[{0, 0}].animation = {{{0, 0}, 10}, {{0, 1}, 20}, {{3, 3}, 30}};
    metadata[{1, 0}].animation = {{{1, 0}, 40}, {{2, 0}, 50}};
    SUBCASE("duration") {
        edit_animations(tileset, 0, {0, 0, 3, 1}, {.duration_ms = 7});
        CHECK(metadata[{0, 0}].animation == Frames{{{0, 0}, 7}, {{0, 1}, 7}, {{3, 3}, 7}});
        CHECK(metadata[{1, 0}].animation == Frames{{{1, 0}, 7}, {{2, 0}, 7}});
        CHECK_FALSE(metadata.contains({2, 0}));
    }
    SUBCASE("frame count") {
        edit_animations(tileset, 0, {0, 0, 2, 1}, {.frame_count = 3});
        CHECK(metadata[{0, 0}].animation == Frames{{{0, 0}, 10}, {{0, 1}, 20}, {{3, 3}, 30}});
        CHECK(metadata[{1, 0}].animation == Frames{{{1, 0}, 40}, {{2, 0}, 50}, {{3, 0}, 50}});
    }
    SUBCASE("one step component") {
        edit_animations(tileset, 0, {0, 0, 2, 1}, {.step_y = 1});
        CHECK(metadata[{0, 0}].animation == Frames{{{0, 0}, 10}, {{0, 1}, 20}, {{3, 2}, 30}});
        CHECK(metadata[{1, 0}].animation == Frames{{{1, 0}, 40}, {{2, 1}, 50}});
    }
}

TEST_CASE("a collision edit keeps the shapes that were not shown") {
    const Collider own{{.size = {1, 1}}}, shared{{.size = {2, 2}}}, moved{{.size = {3, 3}}};
    std::vector shapes{own, shared};
    apply_shape_edit(shapes, std::array{shared}, std::array{moved});
    CHECK(shapes == std::vector{own, moved});
    apply_shape_edit(shapes, std::array{moved}, std::array{moved, shared});
    CHECK(shapes == std::vector{own, moved, shared});
    apply_shape_edit(shapes, std::array{moved, shared}, std::array{shared});
    CHECK(shapes == std::vector{own, shared});
}
