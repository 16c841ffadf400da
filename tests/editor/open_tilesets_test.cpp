#include "editor/document_io.hpp"
#include "editor/tileset_editor/terrain_edits.hpp"
#include "editor/tileset_editor/tileset_document_io.hpp"
#include "editor/tileset_editor/tileset_saver.hpp"
#include "editor/tileset_editor/tileset_transaction.hpp"
#include "io/image_file.hpp"
#include "io/layout_file.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "map/map_resources.hpp"
#include "render/renderer.hpp"
#include "support/fixtures.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

struct TilesetFixture {
    test::TempDirectory directory;
    Editor editor;

    std::filesystem::file_time_type write_time = std::filesystem::file_time_type::clock::now();

    Document& get_document() const { return editor.get_document(); }
    TilesetPtr get_tileset() const { return get_document().get_map().get_tilesets().front(); }

    void finish_jobs() {
        while (editor.get_job() != nullptr) {
            editor.finish_job();
        }
    }
    void apply_edit(const TilesetEdit& change) {
        get_document().edit("Edit",
                            [&](EditState& state) { edit_tileset(state, get_tileset(), change); });
        finish_jobs();
    }
    void rename_terrain(Terrain terrain, const char* name) {
        apply_edit([=](TilesetTransaction& transaction) {
            transaction.tileset.terrains[terrain].name = name;
        });
    }
    void save_as(const char* name) {
        save_document(editor, get_document(), directory / name);
        finish_jobs();
    }
    /// Simulates a write by another program, with a later modification time.
    void write_externally(const char* name, std::string_view bytes) {
        write_file(directory / name, bytes);
        std::filesystem::last_write_time(directory / name, write_time += std::chrono::seconds(2));
    }
    Path create_tileset_file() const {
        test::write_tileset_file(test::make_sample_tileset(Scheme::blob),
                                 directory / "set.ecotiles");
        return directory / "set.ecotiles";
    }

    /// Opens a map of terrain 2 that uses `file`, and saves it as `name`.
    Document& open_saved_map(const Path& file, const char* name) {
        Document& document = open_new_document(editor, create_map({8, 8}, load_tileset(file), 2));
        save_as(name);
        return document;
    }

    void paint_point(Terrain terrain, Point point) const {
        get_document().edit("Paint", [&](EditState& state) {
            TerrainLayer& layer = *state.get_active<TerrainLayer>();
            layer.paint(layer.get_rules(), terrain, PointSet(point));
        });
    }

    std::vector<std::string> list_files() const {
        std::vector<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(directory.get_path())) {
            names.push_back(to_utf8(entry.path().filename()));
        }
        std::ranges::sort(names);
        return names;
    }
};

std::string get_origin_terrain_name(const Document& document) {
    const TerrainLayer& layer = *document.get_map().layers.front().as<TerrainLayer>();
    return layer.tileset->terrains[layer.field.points.at({})].name;
}

} // namespace

TEST_CASE("hot reload replaces an image in every undo step and ignores partial writes") {
    TilesetFixture fixture;
    const Color red = Color::from_rgb(0xFF0000);
    fixture.write_externally("sheet.png", encode_png(Image({4, 4}, white)));
    open_map_for_tileset(fixture.editor,
                         {.tile_size = {4, 4},
                          .sheets = {{open_image(fixture.directory / "sheet.png"), {{4, 4}}}},
                          .terrains = {{.name = "a", .fills = {SheetTile::from_cell(0, {})}}}});
    fixture.rename_terrain(0, "b");
    fixture.save_as("map.ecomap");
    const auto get_origin_pixel = [&] { return render_map(fixture.get_document().get_map())[{}]; };
    CHECK(!fixture.editor.poll_resource_files());
    CHECK(get_origin_pixel() == white);

    const std::string red_png = encode_png(Image({4, 4}, red));
    for (std::size_t length = 0; length < red_png.size() - 16; length += 5) {
        fixture.write_externally("sheet.png", red_png.substr(0, length));
        fixture.editor.poll_resource_files();
        CHECK(get_origin_pixel() == white);
    }
    fixture.write_externally("sheet.png", red_png);
    CHECK(fixture.editor.poll_resource_files());
    CHECK(get_origin_pixel() == red);
    CHECK(!fixture.get_document().is_modified());
    CHECK(!fixture.editor.poll_resource_files());

    std::filesystem::remove(fixture.directory / "sheet.png");
    fixture.editor.poll_resource_files();
    fixture.get_document().undo();
    CHECK(get_origin_pixel() == red);
}

