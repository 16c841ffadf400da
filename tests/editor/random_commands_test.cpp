#include "editor/editor_fixture.hpp"
#include "editor/edits/map_transform.hpp"
#include "editor/tileset_editor/tileset_switch.hpp"
#include "generate/map/map_generator.hpp"
#include "io/map_file.hpp"
#include "map/map_resources.hpp"
#include "render/renderer.hpp"
#include "support/test_paths.hpp"

using namespace ecotone;

namespace {

/// Simulates random user input: commands, tools and the edits that dialogs make.
class RandomUser {
public:
    RandomUser(unsigned seed, const char* tileset)
        : rng_(seed), fixture_(create_map({18, 14}, load_tileset_by_name(tileset))) {}

    test::EditorFixture& get_fixture() { return fixture_; }

    void perform_action() {
        const Map previous_map = fixture_.get_map();
        try {
            switch (rng_.next_below(8)) {
            case 0: simulate_dialog(); break;
            case 1:
            case 2:
            case 3: run_command(); break;
            default: draw_random_stroke();
            }
            fixture_.finish_jobs();
        } catch (const Error& error) {
            // Apart from a map with nothing to learn from, only a layer that cannot be edited is a
            // reason to refuse an action.
            if (!std::string_view(error.what()).starts_with("there is no terrain to learn")) {
                CHECK_THROWS_WITH(fixture_.get_state().check_editable(), error.what());
            }
            CHECK(fixture_.get_map() == previous_map);
        }
    }

private:
    void run_command() {
        const Command& command = fixture_.commands[rng_.next_below(int(fixture_.commands.size()))];
        if (command.is_enabled() && command.name != "Undo" && command.name != "Redo") {
            command.run();
        }
    }

    void draw_random_stroke() {
        if (rng_.next_bool(2)) {
            select_tool(fixture_.editor, Tool(rng_.next_below(int(get_all_tools().size()))));
        }
        const Rect area = Rect::from_size(fixture_.get_map().size).get_expanded(2);
        fixture_.draw_stroke({rng_.next_point(area), rng_.next_point(area), rng_.next_point(area)},
                             {rng_.next_bool(6), rng_.next_bool(6)}, rng_.next_bool(10));
    }

    void simulate_dialog() {
        const TilesetPtr tileset = get_main_tileset(fixture_.get_map());
        switch (rng_.next_below(6)) {
        case 0:
            add_and_select_layer(fixture_.editor,
                                 make_blank_layer(LayerKind::terrain, load_tileset_by_name("stone"),
                                                  fixture_.get_map().size));
            break;
        case 1: select_prop(fixture_.editor, load_tileset_by_name("meadow"), "tree", false); break;
        case 2:
            select_stamp(fixture_.editor, make_stamp_from_sheet(tileset, 0, {1, 1, 2, 2}));
            break;
        default:
            fixture_.get_document().edit("Dialog",
                                         [&](EditState& state) { apply_random_edit(state); });
        }
    }

    void apply_random_edit(EditState& state) {
        auto* layer = state.get_active<TerrainLayer>();
        if (layer == nullptr || layer->is_path_layer() || rng_.next_bool(3)) {
            resize_map(state.map,
                       get_resize_area(state.map.size,
                                       {rng_.next_in_range(1, 24), rng_.next_in_range(1, 20)},
                                       rng_.next_point({0, 0, 3, 3})));
            state.select_tiles({});
        } else if (rng_.next_bool(3)) {
            const TilesetPtr new_tileset =
                load_tileset_by_name(rng_.next_bool(2) ? "meadow-dual" : "meadow");
            TerrainMapping matches(layer->tileset->terrains.size());
            std::ranges::generate(matches, [&] { return Terrain(rng_.next_below(4)); });
            switch_map_tileset(state.map, layer->tileset, new_tileset, matches);
        } else {
            generate_terrain(*layer, {Preset(rng_.next_below(4)), unsigned(rng_.next_below(100))});
        }
    }

    test::RandomGenerator rng_;
    test::EditorFixture fixture_;
};

void check_legal(const Map& map) {
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        if (const auto* layer = resolved.layer->as<TerrainLayer>()) {
            CHECK(layer->find_illegal_points().empty());
            CHECK(layer->field.get_size_in_tiles() == map.size);
        }
    }
}

/// Tilesets compare by pointer, so both maps are given the same instances first.
void check_save_round_trip(Map map, const Path& file) {
    save_map(map, file);
    Map loaded = load_map(file);
    std::map<std::string, TilesetPtr> tilesets_by_name;
    const auto intern_tileset = [&](const TilesetPtr& t) {
        return tilesets_by_name.try_emplace(t->location.name, t).first->second;
    };
    transform_tilesets(map, intern_tileset);
    transform_tilesets(loaded, intern_tileset);
    CHECK(loaded == map);
}

} // namespace

TEST_CASE("random commands keep the map legal, undoable and identical after save and load") {
    const test::TempDirectory directory;
    int edit_count = 0;

    for (unsigned seed = 0; seed < 6; ++seed) {
        RandomUser user(seed, std::array{"meadow", "meadow-dual", "stone"}[seed % 3]);
        Document& document = user.get_fixture().get_document();
        for (int iteration = 0; iteration < 300; ++iteration) {
            CAPTURE(seed);
            CAPTURE(iteration);
            const Map previous_map = document.get_map();
            const std::size_t position = document.get_history().get_position();
            user.perform_action();
            const Map edited_map = document.get_map();
            if (edited_map == previous_map) {
                continue;
            }
            ++edit_count;
            check_legal(edited_map);
            check_save_round_trip(edited_map, directory / "played.ecomap");
            const std::size_t new_position = document.get_history().get_position();
            document.set_history_position(position);
            REQUIRE(document.get_map() == previous_map);
            document.set_history_position(new_position);
            REQUIRE(document.get_map() == edited_map);
        }
    }
    CHECK(edit_count > 400);
}

TEST_CASE("incremental rendering equals full rendering across edits, undo and redo") {
    RandomUser user(7, "meadow");
    Document& document = user.get_fixture().get_document();
    test::RandomGenerator rng(7);
    Renderer incremental_renderer;
    const View view{0.25};
    Image incremental_image({200, 170});
    for (int iteration = 0; iteration < 240; ++iteration) {
        CAPTURE(iteration);
        if (rng.next_bool(4)) {
            rng.next_bool(3) ? document.redo() : document.undo();
        } else {
            user.perform_action();
        }
        const Rect dirty_rect = incremental_renderer.set_map(document.get_map());
        const bool is_full_redraw =
            dirty_rect == Rect::from_size(document.get_map().get_pixel_size());
        incremental_renderer.draw(view, incremental_image,
                                  is_full_redraw ? incremental_image.get_bounds()
                                                 : to_dirty_view_rect(view, dirty_rect));
        if (iteration % 12 == 0) {
            Renderer full_renderer;
            Image expected_image(incremental_image.size());
            full_renderer.set_map(document.get_map());
            full_renderer.draw(view, expected_image);
            REQUIRE(incremental_image == expected_image);
        }
    }
}
