#include "assets/assets.hpp"

#include "detect/seam_check.hpp"
#include "io/image_file.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>

namespace ecotone {
namespace {

TEST_CASE("the committed assets match the output of ./dev assets") {
    const test::TempDirectory temp_directory;
    FileTransaction transaction;
    assets::stage_assets(temp_directory.get_path(), transaction);
    const std::vector<Path> generated_paths = transaction.get_targets();
    transaction.commit();

    REQUIRE(!generated_paths.empty());
    for (const Path& file : generated_paths) {
        const Path committed_path =
            test::get_source_directory() / file.lexically_relative(temp_directory.get_path());
        // Compare pixels, because zlib versions can compress them differently.
        const bool is_equal = get_extension(file) == ".png"
                                  ? load_png(file) == load_png(committed_path)
                                  : read_file(file) == read_file(committed_path);
        CHECK_MESSAGE(is_equal, to_utf8(committed_path), " is stale: run ./dev assets");
    }
}

TEST_CASE("the built-in tilesets are seamless") {
    for (const std::string& name : list_built_in_tilesets()) {
        const TilesetPtr tileset = load_tileset_by_name(name);
        for (const Seam& seam : find_seams(tileset)) {
            FAIL_CHECK(describe_seam(seam, *tileset));
        }
    }
}

TEST_CASE("the example maps are legal and reference only existing props") {
    REQUIRE(list_example_maps().size() >= 3);
    for (const std::string& name : list_example_maps()) {
        INFO(name);
        const Map map = load_example_map(name);
        for (const ResolvedLayer& resolved : map.flatten_layers()) {
            if (const auto* terrain = resolved.layer->as<TerrainLayer>()) {
                CHECK(terrain->find_illegal_points().empty());
            } else if (const auto* layer = resolved.layer->as<ObjectLayer>()) {
                for (const Object& object : layer->objects.get_all()) {
                    const auto* art = std::get_if<PropArt>(&object.art);
                    CHECK((art == nullptr || layer->tileset->find_prop(art->prop_id) != nullptr));
                }
            }
        }
    }
}

} // namespace
} // namespace ecotone
