#include "editor/document_io.hpp"
#include "formats/image/image_file.hpp"
#include "io/map_file.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/file_actions.hpp"
#include "ui/tileset_editor/dialogs.hpp"

#include <format>

namespace ecotone::ui {
namespace {

void repeat_last_export(Ui& ui) {
    if (const ExportPreset* preset = find_last_export(ui.editor, ui.editor.get_document())) {
        run_export(ui.editor, ui.editor.get_document(), *preset);
    } else {
        show_export_dialog(ui);
    }
}

void add_empty_layer(Editor& editor, LayerKind kind) {
    const Map& map = editor.get_document().get_map();
    add_and_select_layer(editor, make_blank_layer(kind, get_main_tileset(map), map.size));
}

void add_image_layer(Ui& ui) {
    show_image_file_dialog(ui, "Image Layer", [&ui](const Path& file) {
        const LazyImage image = open_or_decode_image(file);
        // Decode now, to reject a corrupt file before it is added to the map.
        image.get_image();
        add_and_select_layer(ui.editor, ImageLayer{image}, to_utf8(file.stem()));
    });
}

void show_rename_layer_dialog(Ui& ui) {
    const EditState& state = ui.editor.get_document().get_state();
    const Layer* layer = state.map.find_layer(state.active_layer_id);
    if (layer == nullptr) {
        return;
    }
    show_text_dialog(ui, "Rename Layer", layer->name,
                     [&ui, id = layer->id](const std::string& name) {
                         ui.defer_edit("Rename Layer", [=](EditState& next_state) {
                             if (Layer* renamed_layer = next_state.map.find_layer(id)) {
                                 renamed_layer->name = name;
                             }
                         });
                     });
}

Commands make_file_commands(Ui& ui) {
    Editor& editor = ui.editor;
    const Command::Predicate has_document = make_document_predicate(editor);
    const auto import_image = [&ui] {
        show_image_file_dialog(ui, "Import a Picture as Terrain",
                               [&ui](const Path& file) { show_import_dialog(ui, file); });
    };
    const auto get_export_caption = [&editor] {
        const ExportPreset* preset = editor.get_current_document()
                                         ? find_last_export(editor, editor.get_document())
                                         : nullptr;
        return preset != nullptr ? "Export " + to_utf8(preset->file.filename()) : "Export";
    };
    // clang-format off
    Commands commands{
        {"File", 0, "New Map…", {"Ctrl+N"}, [&ui] { show_new_map_dialog(ui); }},
        {"File", 0, "Open…", {"Ctrl+O"}, [&ui] { show_open_dialog(ui); }},
        {"File", 10, "Save", {"Ctrl+S"}, [&ui] { save_document(ui, ui.editor.get_document()); }, has_document},
        {"File", 10, "Save As…", {"Ctrl+Shift+S"},
         [&ui] { save_document_as(ui, ui.editor.get_document()); }, has_document},
        {"File", 20, "Import Picture as Terrain…", {}, import_image},
        {"File", 20, "Export", {"Ctrl+E"}, [&ui] { repeat_last_export(ui); }, has_document, {}, get_export_caption},
        {"File", 20, "Export As…", {"Ctrl+Shift+E"}, [&ui] { show_export_dialog(ui); }, has_document},
        {"File", 30, "Close", {"Ctrl+W"}, [&ui] { close_document(ui, ui.editor.get_document()); },
         has_document},
        {"File", 30, "Quit", {"Ctrl+Q"}, [&ui] { request_quit(ui); }},
    };
    // clang-format on
    for (const std::string& name : list_example_maps()) {
        commands.push_back(
            {"File/Open Example", 0, name, {}, [&editor, name] { open_example(editor, name); }});
    }
    return commands;
}

Commands make_map_commands(Ui& ui) {
    Editor& editor = ui.editor;
    const Command::Predicate has_document = make_document_predicate(editor);
    const auto add_layer_from_sheet = [&ui] {
        show_image_file_dialog(ui, "Choose a Sheet", [&ui](const Path& file) {
            open_sheet_dialog(ui, {file}, SheetPurpose::tile_layer);
        });
    };
    // clang-format off
    return {
        {"Layer/New", 0, "Terrain Layer…", {}, [&ui] { show_new_layer_dialog(ui, LayerKind::terrain); },
         has_document},
        {"Layer/New", 0, "Path Layer…", {}, [&ui] { show_new_layer_dialog(ui, LayerKind::path); }, has_document},
        {"Layer/New", 0, "Tile Layer", {}, [&editor] { add_empty_layer(editor, LayerKind::tile); },
         has_document},
        {"Layer/New", 0, "Tile Layer from a Sheet…", {}, add_layer_from_sheet, has_document},
        {"Layer/New", 0, "Image Layer…", {}, [&ui] { add_image_layer(ui); }, has_document},
        {"Layer/New", 0, "Object Layer", {},
         [&editor] { add_empty_layer(editor, LayerKind::object); }, has_document},
        {"Layer/New", 0, "Group", {}, [&editor] { add_empty_layer(editor, LayerKind::group); },
         has_document},
        {"Layer", 10, "Rename Layer…", {"F2"}, [&ui] { show_rename_layer_dialog(ui); },
         make_document_predicate(editor, [](const EditState& state) { return state.active_layer_id != 0; })},
        {"Map", 0, "Generate…", {"Ctrl+Shift+G"}, [&ui] { show_generate_dialog(ui); }, has_document},
        {"Map", 10, "Resize…", {}, [&ui] { show_resize_dialog(ui); }, has_document},
        {"Map", 20, "Switch Tileset…", {}, [&ui] { show_switch_tileset_dialog(ui); },
         make_document_predicate(editor, [](const EditState& state) { return !state.map.get_tilesets().empty(); })},
    };
    // clang-format on
}

Commands make_panel_commands(Settings& settings) {
    using enum SplitState::CollapsedPart;
    const auto is_shown = [&settings](const std::string& id, SplitState::CollapsedPart part) {
        return !settings.splits.contains(id) || settings.splits.at(id).collapsed_part != part;
    };
    const auto make_toggle = [&](std::string name, const std::string& id,
                                 SplitState::CollapsedPart part) -> Command {
        return {"View/Panels",
                40,
                std::move(name),
                {},
                [=, &settings] {
                    settings.splits[id].collapsed_part = is_shown(id, part) ? part : none;
                },
                {},
                [=] { return is_shown(id, part); }};
    };
    const auto toggle_all = [=, &settings] {
        settings.splits["toolbar"].collapsed_part = settings.splits["sidebar"].collapsed_part =
            is_shown("sidebar", pane) || is_shown("toolbar", pane) ? pane : none;
    };
    return {make_toggle("Toolbar", "toolbar", pane),
            make_toggle("Sidebar", "sidebar", pane),
            make_toggle("Palette", "palette", pane),
            make_toggle("Layers and Properties", "palette", remainder),
            make_toggle("Minimap", "minimap", pane),
            {"View/Panels", 41, "Show or Hide Panels", {"Tab"}, toggle_all},
            {"View/Panels", 41, "Reset Layout", {}, [&settings] { settings.splits.clear(); }}};
}

/// A radio item that assigns `value` to `setting`.
template <class Value>
Command make_option_command(std::string menu, std::string name, Value& setting, Value value) {
    return {std::move(menu),
            40,
            std::move(name),
            {},
            [&setting, value] { setting = value; },
            {},
            [&setting, value] { return setting == value; }};
}

} // namespace

Commands make_window_commands(Ui& ui) {
    Commands commands = make_file_commands(ui);
    std::ranges::move(make_map_commands(ui), std::back_inserter(commands));
    Settings& settings = ui.editor.settings;
    commands.append_range(make_panel_commands(settings));
    for (const double scale : {0.0, 1.0, 1.25, 1.5, 2.0, 3.0}) {
        commands.push_back(make_option_command(
            "View/Interface Size", scale == 0 ? "Automatic" : std::format("{}%", scale * 100),
            settings.ui_scale, scale));
    }
    for (const auto& [name, mode] : {std::pair{"Wheel Zooms, Touchpad Pans", ScrollMode::automatic},
                                     {"Always Zooms", ScrollMode::zoom},
                                     {"Always Pans, Ctrl Zooms", ScrollMode::pan}}) {
        commands.push_back(make_option_command("View/Scrolling", name, settings.scroll_mode, mode));
    }
    commands.push_back(
        {"Help", 0, "Search Commands…", {"Ctrl+Shift+P"}, [&ui] { show_command_palette(ui); }});
    commands.push_back({"Help", 0, "Shortcuts…", {"F1"}, [&ui] { show_shortcuts_dialog(ui); }});
    return commands;
}

} // namespace ecotone::ui
