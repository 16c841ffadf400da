#include "ui/file_actions.hpp"

#include "editor/document_io.hpp"
#include "editor/safety/external_changes.hpp"
#include "editor/tileset_editor/tileset_document_io.hpp"
#include "formats/map_format.hpp"
#include "formats/tiled/read/import.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "pack/pack_files.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/tileset_editor/dialogs.hpp"

namespace ecotone::ui {
namespace {

std::vector<std::string_view> list_open_extensions() {
    std::vector<std::string_view> extensions{map_extension, tileset_extension};
    extensions.append_range(get_import_extensions());
    extensions.append_range(tiled::tileset_extensions);
    return extensions;
}

} // namespace

void open_file(Ui& ui, const Path& file) {
    const MapFormat* format = find_import_format(file);
    if (std::ranges::contains(tiled::tileset_extensions, get_extension(file))) {
        open_tiled_tilesets(ui.editor, file);
    } else if (is_pack_path(file)) {
        open_sheet_dialog(ui, {file});
    } else if (format != nullptr && !format->capabilities.defines_tilesets) {
        show_import_dialog(ui, file);
    } else if (format != nullptr) {
        import_document(ui.editor, file);
    } else {
        open_map(ui.editor, file);
    }
}

void open_files(Ui& ui, const std::vector<Path>& files) {
    if (files.size() == 1) {
        open_file(ui, files.front());
        return;
    }
    std::vector<Path> pack_paths;
    std::ranges::copy_if(files, std::back_inserter(pack_paths), is_pack_path);
    for (const Path& file : files) {
        // A pack comes with files that cannot be opened, such as its license.
        if (pack_paths.empty() ||
            (!is_pack_path(file) &&
             std::ranges::contains(list_open_extensions(), get_extension(file)))) {
            ui.defer_action([&ui, file] { open_file(ui, file); });
        }
    }
    if (!pack_paths.empty()) {
        ui.defer_action([&ui, pack_paths] { open_sheet_dialog(ui, pack_paths); });
    }
}

void show_open_dialog(Ui& ui) {

    const Document* document = ui.editor.get_current_document();
    show_multiple_file_dialog(ui,
                              {"Open", list_open_extensions(), false,
                               document != nullptr ? get_document_directory(*document) : Path()},
                              [&ui](const std::vector<Path>& files) { open_files(ui, files); });
}

void save_document(Ui& ui, Document& document, const std::function<void()>& on_success) {
    if (document.get_path().empty()) {
        save_document_as(ui, document, on_success);
    } else if (has_external_changes(document)) {
        show_question_dialog(
            ui, "The map has changed on the disk",
            "Another program has written " + document.get_name() + " since you opened it.",
            {{"Save a Copy…",
              [&ui, &document, on_success] { save_document_as(ui, document, on_success); }},
             {"Replace It", [&ui, &document, on_success] {
                  ignore_external_changes(document);
                  save_document(ui.editor, document, document.get_path(), on_success);
              }}});
    } else {
        save_document(ui.editor, document, document.get_path(), on_success);
    }
}

void save_document_as(Ui& ui, Document& document, const std::function<void()>& on_success) {
    if (document.is_tileset_document()) {
        prompt_save_tileset(ui, document.get_map().get_tilesets().front(), on_success);
        return;
    }
    const Path initial_path =
        document.get_path().empty()
            ? get_document_directory(document) /
                  path_from_utf8(document.get_name() + std::string(map_extension))
            : document.get_path();
    show_file_dialog(ui, {"Save As", {map_extension}, true, initial_path},
                     [&ui, &document, on_success](const Path& file) {
                         if (find_document(ui.editor, file) == &document) {
                             ignore_external_changes(document); // The dialog has asked.
                         }
                         save_document(ui.editor, document, file, on_success);
                     });
}

void close_document(Ui& ui, Document& document, const std::function<void()>& on_success) {
    const auto close = [&ui, &document, on_success] {
        ui.editor.close_document(document);
        if (on_success) {
            on_success();
        }
    };
    if (!document.needs_saving()) {
        close();
        return;
    }
    ui.editor.activate_document(document);
    show_question_dialog(ui, "Save your changes?",
                         document.get_name() + " has changes that are not saved.",
                         {{"Save", [&ui, &document, close] { save_document(ui, document, close); }},
                          {"Discard Changes", close}});
}

void request_quit(Ui& ui) {
    std::list<Document>& documents = ui.editor.get_documents();
    const auto unsaved_document = std::ranges::find_if(documents, &Document::needs_saving);
    if (unsaved_document == documents.end()) {
        ui.should_quit = true;
    } else {
        close_document(ui, *unsaved_document, [&ui] { request_quit(ui); });
    }
}

} // namespace ecotone::ui
