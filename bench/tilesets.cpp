#include "editor/document_io.hpp"
#include "editor/tileset_editor/terrain_edits.hpp"
#include "io/image_file.hpp"
#include "io/tileset_file.hpp"
#include "map/map_resources.hpp"
#include "sections.hpp"
#include "support/test_paths.hpp"

#include <format>
#include <set>

namespace ecotone::bench {
namespace {

void edit_first_tileset(Document& document, const TilesetEdit& edit) {
    document.edit("Edit", [&](EditState& state) {
        edit_tileset(state, state.map.get_tilesets().front(), edit);
    });
}

void benchmark_shared_tileset(const Path& file) {
    Editor editor;
    Document& other = open_new_document(editor, create_map({1024, 1024}, load_tileset(file), 2));
    other.edit("Rename", [](EditState& state) { state.map.class_name = "redo"; });
    other.undo();
    Document& author = open_new_document(editor, create_map({1024, 1024}, load_tileset(file), 2));
    const double seconds = measure_seconds([&] {
        edit_first_tileset(author,
                           [](TilesetTransaction& transaction) { remove_terrain(transaction, 2); });
        other.get_map();
        author.undo();
        other.get_map();
    });
    print_result("remove a terrain and undo, two maps of 1024²", format_duration(seconds),
                 std::format("the other map: {}, {}",
                             other.get_history().can_redo() ? "redo kept" : "REDO LOST",
                             other.is_modified() ? "MODIFIED" : "unmodified"));
}

void benchmark_undo_budget() {
    const auto make_image = [] { return LazyImage(Image({2048, 2048}, white)); };
    Editor editor;
    Document& document = open_new_document(
        editor, create_map({8, 8}, make_shared_tileset({.sheets = {{make_image(), {{32, 32}}}}})));
    for (int index = 0; index < 64; ++index) {
        edit_first_tileset(document, [&](TilesetTransaction& transaction) {
            transaction.tileset.sheets[0].image = make_image();
        });
    }
    print_result("undo memory after 64 new sheets of 16 MiB",
                 std::format("{} MiB", document.get_history().get_byte_count() >> 20),
                 std::format("{} steps kept", document.get_history().get_position()));
}

void benchmark_shared_image(const Path& file) {
    Map map{.size = {8, 8}};
    for (int index = 0; index < 50; ++index) {
        map.add_layer("Tiles",
                      TileLayer{make_shared_tileset({.sheets = {{open_image(file), {{32, 32}}}}}),
                                TileGrid(map.size)});
        map.add_layer("Image", ImageLayer{open_image(file)});
    }
    Editor editor;
    std::set<const Image*> decoded_images;
    const double seconds = measure_seconds([&] {
        for (const LazyImage& image : collect_images(open_new_document(editor, map).get_map())) {
            decoded_images.insert(&image.get_image());
        }
    });
    print_result("one image in 50 tilesets and 50 layers", format_duration(seconds),
                 std::format("{} decoded", decoded_images.size()));
}

} // namespace

void benchmark_tilesets() {
    print_heading("Tilesets, whole process");
    print_result(
        "generate, four terrains at 32 px",
        format_duration(time_ecotone({"tileset", "generate", "made.ecotiles", "--force"}, 3)));
    print_result("detect that sheet",
                 format_duration(time_ecotone({"tileset", "detect", "made.sheet.png"}, 3)));
    print_result("check it for seams",
                 format_duration(time_ecotone({"check", "made.ecotiles"}, 3)));
    const Path lpc_path = test::get_corpus_directory() / "tiled/lpc-terrains-v7/terrain-map-v7.tsx";
    if (std::filesystem::exists(lpc_path)) {
        print_result("import the LPC set",
                     format_duration(time_ecotone(
                         {"tileset", "import", to_utf8(lpc_path), "lpc.ecotiles", "--force"})));
        print_result("generate 1024² with it",
                     format_duration(time_ecotone({"generate", "lpc.ecomap", "--size", "1024x1024",
                                                   "--tileset", "lpc.ecotiles", "--force"})));
        print_result("draw that at 2048 px",
                     format_duration(
                         time_ecotone({"export", "lpc.ecomap", "lpc.png", "--scale", "0.0625"})));
    }

    print_heading("Open tilesets");
    benchmark_shared_tileset("made.ecotiles");
    benchmark_undo_budget();
    benchmark_shared_image("made.sheet.png");
}

} // namespace ecotone::bench
