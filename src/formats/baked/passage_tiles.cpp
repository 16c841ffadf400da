// BakedMap: the copies of tiles whose collision a passage reduces.

#include "formats/baked/baked_map.hpp"

#include <ranges>

namespace ecotone {
namespace {

/// The passages that can overlap the shapes of each cell, which may extend one cell past it.
class PassagesByCell {
public:
    PassagesByCell(std::span<const Polygon> passages, const Map& map, Vec layer_offset) {
        for (const Polygon& passage : passages) {
            const Rect cells =
                map.get_projection()
                    .get_overlapping_cells(to_shape(passage).compute_bounds(), layer_offset)
                    .get_expanded(1) &
                Rect::from_size(map.size);
            for (int y = cells.y; y < cells.get_bottom(); ++y) {
                rows_[y].emplace_back(cells, &passage);
            }
        }
    }

    /// Calls `visit(cell, passages)` in row-major order.
    void for_each(auto visit) const {
        for (const auto& [y, entries] : rows_) {
            std::map<int, std::vector<Polygon>> passages_by_x;
            for (const auto& [cells, passage] : entries) {
                for (int x = cells.x; x < cells.get_right(); ++x) {
                    passages_by_x[x].push_back(*passage);
                }
            }
            for (auto& [x, passages] : passages_by_x) {
                visit(Point{x, y}, std::move(passages));
            }
        }
    }

private:
    std::map<int, std::vector<std::pair<Rect, const Polygon*>>> rows_;
};

} // namespace

void BakedMap::apply_passages(std::span<const ResolvedLayer> layers) {
    CollisionFinder finder(atlases_);
    std::vector<Polygon> passages;
    for (const ResolvedLayer& resolved : std::views::reverse(layers)) {
        if (!passages.empty() && get_tile_scheme(*resolved.layer)) {
            reduce_layer_tiles(resolved, passages);
        } else if (!passages.empty() && resolved.layer->as<ObjectLayer>() != nullptr) {
            reduce_object_tiles(resolved, passages);
        }
        if (&resolved != &layers.front()) {
            passages.append_range(
                finder.find_passages(map_, resolved, Rect{}.get_expanded(1 << 28)));
        }
    }
}

void BakedMap::reduce_layer_tiles(const ResolvedLayer& resolved,
                                  std::span<const Polygon> passages) {
    const Layer& layer = *resolved.layer;
    const std::unique_ptr<TileSource> source = TileSource::create(layer, *atlases_);
    auto& tile_refs =
        usages_[find_usage_index(**layer.get_tileset(), *get_tile_scheme(layer))].tile_refs;
    std::map<BakedTileRef, TileId> reduced_ids;
    PassagesByCell(passages, map_, resolved.style.offset)
        .for_each([&](Point cell, std::vector<Polygon> nearby_passages) {
            const std::optional<BakedTileRef> tile_ref = tile_refs[source->get_tile(cell)];
            Shape frame = TileInstance{cell}.get_frame(map_.get_projection());
            frame.position = frame.position + resolved.style.offset;
            if (const auto reduced_ref =
                    tile_ref ? reduce_tile(*tile_ref, frame, std::move(nearby_passages))
                             : std::nullopt) {
                const auto [entry, is_new] =
                    reduced_ids.try_emplace(*reduced_ref, TileId(tile_refs.size()));
                if (is_new) {
                    tile_refs.push_back(reduced_ref);
                }
                reduced_cells_[&layer][cell.y].emplace_back(cell.x, entry->second);
            }
        });
}

void BakedMap::reduce_object_tiles(const ResolvedLayer& resolved,
                                   std::span<const Polygon> passages) {
    const ObjectLayer& layer = *resolved.layer->as<ObjectLayer>();
    std::map<const Object*, std::vector<Polygon>> passages_by_object;
    const int reach = compute_prop_reach(*layer.tileset);
    for (const Polygon& passage : passages) {
        const Rect area = to_shape(passage).compute_bounds().get_translated(
            Point{} - resolved.style.offset.round_to_point());
        for (const Object& object : layer.objects.find_near(area.get_expanded(reach), reach)) {
            passages_by_object[&object].push_back(passage);
        }
    }
    // In list order, so that the copies' indices are reproducible.
    for (const Object& object : layer.objects.get_all()) {
        const auto entry = passages_by_object.find(&object);
        const auto tile_ref =
            entry == passages_by_object.end() || get_colliders(object, *layer.tileset).empty()
                ? std::nullopt
                : find_tile_ref(object, *layer.tileset);
        if (!tile_ref) {
            continue;
        }
        Shape frame = get_tile_frame(object, *layer.tileset);
        frame.position = frame.position + resolved.style.offset;
        if (const auto reduced_ref = reduce_tile(*tile_ref, frame, std::move(entry->second))) {
            reduced_objects_[object.id] = *reduced_ref;
        }
    }
}

std::optional<BakedTileRef> BakedMap::reduce_tile(BakedTileRef tile_ref, const Shape& frame,
                                                  std::vector<Polygon> passages) {
    BakedSheet& sheet = sheets_[tile_ref.sheet_index];
    const auto tile = sheet.tiles.find(tile_ref.tile_index);
    if (tile == sheet.tiles.end() || frame.size.x * frame.size.y == 0) {
        return std::nullopt;
    }
    const Vec extent = Vec::from_size(tile_ref.flips.apply(sheet.grid.tile_size));
    for (Vec& vertex : passages | std::views::join) {
        vertex = tile_ref.flips.get_inverse().apply(
            rotate_point(vertex - frame.position, -frame.rotation) * extent / frame.size, extent);
    }
    Colliders colliders = subtract_polygons(tile->second.colliders, passages);
    if (colliders == tile->second.colliders) {
        return std::nullopt;
    }
    tile_ref.tile_index = sheet.get_or_add_copy(tile_ref.tile_index, std::move(colliders));
    return tile_ref;
}

} // namespace ecotone
