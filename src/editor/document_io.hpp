#pragma once

#include "editor/editor.hpp"
#include "formats/import.hpp"

/// Document loading, saving, import and export. File I/O runs as the editor's job and never
/// prompts.
namespace ecotone {

/// The open document for `file`, or null.
Document* find_document(Editor& editor, const Path& file);

/// Opens a map or tileset, or activates its tab if it is already open.
void open_map(Editor& editor, const Path& file);
void open_example(Editor& editor, const std::string& name);
/// Imports a foreign file as a new map, and reports what could not be converted.
void import_document(Editor& editor, const Path& file, const ImportOptions& options = {});
/// Opens an unsaved map, with `name` made unique among the tabs.
Document& open_new_document(Editor& editor, Map map, const std::string& name = "Untitled");

/// Calls `on_success` only if the map was saved. Fails with `FileChangedError` if the document's
/// own file has changes that were not acknowledged.
void save_document(Editor& editor, Document& document, const Path& file,
                   std::function<void()> on_success = {});

/// The document's key in `Settings::exports`: its path or, if it has none, its name.
Path get_export_key(const Document& document);
/// Null if the document has not been exported.
const ExportPreset* find_last_export(const Editor& editor, const Document& document);
void run_export(Editor& editor, Document& document, ExportPreset preset,
                std::function<void()> on_success = {});

/// The directory of the document's file, or else of the file that it was imported from. May be
/// empty.
Path get_document_directory(const Document& document);
/// The file of the document's last export, or else one named after the document, with `extension`.
/// It has a suffix if an export could not replace the file of that name.
Path suggest_export_file(const Editor& editor, const Document& document,
                         std::string_view extension);

} // namespace ecotone
