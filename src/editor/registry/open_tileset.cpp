#include "editor/registry/open_tileset.hpp"

#include "editor/registry/tileset_registry.hpp"

#include <ranges>

namespace ecotone {

OpenTileset::OpenTileset(TilesetRegistry& registry, TilesetPtr tileset)
    : registry_(registry), saved_(std::move(tileset)) {
    revert_to_saved();
}

OpenTileset::Step OpenTileset::push_version(Document& author, const TilesetPtr& version) {
    redo_stack_.clear();
    Step step{undo_stack_.emplace_back(++step_count_), current_};
    set_current(version, &author);
    return step;
}

bool OpenTileset::undo_step(Document& author, const Step& step) {
    const auto first = std::ranges::find(undo_stack_, step.id);
    if (first == undo_stack_.end()) {
        return false;
    }
    redo_stack_.push_back({{first, undo_stack_.end()}, current_});
    undo_stack_.erase(first, undo_stack_.end());
    set_current(step.previous_version, &author);
    return redo_stack_.back().ids.size() > 1;
}

void OpenTileset::redo_step(Document& author, const Step& step) {
    const auto has_step = [&](const UndoneSteps& undone) {
        return std::ranges::contains(undone.ids, step.id);
    };
    for (; std::ranges::any_of(redo_stack_, has_step); redo_stack_.pop_back()) {
        std::ranges::copy(redo_stack_.back().ids, std::back_inserter(undo_stack_));
        set_current(redo_stack_.back().version, &author);
    }
}

void OpenTileset::remove_author(Document& author) {
    if (authors_.erase(&author) != 0 && authors_.empty()) {
        revert_to_saved();
    }
}

void OpenTileset::mark_saved(const TilesetPtr& saved, FileStamp stamp) {
    for (const auto& [sheet, saved_sheet] : std::views::zip(current_->sheets, saved->sheets)) {
        if (sheet.image != saved_sheet.image) {
            registry_.replace_image(saved_sheet.image);
            saved_images_.emplace_back(sheet.image, saved_sheet.image);
        }
    }
    saved_ = saved;
    watcher = {stamp};
    is_new_ = false;
    set_current(saved);
}

void OpenTileset::mark_unsaved(Document& author) {
    is_new_ = true;
    authors_.insert(&author);
}

std::optional<OpenTileset::Step> OpenTileset::reload(const TilesetPtr& loaded, FileStamp stamp) {
    watcher = {stamp};
    source_watcher_ = {};
    const TilesetPtr version = resolve_version(loaded);
    if (!is_new_ && *version == *saved_) {
        return std::nullopt;
    }
    saved_ = version;
    is_new_ = false;
    if (is_modified() && *version != *current_) {
        return push_version(**authors_.begin(), version);
    }
    revert_to_saved();
    return std::nullopt;
}

bool OpenTileset::has_outdated_file() const {
    return has_file() && std::ranges::any_of(current_->sheets, [](const Sheet& sheet) {
               return !sheet.source.path.empty() &&
                      sheet.image.get_location().kind == ResourceLocation::Kind::embedded;
           });
}

bool OpenTileset::poll_sources() {
    const bool has_changed = source_watcher_.poll_sources(*current_, registry_.get_messages());
    if (has_changed) {
        refresh();
    }
    return has_changed;
}

TilesetPtr OpenTileset::resolve_version(const TilesetPtr& version) const {
    Tileset resolved = version->load_error.empty() ? remove_orphaned_terrains(*version) : *version;
    if (has_file() && resolved.location != saved_->location) {
        resolved.location = saved_->location;
        resolved.name = saved_->name;
    }
    source_watcher_.apply_updates(resolved);
    for (Sheet& sheet : resolved.sheets) {
        for (const auto& [original_image, saved_image] : saved_images_) {
            sheet.image = sheet.image == original_image ? saved_image : sheet.image;
        }
        sheet.image = registry_.intern_image(sheet.image);
    }
    return resolved == *version ? version : make_shared_tileset(std::move(resolved));
}

void OpenTileset::set_current(const TilesetPtr& version, Document* author) {
    current_ = resolve_version(version);
    saved_ = resolve_version(saved_);
    if (!is_new_ && *current_ == *saved_) {
        authors_.clear();
    } else if (author != nullptr) {
        authors_.insert(author);
    }
}

void OpenTileset::revert_to_saved() {
    undo_stack_.clear();
    redo_stack_.clear();
    is_new_ = false;
    set_current(saved_);
}

} // namespace ecotone
