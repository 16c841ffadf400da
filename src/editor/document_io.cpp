#include "editor/document_io.hpp"

#include "core/unique_names.hpp"
#include "editor/tileset_editor/tileset_document_io.hpp"
#include "editor/tileset_editor/tileset_saver.hpp"
#include "formats/image/image_file.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"

namespace ecotone {
namespace {

Path resolve_document_path(const Path& file) {
    return path_from_utf8(to_absolute_utf8(file));
}

} // namespace

Path get_export_key(const Document& document) {
    return document.get_path().empty() ? path_from_utf8(document.get_name()) : document.get_path();
}

Document* find_document(Editor& editor, const Path& file) {
    for (Document& existing : editor.get_documents()) {
        if (!existing.get_path().empty() && is_same_file(existing.get_path(), file)) {
            return &existing;
        }
    }
    return nullptr;
}

void open_map(Editor& editor, const Path& file) {
    const Path path = resolve_document_path(file);
    if (Document* existing = find_document(editor, path)) {
        editor.activate_document(*existing);
        return;
    }
    editor.start_job("Opening " + to_utf8(path.filename()),
                     [&editor, path](const Progress& progress) -> Job::Completion {
                         const FileStamp stamp = FileStamp::from_file(path);
                         Map map = load_document(path);
                         progress.report(1);
                         return [&editor, path, stamp, map = std::move(map)] {
                             editor.open_document({map, to_utf8(path.filename()), path, stamp});
                             editor.settings.add_recent_file(path);
                         };
                     });
}

void open_example(Editor& editor, const std::string& name) {
    open_new_document(editor, load_example_map(name), name);
}

void import_document(Editor& editor, const Path& file, const ImportOptions& options) {
    editor.start_job("Importing " + to_utf8(file.filename()),
                     [&editor, file, options](const Progress& progress) -> Job::Completion {
                         return [&editor, file, imported = import_map(file, options, progress)] {
                             open_new_document(editor, imported.map, to_utf8(file.stem()));
                             if (is_image_file(file) && imported.messages.size() == 1) {
                                 // Only the count of settled points, which needs no confirmation.
                                 editor.notice = imported.messages.front();
                             } else if (!imported.messages.empty()) {
                                 editor.reports.push_back(
                                     {"Imported " + to_utf8(file.filename()), imported.messages});
                             }
                         };
                     });
}

Document& open_new_document(Editor& editor, Map map, const std::string& name) {
    const std::string unique_name = make_unique_name(name, [&](std::string_view candidate) {
        return std::ranges::count(editor.get_documents(), candidate, &Document::get_name) != 0;
    });
    Document& document = editor.open_document({std::move(map), unique_name});
    editor.settings.exports.erase(get_export_key(document));
    return document;
}

void save_document(Editor& editor, Document& document, const Path& file,
                   std::function<void()> on_success) {
    const Path path = resolve_document_path(file);
    if (const Document* existing = find_document(editor, path);
        existing != nullptr && existing != &document) {
        throw FileError(path, "is open in another tab; close that first, or choose another name");
    }
    if (get_extension(path) == tileset_extension && document.is_tileset_document()) {
        save_tileset_as(editor, document.get_map().get_tilesets().front(), path,
                        std::move(on_success));
        return;
    }
    TilesetSaver tileset_saver;
    tileset_saver.add_modified_tilesets(editor, document, path);
    const FileStamp expected_stamp = find_document(editor, path) == &document
                                         ? document.disk.get_replaceable_stamp(path)
                                         : FileStamp::from_file(path);
    const auto on_saved = [&editor, &document, path,
                           on_success = std::move(on_success)](FileStamp stamp) {
        auto& exports = editor.settings.exports;
        if (document.get_path().empty() && exports.contains(get_export_key(document))) {
            exports[path] = exports.extract(get_export_key(document)).mapped();
        }
        document.mark_saved(path, stamp);
        editor.settings.add_recent_file(path);
        editor.notice = "Saved " + document.get_name();
        if (const ExportPreset* preset = find_last_export(editor, document);
            preset && preset->on_save) {
            run_export(editor, document, *preset, on_success);
        } else if (on_success) {
            on_success();
        }
    };
    editor.start_job(
        "Saving " + to_utf8(path.filename()),
        [=, &editor, &document,
         map = document.get_map()](const Progress&) mutable -> Job::Completion {
            FileTransaction transaction;
            transaction.require_unchanged(path, expected_stamp);
            stage_map(tileset_saver.stage_tilesets(transaction, map), path, transaction);
            transaction.commit();
            tileset_saver.read_stamps(transaction);
            return [=, &editor, &document, stamp = transaction.get_committed_stamp(path)] {
                tileset_saver.finish(editor, &document);
                on_saved(stamp);
            };
        });
}

const ExportPreset* find_last_export(const Editor& editor, const Document& document) {
    const auto it = editor.settings.exports.find(get_export_key(document));
    return it != editor.settings.exports.end() ? &it->second : nullptr;
}

Path get_document_directory(const Document& document) {
    return (document.get_path().empty() ? path_from_utf8(document.get_map().imported_from)
                                        : document.get_path())
        .parent_path();
}

Path suggest_export_file(const Editor& editor, const Document& document,
                         std::string_view extension) {
    const ExportPreset* preset = find_last_export(editor, document);
    const Path base = preset != nullptr ? Path(preset->file).replace_extension()
                      : document.get_path().empty()
                          ? get_document_directory(document) / path_from_utf8(document.get_name())
                          : Path(document.get_path()).replace_extension();
    const auto make_path = [&](std::string_view suffix) {
        return (Path(base) += suffix) += extension;
    };
    const auto is_refused = [&](std::string_view suffix) {
        return !can_export_to(document.get_map(), make_path(suffix),
                              {.map_file = document.get_path()});
    };
    return make_path(is_refused("") ? UniqueNameGenerator().generate_name("-export", is_refused)
                                    : "");
}

void run_export(Editor& editor, Document& document, ExportPreset preset,
                std::function<void()> on_success) {
    preset.file = resolve_document_path(preset.file);
    preset.options.map_file = document.get_path();
    const std::string name = to_utf8(preset.file.filename());
    const auto on_exported = [&editor, key = get_export_key(document), preset, name,
                              on_success = std::move(on_success)] {
        editor.settings.exports[key] = preset;
        editor.notice = "Exported " + name;
        if (on_success) {
            on_success();
        }
    };
    editor.start_job("Exporting " + name,
                     [map = document.get_map(), preset,
                      on_exported](const Progress& progress) -> Job::Completion {
                         export_map(map, preset.file, preset.options, progress);
                         return on_exported;
                     });
}

} // namespace ecotone
