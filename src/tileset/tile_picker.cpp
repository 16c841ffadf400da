#include "tileset/tile_picker.hpp"

#include "core/hash.hpp"
#include "core/vectorize.hpp"
#include "terrain/max_terrain.hpp"

namespace ecotone {
namespace {

constexpr int feature_cache_index_bits = 12;

/// Returns false if any of the tiles is still pending.
ECOTONE_VECTORIZED bool lookup_tiles(const TileCode* codes, const VariantSelector* table,
                                     const TileId* buckets, std::uint32_t seed, Point start,
                                     int count, TileId* __restrict output) {
    TileId max_tile_id = 0;
    for (int i = 0; i < count; ++i) {
        output[i] = Atlas::select_variant(buckets, table[codes[i]],
                                          hash_position(seed, start.x + i, start.y));
        max_tile_id = std::max(max_tile_id, output[i]);
    }
    return max_tile_id != Atlas::pending_tile;
}

ECOTONE_VECTORIZED void replace_terrain(std::span<Terrain> terrains, Terrain old_terrain,
                                        Terrain new_terrain) {
    for (Terrain& terrain : terrains) {
        terrain = terrain == old_terrain ? new_terrain : terrain;
    }
}

} // namespace

void TilePicker::pick_area(const TerrainLayer& layer, Rect area, GridView<TileId> output) {
    for_each_point(get_overlapping_chunks(area), [&](Point chunk) {
        const Rect overlap = get_chunk_rect(chunk) & area;
        load_window(layer.field, overlap);
        for (int y = overlap.y; y < overlap.get_bottom(); ++y) {
            pick_run(layer, {overlap.x, y}, overlap.width, &output[y - area.y, overlap.x - area.x]);
        }
    });
}

TileId TilePicker::pick_tile(const TerrainLayer& layer, Point cell) {
    TileId tile = blank_tile;
    pick_area(layer, Rect::from_corners(cell, cell), make_grid_view(&tile, {1, 1}, 1));
    return tile;
}

void TilePicker::pick_strips(const TerrainLayer& layer, std::span<const Strip> tiles,
                             TileId* chunk) {
    Strip columns = tiles.front();
    for (const Strip& strip : tiles) {
        columns.bits |= strip.bits;
    }
    load_window(layer.field, columns.get_bounds() | tiles.back().get_bounds());
    for (const Strip& strip : tiles) {
        for_each_bit_run(strip.bits, [&](int x, int count) {
            pick_run(layer, {strip.get_left() + x, strip.y}, count,
                     chunk + to_chunk_offset(strip.y) * chunk_side + x);
        });
    }
}

void TilePicker::load_window(const TerrainField& field, Rect area) {
    area_ = area;
    window_area_ = field.scheme == Scheme::paths
                       ? Rect::from_origin_size({2 * area.x, area.y},
                                                to_point_grid_size(field.scheme, area.size()))
                       : feature_finder_.get_window_area(area);
    const auto point_count = std::size_t(window_area_.size().get_area());
    if (window_.size() < point_count + code_buffer_padding) {
        window_.resize(point_count + code_buffer_padding);
        juniors_.resize(window_.size());
        codes_.resize(window_.size());
    }
    field.read_area(window_area_, window_.data());
    if (field.scheme == Scheme::paths) {
        code_stride_ = area.width + 2;
        compute_path_codes(window_.data(), area.size(), codes_.data());
        return;
    }

    const TerrainRules& rules = atlas_->get_rules();
    const std::span points(window_.data(), point_count);
    window_has_features_ = feature_finder_.has_feature_terrains() &&
                           feature_finder_.is_feature_terrain(find_max_terrain(points));
    if (window_has_features_) {
        feature_cache_.resize(std::size_t{1} << feature_cache_index_bits);
        feature_finder_.load_window(make_grid_view(points, window_area_.size()), area);
        for (const Terrain alias : rules.get_traits().aliases) {
            replace_terrain(points, alias, rules.get_junior(alias));
        }
    }
    code_stride_ = window_area_.width;
    const Point corner = area.get_expanded(1).get_origin() - window_area_.get_origin();
    compute_codes(field.scheme, rules, &points[corner.y * code_stride_ + corner.x], juniors_.data(),
                  code_stride_, (area.height - 1) * code_stride_ + area.width, codes_.data());
}

void TilePicker::pick_run(const TerrainLayer& layer, Point start, int count, TileId* output) {
    const TileCode* codes = &codes_[(start.y - area_.y) * code_stride_ + (start.x - area_.x)];
    const std::span<VariantSelector> table = atlas_->get_selector_table();
    if (!lookup_tiles(codes, table.data(), atlas_->get_buckets(), layer.seed, start, count,
                      output)) {
        for (int i = 0; i < count; ++i) {
            if (output[i] != Atlas::pending_tile) {
                continue;
            }
            const Point tile{start.x + i, start.y};
            const VariantSelector selector = atlas_->get_selector(get_pattern_at(tile));
            if (codes[i] >> 8 != irregular_terrain) {
                table[codes[i]] = selector;
            }
            output[i] = Atlas::select_variant(atlas_->get_buckets(), selector,
                                              hash_position(layer.seed, tile.x, tile.y));
        }
    }

    if (!layer.pins.is_unmodified()) {
        apply_pins(layer.pins, start, count, output);
    }
    if (window_has_features_) {
        apply_features(layer.seed, start, count, output);
    }
}

void TilePicker::apply_features(std::uint32_t seed, Point start, int count, TileId* output) {
    for_each_bit(feature_finder_.get_feature_mask(start, count), [&](int i) {
        const Point cell{start.x + i, start.y};
        const FeatureFinder::Signature signature = feature_finder_.get_signature(cell);
        const std::uint64_t hash = signature.levels * 0x9E3779B97F4A7C15U +
                                   (signature.sources << 16 ^ output[i]) * 0xC2B2AE3D27D4EB4FU;
        FeatureCacheEntry& entry = feature_cache_[hash >> (64 - feature_cache_index_bits)];
        if (entry.signature != signature || entry.plain_tile != output[i]) {
            entry = {signature, output[i],
                     atlas_->get_selector(output[i], feature_finder_.get_features(cell))};
        }
        output[i] = Atlas::select_variant(atlas_->get_buckets(), entry.selector,
                                          hash_position(seed, cell.x, cell.y));
    });
}

void TilePicker::apply_pins(const TileGrid& pin_grid, Point start, int count, TileId* output) {
    const Chunk<SheetTile>& pins =
        pin_grid.get_chunk({to_chunk_index(start.x), to_chunk_index(start.y)});
    for (int i = 0; i < count && !pins.is_identical_to(Chunk<SheetTile>()); ++i) {
        const SheetTile pin = pins.at(to_chunk_offset(start.x) + i, to_chunk_offset(start.y));
        if (pin.is_set()) {
            output[i] = atlas_->get_pinned_tile(get_pattern_at({start.x + i, start.y}), pin);
        }
    }
}

Pattern TilePicker::get_pattern_at(Point tile) const {
    const Scheme scheme = atlas_->get_scheme();
    return normalize_pattern(scheme, atlas_->get_rules(),
                             read_neighborhood(scheme, tile, [this](Point p) {
                                 const Point local_point = p - window_area_.get_origin();
                                 return window_[local_point.y * window_area_.width + local_point.x];
                             }));
}

} // namespace ecotone
