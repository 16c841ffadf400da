#include "support/fixtures.hpp"
#include "tileset/feature_composer.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

/// Terrains 1 and 2 both lie over terrain 0.
Tileset make_branching_tileset(Scheme scheme) {
    return test::make_sample_tileset(scheme, TerrainRules({0, 0, 0}));
}

/// The tile of `center` with the given side neighbors, and `center` on its other sides.
Image render_cell(const Tileset& tileset, Terrain center, Terrain west_terrain,
                  Terrain east_terrain) {
    Pattern points = Pattern::make_uniform(center);
    points[west] = points[north_west] = points[south_west] = west_terrain;
    points[east] = points[north_east] = points[south_east] = east_terrain;
    TileComposer composer(make_shared_tileset(tileset), tileset.scheme);
    const Pattern pattern = normalize_pattern(tileset.scheme, composer.get_rules(), points);
    return render_recipe(tileset, get_dominant_variant(composer.compose(pattern)).recipe);
}

} // namespace

TEST_CASE("terrains over nothing see each other as empty, unless one joins the other") {
    Tileset tileset = make_branching_tileset(Scheme::blob);
    tileset.terrains[0].name = "empty";
    CHECK(render_cell(tileset, 2, 1, 2) == render_cell(tileset, 2, 0, 2));
    tileset.extra_borders.joins = {{2, 1}};
    CHECK(render_cell(tileset, 2, 1, 2) == render_cell(tileset, 2, 2, 2));
    CHECK(render_cell(tileset, 1, 1, 2) == render_cell(tileset, 1, 1, 0));
}

TEST_CASE("a block against another terrain draws that border, and only on its own side") {
    for (const Scheme scheme : {Scheme::blob, Scheme::sides}) {
        CAPTURE(get_name(scheme));
        Tileset tileset = make_branching_tileset(scheme);
        Tileset second_block_only = tileset;
        second_block_only.terrains[2].blocks.erase(second_block_only.terrains[2].blocks.begin());
        tileset.terrains[2].blocks.back().against = 1;
        CHECK(tileset.get_rules().can_touch(1, 2));
        CHECK(render_cell(tileset, 2, 1, 2) == render_cell(second_block_only, 2, 0, 2));
        CHECK(render_cell(tileset, 2, 1, 2) != render_cell(tileset, 2, 0, 2));
        CHECK(render_cell(tileset, 1, 1, 2) == render_cell(tileset, 1, 1, 1));

        const Image mixed = render_cell(tileset, 2, 1, 0);
        CHECK(mixed[{0, 0}] == render_cell(tileset, 2, 1, 1)[{0, 0}]);
        CHECK(mixed[{3, 0}] == render_cell(tileset, 2, 0, 0)[{3, 0}]);
    }
}

TEST_CASE("a transparent block against another terrain leaves no hole where three terrains meet") {
    Tileset tileset = make_branching_tileset(Scheme::corners);
    tileset.terrains[0].name = "empty";
    tileset.terrains[0].fills.clear();
    tileset.terrains[2].blocks.erase(tileset.terrains[2].blocks.begin());
    tileset.terrains[2].blocks.back().against = 1;
    Image sheet = tileset.sheets[0].image.get_image();
    const Block& block = tileset.terrains[2].blocks.back();
    for_each_point(Rect::from_size(block.layout.size), [&](Point cell) {
        sheet[tileset.sheets[0].grid.get_cell_rect(block.origin + cell).get_origin()] = Color{};
    });
    tileset.sheets[0].image = LazyImage(sheet);
    TileComposer composer(make_shared_tileset(tileset), tileset.scheme);
    Pattern points = Pattern::make_uniform(1);
    points[south_east] = 2;
    points[south_west] = 0;
    const Variant tile = get_dominant_variant(
        composer.compose(normalize_pattern(tileset.scheme, composer.get_rules(), points)));
    CHECK(tile.recipe.back() ==
          composer.get_transition_variants(2, to_corner_key(south_east), 1).at(0).recipe.back());
    CHECK(render_recipe(tileset, tile.recipe).is_opaque());
}

TEST_CASE("a missing face tile is assembled from the ends of another row, or from the fill") {
    Tileset tileset = make_branching_tileset(Scheme::blob);
    const SheetTile left = SheetTile::from_cell(0, {1, 0});
    const SheetTile right = SheetTile::from_cell(0, {2, 0});
    tileset.terrains[1].face = {
        2, {{FaceRow::top, FaceColumn::left, left}, {FaceRow::top, FaceColumn::right, right}}};
    TileComposer composer(make_shared_tileset(tileset), tileset.scheme);
    const auto render_part = [&](Terrain terrain) {
        return render_recipe(
            tileset, compose_face_part(composer, {terrain, FaceRow::bottom, FaceColumn::single})
                         .at(0)
                         .recipe);
    };
    CHECK(render_part(1)[{1, 3}] == tileset.get_tile_image(left)[{1, 3}]);
    CHECK(render_part(1)[{2, 0}] == tileset.get_tile_image(right)[{2, 0}]);
    CHECK(render_part(2).is_opaque());
}

TEST_CASE("a slope without art is a triangle of the terrain's edge over a solid backing tile") {
    Tileset tileset = make_branching_tileset(Scheme::blob);
    tileset.terrains.push_back({.name = "slope", .junior = 1, .role = TerrainRole::slope});
    TileComposer composer(make_shared_tileset(tileset), tileset.scheme);
    for (const bool is_mirrored : {false, true}) {
        for (const bool is_ceiling : {false, true}) {
            SlopeShape shape{.is_mirrored = is_mirrored, .is_ceiling = is_ceiling};
            const Image image =
                render_recipe(tileset, compose_slope(composer, 3, shape).at(0).recipe)
                    .get_flipped(shape.get_flips());
            for_each_point(image.get_bounds(), [&](Point p) {
                // Pixels on the diagonal may go either way.
                CHECK((p.x + p.y == 3 || (image[p].a != 0) == (p.x + p.y > 3)));
            });
            shape.is_backing = true;
            CHECK(
                render_recipe(tileset, compose_slope(composer, 3, shape).at(0).recipe).is_opaque());
        }
    }
}
