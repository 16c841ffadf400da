#include "maps.hpp"

#include "core/hash.hpp"
#include "io/tileset_file.hpp"
#include "support/fixtures.hpp"

namespace ecotone::bench {
namespace {

/// Value noise in [0, 255], with a slope of at most 255 / `cell_size` along each axis.
int sample_height(int x, int y, int cell_size) {
    const auto interpolate_row = [&](int row) {
        const int left = int(hash_position(1, x / cell_size, row) >> 24);
        const int right = int(hash_position(1, x / cell_size + 1, row) >> 24);
        return left * (cell_size - x % cell_size) + right * (x % cell_size);
    };
    return (interpolate_row(y / cell_size) * (cell_size - y % cell_size) +
            interpolate_row(y / cell_size + 1) * (y % cell_size)) /
           (cell_size * cell_size);
}

template <class TerrainFunction>
Map make_map_from_function(int side, const TilesetPtr& tileset, TerrainFunction get_terrain) {
    Map map = create_map({side, side}, tileset ? tileset : load_tileset_by_name(default_tileset));
    TerrainGrid& points = map.layers.front().as<TerrainLayer>()->field.points;
    points = TerrainGrid::from_rows(points.size(), [&](int y, std::span<Terrain> row) {
        for (int x = 0; x < std::ssize(row); ++x) {
            row[x] = Terrain(get_terrain(x, y));
        }
    });
    return map;
}

Map make_speckle_map(int side) {
    return make_map_from_function(side, {},
                                  [](int x, int y) { return 1 + (hash_position(2, x, y) >> 31); });
}

/// One corridor that spirals to the center.
Map make_spiral_map(int side) {
    return make_map_from_function(side, {}, [side](int x, int y) {
        const int ring = std::min({x, y, side - 1 - x, side - 1 - y});
        const bool is_gate = y == x + 1 && x == ring;
        return (ring % 2 == 1) != is_gate ? 1 : 2;
    });
}

Map make_many_terrain_map(int side) {
    const TilesetPtr tileset =
        make_shared_tileset(test::make_sample_tileset(Scheme::blob, TerrainRules::make_chain(255)));
    return make_map_from_function(
        side, tileset, [](int x, int y) { return std::min(sample_height(x, y, 512), 254); });
}

Map make_ten_layer_map(int side) {
    Map map = make_noise_map(side);
    const TilesetPtr stone = load_tileset_by_name("stone");
    for (int layer = 1; layer < 10; ++layer) {
        const auto get_rock_terrain = [layer](int x, int y) {
            return sample_height(x + 999 * layer, y, 16) > 200 ? 1 : 0;
        };
        map.add_layer("Rock",
                      make_map_from_function(side, stone, get_rock_terrain).layers.front().content);
    }
    return map;
}

} // namespace

Map make_noise_map(int side, const TilesetPtr& tileset) {
    return make_map_from_function(side, tileset, [](int x, int y) {
        return std::clamp((sample_height(x, y, 16) - 32) / 48, 0, 3);
    });
}

std::span<const MapKind> get_map_kinds() {
    static constexpr auto kinds =
        std::to_array<MapKind>({{"smooth", [](int side) { return make_noise_map(side); }},
                                {"speckle", make_speckle_map},
                                {"spiral", make_spiral_map},
                                {"255", make_many_terrain_map},
                                {"layers", make_ten_layer_map}});
    return kinds;
}

} // namespace ecotone::bench
