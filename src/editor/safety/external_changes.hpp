#pragma once

#include "editor/editor.hpp"

/// Detects changes to an open map's file by another process, such as git or the command line.
namespace ecotone {

/// True if saving would overwrite a version of the file that the user has not acknowledged.
bool has_external_changes(const Document& document);

/// Reloads the current document if its file changed and it is unmodified. If it is modified,
/// returns true once per file change, and the user must resolve the conflict.
bool poll_external_changes(Editor& editor);

/// Adds an undo step, so unsaved edits remain recoverable.
void reload_document(Editor& editor, Document& document);
/// Acknowledges the current file, so that the next save overwrites it.
void ignore_external_changes(Document& document);

} // namespace ecotone
