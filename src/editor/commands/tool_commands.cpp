#include "core/limits.hpp"
#include "editor/active_tool.hpp"
#include "editor/commands/command.hpp"

namespace ecotone {
namespace {

/// Each step changes the size by about 25%, so that a few key presses reach the maximum.
void resize_brush(Brush& brush, int direction) {
    const int delta = std::max(brush.size / (direction > 0 ? 4 : 5), 1);
    brush.size = std::clamp(brush.size + direction * delta, 1, limits::max_brush_size);
}

void select_terrain_by_index(Editor& editor, std::size_t index) {
    for (const TerrainPalette& palette : get_palettes(editor.get_document().get_map())) {
        if (index < palette.get_terrains().size()) {
            select_terrain(editor, palette, palette.get_terrains()[index]);
            return;
        }
        index -= palette.get_terrains().size();
    }
}

} // namespace

Commands make_tool_commands(Editor& editor) {
    Toolbox& toolbox = editor.toolbox;
    Commands commands;
    for (const ToolInfo& info : get_all_tools()) {
        commands.push_back({info.category == ToolCategory::placing ? "Tools/Objects" : "Tools",
                            int(info.category),
                            std::string(info.name),
                            {std::string(info.shortcut)},
                            [&editor, &info] { select_tool(editor, info.tool); },
                            {},
                            [&toolbox, &info] { return toolbox.tool == info.tool; }});
    }
    for (int index = 0; index < std::ssize(mirror_names); ++index) {
        Mirror& mirror = toolbox.constraints.mirror;
        commands.push_back({"Tools/Mirror",
                            10,
                            std::string(mirror_names[index]),
                            {},
                            [&mirror, index] { mirror = Mirror(index); },
                            {},
                            [&mirror, index] { return mirror == Mirror(index); }});
    }
    const Command::Predicate is_open = make_document_predicate(editor);
    const auto get_brush = [&editor]() -> Brush& {
        return editor.toolbox.get_brush(editor.get_document().get_state());
    };
    const auto is_square = [=] { return is_open() && get_brush().shape == BrushShape::square; };
    commands.push_back(
        {"Tools", 10, "Larger Brush", {"]", "."}, [=] { resize_brush(get_brush(), 1); }, is_open});
    commands.push_back({"Tools",
                        10,
                        "Smaller Brush",
                        {"[", ","},
                        [=] { resize_brush(get_brush(), -1); },
                        is_open});
    commands.push_back(
        {"Tools",
         10,
         "Square Brush",
         {"Shift+B"},
         [=] { get_brush().shape = is_square() ? BrushShape::round : BrushShape::square; },
         is_open,
         is_square});
    commands.push_back(make_toggle_command("Tools", 10, "Snap Objects", {}, toolbox.snap));
    commands.push_back(
        make_toggle_command("Tools", 10, "Random Tiles", {"D"}, toolbox.has_random_tiles));
    commands.push_back(make_toggle_command("Tools", 10, "Select on All Layers", {"Shift+R"},
                                           toolbox.constraints.selects_all_layers));
    for (std::size_t index = 0; index < 9; ++index) {
        const std::string number = std::to_string(index + 1);
        commands.push_back({"Tools/Terrain",
                            10,
                            "Terrain " + number,
                            {number},
                            [&editor, index] { select_terrain_by_index(editor, index); },
                            make_document_predicate(editor)});
    }
    return commands;
}

} // namespace ecotone
