#include "editor/safety/external_changes.hpp"

#include "editor/tileset_editor/tileset_document_io.hpp"

namespace ecotone {

bool has_external_changes(const Document& document) {
    const FileWatcher& watcher = document.is_tileset_document()
                                     ? document.get_tileset_references().front().handle->watcher
                                     : document.disk;
    return watcher.has_conflict(document.get_path());
}

bool poll_external_changes(Editor& editor) {
    Document* document = editor.get_current_document();
    if (document == nullptr || document->get_path().empty() || document->stroke ||
        editor.get_job()) {
        return false;
    }
    if (!document->disk.poll_file(document->get_path())) {
        return false;
    }
    if (!document->disk.polled.exists) {
        editor.notice = document->get_name() + " is no longer on the disk. Save it to keep it.";
        return false;
    }
    if (document->is_tileset_document()) {
        return false; // The registry reloads it.
    }
    if (document->is_modified()) {
        return true;
    }
    reload_document(editor, *document);
    return false;
}

void reload_document(Editor& editor, Document& document) {
    editor.start_job(
        "Reloading " + document.get_name(),
        [&editor, &document, path = document.get_path()](const Progress&) -> Job::Completion {
            const FileStamp stamp = FileStamp::from_file(path);
            return [&editor, &document, path, stamp, map = load_document(path)] {
                EditState state = EditState::from_map(map);
                if (map.find_layer(document.get_state().active_layer_id) != nullptr) {
                    state.active_layer_id = document.get_state().active_layer_id;
                }
                document.commit("Reload", std::move(state));
                document.mark_saved(path, stamp);
                editor.notice = document.get_name() + " changed on the disk, and was reloaded.";
            };
        });
}

void ignore_external_changes(Document& document) {
    document.disk = {FileStamp::from_file(document.get_path())};
    document.mark_unsaved();
}

} // namespace ecotone