TEST_CASE("saving a map writes its new tileset once, under an unused filename") {
    TilesetFixture fixture;
    fixture.write_externally("map.ecotiles", "someone's");
    open_map_for_tileset(fixture.editor, test::make_sample_tileset(Scheme::blob));
    fixture.rename_terrain(0, "sea");
    fixture.save_as("map.ecomap");
    const std::vector<std::string> expected{"map 2.ecotiles", "map 2.sheet.png", "map.ecomap",
                                            "map.ecotiles"};
    CHECK(fixture.list_files() == expected);
    CHECK(!fixture.get_document().is_modified());
    CHECK(render_map(load_map(fixture.directory / "map.ecomap")) ==
          render_map(fixture.get_document().get_map()));

    fixture.get_document().undo();
    fixture.save_as("map.ecomap");
    CHECK(fixture.list_files() == expected);
    CHECK(load_tileset(fixture.directory / "map 2.ecotiles")->terrains[0].name == "t0");
    CHECK(read_file(fixture.directory / "map.ecotiles") == "someone's");
}

TEST_CASE("a built-in tileset is saved as a copy, and only if it was edited") {
    TilesetFixture fixture;
    open_new_document(fixture.editor, create_map({4, 4}, load_tileset_by_name("stone")));
    fixture.save_as("map.ecomap");
    CHECK(fixture.list_files().size() == 1);
    fixture.rename_terrain(1, "granite");
    CHECK(fixture.get_document().is_modified());
    fixture.save_as("map.ecomap");
    CHECK(fixture.list_files() ==
          std::vector<std::string>{"map.ecomap", "map.ecotiles", "map.sheet.png"});
}

TEST_CASE("open maps sync a tileset across renames, reordering, undo and external changes") {
    TilesetFixture fixture;
    const Path file = fixture.directory / "set.ecotiles";
    test::write_tileset_file(test::make_sample_tileset(Scheme::blob), file);
    open_new_document(fixture.editor, create_map({4, 4}, load_tileset(file), 2));
    const Document& map_document = fixture.get_document();
    open_map(fixture.editor, file);
    fixture.finish_jobs();
    fixture.editor.poll_resource_files();
    CHECK(!map_document.is_modified());

    fixture.rename_terrain(2, "lawn");
    fixture.apply_edit(
        [](TilesetTransaction& transaction) { swap_terrain_with_next(transaction, 1); });
    CHECK(get_origin_terrain_name(map_document) == "lawn");
    CHECK(map_document.get_map().get_tilesets().front()->terrains.size() == 4);
    fixture.get_document().set_history_position(0);
    fixture.finish_jobs();
    CHECK(get_origin_terrain_name(map_document) == "t2");

    fixture.rename_terrain(2, "turf");
    fixture.save_as("set.ecotiles");
    CHECK(!fixture.get_document().is_modified());
    Tileset external_tileset = *load_tileset(file);
    external_tileset.terrains[2].name = "moss";
    test::write_tileset_file(external_tileset, fixture.directory / "theirs.ecotiles");
    fixture.write_externally("set.ecotiles", read_file(fixture.directory / "theirs.ecotiles"));
    fixture.editor.poll_resource_files();
    CHECK(get_origin_terrain_name(map_document) == "moss");
}

