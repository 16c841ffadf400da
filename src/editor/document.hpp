#pragma once

#include "editor/camera.hpp"
#include "editor/history.hpp"
#include "editor/registry/document_state.hpp"
#include "editor/tools/stroke.hpp"

namespace ecotone {

/// What a document is opened with.
struct DocumentContent {
    Map map;
    /// Used until the document is saved.
    std::string name;
    /// Empty for a new document.
    Path path{};
    /// Of the version of `path` that `map` is based on.
    FileStamp stamp{};

    friend bool operator==(const DocumentContent&, const DocumentContent&) = default;
};

/// An open map with its undo history, file path and camera.
class Document {
public:
    using Edit = std::function<void(EditState&)>;

    Document(TilesetRegistry& registry, DocumentContent content);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// Uses the current version of each tileset. Invalidated by any change to the document or to
    /// one of its tilesets.
    const EditState& get_state() const { return get_bound_state().edit_state; }
    const Map& get_map() const { return get_state().map; }
    const History<DocumentState>& get_history() const { return history_; }
    const std::string& get_name() const { return name_; }
    const Path& get_path() const { return path_; }
    /// True for a tileset that was opened by itself, with a preview map.
    bool is_tileset_document() const;

    const std::vector<TilesetReference>& get_tileset_references() const {
        return get_bound_state().tilesets;
    }
    /// `instance` is a tileset of `get_map()`.
    TilesetHandle get_tileset_handle(const TilesetPtr& instance) const;
    /// The tilesets that have unsaved edits by this document.
    std::vector<TilesetHandle> get_unsaved_tilesets() const;
    /// True if the map differs from the version opened or last saved, or the document has unsaved
    /// tileset edits. Edits by other documents do not count.
    bool is_modified() const { return is_map_modified_ || !get_unsaved_tilesets().empty(); }
    /// True if closing would lose data: the map is modified, or its file was deleted.
    bool needs_saving() const {
        return is_modified() || (disk.acknowledged.exists && !disk.polled.exists);
    }

    /// Applies `change` atomically: if it throws, the document is unchanged. Only a change to the
    /// map adds an undo step. Returns true if one was added.
    bool edit(const std::string& name, const Edit& change);
    bool commit(const std::string& name, EditState next_state);
    /// Like `edit`, but merges into the last undo step if that has the same `name` and
    /// `end_merge()` has not been called. For sliders and text input.
    void edit_merged(const std::string& name, const Edit& change);
    void end_merge() { merge_name_.clear(); }
    /// Changes the selection or active layer without adding an undo step.
    void edit_selection(const Edit& change) { edit("", change); }

    /// Adds an undo step for a tileset change that leaves the stored map as it is.
    void add_tileset_step(const std::string& name, LinkedTilesetStep linked_step);

    /// Also undoes or redoes the linked tileset steps.
    void set_history_position(std::size_t position);
    void undo() { set_history_position(history_.get_position() - (history_.can_undo() ? 1 : 0)); }
    void redo() { set_history_position(history_.get_position() + 1); }

    /// Call after writing the map, with its embedded tilesets, to `path`.
    void mark_saved(const Path& path, FileStamp stamp);
    /// For a map that matches no file, such as a recovered one.
    void mark_unsaved();

    /// Includes the stroke in progress.
    const EditState& get_live_state() const {
        return stroke ? stroke->get_transaction().state : get_state();
    }
    /// Includes the stroke in progress or the hover preview.
    const Map& get_displayed_map() const {
        return preview ? preview->get_transaction().state.map : get_live_state().map;
    }

    FileWatcher disk;

    Camera camera;
    /// The tab shows the tileset editor instead of the map.
    bool in_tileset_editor = false;
    /// Any change to the document resets both.
    std::optional<Stroke> stroke;
    std::optional<Stroke> preview;
    /// While it is set, a click on an object calls it with that object, instead of using the tool.
    /// Any change to the document resets it.
    std::function<void(EditState&, ObjectId)> reference_picker;
    /// End position of the last stroke, for Shift+click.
    std::optional<Vec> last_point;

private:
    const DocumentState& get_bound_state() const {
        return current_cache_.get_bound(history_.get_current(), registry_);
    }
    /// `known_tilesets` are those of the state that `next_state` was copied from.
    bool commit(const std::string& name, EditState next_state,
                std::span<const TilesetReference> known_tilesets);
    void on_map_changed();
    void reset_interaction();

    TilesetRegistry& registry_;
    History<DocumentState> history_;
    mutable BoundStateCache current_cache_;
    std::string name_;
    Path path_;
    std::optional<DocumentState> saved_state_;
    BoundStateCache saved_cache_;
    bool is_map_modified_ = false;
    std::string merge_name_;
};

} // namespace ecotone
