#include "assets/assets.hpp"

#include "generate/tileset/generate_tileset.hpp"
#include "image/png.hpp"
#include "io/layout_file.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"

namespace ecotone::assets {
namespace {

TilesetPtr generate_built_in(const TilesetOptions& options) {
    Tileset tileset = generate_tileset(options);
    tileset.location = {ResourceLocation::Kind::built_in, tileset.name};
    // Users' version 1 maps refer to these sheets by index.
    for (int index = 0; Sheet& sheet : tileset.sheets) {
        sheet.id = std::to_string(index++);
    }
    return make_shared_tileset(std::move(tileset));
}

std::vector<TerrainDefinition> make_meadow_terrains() {
    std::vector<TerrainDefinition> terrains =
        parse_terrain_list("water,ground,grass,wood,plateau:grass,highland,"
                           "stairs:plateau,high stairs:highland,waterfall:plateau");
    terrains[4].face.height = 2;
    terrains[5].face.height = 2;
    for (TerrainDefinition& definition : std::span(terrains).subspan(6)) {
        definition.role = TerrainRole::opening;
    }
    return terrains;
}

std::vector<TerrainDefinition> make_stone_terrains() {
    std::vector<TerrainDefinition> terrains =
        parse_terrain_list("empty,stone,plank:empty,slope:stone,ladder:empty");
    terrains[3].role = TerrainRole::slope;
    return terrains;
}

} // namespace

BuiltInTilesets draw_tilesets() {
    const Layout sides_4x4 = get_built_in_layout("sides-4x4");
    return {
        .meadow = generate_built_in({.name = "meadow",
                                     .terrains = make_meadow_terrains(),
                                     .props = true,
                                     .animated = true}),
        .meadow_dual = generate_built_in({.name = "meadow-dual",
                                          .layout = get_built_in_layout("corners-4x4"),
                                          .terrains = make_meadow_terrains(),
                                          .props = true,
                                          .animated = true,
                                          .variants = 6}),
        .meadow_paths = generate_built_in(
            {.name = "meadow-paths",
             .layout = sides_4x4,
             .terrains = parse_terrain_list("empty,road,fence:empty,stream:empty,bridge:empty"),
             .paths = true,
             .animated = true}),
        .stone = generate_built_in({.name = "stone",
                                    .layout = sides_4x4,
                                    .terrains = make_stone_terrains(),
                                    .props = true,
                                    .materials = {{1, "ledge"}},
                                    .edges = {.rounding = 0.2}}),
        .stone_backdrop = generate_built_in({.name = "stone-backdrop",
                                             .layout = get_built_in_layout("corners-4x4"),
                                             .terrains = parse_terrain_list("empty,dark,backdrop"),
                                             .edges = {.roughness = 0.7}}),
    };
}

void stage_assets(const Path& root, FileTransaction& transaction) {
    const Path assets_directory = root / "assets";
    const Path images_directory = root / "docs" / "pictures";
    create_directories(assets_directory);
    create_directories(images_directory);

    const BuiltInTilesets tilesets = draw_tilesets();
    for (const TilesetPtr& tileset : tilesets.get_all()) {
        stage_tileset(*tileset, (assets_directory / tileset->name) += tileset_extension,
                      transaction);
    }
    stage_map(make_island_example(tilesets, tilesets.meadow), assets_directory / "island.ecomap",
              transaction);
    stage_map(make_island_example(tilesets, tilesets.meadow_dual),
              assets_directory / "island-dual.ecomap", transaction);
    stage_map(make_cavern_example(tilesets), assets_directory / "cavern.ecomap", transaction);
    stage_map(make_platforms_example(tilesets), assets_directory / "platforms.ecomap", transaction);
    for (const auto& [name, image] : draw_manual_images(tilesets)) {
        transaction.add_file(images_directory / (name + ".png"), encode_png(image));
    }
}

} // namespace ecotone::assets