TEST_CASE("an external tileset change never silently overwrites or loses unsaved edits") {
    TilesetFixture fixture;
    const Path file = fixture.directory / "set.ecotiles";
    test::write_tileset_file(test::make_sample_tileset(Scheme::blob), file);
    Document& map_document =
        open_new_document(fixture.editor, create_map({4, 4}, load_tileset(file), 2));
    Tileset external_tileset = *load_tileset(file);
    fixture.editor.poll_resource_files();
    fixture.rename_terrain(2, "mine");

    external_tileset.terrains[2].name = "theirs";
    test::write_tileset_file(external_tileset, fixture.directory / "theirs.ecotiles");
    fixture.write_externally("set.ecotiles", read_file(fixture.directory / "theirs.ecotiles"));
    fixture.editor.poll_resource_files();
    CHECK(fixture.editor.reports.size() == 1);
    CHECK(fixture.editor.reports[0].lines[0].contains("tab of " + map_document.get_name()));
    CHECK(get_origin_terrain_name(map_document) == "theirs");
    map_document.undo();
    CHECK(get_origin_terrain_name(map_document) == "mine");

    fixture.write_externally("set.ecotiles", "<<<<<<< ours");
    fixture.editor.poll_resource_files();
    fixture.save_as("level.ecomap");
    CHECK(read_file(file) == "<<<<<<< ours");
    CHECK(load_map(fixture.directory / "level.ecomap").get_tilesets().front()->terrains[2].name ==
          "mine");
}

TEST_CASE("saving a tileset does not modify another that shares its sheet") {
    TilesetFixture fixture;
    const Tileset shore{.name = "shore",
                        .tile_size = {4, 4},
                        .sheets = {{LazyImage(Image({4, 4}, white)), {{4, 4}}}}};
    Tileset cliff = shore;
    cliff.name = "cliff";
    Map map = create_map({4, 4}, make_shared_tileset(shore));
    map.add_layer("Cliffs", TerrainLayer::make_filled(make_shared_tileset(cliff), map.size));
    open_new_document(fixture.editor, map);
    save_tileset_as(fixture.editor, fixture.get_tileset(), fixture.directory / "shore.ecotiles");
    fixture.finish_jobs();
    CHECK(fixture.get_tileset()->location.kind == ResourceLocation::Kind::file);
    CHECK(*fixture.get_document().get_map().get_tilesets().back() == *make_shared_tileset(cliff));
}

TEST_CASE("find_or_add_layer reuses the map's instance of a tileset that was loaded twice") {
    EditState state = EditState::from_map(create_map({4, 4}, load_tileset_by_name("meadow")));
    find_or_add_layer(state, LayerKind::object, load_tileset_by_name("meadow"));
    CHECK(state.map.layers.size() == 2);
    CHECK(state.map.get_tilesets().size() == 1);
}

TEST_CASE_FIXTURE(
    TilesetFixture,
    "a tileset edit and its undo leave another map's history and modified flag alone") {
    const Path file = create_tileset_file();
    Document& other = open_saved_map(file, "other.ecomap");
    paint_point(3, {0, 0});
    other.undo();
    const auto other_field = other.get_map().layers[0].as<TerrainLayer>()->field;
    Document& author = open_saved_map(file, "author.ecomap");
    apply_edit([](TilesetTransaction& transaction) { remove_terrain(transaction, 2); });
    CHECK(author.is_modified());
    CHECK(get_origin_terrain_name(author) == "t1");
    CHECK(get_origin_terrain_name(other) == "t2");
    CHECK(other.get_map().get_tilesets()[0]->terrains.back().is_orphaned);
    CHECK_FALSE(other.is_modified());

    author.undo();
    CHECK_FALSE(author.is_modified());
    CHECK(get_origin_terrain_name(author) == "t2");
    CHECK_FALSE(other.is_modified());
    CHECK(other.get_map().layers[0].as<TerrainLayer>()->field == other_field);
    CHECK(other.get_history().get_steps().size() == 2);
    other.redo();
    CHECK(get_origin_terrain_name(other) == "t3");
}

