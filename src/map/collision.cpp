#include "map/collision.hpp"

#include "map/box_merger.hpp"
#include "map/tile_collision.hpp"

#include <ranges>

namespace ecotone {
namespace {

/// `area` and the result are in layer pixels.
Colliders find_object_colliders(const ObjectLayer& layer, Rect area) {
    // A tile's collision shapes may extend past its frame.
    const int margin = std::max(layer.tileset->tile_size.width, layer.tileset->tile_size.height);
    Colliders colliders;
    for (const Object& object :
         layer.objects.find_near(area.get_expanded(margin), compute_prop_reach(*layer.tileset))) {
        for (Collider& collider : get_colliders(object, *layer.tileset)) {
            if (!(collider.shape.compute_bounds().get_expanded(1) & area).empty()) {
                colliders.push_back(std::move(collider));
            }
        }
    }
    return colliders;
}

/// Merges horizontally adjacent boxes immediately, so large solid areas add little sorting work.
void append_box(std::vector<Rect>& boxes, Rect box) {
    if (!boxes.empty() && boxes.back().get_right() == box.x && boxes.back().y == box.y &&
        boxes.back().height == box.height) {
        boxes.back().width += box.width;
    } else {
        boxes.push_back(box);
    }
}

bool has_passage(const Colliders& colliders) {
    return std::ranges::contains(colliders, ColliderKind::passage, &Collider::kind);
}

bool has_passage(const Tileset& tileset) {
    const auto has_passage_shape = [](const auto& owner) { return has_passage(owner.collision); };
    return std::ranges::contains(tileset.terrains, Collision::passage,
                                 &TerrainDefinition::collision) ||
           std::ranges::any_of(tileset.props, has_passage_shape) ||
           std::ranges::any_of(tileset.sheets, [&](const Sheet& sheet) {
               return std::ranges::any_of(sheet.tile_metadata | std::views::values,
                                          has_passage_shape);
           });
}

} // namespace

Shape transform_to_frame(const Shape& frame, const Shape& shape, Size image_size, Flips flips) {
    const Vec extent = Vec::from_size(flips.apply(image_size));
    const auto transform_point = [&](Vec p) {
        return flips.apply(p, Vec::from_size(image_size)) * frame.size / extent;
    };
    Shape result = shape;
    if (flips == Flips{} && frame.size == extent) {
        // No flip or scale: keep the shape's kind and geometry.
    } else if (shape.rotation == 0 && shape.points.empty()) {
        const Vec a = transform_point(shape.position);
        const Vec b = transform_point(shape.position + shape.size);
        result.position = {std::min(a.x, b.x), std::min(a.y, b.y)};
        result.size = {std::abs(a.x - b.x), std::abs(a.y - b.y)};
    } else {
        result = {.kind = shape.is_closed() ? Shape::Kind::polygon : Shape::Kind::polyline,
                  .points = shape.compute_outline()};
        std::ranges::transform(result.points, result.points.begin(), transform_point);
    }
    result.position = frame.position + rotate_point(result.position, frame.rotation);
    result.rotation += frame.rotation;
    return result;
}

Colliders transform_to_frame(const Shape& frame, Colliders colliders, Size image_size,
                             Flips flips) {
    for (Collider& collider : colliders) {
        collider.shape = transform_to_frame(frame, collider.shape, image_size, flips);
    }
    return colliders;
}

Colliders get_colliders(const Object& object, const Tileset& tileset) {
    if (const auto* tile = std::get_if<SheetTile>(&object.art)) {
        const Colliders& colliders = tileset.get_tile_metadata(*tile).collision;
        return colliders.empty() ? Colliders{}
                                 : transform_to_frame(get_object_frame(object, tileset), colliders,
                                                      tileset.sheets[tile->sheet].grid.tile_size,
                                                      tile->get_flips());
    }
    const Prop* prop = find_object_prop(object, tileset);
    return prop == nullptr
               ? Colliders{}
               : transform_to_frame(get_object_frame(object, tileset), prop->collision,
                                    prop->region.size(),
                                    {.horizontal = std::get<PropArt>(object.art).mirrored});
}

Colliders CollisionFinder::find_colliders(const Map& map, Rect area) {
    const auto tilesets = map.get_tilesets();
    std::erase_if(tile_colliders_, [&](const auto& entry) {
        return !std::ranges::contains(tilesets, &entry.first->get_tileset(), &TilesetPtr::get);
    });
    std::erase_if(has_passage_by_tileset_,
                  [&](const auto& entry) { return !std::ranges::contains(tilesets, entry.first); });
    Colliders colliders;
    for (const ResolvedLayer& layer : map.flatten_layers()) {
        if (!colliders.empty() && can_have_passages(*layer.layer)) {
            // Colliders extend past `area`, and a passage cuts them there too.
            Rect bounds;
            for (const Collider& collider : colliders) {
                bounds = bounds | collider.shape.compute_bounds();
            }
            colliders = subtract_polygons(std::move(colliders), find_passages(map, layer, bounds));
        }
        Colliders layer_colliders = find_layer_colliders(map, layer, area);
        std::erase_if(layer_colliders, [](const Collider& collider) {
            return collider.kind == ColliderKind::passage;
        });
        colliders.append_range(layer_colliders | std::views::as_rvalue);
    }
    return colliders;
}

std::vector<Polygon> CollisionFinder::find_passages(const Map& map, const ResolvedLayer& layer,
                                                    Rect area) {
    std::vector<Polygon> passages;
    if (can_have_passages(*layer.layer)) {
        for (const auto& [shape, kind] : find_layer_colliders(map, layer, area)) {
            if (kind == ColliderKind::passage && shape.is_closed()) {
                passages.append_range(split_into_convex_pieces(shape));
            }
        }
    }
    return passages;
}

bool CollisionFinder::can_have_passages(const Layer& layer) {
    const TilesetPtr* tileset = layer.get_tileset();
    if (tileset != nullptr && !has_passage_by_tileset_.contains(*tileset)) {
        has_passage_by_tileset_[*tileset] = has_passage(**tileset);
    }
    return tileset != nullptr && has_passage_by_tileset_[*tileset];
}

Colliders CollisionFinder::find_layer_colliders(const Map& map, const ResolvedLayer& layer,
                                                Rect area) {
    const Projection projection = map.get_projection();
    const Vec offset = layer.style.offset;
    Colliders colliders;
    if (const auto* objects = layer.layer->as<ObjectLayer>()) {
        colliders =
            find_object_colliders(*objects, area.get_translated(Point{} - offset.round_to_point()));
    } else if (const auto source = TileSource::create(*layer.layer, *atlases_)) {
        const Rect cells =
            projection.get_overlapping_cells(area, offset) & Rect::from_size(map.size);
        colliders = find_tile_colliders(*source, cells, projection);
        if (std::ranges::contains(source->get_atlas()->get_tileset().terrains, TerrainRole::slope,
                                  &TerrainDefinition::role)) {
            // A slope extends into the cell below or above it.
            const Rect layer_area = area.get_translated(Point{} - offset.round_to_point());
            for (const int y : {cells.y - 1, cells.get_bottom()}) {
                const Rect row = Rect{cells.x, y, cells.width, 1} & Rect::from_size(map.size);
                std::ranges::copy_if(
                    find_tile_colliders(*source, row, projection), std::back_inserter(colliders),
                    [&](const Collider& collider) {
                        return collider.shape.kind == Shape::Kind::polygon &&
                               !(collider.shape.compute_bounds() & layer_area).empty();
                    });
            }
        }
    }
    for (Collider& collider : colliders) {
        collider.shape.position = collider.shape.position + offset;
    }
    return colliders;
}

auto CollisionFinder::get_tile_colliders(TileColliders& cache, Atlas& atlas, TileId tile)
    -> const std::vector<TileCollider>& {
    if (tile >= cache.size()) {
        cache.resize(atlas.get_tile_count());
    }
    if (!cache[tile]) {
        cache[tile].emplace();
        for (const Collider& collider : get_colliders(atlas, tile)) {
            const Shape& shape = collider.shape;
            const Rect box = Rect::from_extremes(shape.position, shape.position + shape.size) &
                             Rect::from_size(atlas.get_tile_size());
            cache[tile]->push_back(
                {collider, to_shape(box) == shape ? std::optional(box) : std::nullopt});
        }
    }
    return *cache[tile];
}

Colliders CollisionFinder::find_tile_colliders(TileSource& source, Rect cells,
                                               const Projection& projection) {
    Atlas& atlas = *source.get_atlas();
    TileColliders& cache = tile_colliders_[source.get_atlas()];
    // Boxes are merged in the atlas's pixels, where their coordinates are integers.
    const Projection atlas_projection(atlas.get_tile_size());
    Colliders colliders;
    std::array<BoxMerger, collider_kind_names.size()> mergers;
    source.for_each_instance_row(cells, projection, [&](std::span<const TileInstance> instances) {
        std::array<std::vector<Rect>, collider_kind_names.size()> boxes;
        for (const TileInstance& instance : instances) {
            for (const auto& [collider, box] : get_tile_colliders(cache, atlas, instance.tile)) {
                if (box && instance.is_aligned()) {
                    const Point origin = atlas_projection.to_pixels(instance.cell).round_to_point();
                    append_box(boxes[std::size_t(collider.kind)], box->get_translated(origin));
                } else {
                    colliders.push_back(
                        {transform_to_frame(instance.get_frame(projection), collider.shape,
                                            atlas.get_tile_size(), instance.flips),
                         collider.kind});
                }
            }
        }
        for (auto&& [merger, batch] : std::views::zip(mergers, boxes)) {
            merger.add_batch(std::move(batch));
        }
    });
    const Shape first_cell = TileInstance{}.get_frame(projection);
    for (auto&& [kind, merger] : std::views::enumerate(mergers)) {
        for (const Rect box : std::move(merger).finish()) {
            colliders.push_back(
                {transform_to_frame(first_cell, to_shape(box), atlas.get_tile_size()),
                 ColliderKind(kind)});
        }
    }
    return colliders;
}

} // namespace ecotone
