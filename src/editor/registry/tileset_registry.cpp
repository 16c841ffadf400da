#include "editor/registry/tileset_registry.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "editor/document.hpp"
#include "io/tileset_file.hpp"

#include <format>
#include <ranges>

namespace ecotone {

TilesetHandle TilesetRegistry::open_tileset(const TilesetPtr& tileset) {
    const bool has_file = tileset->location.kind == ResourceLocation::Kind::file;
    const Path file = path_from_utf8(tileset->location.name);
    if (TilesetHandle existing = has_file ? find_tileset(file) : nullptr) {
        return existing;
    }
    auto opened = std::make_shared<OpenTileset>(*this, tileset);
    std::erase_if(tilesets_, [](const auto& entry) { return entry.expired(); });
    tilesets_.push_back(opened);
    if (has_file && opened->watcher.poll_file(file)) {
        // `tileset` may be outdated, such as one from the clipboard.
        try {
            opened->reload(load_tileset(file), opened->watcher.polled);
        } catch (const Error&) {
            return opened; // The file stays unacknowledged, so no save overwrites it.
        }
    }
    return opened;
}

TilesetHandle TilesetRegistry::find_tileset(const Path& file) const {
    for (const TilesetHandle& tileset : get_tilesets()) {
        if (tileset->has_file() && is_same_file(tileset->get_path(), file)) {
            return tileset;
        }
    }
    return nullptr;
}

std::vector<TilesetHandle> TilesetRegistry::get_tilesets() const {
    std::vector<TilesetHandle> handles;
    for (const std::weak_ptr<OpenTileset>& entry : tilesets_) {
        if (TilesetHandle tileset = entry.lock()) {
            handles.push_back(std::move(tileset));
        }
    }
    return handles;
}

void TilesetRegistry::reload_tileset(const TilesetHandle& tileset, const TilesetPtr& loaded,
                                     FileStamp stamp) {
    const auto authors = tileset->get_authors();
    if (const std::optional<OpenTileset::Step> step = tileset->reload(loaded, stamp)) {
        for (Document* author : authors) {
            author->add_tileset_step("Reload Tileset", {tileset, *step});
        }
        const auto author_names = authors | std::views::transform(&Document::get_name);
        messages_.reports.push_back(
            {to_utf8(tileset->get_path().filename()) + " has changed on the disk",
             {std::format(
                 "It has been reloaded. Undo, in the tab of {}, brings your own edits back.",
                 join(author_names | std::ranges::to<std::set>(), " or "))}});
    }
}

LazyImage TilesetRegistry::intern_image(const LazyImage& image) {
    const auto& [kind, name] = image.get_location();
    if (kind == ResourceLocation::Kind::file && !image_watchers_.contains(name)) {
        image_watchers_[name] = {FileStamp::from_file(path_from_utf8(name))};
    }
    return kind == ResourceLocation::Kind::embedded ? image : images_.intern_image(image);
}

void TilesetRegistry::replace_image(const LazyImage& image) {
    images_.remove_image(image.get_location());
    image_watchers_.erase(image.get_location().name);
    intern_image(image);
    ++image_revision_;
}

void TilesetRegistry::evict_images(std::span<const LazyImage> used_images) {
    images_ = {};
    auto previous_watchers = std::exchange(image_watchers_, {});
    for (const LazyImage& image : used_images) {
        image_watchers_.insert(previous_watchers.extract(image.get_location().name));
        intern_image(image);
    }
    std::ranges::for_each(get_tilesets(), &OpenTileset::refresh);
    ++image_revision_;
}

bool TilesetRegistry::poll_files() {
    bool has_changed = false;
    const auto poll_file = [&](FileWatcher& watcher, const Path& file, const auto& reload) {
        if (!watcher.poll_file(file)) {
            return;
        }
        has_changed = true;
        try {
            reload();
            messages_.notice = "Reloaded " + to_utf8(file.filename());
        } catch (const Error&) {
            messages_.notice =
                to_utf8(file.filename()) + " cannot be read now, so the old art stays";
        }
    };
    for (auto& [name, watcher] : image_watchers_) {
        poll_file(watcher, path_from_utf8(name), [&] {
            const LazyImage image = open_image({ResourceLocation::Kind::file, name});
            image.get_image();
            images_.remove_image(image.get_location());
            images_.intern_image(image);
            watcher.acknowledged = watcher.polled;
            ++image_revision_;
        });
    }
    const bool has_new_images = has_changed;
    for (const TilesetHandle& tileset : get_tilesets()) {
        if (has_new_images) {
            tileset->refresh();
        }
        if (tileset->has_file()) {
            poll_file(tileset->watcher, tileset->get_path(), [&] {
                reload_tileset(tileset, load_tileset(tileset->get_path()), tileset->watcher.polled);
            });
        }
        has_changed |= tileset->poll_sources();
    }
    return has_changed;
}

} // namespace ecotone
