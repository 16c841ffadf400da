#include "editor/editor.hpp"

#include "editor/active_tool.hpp"
#include "map/map_resources.hpp"

namespace ecotone {

Document& Editor::open_document(DocumentContent content) {
    activate_document(documents_.emplace_back(tilesets, std::move(content)));
    return *current_document_;
}

void Editor::activate_document(Document& document) {
    if (current_document_ != nullptr) {
        current_document_->stroke.reset();
        current_document_->preview.reset();
    }
    current_document_ = &document;
    select_layer(*this, document.get_state().active_layer_id);
}

void Editor::close_document(Document& document) {
    for (const TilesetHandle& tileset : tilesets.get_tilesets()) {
        tileset->remove_author(document);
    }
    const bool was_current = current_document_ == &document;
    const auto next_document = documents_.erase(std::ranges::find_if(
        documents_, [&](const Document& candidate) { return &candidate == &document; }));
    if (was_current) {
        current_document_ = nullptr;
        if (!documents_.empty()) {
            activate_document(next_document != documents_.end() ? *next_document
                                                                : documents_.back());
        }
    }
    std::vector<LazyImage> used_images;
    for (const Document& remaining : documents_) {
        std::ranges::move(collect_images(remaining.get_map()), std::back_inserter(used_images));
    }
    tilesets.evict_images(used_images);
}

bool Editor::poll_resource_files() {
    if (job_ || (current_document_ != nullptr && current_document_->stroke) ||
        !tilesets.poll_files()) {
        return false;
    }
    if (current_document_ != nullptr) {
        current_document_->preview.reset();
    }
    return true;
}

void Editor::start_job(std::string name, Job::Work work) {
    constexpr std::chrono::milliseconds blocking_timeout{150};
    while (job_) {
        finish_job();
    }
    job_ = std::make_unique<Job>(job_queue_.submit(std::move(work)), std::move(name));
    if (job_->wait_for(blocking_timeout)) {
        finish_job();
    }
}

void Editor::edit_async(const std::string& name,
                        std::function<void(EditState&, const Progress&)> change) {
    start_job(name,
              [name, change = std::move(change), target = current_document_,
               state = current_document_->get_state()](
                  const Progress& progress) mutable -> Job::Completion {
                  change(state, progress);
                  progress.report(1);
                  return [name, target, state = std::move(state)]() mutable {
                      target->commit(name, std::move(state));
                  };
              });
}

void Editor::finish_job() {
    Job::Completion on_complete;
    try {
        on_complete = std::move(*std::exchange(job_, nullptr)).take_result();
    } catch (const Cancelled&) {
        return;
    }
    on_complete();
}

} // namespace ecotone
