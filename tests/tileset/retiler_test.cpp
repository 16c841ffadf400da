#include "core/hash.hpp"
#include "support/fixtures.hpp"
#include "tileset/retiler.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

constexpr Size map_size{90, 70};

/// Scalar reference implementation, without the lookup table or the cache.
TileId compute_reference_tile(Atlas& atlas, const TerrainLayer& layer, Point tile) {
    const VariantSelector selector = atlas.get_selector(normalize_pattern(
        atlas.get_scheme(), atlas.get_rules(), layer.field.get_neighborhood(tile)));
    return Atlas::select_variant(atlas.get_buckets(), selector,
                                 hash_position(layer.seed, tile.x, tile.y));
}

PointSet find_mismatched_tiles(Retiler& retiler, const TerrainLayer& layer) {
    return PointSet(Rect::from_size(map_size)).filter([&](Point tile) {
        return retiler.at(layer, tile) != compute_reference_tile(retiler.get_atlas(), layer, tile);
    });
}

TerrainLayer make_test_layer(Scheme scheme, const TerrainRules& rules) {
    return scheme == Scheme::paths
               ? TerrainLayer::make_path_layer(
                     make_shared_tileset(test::make_sample_tileset(Scheme::sides, rules)), map_size)
               : TerrainLayer::make_filled(
                     make_shared_tileset(test::make_sample_tileset(scheme, rules)), map_size);
}

template <class Check>
void for_each_scheme(Check check) {
    for (int scheme_index = 0; scheme_index <= int(Scheme::paths); ++scheme_index) {
        CAPTURE(get_name(Scheme(scheme_index)));
        check(Scheme(scheme_index));
    }
}

} // namespace

TEST_CASE("incremental retiling equals a full retile across edits, undos and redos") {
    test::RandomGenerator rng(6);
    for_each_scheme([&](Scheme scheme) {
        for (const TerrainRules& tree_rules :
             {TerrainRules::make_chain(4), TerrainRules({0, 0, 0, 1, 1})}) {
            std::vector<TerrainLayer> history{make_test_layer(scheme, tree_rules)};
            history[0].field.outside_terrain =
                tree_rules.is_chain() ? std::nullopt : std::optional<Terrain>(1);
            TerrainLayer layer = history[0];
            const TerrainRules rules = layer.get_rules();
            Retiler retiler(std::make_shared<Atlas>(layer.tileset, scheme), map_size);
            for (int edit_index = 0; edit_index < 25; ++edit_index) {
                if (rng.next_bool(4)) {
                    const TerrainLayer previous_layer =
                        std::exchange(layer, history[rng.next_below(int(history.size()))]);
                    retiler.update(
                        layer, layer.field.points.find_differences(previous_layer.field.points));
                } else {
                    const auto terrain = Terrain(rng.next_below(rules.get_terrain_count()));
                    retiler.update(layer,
                                   layer.paint(rules, terrain,
                                               rng.make_points(layer.field.points.get_bounds())));
                    history.push_back(layer);
                }
                REQUIRE(find_mismatched_tiles(retiler, layer).empty());
            }
        }
    });
}

TEST_CASE("an illegal map matches the reference tiles and has no blank tile") {
    test::RandomGenerator rng(7);
    for_each_scheme([&](Scheme scheme) {
        TerrainLayer layer = make_test_layer(scheme, TerrainRules({0, 0, 1, 1}));
        layer.field.points =
            TerrainGrid::from_rows(layer.field.points.size(), [&](int, std::span<Terrain> row) {
                std::ranges::generate(row, [&] { return Terrain(rng.next_below(4)); });
            });
        Retiler retiler(std::make_shared<Atlas>(layer.tileset, scheme), map_size);
        CHECK(find_mismatched_tiles(retiler, layer).empty());
        for (TileId id = 1; id < retiler.get_atlas().get_tile_count(); ++id) {
            REQUIRE(retiler.get_atlas().render_tile(id).is_opaque());
        }
    });
}

TEST_CASE("an edit recomputes only the neighborhoods of the changed points") {
    TerrainLayer layer = make_test_layer(Scheme::blob, TerrainRules::make_chain(4));
    Retiler retiler(std::make_shared<Atlas>(layer.tileset, Scheme::blob), map_size);
    const TileId water = retiler.at(layer, {14, 10});
    // Modify a point just outside the affected area without notifying the retiler.
    layer.field.points.set({14, 10}, 1);
    const PointSet recomputed_tiles =
        retiler.update(layer, layer.paint(layer.get_rules(), 3, PointSet(Point{10, 10})));
    CHECK(recomputed_tiles == PointSet(Rect{7, 7, 7, 7}));
    CHECK(retiler.at(layer, {14, 10}) == water);
}

TEST_CASE("a pin persists until its pattern changes") {
    TerrainLayer layer = make_test_layer(Scheme::blob, TerrainRules::make_chain(4));
    const SheetTile pin = SheetTile::from_cell(0, {3, 1});
    layer.pins.set({10, 10}, pin);
    Retiler retiler(std::make_shared<Atlas>(layer.tileset, Scheme::blob), map_size);
    CHECK(retiler.get_atlas().render_tile(retiler.at(layer, {10, 10})) ==
          layer.tileset->get_tile_image(pin));
    layer.paint(layer.get_rules(), 1, PointSet(Point{11, 10}));
    CHECK(layer.pins.at({10, 10}) == pin);
    layer.paint(layer.get_rules(), 1, PointSet(Point{10, 10}));
    CHECK(!layer.pins.at({10, 10}).is_set());
}

TEST_CASE("the variant hash is stable, because the file format depends on it") {
    CHECK(hash_position(0, 0, 0) == 0);
    CHECK(hash_position(7, 12, 34) == 0xC100697BU);
}