TEST_CASE_FIXTURE(TilesetFixture,
                  "undo beneath another map's tileset edit says so, and redo restores both") {
    const Path file = create_tileset_file();
    Document& first = open_saved_map(file, "first.ecomap");
    rename_terrain(1, "first");
    open_saved_map(file, "second.ecomap");
    rename_terrain(2, "second");
    editor.notice.reset();
    first.undo();
    CHECK(editor.notice);
    CHECK(get_tileset()->terrains[1].name == "t1");
    first.redo();
    CHECK(get_tileset()->terrains[1].name == "first");
    CHECK(get_tileset()->terrains[2].name == "second");
}

TEST_CASE_FIXTURE(TilesetFixture, "discarding a map discards the tileset edits that only it made") {
    const Path file = create_tileset_file();
    const Document& other = open_saved_map(file, "other.ecomap");
    Document& author = open_saved_map(file, "author.ecomap");
    rename_terrain(2, "lawn");
    CHECK(author.needs_saving());
    CHECK(get_origin_terrain_name(other) == "lawn");
    editor.close_document(author);
    CHECK(get_origin_terrain_name(other) == "t2");
}

TEST_CASE_FIXTURE(TilesetFixture, "a renamed terrain reaches a closed map") {
    const Path file = create_tileset_file();
    editor.close_document(open_saved_map(file, "closed.ecomap"));
    open_saved_map(file, "author.ecomap");
    rename_terrain(2, "lawn");
    save_as("author.ecomap");
    editor.close_document(get_document());
    open_map(editor, directory / "closed.ecomap");
    finish_jobs();
    CHECK(get_origin_terrain_name(get_document()) == "lawn");
}

TEST_CASE_FIXTURE(TilesetFixture, "a tileset that gets a file marks its map as modified") {
    open_new_document(editor, create_map({4, 4}, load_tileset_by_name("stone")));
    save_as("map.ecomap");
    save_tileset_as(editor, get_tileset(), directory / "own.ecotiles");
    finish_jobs();
    CHECK(get_document().is_modified());
    save_as("map.ecomap");
    CHECK(load_map(directory / "map.ecomap").get_tilesets()[0]->name == "own");
}

TEST_CASE_FIXTURE(TilesetFixture, "random external tileset changes never edit the map") {
    test::RandomGenerator rng(47);
    const Path file = create_tileset_file();
    const std::string original_bytes = read_file(file);
    const TilesetPtr original = load_tileset(file);
    Document& document = open_saved_map(file, "map.ecomap");
    document.edit("Fill", [&](EditState& state) {
        TerrainLayer& layer = *state.get_active<TerrainLayer>();
        layer.field.points = rng.make_grid(layer.field.points.size(), layer.get_rules());
        layer.pins.set({3, 3}, SheetTile::from_cell(0, {1, 1}));
    });
    save_as("map.ecomap");
    const std::string expected_bytes = read_file(directory / "map.ecomap");
    for (int iteration = 0; iteration < 30; ++iteration) {
        CAPTURE(iteration);
        TilesetTransaction change(*original);
        const auto terrain = Terrain(1 + rng.next_below(2));
        switch (iteration % 5) {
        case 0: swap_terrain_with_next(change, terrain); break;
        case 1:
            remove_terrain(change, terrain);
            add_terrain(change, "lava", 0);
            break;
        case 2: set_junior(change, 3, 0); break;
        case 3: change.tileset.sheets[0].id = "replaced"; break;
        default: change.tileset = test::make_sample_tileset(Scheme::corners);
        }
        test::write_tileset_file(change.tileset, directory / "theirs.ecotiles");
        write_externally("set.ecotiles", read_file(directory / "theirs.ecotiles"));
        REQUIRE(editor.poll_resource_files());
        CHECK(document.get_map().layers[0].as<TerrainLayer>()->pins.at({3, 3}).has_art());
        CHECK_FALSE(document.is_modified());
        if (rng.next_bool(2)) {
            document.edit("Rename", [](EditState& state) { state.map.class_name += "x"; });
        }
        write_externally("set.ecotiles", original_bytes);
        REQUIRE(editor.poll_resource_files());
        document.edit("Rename", [](EditState& state) { state.map.class_name.clear(); });
        save_as("map.ecomap");
        REQUIRE(read_file(directory / "map.ecomap") == expected_bytes);
    }
}

