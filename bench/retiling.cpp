#include "formats/export.hpp"
#include "grid/rasterize.hpp"
#include "sections.hpp"
#include "support/fixtures.hpp"
#include "support/test_paths.hpp"
#include "tileset/retiler.hpp"

#include <format>

#include <sstream>

namespace ecotone::bench {
namespace {

constexpr int godot_comparison_side = 1024;

struct GodotTimings {
    std::optional<double> retile_seconds;
    std::optional<double> edit_seconds;
};

GodotTimings time_godot() {
    const Path terrain_path = std::filesystem::absolute("terrain.csv");
    export_map(make_noise_map(godot_comparison_side), terrain_path);
    time_process({"godot3-server", "--path", to_utf8(test::get_source_directory() / "bench/godot"),
                  "-s", "autotile.gd", "--terrain=" + to_utf8(terrain_path)},
                 1, "godot.txt");
    const std::string output = std::filesystem::exists("godot.txt") ? read_file("godot.txt") : "";
    const std::size_t result_offset = output.find("result ");
    if (result_offset == std::string::npos) {
        return {};
    }
    std::string word;
    double nanoseconds = 0;
    double microseconds = 0;
    std::istringstream(output.substr(result_offset)) >> word >> nanoseconds >> microseconds;
    return {nanoseconds * 1e-9, microseconds * 1e-6};
}

TerrainLayer get_first_terrain_layer(const Map& map) {
    return *map.layers.front().as<TerrainLayer>();
}

/// Picks every tile of `layer`, including variants, one chunk at a time as the canvas does.
double measure_seconds_per_tile(const TerrainLayer& layer) {
    TilePicker picker(std::make_shared<Atlas>(layer.tileset, layer.field.scheme));
    Retiler::ChunkTiles tiles;
    const Rect map_rect = Rect::from_size(layer.field.get_size_in_tiles());
    return measure_min_seconds(
               7,
               [&] {
                   for_each_point(get_overlapping_chunks(map_rect), [&](Point chunk) {
                       picker.pick_area(layer, get_chunk_rect(chunk) & map_rect,
                                        make_grid_view(tiles, {chunk_side, chunk_side}));
                   });
               }) /
           double(map_rect.size().get_area());
}

/// Noise terrain whose top two terrains are raised by two tiles each, or whose top terrain is a
/// slope.
TerrainLayer make_feature_layer(bool has_slopes) {
    Tileset tileset = test::make_sample_tileset(Scheme::blob);
    TerrainLayer layer = get_first_terrain_layer(
        make_noise_map(godot_comparison_side, make_shared_tileset(tileset)));
    if (has_slopes) {
        tileset.terrains.push_back({.name = "slope", .junior = 3, .role = TerrainRole::slope});
        layer.field.points.fill(layer.field.points.find_points([](Terrain t) { return t == 3; }),
                                4);
    } else {
        tileset.terrains[2].face.height = tileset.terrains[3].face.height = 2;
    }
    layer.tileset = make_shared_tileset(tileset);
    return layer;
}

/// Paints wood over open water at unpainted positions whose tiles are cached.
double measure_seconds_per_dab(int side, Brush brush) {
    const int pitch = brush.size + 7;
    const Rect area = Rect::from_origin_size(
        {side / 2 - std::min(side, 512) / 2, side / 2 - std::min(side, 512) / 2},
        {std::min(side, 512), std::min(side, 512)});
    const Rect dab_grid{0, 0, area.width / pitch, area.height / pitch};
    TerrainLayer layer =
        get_first_terrain_layer(create_map({side, side}, make_noise_map(1).get_tilesets().front()));
    const TerrainRules rules = layer.get_rules();
    Retiler retiler(std::make_shared<Atlas>(layer.tileset, layer.field.scheme), {side, side});
    for_each_point(get_overlapping_chunks(area),
                   [&](Point chunk) { retiler.get_chunk(layer, chunk); });
    const auto paint_all_dabs = [&](Terrain terrain, Brush dab_brush) {
        for_each_point(dab_grid, [&](Point cell) {
            const Point position =
                area.get_origin() + Point{cell.x * pitch + pitch / 2, cell.y * pitch + pitch / 2};
            retiler.update(layer, layer.paint(rules, terrain, dab_brush.rasterize_dab(position)));
        });
    };
    double min_seconds = 1;
    for (int iteration = 0; iteration < 9; ++iteration) {
        min_seconds = std::min(min_seconds, measure_seconds([&] { paint_all_dabs(3, brush); }));
        paint_all_dabs(0, {BrushShape::square, brush.size + 4});
    }
    return min_seconds / double(dab_grid.size().get_area());
}

} // namespace

void benchmark_retiling() {
    const GodotTimings godot = time_godot();
    print_heading("Retiling, on one thread");
    const double meadow_seconds =
        measure_seconds_per_tile(get_first_terrain_layer(make_noise_map(godot_comparison_side)));
    print_result("a tile of a full retile, meadow, 1024²", format_duration(meadow_seconds),
                 format_comparison("Godot", godot.retile_seconds, meadow_seconds));
    print_result("the same at 4096²", format_duration(measure_seconds_per_tile(
                                          get_first_terrain_layer(make_noise_map(4096)))));
    for (const Scheme scheme : tileset_schemes) {
        const double seconds = measure_seconds_per_tile(get_first_terrain_layer(make_noise_map(
            godot_comparison_side, make_shared_tileset(test::make_sample_tileset(scheme)))));
        print_result(std::format("the same for {}, 1024²", get_name(scheme)),
                     format_duration(seconds),
                     format_comparison("Godot", godot.retile_seconds, seconds));
    }
    for (const bool has_slopes : {false, true}) {
        const double seconds = measure_seconds_per_tile(make_feature_layer(has_slopes));
        print_result(has_slopes ? "the same with slopes" : "the same with two levels of faces",
                     format_duration(seconds),
                     std::format("{:.1f}× plain terrain", seconds / meadow_seconds));
    }
    for (const int side : {64, 1024, 16384}) {
        const double seconds = measure_seconds_per_dab(side, {});
        print_result(std::format("a dab of wood in water, {}²", side), format_duration(seconds),
                     format_comparison("Godot's one-cell edit", godot.edit_seconds, seconds));
    }
    print_result("a 32×32 dab",
                 format_duration(measure_seconds_per_dab(1024, {BrushShape::square, 32})));
}

} // namespace ecotone::bench
