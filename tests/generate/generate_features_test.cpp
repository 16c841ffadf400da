#include "generate/tileset/generate_tileset.hpp"
#include "io/layout_file.hpp"
#include "tileset/feature_composer.hpp"

#include <doctest/doctest.h>

namespace ecotone {
namespace {

/// 0 ground, 1 raised, 2 an opening in 1, 3 over 0, 4 the slope of 3.
TilesetOptions make_feature_options() {
    TilesetOptions options{.terrains = parse_terrain_list("empty,mesa,cut,hill:empty,ramp"),
                           .tile_size = {16, 16},
                           .variants = 1};
    options.terrains[1].face.height = 2;
    options.terrains[2].role = TerrainRole::opening;
    options.terrains[4].role = TerrainRole::slope;
    return options;
}

Image get_face_image(const Tileset& tileset, Terrain terrain, FaceRow row, FaceColumn column) {
    const std::vector<FaceTile>& tiles = tileset.terrains[terrain].face.tiles;
    const auto it = std::ranges::find_if(
        tiles, [=](FaceTile tile) { return tile.row == row && tile.column == column; });
    REQUIRE(it != tiles.end());
    return tileset.get_tile_image(it->tile);
}

TEST_CASE("every material has each part of a face and of an opening") {
    for (const std::string_view material : get_material_names()) {
        INFO(std::string(material));
        TilesetOptions options = make_feature_options();
        options.materials = {{1, std::string(material)}, {2, std::string(material)}};
        const Tileset tileset = generate_tileset(options);
        CHECK(tileset.terrains[1].collision == Collision::edge);
        for_each_point({0, 0, 4, 4}, [&](Point p) {
            const bool is_above_arch = material == "doorway" && FaceRow(p.y) != FaceRow::bottom;
            CHECK(
                get_face_image(tileset, 2, FaceRow(p.y), FaceColumn(p.x)).is_fully_transparent() ==
                is_above_arch);
            if (FaceRow(p.y) != FaceRow::rim) {
                const bool is_inner =
                    FaceColumn(p.x) == FaceColumn::middle && FaceRow(p.y) != FaceRow::bottom;
                const Image image = get_face_image(tileset, 1, FaceRow(p.y), FaceColumn(p.x));
                CHECK(image.is_opaque() == is_inner);
                CHECK(image[{8, 4}].a == 255);
            }
        });
    }
}

TEST_CASE("the wall in a south border tile reaches the face below it in every layout") {
    for (const Layout& layout : get_built_in_layouts()) {
        INFO(layout.name);
        TilesetOptions options = make_feature_options();
        options.terrains.resize(3);
        options.layout = layout;
        TileComposer composer(make_shared_tileset(generate_tileset(options)), layout.scheme);
        const Key key = layout.scheme == Scheme::overlay  ? to_bit(north)
                        : has_corner_tiles(layout.scheme) ? 9
                        : layout.scheme == Scheme::blob   ? to_blob_key(0xFF & ~to_bit(south))
                                                          : side_bits & ~to_bit(south);
        CHECK(render_recipe(composer.get_tileset(),
                            composer.get_transition_variants(1, key).front().recipe)
                  .is_opaque());
    }
}

TEST_CASE("the drawn surface of each slope follows its shape") {
    for (const std::string material : {"ledge", "snow", "boards", "stone"}) {
        TilesetOptions options = make_feature_options();
        options.tile_size = {32, 32};
        options.materials = {{3, material}};
        const Tileset tileset = generate_tileset(options);
        REQUIRE(tileset.terrains[4].slope_tiles.size() == 24);
        for (const auto [shape, tile] : tileset.terrains[4].slope_tiles) {
            INFO(material, " at ", tile.column, ",", tile.row);
            const Image image = tileset.get_tile_image(tile.get_flipped(shape.get_flips()));
            const auto [thin_depth, thick_depth] = shape.get_surface_depths();
            int mismatch_count = 0;
            for_each_point(image.get_bounds(), [&](Point p) {
                const double depth = p.y + (shape.is_backing ? 32 : 0) -
                                     *tileset.terrains[3].border_inset -
                                     16 * std::lerp(thin_depth, thick_depth, p.x / 32.0);
                // The margin covers the border's roughness and the bank drawn below it.
                mismatch_count +=
                    std::abs(depth) > 10 && (image[p].a == 255) != (depth > 0) ? 1 : 0;
            });
            CHECK(mismatch_count == 0);
        }
    }
}

TEST_CASE("features and animation leave the other tiles and props in their cells") {
    TilesetOptions options{.tile_size = {16, 16}, .props = true, .variants = 2};
    const Tileset original = generate_tileset(options);
    options.terrains.push_back({.name = "plateau", .junior = 2, .face = {2}});
    options.terrains.push_back({.name = "waterfall", .junior = 4, .role = TerrainRole::opening});
    options.animated = true;
    const Tileset extended = generate_tileset(options);
    const Image& original_image = original.sheets.front().image.get_image();
    CHECK(extended.sheets.front().image.get_image().get_cropped(original_image.get_bounds()) ==
          original_image);
    CHECK(std::ranges::equal(original.terrains, std::span(extended.terrains).first(4)));
    CHECK(extended.props == original.props);

    const auto get_animation = [&](SheetTile tile) {
        return extended.get_tile_metadata(tile).animation;
    };
    const SheetTile water = extended.terrains[0].fills.front();
    REQUIRE(get_animation(water).size() == 3);
    CHECK(get_animation(water).front().cell == water.get_cell());
    CHECK(extended.sheets.front().get_tile_image(get_animation(water).back().cell) !=
          extended.get_tile_image(water));
    CHECK(!get_animation(extended.terrains[5].face.tiles.back().tile).empty());
    CHECK(get_animation(extended.terrains[1].fills.front()).empty());
}

TEST_CASE("a generated plank joins walls and ladders, and a wall keeps its edge") {
    const Tileset tileset =
        generate_tileset({.layout = get_built_in_layout("sides-4x4"),
                          .terrains = parse_terrain_list("empty,stone,plank:empty,ladder:empty"),
                          .tile_size = {8, 8},
                          .variants = 1});
    const TerrainRules rules = tileset.get_rules();
    CHECK(rules.get_apparent_terrain(2, 1) == 2);
    CHECK(rules.get_apparent_terrain(2, 3) == 2);
    CHECK(rules.get_apparent_terrain(1, 2) == 0);
    CHECK(tileset.terrains[3].collision == Collision::ladder);
}

TEST_CASE("generate_tileset rejects invalid features") {
    const auto check_rejected = [](auto edit, const char* expected_message) {
        TilesetOptions options = make_feature_options();
        edit(options);
        CHECK_THROWS_WITH(generate_tileset(options), doctest::Contains(expected_message));
    };
    check_rejected([](auto& options) { options.terrains[0].face.height = 1; },
                   "cannot have a face");
    check_rejected([](auto& options) { options.terrains[1].face.height = 0; }, "has no face");
    check_rejected([](auto& options) { options.terrains[3].face.height = 1; }, "which has a face");
    check_rejected([](auto& options) { options.terrains[1].face.height = 999; }, "the limit is");
    check_rejected([](auto& options) { options.layout = get_built_in_layout("corners-4x4"); },
                   "blob or sides");
}

} // namespace
} // namespace ecotone
