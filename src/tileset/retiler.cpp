#include "tileset/retiler.hpp"

#include "terrain/max_terrain.hpp"

namespace ecotone {

Retiler::Retiler(std::shared_ptr<Atlas> atlas, Size size_in_tiles)
    : picker_(std::move(atlas)), map_bounds_(Rect::from_size(size_in_tiles)),
      column_count_(count_chunks(size_in_tiles.width)),
      chunks_(get_overlapping_chunks(map_bounds_).size().get_area()) {}

const Retiler::ChunkTiles& Retiler::get_chunk(const TerrainLayer& layer, Point index) {
    const std::size_t linear_index = to_linear_index(index);
    if (!chunks_[linear_index]) {
        auto tiles = std::make_unique<ChunkTiles>();
        picker_.pick_area(layer, get_chunk_rect(index) & map_bounds_,
                          make_grid_view(*tiles, {chunk_side, chunk_side}));
        if (cached_indices_.size() < max_cached_chunks) {
            cached_indices_.push_back(linear_index);
        } else {
            chunks_[std::exchange(cached_indices_[oldest_slot_], linear_index)].reset();
            oldest_slot_ = (oldest_slot_ + 1) % max_cached_chunks;
        }
        chunks_[linear_index] = std::move(tiles);
    }
    return *chunks_[linear_index];
}

TileId Retiler::at(const TerrainLayer& layer, Point tile) {
    const ChunkTiles& tiles = get_chunk(layer, {to_chunk_index(tile.x), to_chunk_index(tile.y)});
    return tiles[to_chunk_offset(tile.y) * chunk_side + to_chunk_offset(tile.x)];
}

PointSet Retiler::get_dependent_tiles(const TerrainLayer& layer,
                                      const PointSet& changed_points) const {
    PointSet tiles = layer.field.get_dependent_tiles(changed_points);
    const FeatureFinder& finder = picker_.get_feature_finder();
    const auto adds_features = [&] {
        return std::ranges::any_of(changed_points.get_strips(), [&](Strip strip) {
            const Chunk<Terrain>& chunk = layer.field.points.get_chunk(strip.get_chunk_index());
            if (chunk.is_uniform()) {
                return finder.is_feature_terrain(chunk.at(0, 0));
            }
            const Rect bounds = strip.get_bounds();
            const Terrain* row = chunk.get_row(to_chunk_offset(strip.y));
            return finder.is_feature_terrain(
                find_max_terrain(std::span(row + to_chunk_offset(bounds.x), bounds.width)));
        });
    };
    if (finder.has_feature_terrains() && (picker_.has_seen_features() || adds_features())) {
        return finder.add_dependent_tiles(std::move(tiles)).get_clipped(map_bounds_);
    }
    return tiles;
}

void Retiler::clear() {
    for (const std::size_t index : std::exchange(cached_indices_, {})) {
        chunks_[index].reset();
    }
    oldest_slot_ = 0;
}

PointSet Retiler::update(const TerrainLayer& layer, const PointSet& changed_points) {
    PointSet tiles = get_dependent_tiles(layer, changed_points);
    recompute_tiles(layer, tiles);
    return tiles;
}

void Retiler::recompute_tiles(const TerrainLayer& layer, const PointSet& tiles) {
    strips_by_chunk_.clear();
    std::ranges::copy_if(tiles.get_strips(), std::back_inserter(strips_by_chunk_),
                         [this](Strip strip) {
                             return chunks_[to_linear_index(strip.get_chunk_index())] != nullptr;
                         });
    std::ranges::sort(strips_by_chunk_, {}, [this](Strip strip) {
        return to_linear_index(strip.get_chunk_index()) << 32 | strip.y;
    });
    for (auto first = strips_by_chunk_.begin(); first != strips_by_chunk_.end();) {
        const Point index = first->get_chunk_index();
        const auto last = std::find_if(first, strips_by_chunk_.end(), [=](Strip strip) {
            return strip.get_chunk_index() != index;
        });
        picker_.pick_strips(layer, {first, last}, chunks_[to_linear_index(index)]->data());
        first = last;
    }
}

} // namespace ecotone
