#include "editor/commands/command.hpp"

#include <cmath>

namespace ecotone {
namespace {

void cycle_tabs(Editor& editor, bool forward) {
    std::list<Document>& documents = editor.get_documents();
    auto it = std::ranges::find_if(
        documents, [&](Document& document) { return &document == editor.get_current_document(); });
    if (forward) {
        editor.activate_document(++it == documents.end() ? documents.front() : *it);
    } else {
        editor.activate_document(it == documents.begin() ? documents.back() : *--it);
    }
}

} // namespace

Commands make_view_commands(Editor& editor) {
    const Command::Predicate is_open = make_document_predicate(editor);
    const auto make_zoom_action = [&editor](int wheel_steps) {
        return [&editor, wheel_steps] {
            Camera& camera = editor.get_document().camera;
            camera.zoom_to(camera.get_stepped_zoom(wheel_steps));
        };
    };
    // These follow the commands that move the selection, and so run only if those are disabled.
    const auto make_pan_command = [&](const std::string& key, Vec direction) -> Command {
        const auto pan = [&editor, direction] {
            Camera& camera = editor.get_document().camera;
            camera.pan(direction * std::round(-camera.get_viewport().height / 12.0));
        };
        return {"", 0, "Pan " + key, {key}, pan, is_open};
    };
    OverlayFlags& overlays = editor.settings.overlays;
    // clang-format off
    return {
        {"View", 0, "Zoom In", {"Ctrl++", "Ctrl+=", "Ctrl+Shift+=", "+", "="}, make_zoom_action(1), is_open},
        {"View", 0, "Zoom Out", {"Ctrl+-", "-"}, make_zoom_action(-1), is_open},
        {"View", 0, "Actual Size", {"Ctrl+0"}, [&editor] { editor.get_document().camera.zoom_to(1); },
         is_open},
        {"View", 0, "Fit Map", {"Home", "Ctrl+/"}, [&editor] { editor.get_document().camera.fit_map(); },
         is_open},
        make_toggle_command("View", 10, "Grid", {"Ctrl+G"}, overlays.grid),
        make_toggle_command("View", 10, "Collision", {"Ctrl+Shift+C"}, overlays.collision),
        make_toggle_command("View", 10, "Object Outlines", {}, overlays.objects),
        make_toggle_command("View", 10, "Dim Other Layers", {"H"}, overlays.dim_other_layers),
        make_toggle_command("View", 10, "Pins", {}, overlays.pins),
        make_toggle_command("View", 10, "Animation", {}, overlays.animation),
        make_toggle_command("View", 20, "Tile Keys", {"Ctrl+K"}, overlays.keys),
        make_toggle_command("View", 20, "Retiled Tiles", {}, overlays.retiled),
        {"View", 30, "Next Tab", {"Ctrl+Tab"}, [&editor] { cycle_tabs(editor, true); },
         is_open},
        {"View", 30, "Previous Tab", {"Ctrl+Shift+Tab"},
         [&editor] { cycle_tabs(editor, false); }, is_open},
        make_pan_command("Up", {0, -1}),
        make_pan_command("Down", {0, 1}),
        make_pan_command("Left", {-1, 0}),
        make_pan_command("Right", {1, 0}),
    };
    // clang-format on
}

} // namespace ecotone
