#pragma once

#include "editor/messages.hpp"
#include "editor/registry/open_tileset.hpp"
#include "io/image_file.hpp"
#include "tileset/atlas.hpp"

namespace ecotone {

/// The open tilesets, and the images and atlases that all open maps share. For the UI thread only.
class TilesetRegistry {
public:
    explicit TilesetRegistry(MessageQueue& messages) : messages_(messages) {}
    TilesetRegistry(const TilesetRegistry&) = delete;
    TilesetRegistry& operator=(const TilesetRegistry&) = delete;

    /// The open tileset that has the file of `tileset`, or else a new one.
    TilesetHandle open_tileset(const TilesetPtr& tileset);
    /// Null if no open tileset has `file`.
    TilesetHandle find_tileset(const Path& file) const;
    std::vector<TilesetHandle> get_tilesets() const;
    /// Replaces the content of `tileset`. Authors of unsaved edits get a step that restores them.
    void reload_tileset(const TilesetHandle& tileset, const TilesetPtr& loaded, FileStamp stamp);

    /// The one shared instance of the file that `image` refers to, which is then watched.
    LazyImage intern_image(const LazyImage& image);
    /// Makes `image` the shared instance of its file.
    void replace_image(const LazyImage& image);
    /// Frees the images that are not among `used_images`.
    void evict_images(std::span<const LazyImage> used_images);
    /// Changes whenever `intern_image` may give another result.
    int get_image_revision() const { return image_revision_; }

    /// Reloads each tileset and image whose file has changed. If one is unreadable, such as a
    /// partial write, the old version stays. Returns true if any file had changed.
    bool poll_files();

    const std::shared_ptr<AtlasCache>& get_atlas_cache() const { return atlases_; }
    MessageQueue& get_messages() const { return messages_; }

private:
    MessageQueue& messages_;
    std::vector<std::weak_ptr<OpenTileset>> tilesets_;
    ImageCache images_;
    /// By `ResourceLocation::name`.
    std::map<std::string, FileWatcher> image_watchers_;
    int image_revision_ = 0;
    std::shared_ptr<AtlasCache> atlases_ = std::make_shared<AtlasCache>();
};

} // namespace ecotone