TEST_CASE_FIXTURE(TilesetFixture, "an image used by 50 tilesets and 50 layers is decoded once") {
    int decode_count = 0;
    const auto make_image = [&] {
        return LazyImage({ResourceLocation::Kind::file, to_absolute_utf8(directory / "art.png")},
                         [&] {
                             ++decode_count;
                             return Image({4, 4}, white);
                         });
    };
    for (int index = 0; index < 50; ++index) {
        Map map = create_map({2, 2}, make_shared_tileset({.tile_size = {4, 4},
                                                          .sheets = {{make_image(), {{4, 4}}}}}));
        map.add_layer("Image", ImageLayer{make_image()});
        std::ranges::for_each(collect_images(open_new_document(editor, map).get_map()),
                              &LazyImage::get_image);
    }
    CHECK(decode_count == 1);
}

TEST_CASE_FIXTURE(TilesetFixture, "the undo budget counts tileset versions and embedded images") {
    Tileset tileset{.tile_size = {4, 4}, .sheets = {{LazyImage(Image({256, 256})), {{4, 4}}}}};
    for_each_point({0, 0, 32, 32},
                   [&](Point cell) { tileset.sheets[0].tile_metadata[cell].weight = 2; });
    open_map_for_tileset(editor, tileset);
    const auto get_step_bytes = [&] {
        return get_document().get_history().get_steps().back().byte_count;
    };
    rename_terrain(0, "renamed");
    const std::size_t rename_bytes = get_step_bytes();
    CHECK(rename_bytes > sizeof(TileMetadata) * 32 * 32);
    apply_edit([](TilesetTransaction& transaction) {
        transaction.tileset.sheets[0].image = LazyImage(Image({256, 256}));
    });
    CHECK(get_step_bytes() == rename_bytes + sizeof(Color) * 256 * 256);
}

TEST_CASE_FIXTURE(TilesetFixture,
                  "converting a tileset in place keeps the art of pins and stamps") {
    const Path file = create_tileset_file();
    const auto open_stamped_map = [&](const char* name) -> Document& {
        Document& document = open_saved_map(file, name);
        document.edit("Stamp", [&](EditState& state) {
            state.get_active<TerrainLayer>()->pins.set({1, 1}, SheetTile::from_cell(0, {2, 1}));
            TileGrid tiles(state.map.size);
            tiles.set({4, 4}, SheetTile::from_cell(0, {3, 2}));
            state.map.add_layer("Tiles", TileLayer{get_tileset(), tiles});
        });
        save_as(name);
        return document;
    };
    const Document& other = open_stamped_map("other.ecomap");
    const Image expected_image = render_map(open_stamped_map("author.ecomap").get_map());
    save_converted_tileset(editor, get_tileset(), get_layout_by_name("cr31-7x7", 4), file);
    finish_jobs();
    CHECK(load_tileset(file)->terrains[1].blocks[0].layout.name == "cr31-7x7");
    CHECK(render_map(get_document().get_map()) == expected_image);
    CHECK(render_map(other.get_map()) == expected_image);
    CHECK(render_map(load_map(directory / "other.ecomap")) == expected_image);
}

TEST_CASE_FIXTURE(TilesetFixture, "an edited tileset of an imported map stays embedded") {
    Map map = create_map({4, 4}, make_shared_tileset({.name = "kenney"}));
    map.imported_from = to_absolute_utf8(directory / "level.tmx");
    open_new_document(editor, map);
    rename_terrain(0, "air");
    save_as("map.ecomap");
    CHECK_FALSE(get_document().is_modified());
    CHECK(list_files() == std::vector<std::string>{"map.ecomap"});
    CHECK(load_map(directory / "map.ecomap").get_tilesets()[0]->terrains[0].name == "air");
}
