#pragma once

#include "map/map.hpp"
#include "map/polygon.hpp"
#include "map/tile_source.hpp"

namespace ecotone {

/// Returns the collision shapes of a prop or tile object, in layer pixels.
Colliders get_colliders(const Object& object, const Tileset& tileset);

/// Transforms `shape` from the coordinates of an image of `image_size` to layer coordinates:
/// applies `flips`, then maps the image onto `frame`.
Shape transform_to_frame(const Shape& frame, const Shape& shape, Size image_size, Flips flips = {});
Colliders transform_to_frame(const Shape& frame, Colliders colliders, Size image_size,
                             Flips flips = {});

/// Queries the colliders in any area of a map. Caches the shapes of each tile, so reuse the
/// instance between calls. Map edits require no invalidation. Areas and results are in map pixels,
/// and hidden layers are included.
class CollisionFinder {
public:
    explicit CollisionFinder(std::shared_ptr<AtlasCache> atlases = std::make_shared<AtlasCache>())
        : atlases_(std::move(atlases)) {}

    /// Returns the colliders of all tiles and objects that intersect `area`. Passages are
    /// subtracted from the layers under them, and are not in the result. Tile boxes are merged per
    /// layer.
    Colliders find_colliders(const Map& map, Rect area);

    /// Returns the passages of one layer of `map` that intersect `area`, as convex pieces.
    std::vector<Polygon> find_passages(const Map& map, const ResolvedLayer& layer, Rect area);

private:
    struct TileCollider {
        Collider collider;
        /// Set if the collider is a pixel-aligned box inside its tile, and therefore mergeable.
        std::optional<Rect> box;
    };
    /// Indexed by `TileId`, and computed on first use.
    using TileColliders = std::vector<std::optional<std::vector<TileCollider>>>;

    /// Includes passages.
    Colliders find_layer_colliders(const Map& map, const ResolvedLayer& layer, Rect area);
    static const std::vector<TileCollider>& get_tile_colliders(TileColliders& cache, Atlas& atlas,
                                                               TileId tile);
    /// Returns colliders in layer pixels.
    Colliders find_tile_colliders(TileSource& source, Rect cells, const Projection& projection);
    bool can_have_passages(const Layer& layer);

    std::shared_ptr<AtlasCache> atlases_;
    std::map<std::shared_ptr<Atlas>, TileColliders> tile_colliders_;
    std::map<TilesetPtr, bool> has_passage_by_tileset_;
};

} // namespace ecotone
