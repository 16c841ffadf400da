#include "support/fixtures.hpp"
#include "tileset/atlas.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

/// A tileset with two terrains and one transition block.
Tileset make_single_block_tileset(Scheme scheme) {
    Tileset tileset = test::make_sample_tileset(scheme, TerrainRules::make_chain(2));
    tileset.terrains[1].blocks.pop_back();
    return tileset;
}

Point find_cell(const Tileset& tileset, Key key) {
    const Layout& layout = tileset.terrains[1].blocks[0].layout;
    const int index =
        int(std::ranges::find(layout.slots, Slot::from_key(key)) - layout.slots.begin());
    return {index % layout.size.width, index / layout.size.width};
}

void remove_slot(Tileset& tileset, Key key) {
    tileset.terrains[1].blocks[0].layout.at(find_cell(tileset, key)) = {};
}

BakedTile bake_tile(const Tileset& tileset, Key key) {
    Atlas atlas(make_shared_tileset(tileset), tileset.scheme);
    return atlas.get_tile(
        atlas.get_dominant_variant(make_transition_pattern(tileset.scheme, 1, 0, key)));
}

} // namespace

TEST_CASE("each key resolves to its layout slot") {
    for (const Scheme scheme : {Scheme::sides, Scheme::blob, Scheme::reduced, Scheme::corners}) {
        const Tileset tileset = make_single_block_tileset(scheme);
        for (const Key key : get_transition_keys(scheme)) {
            if (key != 0 || !has_corner_tiles(scheme)) {
                CHECK(bake_tile(tileset, key).variant.source.get_cell() == find_cell(tileset, key));
            }
        }
    }
}

TEST_CASE("a missing blob tile is assembled from matching quarters") {
    const Tileset complete_tileset = make_single_block_tileset(Scheme::blob);
    for (const Key key : get_transition_keys(Scheme::blob)) {
        Tileset tileset = complete_tileset;
        remove_slot(tileset, key);
        const Variant variant = bake_tile(tileset, key).variant;
        CHECK(variant.origin == TileOrigin::assembled);
        REQUIRE(variant.recipe.size() == 4);
        for (const Piece& piece : variant.recipe) {
            const Key donor =
                complete_tileset.terrains[1].blocks[0].layout.at(piece.tile.get_cell()).key;
            CHECK(get_quarter_case(donor, *piece.region) == get_quarter_case(key, *piece.region));
        }
    }
}

TEST_CASE("a missing diagonal tile is assembled from triangles that match each side") {
    Tileset tileset = make_single_block_tileset(Scheme::corners);
    const Key diagonal = (to_bit(north_east) | to_bit(south_west)) >> 4;
    remove_slot(tileset, diagonal);
    const Recipe recipe = bake_tile(tileset, diagonal).variant.recipe;
    REQUIRE(recipe.size() == 4);
    for (const Piece& piece : recipe) {
        const Key donor = tileset.terrains[1].blocks[0].layout.at(piece.tile.get_cell()).key;
        const auto [first, second] = get_adjacent_corners(*piece.region);
        CHECK(((donor ^ diagonal) << 4 & (to_bit(first) | to_bit(second))) == 0);
    }
}

TEST_CASE("with flips enabled, a tile is reused for its mirrored pattern") {
    Tileset tileset = make_single_block_tileset(Scheme::sides);
    remove_slot(tileset, to_bit(west));
    tileset.transforms.flip_horizontally = true;
    CHECK(bake_tile(tileset, to_bit(west)).variant.source ==
          SheetTile::from_cell(0, find_cell(tileset, to_bit(east)), {.horizontal = true}));
}

TEST_CASE("variants are selected in proportion to their weights") {
    Tileset tileset = make_single_block_tileset(Scheme::sides);
    tileset.terrains[0].fills = {SheetTile::from_cell(0, {0, 4}), SheetTile::from_cell(0, {1, 4}),
                                 SheetTile::from_cell(0, {2, 4})};
    tileset.sheets[0].tile_metadata[{0, 4}].weight = 3;
    tileset.sheets[0].tile_metadata[{2, 4}].weight = 0;
    Atlas atlas(make_shared_tileset(tileset), Scheme::sides);
    const VariantSelector selector = atlas.get_selector(Pattern::make_uniform(0));
    std::array<int, 3> counts{};
    for (std::uint32_t bucket = 0; bucket < 256; ++bucket) {
        ++counts.at(
            atlas.get_tile(Atlas::select_variant(atlas.get_buckets(), selector, bucket << 24))
                .variant.source.column);
    }
    CHECK(counts == std::array{192, 64, 0});
}

TEST_CASE("an animated tile's frames follow it in the atlas") {
    Tileset tileset = make_single_block_tileset(Scheme::sides);
    tileset.sheets[0].tile_metadata[{0, 4}].animation = {{{1, 4}, 100}, {{2, 4}, 300}};
    Atlas atlas(make_shared_tileset(tileset), Scheme::sides);
    const TileId water = atlas.get_dominant_variant(Pattern::make_uniform(0));
    CHECK(atlas.get_frame_at(water, 99) == water + 1);
    CHECK(atlas.get_frame_at(water, 100) == water + 2);
    CHECK(atlas.get_frame_at(water, 400) == water + 1);
    CHECK(atlas.render_tile(water + 2) == tileset.sheets[0].get_tile_image({2, 4}));
}

TEST_CASE("a terrain list parses as a chain unless an entry names its junior") {
    const auto terrains = parse_terrain_list("grass, water,forest:Grass");
    CHECK(terrains[1].junior == 0);
    CHECK(terrains[2].junior == 0);
    CHECK(parse_terrain_list("a,b,c")[2].junior == 1);
    CHECK_THROWS(parse_terrain_list("a,b:c,c"));
    CHECK_THROWS(parse_terrain_list("Ёлка,ёлка"));
}

TEST_CASE("with rotation enabled, one end tile is reused for all four directions") {
    Tileset tileset = make_single_block_tileset(Scheme::sides);
    tileset.transforms.rotate = true;
    for (const Direction side : {east, south, west}) {
        remove_slot(tileset, to_bit(side));
    }
    for (const Direction side : sides) {
        const SheetTile source = bake_tile(tileset, to_bit(side)).variant.source;
        CHECK(source.get_cell() == find_cell(tileset, to_bit(north)));
        CHECK(source.get_flips().apply(north) == side);
    }
}

TEST_CASE("non-square tiles are never rotated by 90 degrees") {
    CHECK(Transforms{.rotate = true}.get_allowed_flips({8, 4}) == std::vector{Flips{true, true}});
    CHECK(Transforms{.flip_vertically = true, .rotate = true}.get_allowed_flips({4, 4}).size() ==
          7);
}
