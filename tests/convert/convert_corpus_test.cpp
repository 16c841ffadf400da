#include "convert/convert.hpp"
#include "generate/sample_map.hpp"
#include "io/file_io.hpp"
#include "io/image_file.hpp"
#include "io/layout_file.hpp"
#include "render/renderer.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

TilesetPtr load_corpus_tileset(const JsonReader& entry) {
    const Layout layout = get_layout_by_name(entry["layout"].get_string(), 2);
    const int tile_size = entry["tile"].get_int(4, 256);
    Tileset tileset{.scheme = layout.scheme, .tile_size = {tile_size, tile_size}};
    tileset.sheets = {
        {open_image(test::get_corpus_directory() / "sheets" / entry["file"].get_string()),
         {tileset.tile_size, {}, entry["spacing"].get_int(0, 8)}}};
    tileset.terrains = parse_terrain_list("low,high");
    tileset.terrains[1].blocks = {
        {0, entry.get_items_or_empty("origins").front().get_vec().round_to_point(), layout}};
    return make_shared_tileset(tileset);
}

} // namespace

CORPUS_TESTS {

    TEST_CASE("each corpus sheet renders identically in every layout of its scheme") {
        const std::string index = read_file(test::get_corpus_directory() / "sheets/index.json");
        for (const JsonReader& entry : JsonReader::parse(index).get_items(100)) {
            const TilesetPtr source = load_corpus_tileset(entry);
            const Image expected = render_map(make_sample_map(source));
            for (const Layout& layout : get_built_in_layouts()) {
                if (layout.scheme == source->scheme) {
                    CAPTURE(entry["file"].get_string() + " to " + layout.name);
                    CHECK(render_map(make_sample_map(make_shared_tileset(
                              convert_tileset(source, layout).tileset))) == expected);
                }
            }
        }
    }
}
