#pragma once

#include "editor/active_tool.hpp"
#include "editor/commands/command.hpp"
#include "editor/pointer_input.hpp"
#include "io/tileset_file.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>

namespace ecotone::test {

using Rows = std::vector<std::string>;

/// An editor with one open map, driven by commands and by mouse input in tile coordinates.
struct EditorFixture {
    Editor editor;
    Commands commands = make_editor_commands(editor);
    Toolbox& toolbox = editor.toolbox;

    explicit EditorFixture(Map map = create_map({9, 7}, load_tileset_by_name("meadow"))) {
        editor.open_document({std::move(map), "test"});
        toolbox.set_brush_sizes(1);
    }

    Document& get_document() const { return editor.get_document(); }
    const EditState& get_state() const { return get_document().get_state(); }
    const Map& get_map() const { return get_document().get_map(); }
    Rows get_rows() const {
        return format_grid(get_state().get_active<TerrainLayer>()->field.points);
    }
    std::vector<Object> get_objects() const {
        return list_objects(*get_state().get_active<ObjectLayer>());
    }

    void finish_jobs() {
        while (editor.get_job() != nullptr) {
            editor.finish_job();
        }
    }

    void run_command(std::string_view name) {
        const auto command = std::ranges::find(commands, name, &Command::name);
        REQUIRE(command != commands.end());
        REQUIRE(command->is_enabled());
        command->run();
        finish_jobs();
    }

    /// Positioned at the center of `tile`.
    MouseInput make_mouse_at(Point tile, Modifiers modifiers = {}) const {
        Camera& camera = get_document().camera;
        camera.set_extents({4000, 4000}, get_map().get_pixel_size());
        return {camera.to_screen((Vec::from_point(tile) + Vec{0.5, 0.5}) *
                                 Vec::from_size(get_map().tile_size)),
                modifiers};
    }

    void draw_stroke(const std::vector<Point>& tiles, Modifiers modifiers = {},
                     bool use_picker = false) {
        handle_press(editor, make_mouse_at(tiles.front(), modifiers), use_picker);
        finish_jobs();
        for (const Point tile : tiles) {
            handle_drag(editor, make_mouse_at(tile, modifiers));
        }
        handle_release(editor);
        finish_jobs();
    }

    /// Moves the mouse to `tile` with no button down, and waits for the preview.
    void hover_over(Point tile) {
        for (int pass = 0; pass < 2; ++pass) {
            update_hover(editor, make_mouse_at(tile));
            get_document().preview->wait_for_result();
        }
    }

    void use_tool(Tool tool, const std::vector<Point>& tiles, Modifiers modifiers = {}) {
        select_tool(editor, tool);
        draw_stroke(tiles, modifiers);
    }

    void paint_terrain(const std::string& terrain, Tool tool, const std::vector<Point>& tiles) {
        toolbox.terrain = terrain;
        use_tool(tool, tiles);
    }
};

} // namespace ecotone::test
