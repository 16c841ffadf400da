#include "editor/tileset_editor/tileset_document_io.hpp"
#include "editor/tileset_editor/tileset_saver.hpp"
#include "io/tileset_file.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/tileset_editor/dialogs.hpp"
#include "ui/tileset_editor/tileset_editor.hpp"

namespace ecotone::ui {
namespace {

bool requires_canvas(const Command& command) {
    const auto is_in_menu = [&](std::string_view menu) { return command.menu.starts_with(menu); };
    const bool is_history = command.name == "Undo" || command.name == "Redo";
    const bool is_view_command =
        command.menu == "View" && !command.name.ends_with(" Tab") && command.name != "Animation";
    return command.menu.empty() || is_in_menu("Tools") || is_in_menu("Layer") ||
           is_in_menu("Map") || is_view_command || (is_in_menu("Edit") && !is_history);
}

Path suggest_tileset_path(const Document& document, const Tileset& tileset) {
    if (tileset.location.kind == ResourceLocation::Kind::file) {
        return path_from_utf8(tileset.location.name);
    }
    return document.get_path().parent_path() /
           path_from_utf8(tileset.name + std::string(tileset_extension));
}

} // namespace

void prompt_save_tileset(Ui& ui, const TilesetPtr& tileset, const std::function<void()>& on_saved) {
    show_file_dialog(ui,
                     {"Save Tileset As",
                      {tileset_extension},
                      true,
                      suggest_tileset_path(ui.editor.get_document(), *tileset)},
                     [&ui, tileset, on_saved](const Path& file) {
                         save_tileset_as(ui.editor, tileset, file, on_saved);
                     });
}

void restrict_commands_to_canvas(const Editor& editor, Commands& commands) {
    for (Command& command : commands) {
        if (requires_canvas(command)) {
            command.enabled = [&editor, base_predicate = command.enabled] {
                return !is_tileset_editor_shown(editor) && (!base_predicate || base_predicate());
            };
        }
    }
}

void TilesetEditor::extend_history_command(Ui& ui, Command& command) {
    const bool is_undo = command.name == "Undo";
    const auto is_sample_due = [this, &ui, is_undo] {
        const PreviewMap* sample = find_shown_sample(ui.editor);
        return sample != nullptr && (is_undo ? sample->can_undo() : sample->can_redo());
    };
    const Command original = command;
    command.enabled = [=] { return is_sample_due() || original.is_enabled(); };
    command.dynamic_label = [=] {
        return is_sample_due() ? original.name + " Paint Sample" : original.dynamic_label();
    };
    command.run = [=, this] {
        if (!is_sample_due()) {
            original.run();
            return;
        }
        is_undo ? sample_panel_.get_sample().undo() : sample_panel_.get_sample().redo();
        state_.lower_tab = TilesetEditorState::sample_tab;
    };
}

Commands TilesetEditor::make_commands(Ui& ui) {
    for (Command& command : ui.commands) {
        if (command.name == "Undo" || command.name == "Redo") {
            extend_history_command(ui, command);
        }
    }
    Editor& editor = ui.editor;
    const Command::Predicate has_tileset = make_document_predicate(
        editor, [](const EditState& edit_state) { return !edit_state.map.get_tilesets().empty(); });
    const auto is_open = [&editor] { return is_tileset_editor_shown(editor); };
    const auto toggle_view = [this, &editor] {
        if (is_tileset_editor_shown(editor)) {
            editor.get_document().in_tileset_editor = false;
        } else {
            open_page(editor, sheet_page);
        }
    };
    const auto create_from_sheet = [&ui] {
        show_image_file_dialog(ui, "Choose a Sheet",
                               [&ui](const Path& file) { open_sheet_dialog(ui, {file}); });
    };
    const auto save_as = [this, &ui] { prompt_save_tileset(ui, get_selected_tileset(ui.editor)); };
    const auto save = [this, &editor, save_as] {
        const TilesetPtr tileset = get_selected_tileset(editor);
        if (const TilesetHandle handle = editor.get_document().get_tileset_handle(tileset);
            handle->has_file() && !handle->watcher.has_conflict(handle->get_path())) {
            save_tileset_as(editor, tileset, handle->get_path());
        } else {
            save_as();
        }
    };
    return {
        {"Tileset", 0, "Workshop", {"Ctrl+T"}, toggle_view, has_tileset, is_open},
        {"Tileset",
         0,
         "Compare and Convert",
         {},
         [this, &editor] { open_page(editor, compare_page); },
         has_tileset},
        {"Tileset", 10, "Paint with a Sheet…", {}, create_from_sheet},
        {"Tileset", 10, "Generate a Tileset…", {}, [&ui] { open_generate_tileset_dialog(ui); }},
        {"Tileset", 20, "Save Tileset", {}, save, has_tileset},
        {"Tileset", 20, "Save Tileset As…", {}, save_as, has_tileset},
    };
}

} // namespace ecotone::ui
