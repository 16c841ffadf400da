#pragma once

#include "editor/active_tool.hpp"
#include "ui/base/texture.hpp"

namespace ecotone::ui {

/// Cache of tileset thumbnails. Entries are created on first draw and evicted when no longer drawn.
class ThumbnailCache {
public:
    ThumbnailCache(Editor& editor, const Window& window) : editor_(editor), window_(window) {}

    void draw_terrain(const TerrainPalette& palette, Terrain terrain, Rect screen_rect);
    void draw_prop(const TilesetPtr& tileset, const Prop& prop, Rect screen_rect);
    /// Draws the image cached under `tileset` and `cache_key`, calling `make_image` on a miss.
    void draw(const TilesetPtr& tileset, const std::string& cache_key, Rect screen_rect,
              const std::function<Image()>& make_image);

    /// Call between frames.
    void evict_unused();

private:
    struct Entry {
        Texture texture;
        bool is_used = true;
    };

    Editor& editor_;
    const Window& window_;
    std::map<std::pair<TilesetPtr, std::string>, Entry> entries_;
};

} // namespace ecotone::ui
