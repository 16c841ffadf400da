#pragma once

#include "tileset/tile_picker.hpp"

namespace ecotone {

/// Caches a layer's tiles, computed lazily per chunk and updated incrementally. Each call takes the
/// current `layer`; report every change between calls to `update`.
class Retiler {
public:
    using ChunkTiles = std::array<TileId, chunk_area>;

    /// Slightly more than a 4K display shows at two pixels per tile.
    static constexpr std::size_t max_cached_chunks = 1024;

    Retiler(std::shared_ptr<Atlas> atlas, Size size_in_tiles);

    Atlas& get_atlas() const { return picker_.get_atlas(); }
    /// For reading tiles without caching them.
    TilePicker& get_picker() { return picker_; }

    /// The next call invalidates the reference.
    const ChunkTiles& get_chunk(const TerrainLayer& layer, Point index);
    TileId at(const TerrainLayer& layer, Point tile);

    /// Covers the cached tiles that depend on `changed_points`. Only faces and slopes extend this
    /// past the 3×3 neighborhoods.
    PointSet get_dependent_tiles(const TerrainLayer& layer, const PointSet& changed_points) const;

    /// Recomputes only the tiles that depend on `changed_points`, and returns them.
    PointSet update(const TerrainLayer& layer, const PointSet& changed_points);
    /// Recomputes `tiles`, for example after their pins change.
    void recompute_tiles(const TerrainLayer& layer, const PointSet& tiles);

    /// Empties the cache.
    void clear();

private:
    std::size_t to_linear_index(Point index) const {
        return std::size_t(index.y) * column_count_ + index.x;
    }

    TilePicker picker_;
    Rect map_bounds_;
    int column_count_;
    std::vector<std::unique_ptr<ChunkTiles>> chunks_;
    /// Ring buffer of the cached chunks' indices, for FIFO eviction.
    std::vector<std::size_t> cached_indices_;
    std::size_t oldest_slot_ = 0;
    std::vector<Strip> strips_by_chunk_;
};

} // namespace ecotone
