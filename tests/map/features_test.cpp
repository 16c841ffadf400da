#include "map/grid_tile_sources.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

using Rows = std::vector<std::string>;

/// 0 ground, 1 plateau (height 2), 2 upper plateau (height 2), 3 stairs in 1, 4 slope of 1.
TilesetPtr make_feature_tileset(Scheme scheme, int face_height = 2) {
    Tileset tileset = test::make_sample_tileset(scheme, TerrainRules::make_chain(3));
    tileset.terrains[1].face.height = tileset.terrains[2].face.height = face_height;
    tileset.terrains.push_back({.name = "stairs", .junior = 1, .role = TerrainRole::opening});
    if (scheme == Scheme::blob || scheme == Scheme::sides) {
        tileset.terrains.push_back({.name = "slope", .junior = 1, .role = TerrainRole::slope});
    }
    return make_shared_tileset(tileset);
}

/// One character per cell, from `to_character(features)`.
template <class Converter>
Rows format_features(const TilesetPtr& tileset, const Rows& points, Converter to_character) {
    const TerrainGrid grid = test::parse_grid(points);
    const Size size = to_tile_grid_size(tileset->scheme, grid.size());
    TerrainLayer layer = TerrainLayer::make_filled(tileset, size);
    layer.field.points = grid;
    TerrainTileSource source(layer, std::make_shared<Atlas>(tileset, tileset->scheme));
    Rows rows(size.height);
    for_each_point(Rect::from_size(size), [&](Point cell) {
        rows[cell.y] += to_character(source.get_atlas()->get_tile(source.get_tile(cell)).features);
    });
    return rows;
}

/// Top, middle or bottom, in upper case for terrain 2; `s` for stairs and `r` for their rim.
char format_face_row(const CellFeatures& features) {
    if (features.opening) {
        return features.wall ? 's' : 'r';
    }
    return features.wall ? (features.wall.terrain == 2 ? "TMB" : "tmb")[int(features.wall.row)]
                         : '.';
}

char format_face_column(const CellFeatures& features) {
    return features.wall ? "[=]|"[int(features.wall.column)] : '.';
}

/// `s` steep, `a` and `b` gentle, in upper case if mirrored; `_` for backing.
char format_slope(const CellFeatures& features) {
    if (features.slope_terrain == 0 || features.slope.is_backing) {
        return features.slope_terrain == 0 ? '.' : '_';
    }
    return (features.slope.is_mirrored ? "SAB" : "sab")[int(features.slope.part)];
}

} // namespace

TEST_CASE("a face hangs under the south edge, and has ends where it stands in front") {
    const Rows points{"0111101", "0011000", "0000000", "0000000", "0000000"};
    const TilesetPtr tileset = make_feature_tileset(Scheme::blob);
    CHECK(format_features(tileset, points, format_face_row) ==
          Rows{".......", ".t..t.t", ".bttb.b", "..bb...", "......."});
    CHECK(format_features(tileset, points, format_face_column) ==
          Rows{".......", ".[..].[", ".[[]].[", "..[]...", "......."});
}

TEST_CASE("stacked faces add up, and higher ground in front hides a face") {
    CHECK(format_features(make_feature_tileset(Scheme::blob),
                          {"221", "110", "011", "011", "011", "000", "000"}, format_face_row) ==
          Rows{"...", "TTt", "MB.", "t..", "b..", ".tt", ".bb"});
}

TEST_CASE("a face continues behind the north edge of a plateau in front of it") {
    const auto format_face_behind = [](const CellFeatures& features) {
        return format_face_row({.wall = features.wall ? FacePart{} : features.faces_behind[0]});
    };
    CHECK(format_features(make_feature_tileset(Scheme::blob), {"11111", "00000", "01110", "01110"},
                          format_face_behind) == Rows{".....", ".....", ".bbb.", "....."});
    CHECK(format_features(make_feature_tileset(Scheme::corners), {"1111", "0000", "1111", "1111"},
                          format_face_behind) == Rows{"...", "ttt", "..."});
}

TEST_CASE("an opening replaces the whole face below it") {
    CHECK(format_features(make_feature_tileset(Scheme::blob), {"131", "000", "000", "000"},
                          format_face_row) == Rows{".r.", "tst", "bsb", "..."});
}

TEST_CASE("in a corner scheme the face starts under the border tiles") {
    CHECK(format_features(make_feature_tileset(Scheme::corners),
                          {"00100", "00000", "00000", "00000", "00000"},
                          format_face_row) == Rows{"....", ".tt.", ".bb.", "...."});
}

TEST_CASE("in a corner scheme an opening is as wide as its points, and has one row of rim") {
    CHECK(format_features(make_feature_tileset(Scheme::corners),
                          {"11111", "11311", "00000", "00000", "00000"},
                          format_face_row) == Rows{"....", "..r.", "ttst", "bbsb"});
}

TEST_CASE("slope terrain turns steps into slopes, and plain terrain keeps square steps") {
    const TilesetPtr tileset = make_feature_tileset(Scheme::blob, 0);
    CHECK(format_features(tileset, {"000000000000", "000444440000", "004444444400", "111111111111"},
                          format_slope) ==
          Rows{"............", "...s..BA....", "..s_..__BA..", ".._.....__.."});
    CHECK(format_features(tileset, {"11111", "44440", "44400", "00000"}, format_slope) ==
          Rows{"..._.", ".._S.", "..S..", "....."});
    CHECK(format_features(tileset, {"0000", "0011", "0111", "1111"}, format_slope) ==
          Rows(4, "...."));
}

TEST_CASE("incremental faces and slopes equal a full recomputation, in every scheme") {
    test::RandomGenerator rng(21);
    const Size size{80, 75};
    const Rect chunk_border{50, 50, 28, 24};
    for (const Scheme scheme : tileset_schemes) {
        CAPTURE(get_name(scheme));
        const TilesetPtr tileset = make_feature_tileset(scheme, 3);
        const auto atlas = std::make_shared<Atlas>(tileset, scheme);
        Layer layer{.content = TerrainLayer::make_filled(tileset, size)};
        auto& terrain = *layer.as<TerrainLayer>();
        TerrainTileSource updated_source(terrain, atlas);
        TerrainTileSource painted_source(terrain, atlas);
        const auto read_tiles = [&](TileSource& source) {
            std::vector<TileId> tiles(size.get_area());
            source.read_tiles(Rect::from_size(size), make_grid_view(tiles, size));
            return tiles;
        };
        std::vector<TileId> tiles = read_tiles(updated_source);
        for (int i = 0; i < 40; ++i) {
            const auto brush = Terrain(rng.next_below(int(tileset->terrains.size())));
            const PointSet changed_points =
                terrain.paint(terrain.get_rules(), brush, rng.make_points(chunk_border));
            REQUIRE(terrain.find_illegal_points().empty());
            updated_source.update(layer);
            const PointSet changed_tiles = painted_source.apply_paint(terrain, changed_points);

            TerrainTileSource new_source(terrain, atlas);
            const std::vector<TileId> previous_tiles = std::exchange(tiles, read_tiles(new_source));
            REQUIRE(read_tiles(updated_source) == tiles);
            REQUIRE(changed_tiles == PointSet(Rect::from_size(size)).filter([&](Point p) {
                return tiles[p.y * size.width + p.x] != previous_tiles[p.y * size.width + p.x];
            }));
        }
    }
}
