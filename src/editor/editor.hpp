#pragma once

#include "editor/document.hpp"

#include "core/task_queue.hpp"
#include "editor/registry/tileset_registry.hpp"
#include "editor/settings.hpp"

#include <list>

namespace ecotone {

/// A named background task that blocks editing. The work operates on copies, and returns a
/// `Completion` that applies its result.
struct Job : Task<std::function<void()>> {
    using Completion = std::function<void()>;
    using Work = std::function<Completion(const Progress&)>;

    std::string name;
};

/// The open documents and the tool state. Independent of the UI.
class Editor : public MessageQueue {
public:
    TilesetRegistry tilesets{*this};
    Settings settings;
    Toolbox toolbox;
    StampPtr clipboard;

    /// In tab order. A document's address is stable until it is closed.
    std::list<Document>& get_documents() { return documents_; }
    const std::list<Document>& get_documents() const { return documents_; }
    /// Null if no document is open.
    Document* get_current_document() const { return current_document_; }
    /// Requires an open document.
    Document& get_document() const { return *current_document_; }

    Document& open_document(DocumentContent content);
    void activate_document(Document& document);
    /// Discards the unsaved changes, including tileset edits that no other document shares. The
    /// caller must prompt first.
    void close_document(Document& document);
    /// Reloads changed tilesets and images, unless an edit is in progress. Returns true if the
    /// display needs updating.
    bool poll_resource_files();

    /// Runs `work` on a background thread. Work that ends quickly is finished before this returns;
    /// otherwise `get_job()` returns it, and no other operation is allowed until `finish_job()`.
    void start_job(std::string name, Job::Work work);
    /// Runs a potentially slow edit of the current document as a job.
    void edit_async(const std::string& name,
                    std::function<void(EditState&, const Progress&)> change);
    Job* get_job() const { return job_.get(); }
    /// Waits for the job, then applies its result or rethrows its error. The result may start
    /// another job.
    void finish_job();

    /// Shared by every renderer and collision finder on the UI thread.
    const std::shared_ptr<AtlasCache>& get_atlas_cache() const {
        return tilesets.get_atlas_cache();
    }
    std::shared_ptr<Atlas> get_atlas(const TilesetPtr& tileset, Scheme scheme) const {
        return get_atlas_cache()->get_atlas(tileset, scheme);
    }

    /// Runs the tools of strokes and hover previews.
    TaskQueue& get_stroke_queue() { return stroke_queue_; }

private:
    /// Declared first, since it must outlive every stroke.
    TaskQueue stroke_queue_;
    std::list<Document> documents_;
    Document* current_document_ = nullptr;

    std::unique_ptr<Job> job_;
    /// Declared last, so that the job stops before any member that it may read is destroyed.
    TaskQueue job_queue_;
};

} // namespace ecotone
