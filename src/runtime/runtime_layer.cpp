#include "runtime/runtime_layer.hpp"

#include "image/png.hpp"
#include "map/feature_painting.hpp"
#include "map/grid_tile_sources.hpp"
#include "map/layer_cast.hpp"
#include "terrain/paths.hpp"

#include <format>

namespace ecotone::runtime {

Bitmap to_bitmap(const Image& image) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(image.get_pixels().data());
    return {
        image.get_width(), image.get_height(), {bytes, bytes + image.get_pixels().size_bytes()}};
}

Rect clip_area(Area area, Rect bounds) {
    const auto compute_end = [](int start, int length, int limit) {
        return int(std::min<std::int64_t>(std::int64_t{start} + std::max(length, 0), limit));
    };
    const int left = std::max(area.x, bounds.x);
    const int top = std::max(area.y, bounds.y);
    return Rect::from_edges(left, top,
                            std::max(compute_end(area.x, area.width, bounds.get_right()), left),
                            std::max(compute_end(area.y, area.height, bounds.get_bottom()), top));
}

RuntimeLayer::RuntimeLayer(Layer& layer, std::unique_ptr<TileSource> source, Size tile_size)
    : layer_(layer), tile_bounds_(Rect::from_size(source->size())), tile_size_(tile_size),
      source_(std::move(source)) {
    if (const auto* terrain = layer.as<TerrainLayer>()) {
        rules_ = terrain->get_rules();
    }
}

std::vector<std::string> RuntimeLayer::terrains() const {
    std::vector<std::string> names;
    if (const auto* layer = layer_.as<TerrainLayer>()) {
        std::ranges::transform(layer->tileset->terrains, std::back_inserter(names),
                               &TerrainDefinition::name);
    }
    return names;
}

int RuntimeLayer::terrain(std::string_view name) const {
    return get_terrain_layer(layer_).tileset->resolve_terrain(name);
}

int RuntimeLayer::terrain_at(Cell cell) const {
    const TerrainLayer& layer = get_terrain_layer(layer_);
    const Point point = get_paint_bounds().get_expanded(1).clamp_point({cell.x, cell.y});
    return layer.is_path_layer()
               ? normalize_pattern(Scheme::paths, rules_, layer.field.get_neighborhood(point))
                     .center
               : layer.field.at(point);
}

std::span<const Cell> RuntimeLayer::paint(int terrain, std::span<const Cell> cells) {
    PointSet::Builder points;
    for (const auto [x, y] : cells) {
        if (get_paint_bounds().contains({x, y})) {
            points.add(Point{x, y});
        }
    }
    return paint_points(terrain, std::move(points).build());
}

std::span<const Cell> RuntimeLayer::paint(int terrain, Area cells) {
    return paint_points(terrain, PointSet(clip_area(cells, get_paint_bounds())));
}

std::span<const Cell> RuntimeLayer::paint_points(int terrain, const PointSet& cells) {
    const bool is_paths = get_terrain_layer(layer_).is_path_layer();
    if (terrain < 0 || terrain >= rules_.get_terrain_count()) {
        throw Error(std::format("the layer \"{}\" has terrains 0 to {}, and no {}", layer_.name,
                                rules_.get_terrain_count() - 1, terrain));
    }
    auto& layer = *layer_.as<TerrainLayer>();
    const auto apply_paint = [&](const PointSet& points) {
        PointSet changed_points;
        const auto paint_resolved = [&](Terrain resolved_terrain, const PointSet& resolved_points) {
            PointSet new_points = layer.paint(rules_, resolved_terrain, resolved_points);
            changed_points =
                changed_points.empty() ? std::move(new_points) : changed_points | new_points;
        };
        resolve_stroke(layer, Terrain(terrain), points, std::ref(paint_resolved));
        changed_cells_.clear();
        dynamic_cast<TerrainTileSource&>(*source_)
            .apply_paint(layer, changed_points)
            .for_each([this](Point cell) { changed_cells_.push_back({cell.x, cell.y}); });
    };
    if (is_paths) {
        apply_paint(terrain == 0 ? get_all_sides(cells) : get_shared_sides(cells));
    } else {
        apply_paint(cells);
    }
    return changed_cells_;
}

Tile RuntimeLayer::tile(Cell cell) {
    const Point point{cell.x, cell.y};
    return tile_bounds_.contains(point) ? source_->get_tile(point) : blank_tile;
}

Bitmap RuntimeLayer::atlas(int columns) const {
    if (columns < 1) {
        throw Error("an atlas needs at least one column");
    }
    const int count = int(tile_count());
    const int row_count = (count - 1) / columns + 1;
    validate_image_size(std::int64_t{columns} * tile_size_.width,
                        std::int64_t{row_count} * tile_size_.height);
    const SheetGrid grid{tile_size_};
    Image image({columns * tile_size_.width, row_count * tile_size_.height});
    for (int tile = 1; tile < count; ++tile) {
        image.paste(source_->get_atlas()->render_tile(tile).get_resized(tile_size_),
                    grid.get_cell_rect({tile % columns, tile / columns}).get_origin());
    }
    return to_bitmap(image);
}

Tile RuntimeLayer::frame(Tile tile, std::int64_t milliseconds) const {
    return tile < tile_count() ? source_->get_atlas()->get_frame_at(tile, milliseconds)
                               : blank_tile;
}

} // namespace ecotone::runtime
