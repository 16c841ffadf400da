#pragma once

#include "editor/registry/file_watcher.hpp"
#include "editor/registry/source_watcher.hpp"
#include "tileset/tileset.hpp"

#include <set>

namespace ecotone {

class Document;
class TilesetRegistry;

/// A tileset in use: its current version, undo history and file. One that has a file is shared by
/// all open maps. Any other belongs to one map.
class OpenTileset {
public:
    /// An edit in the history. Its author's undo step stores it, so the author's memory budget
    /// covers the old version.
    struct Step {
        int id = 0;
        TilesetPtr previous_version;
    };

    OpenTileset(TilesetRegistry& registry, TilesetPtr tileset);

    /// Has no orphans, unless it is the placeholder of an unreadable file.
    const TilesetPtr& get_current() const { return current_; }
    bool has_file() const { return saved_->location.kind == ResourceLocation::Kind::file; }
    /// Requires `has_file()`.
    Path get_path() const { return path_from_utf8(saved_->location.name); }

    bool is_modified() const { return !authors_.empty(); }
    /// True if a sheet has been regenerated from its source since the file was written.
    bool has_outdated_file() const;
    /// The documents that have changed the tileset since it last equaled its saved version.
    const std::set<Document*, std::less<>>& get_authors() const { return authors_; }

    Step push_version(Document& author, const TilesetPtr& version);
    /// Also undoes the later steps of other authors, and returns true if there were any. Does
    /// nothing if `step` is already undone or has left the history.
    bool undo_step(Document& author, const Step& step);
    /// Restores everything that `undo_step` reverted.
    void redo_step(Document& author, const Step& step);
    /// Reverts to the saved version if `author` was the only one.
    void remove_author(Document& author);

    /// `saved` is the current version as it was written. It gives all versions its location and
    /// the files of its images.
    void mark_saved(const TilesetPtr& saved, FileStamp stamp);
    /// For a tileset that matches no file, such as a generated one.
    void mark_unsaved(Document& author);
    /// Takes `loaded` as the file's content. Returns the step that undoes this if it replaces
    /// unsaved edits. Otherwise a change clears the history, so that no undo reverts it.
    std::optional<Step> reload(const TilesetPtr& loaded, FileStamp stamp);
    /// Call after the registry has replaced an image.
    void refresh() { set_current(current_); }

    /// See `SourceWatcher::poll_sources`. New art is no edit, and has no undo step.
    bool poll_sources();

    FileWatcher watcher;

private:
    /// Steps that were undone together, and the version that they led to.
    struct UndoneSteps {
        std::vector<int> ids;
        TilesetPtr version;
    };

    /// Returns `version` with the tileset's present location and images.
    TilesetPtr resolve_version(const TilesetPtr& version) const;
    void set_current(const TilesetPtr& version, Document* author = nullptr);
    void revert_to_saved();

    TilesetRegistry& registry_;
    TilesetPtr saved_;
    TilesetPtr current_;
    bool is_new_ = false;
    SourceWatcher source_watcher_;
    std::set<Document*, std::less<>> authors_;
    /// Each image that had no file, with the image that it was saved as.
    std::vector<std::pair<LazyImage, LazyImage>> saved_images_;
    std::vector<int> undo_stack_;
    std::vector<UndoneSteps> redo_stack_;
    int step_count_ = 0;
};

/// Keeps a tileset open.
using TilesetHandle = std::shared_ptr<OpenTileset>;

} // namespace ecotone
