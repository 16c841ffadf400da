#pragma once

#include "ui/ui.hpp"

/// Each of these opens a dialog, so call them between frames: from a command or a deferred action.
namespace ecotone::ui {

void show_report(Ui& ui, MessageReport report);

struct DialogButton {
    std::string label;
    std::function<void()> on_click{};
};
/// Enter activates the first of `buttons`. A Cancel button is added.
void show_question_dialog(Ui& ui, std::string title, std::string question,
                          std::vector<DialogButton> buttons);
void show_text_dialog(Ui& ui, std::string title, std::string initial_text,
                      std::function<void(std::string)> on_accept);

struct FileDialogOptions {
    std::string title;
    /// Empty for any file. Including the dot. When saving, the first is appended to a name that has
    /// none of them.
    std::vector<std::string_view> extensions;
    bool is_save = false;
    /// A suggested file, or a directory. Without a directory, the dialog starts where it last
    /// accepted a file, or else in the directory of the current map.
    Path initial_path{};
};
/// When saving, prompts before accepting an existing file.
void show_file_dialog(Ui& ui, FileDialogOptions options,
                      std::function<void(const Path&)> on_accept);
/// Like `show_file_dialog`, but Ctrl+click and Shift+click select several files to open.
void show_multiple_file_dialog(Ui& ui, FileDialogOptions options,
                               std::function<void(const std::vector<Path>&)> on_accept);
void show_image_file_dialog(Ui& ui, std::string title, std::function<void(const Path&)> on_accept);

void show_new_map_dialog(Ui& ui);
void show_resize_dialog(Ui& ui);
void show_generate_dialog(Ui& ui);
void show_switch_tileset_dialog(Ui& ui);
void show_export_dialog(Ui& ui);
/// For CSV and image files, which do not specify a tileset.
void show_import_dialog(Ui& ui, const Path& file);
/// `kind` is terrain or path.
void show_new_layer_dialog(Ui& ui, LayerKind kind);

void show_command_palette(Ui& ui);
void show_shortcuts_dialog(Ui& ui);

} // namespace ecotone::ui
