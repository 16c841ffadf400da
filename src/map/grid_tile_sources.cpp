#include "map/grid_tile_sources.hpp"

#include "core/limits.hpp"

#include <ranges>

namespace ecotone {
namespace {

/// Larger changes are reported by chunk, since comparing their cells would take more than a frame.
bool is_small_change(std::span<const Rect> changed_chunks) {
    constexpr std::int64_t max_cell_count = 256 * chunk_area;
    std::int64_t cell_count = 0;
    for (const Rect rect : changed_chunks) {
        cell_count += rect.size().get_area();
    }
    return cell_count <= max_cell_count;
}

/// Wraps `convert(SheetTile)` so that a run of equal tiles calls it once.
template <class Converter>
auto cache_last_result(const Converter& convert) {
    return
        [convert, last_tile = SheetTile{}, result = convert(SheetTile{})](SheetTile tile) mutable {
            if (std::exchange(last_tile, tile) != tile) {
                result = convert(tile);
            }
            return result;
        };
}

auto make_stamp_color_getter(Atlas& atlas, std::function<Color(TileId)> get_tile_color) {
    return cache_last_result([&atlas, get_tile_color = std::move(get_tile_color)](SheetTile tile) {
        return get_tile_color(atlas.get_stamped_tile(tile));
    });
}

/// Darkens the samples that a wall covers, one row of which is `output`.
void shade_walls(const TerrainGrid& points, std::span<const std::uint8_t> elevations, Point first,
                 int step, std::span<Color> output) {
    std::vector<int> levels(output.size());
    const auto sample_levels = [&](int distance) {
        points.sample_row(first - Point{0, distance}, step, std::span(levels),
                          [&](int& level, Terrain terrain) {
                              level = elevations[terrain] - std::max(distance - 1, 0);
                          });
    };
    sample_levels(0);
    std::vector<int> ground_levels = levels;
    for (int distance = 1; distance <= std::min<int>(std::ranges::max(elevations), first.y);
         ++distance) {
        sample_levels(distance);
        for (auto&& [color, level, ground_level] : std::views::zip(output, levels, ground_levels)) {
            if (level > ground_level) {
                color = {std::uint8_t(color.r / 2), std::uint8_t(color.g / 2),
                         std::uint8_t(color.b / 2), std::uint8_t(128 + color.a / 2)};
                ground_level = std::numeric_limits<int>::max();
            }
        }
    }
}

} // namespace

TerrainTileSource::TerrainTileSource(const TerrainLayer& layer, const std::shared_ptr<Atlas>& atlas)
    : TileSource(atlas, layer.field.get_size_in_tiles()), layer_(layer), retiler_(atlas, size()) {}

std::optional<std::vector<Rect>> TerrainTileSource::update(const Layer& layer) {
    const auto* next = layer.as<TerrainLayer>();
    if (next == nullptr || next->tileset != layer_.tileset || next->seed != layer_.seed ||
        next->field.scheme != layer_.field.scheme || next->field.get_size_in_tiles() != size() ||
        next->field.outside_terrain != layer_.field.outside_terrain) {
        return std::nullopt;
    }
    std::vector<Rect> dirty_rects = next->pins.find_unshared_chunks(layer_.pins);
    for (const Rect points : next->field.points.find_unshared_chunks(layer_.field.points)) {
        dirty_rects.push_back(retiler_.get_picker().get_feature_finder().add_dependent_tiles(
                                  next->field.get_dependent_area(points)) &
                              Rect::from_size(size()));
    }
    if (dirty_rects.empty()) {
        return dirty_rects;
    }
    const TerrainLayer previous = std::exchange(layer_, *next);
    if (!is_small_change(dirty_rects)) {
        retiler_.clear();
        return dirty_rects;
    }
    const PointSet dirty_tiles =
        retiler_.get_dependent_tiles(layer_,
                                     layer_.field.points.find_differences(previous.field.points)) |
        layer_.pins.find_differences(previous.pins);
    retiler_.recompute_tiles(layer_, dirty_tiles);
    return dirty_tiles.get_bounds_by_chunk();
}

PointSet TerrainTileSource::apply_paint(const TerrainLayer& layer, const PointSet& changed_points) {
    if (retiler_.get_picker().get_feature_finder().has_feature_terrains()) {
        // The retiler knows only of the features in the chunks that it has cached.
        const PointSet nearby_tiles = layer.field.get_dependent_tiles(changed_points);
        for (const Strip& strip : nearby_tiles.get_strips()) {
            get_strip_tiles(strip);
        }
    }
    PointSet tiles = retiler_.get_dependent_tiles(layer, changed_points);
    if (!layer.pins.is_unmodified()) {
        tiles = tiles | layer.pins.find_differences(layer_.pins);
    }
    previous_tiles_.clear();
    for (const Strip& strip : tiles.get_strips()) {
        for_each_bit(strip.bits, [&, row = get_strip_tiles(strip)](int x) {
            previous_tiles_.push_back(row[x]);
        });
    }

    // Copying the whole grid would cost one pointer per band.
    changed_points.for_each([&](Point p) { layer_.field.points.set(p, layer.field.points.at(p)); });
    if (!layer.pins.is_unmodified()) {
        layer_.pins = layer.pins;
    }
    retiler_.recompute_tiles(layer_, tiles);

    PointSet::Builder changed_tiles(tiles.get_strips().size());
    for (auto previous_tile = previous_tiles_.begin(); Strip strip : tiles.get_strips()) {
        for_each_bit(strip.bits, [&, row = get_strip_tiles(strip)](int x) {
            strip.bits ^= Bits{row[x] == *previous_tile++} << x;
        });
        changed_tiles.add(strip);
    }
    return std::move(changed_tiles).build();
}

void TerrainTileSource::read_tiles(Rect area, GridView<TileId> output) {
    for_each_point(get_overlapping_chunks(area), [&](Point chunk) {
        const Rect overlap = get_chunk_rect(chunk) & area;
        for (int y = overlap.y; y < overlap.get_bottom(); ++y) {
            std::copy_n(get_strip_tiles({y, chunk.x}) + to_chunk_offset(overlap.x), overlap.width,
                        &output[y - area.y, overlap.x - area.x]);
        }
    });
}

TileSource::ColorSampler
TerrainTileSource::make_color_sampler(std::function<Color(TileId)> get_tile_color) {
    Atlas& atlas = *get_atlas();
    std::array<Color, limits::max_terrain_count> colors{};
    for (Terrain terrain = 0; terrain < atlas.get_rules().get_terrain_count(); ++terrain) {
        colors[terrain] =
            get_tile_color(atlas.get_dominant_variant(Pattern::make_uniform(terrain)));
    }
    // Walls multiply the cost of a sample, which only a small map can afford. Most frames take no
    // samples, so the search for walls waits for the first.
    auto shows_walls = [this, result = std::optional<bool>()]() mutable {
        if (!result) {
            const FeatureFinder& finder = retiler_.get_picker().get_feature_finder();
            const auto is_feature = [&](Terrain t) { return finder.is_feature_terrain(t); };
            result = size().get_area() <= std::int64_t{1024} * 1024 &&
                     finder.has_feature_terrains() &&
                     !layer_.field.points.find_points(is_feature).empty();
        }
        return *result;
    };
    return [this, colors, shows_walls, elevations = compute_elevations(*layer_.tileset),
            get_pin_color = make_stamp_color_getter(atlas, std::move(get_tile_color))](
               Point first, int step, std::span<Color> output) mutable {
        const TerrainGrid& points = layer_.field.points;
        const auto write_color = [&](Color& color, Terrain terrain) { color = colors[terrain]; };
        if (layer_.is_path_layer()) {
            points.sample_row(get_side_point(first, west), 2 * step, output, write_color);
            points.sample_row(
                get_side_point(first, north), 2 * step, output,
                [&](Color& color, Terrain path) { color = path != 0 ? colors[path] : color; });
        } else {
            points.sample_row(first, step, output, write_color);
            if (shows_walls() && std::ranges::max(elevations) > 0) {
                shade_walls(points, elevations, first, step, output);
            }
        }
        if (!layer_.pins.is_unmodified()) {
            layer_.pins.sample_row(first, step, output, [&](Color& color, SheetTile pin) {
                color = pin.is_set() ? get_pin_color(pin) : color;
            });
        }
    };
}

void TerrainTileSource::compute_tiles(Rect area, GridView<TileId> output) {
    retiler_.get_picker().pick_area(layer_, area, output);
}

const TileId* TerrainTileSource::get_strip_tiles(Strip strip) {
    const Retiler::ChunkTiles& tiles = retiler_.get_chunk(layer_, strip.get_chunk_index());
    return &tiles[to_chunk_offset(strip.y) * chunk_side];
}

std::optional<std::vector<Rect>> StampTileSource::update(const Layer& layer) {
    const auto* next = layer.as<TileLayer>();
    if (next == nullptr || next->tileset != layer_.tileset || next->tiles.size() != size()) {
        return std::nullopt;
    }
    const TileLayer previous = std::exchange(layer_, *next);
    const std::vector<Rect> chunks = layer_.tiles.find_unshared_chunks(previous.tiles);
    return is_small_change(chunks)
               ? layer_.tiles.find_differences(previous.tiles).get_bounds_by_chunk()
               : chunks;
}

TileSource::ColorSampler
StampTileSource::make_color_sampler(std::function<Color(TileId)> get_tile_color) {
    return [this, get_color = make_stamp_color_getter(*get_atlas(), std::move(get_tile_color))](
               Point first, int step, std::span<Color> output) mutable {
        layer_.tiles.sample_row(first, step, output,
                                [&](Color& color, SheetTile tile) { color = get_color(tile); });
    };
}

void StampTileSource::compute_tiles(Rect area, GridView<TileId> output) {
    auto get_tile_id = cache_last_result(
        [&atlas = *get_atlas()](SheetTile tile) { return atlas.get_stamped_tile(tile); });
    std::vector<SheetTile> row(area.width);
    for (int y = 0; y < area.height; ++y) {
        layer_.tiles.read_area({area.x, area.y + y, area.width, 1},
                               make_grid_view(row, {area.width, 1}));
        std::ranges::transform(row, &output[y, 0], std::ref(get_tile_id));
    }
}

} // namespace ecotone
