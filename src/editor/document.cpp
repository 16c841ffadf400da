#include "editor/document.hpp"

#include "editor/registry/tileset_registry.hpp"
#include "io/tileset_file.hpp"

#include <ranges>

namespace ecotone {
namespace {

/// Opens the tilesets of `state` that are not among `known_tilesets`, then applies its tileset
/// edits on behalf of `author`.
DocumentState make_document_state(EditState state, std::span<const TilesetReference> known_tilesets,
                                  TilesetRegistry& registry, Document& author) {
    const auto edited_tilesets = std::exchange(state.edited_tilesets, {});
    DocumentState result{std::move(state)};
    for (const TilesetPtr& instance : result.edit_state.map.get_tilesets()) {
        const auto edit = edited_tilesets.find(instance);
        const TilesetPtr& original = edit != edited_tilesets.end() ? edit->second : instance;
        const auto known = std::ranges::find(known_tilesets, original, &TilesetReference::instance);
        TilesetReference& reference = result.tilesets.emplace_back(
            known != known_tilesets.end()
                ? *known
                : TilesetReference{original, nullptr, registry.open_tileset(original)});
        if (instance != original) {
            result.linked_steps.emplace_back(reference.handle,
                                             reference.handle->push_version(author, instance));
            reference.instance = reference.version = instance;
        }
    }
    bind_state(result, registry);
    return result;
}

} // namespace

Document::Document(TilesetRegistry& registry, DocumentContent content)
    : disk{content.stamp}, registry_(registry),
      history_(
          make_document_state(EditState::from_map(std::move(content.map)), {}, registry, *this)),
      name_(std::move(content.name)), path_(std::move(content.path)),
      saved_state_(history_.get_current()) {}

bool Document::is_tileset_document() const {
    return get_extension(path_) == tileset_extension;
}

std::vector<TilesetHandle> Document::get_unsaved_tilesets() const {
    std::vector<TilesetHandle> tilesets = registry_.get_tilesets();
    std::erase_if(tilesets, [&](const TilesetHandle& tileset) {
        return !tileset->get_authors().contains(this) ||
               !(tileset->has_file() || std::ranges::contains(history_.get_current().tilesets,
                                                              tileset, &TilesetReference::handle));
    });
    return tilesets;
}

TilesetHandle Document::get_tileset_handle(const TilesetPtr& instance) const {
    const auto it =
        std::ranges::find(get_tileset_references(), instance, &TilesetReference::instance);
    return it != get_tileset_references().end() ? it->handle : registry_.open_tileset(instance);
}

bool Document::edit(const std::string& name, const Edit& change) {
    EditState next_state = get_state();
    change(next_state);
    return commit(name, std::move(next_state));
}

bool Document::commit(const std::string& name, EditState next_state) {
    return commit(name, std::move(next_state), get_tileset_references());
}

bool Document::commit(const std::string& name, EditState next_state,
                      std::span<const TilesetReference> known_tilesets) {
    if (next_state.map != get_map()) {
        next_state.map.compact();
        history_.push_step(
            name, make_document_state(std::move(next_state), known_tilesets, registry_, *this));
        on_map_changed();
        return true;
    }
    // Keep the existing maps, so that their storage stays shared with adjacent undo steps.
    const auto copy_selection = [&](DocumentState state) {
        next_state.map = std::move(state.edit_state.map);
        state.edit_state = next_state;
        return state;
    };
    history_.replace_current(copy_selection(history_.get_current()));
    current_cache_.bound = current_cache_.bound.transform(copy_selection);
    reset_interaction();
    return false;
}

void Document::edit_merged(const std::string& name, const Edit& change) {
    EditState next_state = get_state();
    change(next_state);
    if (next_state.map == get_map()) {
        return;
    }
    const std::vector<TilesetReference> known_tilesets = get_tileset_references();
    if (merge_name_ == name) {
        undo();
        history_.clear_redo();
    }
    if (commit(name, std::move(next_state), known_tilesets)) {
        merge_name_ = name;
    }
}

void Document::add_tileset_step(const std::string& name, LinkedTilesetStep linked_step) {
    DocumentState state = history_.get_current();
    state.linked_steps = {std::move(linked_step)};
    history_.push_step(name, std::move(state));
    on_map_changed();
}

void Document::set_history_position(std::size_t position) {
    const auto& steps = history_.get_steps();
    position = std::min(position, steps.size() - 1);
    for (std::size_t index = history_.get_position(); index > position; --index) {
        for (const auto& [handle, step] : steps[index].state.linked_steps | std::views::reverse) {
            if (handle->undo_step(*this, step)) {
                registry_.get_messages().notice = "That also undid later edits to " +
                                                  handle->get_current()->name +
                                                  " from another tab. Redo brings them back.";
            }
        }
    }
    for (std::size_t index = history_.get_position() + 1; index <= position; ++index) {
        for (const auto& [handle, step] : steps[index].state.linked_steps) {
            handle->redo_step(*this, step);
        }
    }
    // An id that an undone step allocated may be in a saved file, so it is never used again.
    const ObjectId next_object_id = history_.get_current().edit_state.next_object_id;
    history_.set_position(position);
    DocumentState state = history_.get_current();
    state.edit_state.next_object_id = next_object_id;
    history_.replace_current(std::move(state));
    on_map_changed();
}

void Document::mark_saved(const Path& path, FileStamp stamp) {
    for (const TilesetHandle& tileset : get_unsaved_tilesets()) {
        if (!tileset->has_file()) {
            tileset->mark_saved(tileset->get_current(), {});
        }
    }
    saved_state_ = history_.get_current();
    saved_cache_ = {};
    is_map_modified_ = false;
    disk = {stamp};
    path_ = path;
    name_ = to_utf8(path.filename());
    reset_interaction();
}

void Document::mark_unsaved() {
    saved_state_.reset();
    on_map_changed();
}

void Document::on_map_changed() {
    current_cache_ = {};
    reset_interaction();
    // The preview map of a tileset document is never saved.
    is_map_modified_ =
        !is_tileset_document() &&
        (!saved_state_ ||
         (saved_state_->edit_state.map != history_.get_current().edit_state.map &&
          saved_cache_.get_bound(*saved_state_, registry_).edit_state.map != get_map()));
}

void Document::reset_interaction() {
    reference_picker = nullptr;
    stroke.reset();
    preview.reset();
    end_merge();
}

} // namespace ecotone
