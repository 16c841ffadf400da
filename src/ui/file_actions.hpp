#pragma once

#include "ui/ui.hpp"

/// Open, save and close actions, with their confirmation prompts.
namespace ecotone::ui {

/// Opens `file` according to its extension.
void open_file(Ui& ui, const Path& file);
/// Images and directories are imported together. A file that fails to open is reported, and does
/// not stop the others.
void open_files(Ui& ui, const std::vector<Path>& files);
void show_open_dialog(Ui& ui);

/// These call `on_success` only after the map is saved.
void save_document(Ui& ui, Document& document, const std::function<void()>& on_success = {});
void save_document_as(Ui& ui, Document& document, const std::function<void()>& on_success = {});

/// These prompt before discarding unsaved changes.
void close_document(Ui& ui, Document& document, const std::function<void()>& on_success = {});
void request_quit(Ui& ui);

/// The commands that need the window, except those of the tileset editor.
Commands make_window_commands(Ui& ui);

} // namespace ecotone::ui
