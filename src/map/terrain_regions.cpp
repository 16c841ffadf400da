#include "map/terrain_regions.hpp"

#include <ranges>

namespace ecotone {
namespace {

class InsetRegionBuilder {
public:
    explicit InsetRegionBuilder(const Tileset& tileset)
        : tileset_(tileset),
          padded_bounds_(
              Rect::from_size(tileset.tile_size).get_expanded(get_surface_depth(tileset))) {}

    TerrainRegions add_corners(const Pattern& pattern) && {
        const Rect center{tileset_.tile_size.width / 2, tileset_.tile_size.height / 2};
        for (const Direction corner : corners) {
            assign(pattern[corner], get_area_beyond(center, corner));
        }
        return std::move(regions_);
    }

    /// `get_owner(neighbor)` is the terrain whose art draws the border with `neighbor`.
    TerrainRegions add_borders(const Pattern& pattern, int min_inset, auto get_owner) && {
        assign(pattern.center, padded_bounds_);
        for (const Direction direction : directions) {
            if (const Terrain neighbor = pattern[direction]; neighbor != pattern.center) {
                const Rect interior =
                    get_terrain_interior(tileset_, get_owner(neighbor), min_inset);
                assign(neighbor, get_area_beyond(interior, direction));
            }
        }
        return std::move(regions_);
    }

    TerrainRegions add_paths(const Pattern& pattern) && {
        assign(0, padded_bounds_);
        for (const Direction side : sides) {
            if (pattern[side] != 0) {
                const Rect interior = get_terrain_interior(tileset_, pattern[side]);
                const Rect path_band =
                    to_offset(side).x == 0
                        ? Rect{interior.x, padded_bounds_.y, interior.width, padded_bounds_.height}
                        : Rect{padded_bounds_.x, interior.y, padded_bounds_.width, interior.height};
                assign(pattern[side], interior | (path_band & get_area_beyond(interior, side)));
            }
        }
        assign(pattern.center, get_terrain_interior(tileset_, pattern.center));
        return std::move(regions_);
    }

private:
    void assign(Terrain terrain, Rect area) {
        const PointSet new_pixels(area);
        for (PointSet& pixels : regions_ | std::views::values) {
            pixels = pixels - new_pixels;
        }
        regions_[terrain] = regions_[terrain] | new_pixels;
    }

    /// The half-plane or quadrant beyond `box` in `direction`, clipped to `padded_bounds_`.
    Rect get_area_beyond(Rect box, Direction direction) const {
        const Point offset = to_offset(direction);
        return Rect::from_edges(offset.x > 0 ? box.get_right() : padded_bounds_.x,
                                offset.y > 0 ? box.get_bottom() : padded_bounds_.y,
                                offset.x < 0 ? box.x : padded_bounds_.get_right(),
                                offset.y < 0 ? box.y : padded_bounds_.get_bottom());
    }

    const Tileset& tileset_;
    Rect padded_bounds_;
    TerrainRegions regions_;
};

/// Replaces each neighbor of a `blob` or `sides` tile by the terrain that the tile shows toward it.
Pattern get_shown_pattern(Atlas& atlas, Pattern pattern) {
    const Terrain center = pattern.center;
    const Terrain junior = atlas.get_rules().get_junior(center);
    const auto has_transparent_edge = [&] {
        const TileId isolated_tile = atlas.get_dominant_variant(
            make_transition_pattern(atlas.get_scheme(), center, junior, 0));
        return atlas.get_tile(isolated_tile).variant.background_piece_count > 0 ||
               !atlas.render_tile(isolated_tile).is_opaque();
    };
    for (Terrain& neighbor : pattern.neighbors) {
        if (neighbor != center && neighbor != junior &&
            !std::ranges::contains(atlas.get_tileset().terrains[center].blocks,
                                   std::optional(neighbor), &Block::against)) {
            // Transparent art is stacked by seniority, and opaque art includes its junior.
            neighbor = has_transparent_edge() ? std::min(neighbor, center) : junior;
        }
    }
    return pattern;
}

/// Assigns the colors of one tile to terrains.
class TerrainColorClassifier {
public:
    TerrainColorClassifier(Atlas& atlas, const TerrainRegions& regions)
        : has_empty_terrain_(regions.contains(0) && (atlas.get_scheme() == Scheme::paths ||
                                                     atlas.get_tileset().has_empty_terrain())) {
        constexpr std::size_t max_sample_count = 1024;
        for (const Terrain terrain : regions | std::views::keys) {
            const Image fill =
                atlas.render_tile(atlas.get_dominant_variant(Pattern::make_uniform(terrain)));
            const std::span<const Color> pixels = fill.get_pixels();
            const std::size_t stride = pixels.size() / max_sample_count | 1;
            for (std::size_t i = 0; i < pixels.size(); i += stride) {
                if (pixels[i].a >= min_collision_alpha &&
                    !std::ranges::contains(samples_, std::pair(terrain, pixels[i]))) {
                    samples_.emplace_back(terrain, pixels[i]);
                }
            }
        }
    }

    /// `default_terrain` wins a tie.
    Terrain classify(Color color, Terrain default_terrain) const {
        if (color.a < min_collision_alpha || samples_.empty()) {
            return color.a < min_collision_alpha && has_empty_terrain_ ? 0 : default_terrain;
        }
        const auto get_rank = [&](const std::pair<Terrain, Color>& sample) {
            const auto& [terrain, other] = sample;
            return std::pair(std::abs(color.r - other.r) + std::abs(color.g - other.g) +
                                 std::abs(color.b - other.b),
                             terrain != default_terrain);
        };
        return std::ranges::min_element(samples_, {}, get_rank)->first;
    }

private:
    bool has_empty_terrain_;
    std::vector<std::pair<Terrain, Color>> samples_;
};

/// The terrain of each pixel of `tile`, in row-major order.
std::vector<Terrain> classify_pixels(Atlas& atlas, TileId tile, Terrain center,
                                     const TerrainRegions& inset_regions) {
    const Variant variant = atlas.get_tile(tile).variant;
    if (const Terrain junior = atlas.get_rules().get_junior(center);
        variant.background_piece_count > 0 && inset_regions.size() == 2 &&
        inset_regions.contains(junior)) {
        const Image art = render_recipe(
            atlas.get_tileset(),
            {variant.recipe.begin() + variant.background_piece_count, variant.recipe.end()});
        return art.get_pixels() | std::views::transform([&](Color color) {
                   return color.a >= min_collision_alpha ? center : junior;
               }) |
               std::ranges::to<std::vector>();
    }
    const Image image = atlas.render_tile(tile);
    const TerrainColorClassifier classifier(atlas, inset_regions);
    std::vector<Terrain> labels(image.size().get_area());
    for (const auto& [terrain, pixels] : inset_regions) {
        pixels.get_clipped(image.get_bounds()).for_each([&](Point p) {
            labels[p.y * image.get_width() + p.x] = classifier.classify(image[p], terrain);
        });
    }
    return labels;
}

/// Replaces each label by the most frequent one near it, which removes speckles.
std::vector<Terrain> apply_majority_filter(const std::vector<Terrain>& labels, Rect bounds) {
    const int radius = std::clamp(bounds.height / 16, 1, 3);
    std::vector<Terrain> filtered_labels;
    for_each_point(bounds, [&](Point p) {
        std::map<Terrain, int> counts;
        for_each_point(Rect::from_corners(p, p).get_expanded(radius), [&](Point neighbor) {
            const Point source = bounds.clamp_point(neighbor);
            ++counts[labels[source.y * bounds.width + source.x]];
        });
        filtered_labels.push_back(
            std::ranges::max_element(counts, {}, &std::pair<const Terrain, int>::second)->first);
    });
    return filtered_labels;
}

/// Returns the parts of a region that do not touch the terrain's inset region to the terrains whose
/// inset regions they lie in. Such a part is a detail in another terrain's colors.
void remove_islands(TerrainRegions& regions, const TerrainRegions& inset_regions) {
    PointSet islands;
    for (const auto& [terrain, inset_pixels] : inset_regions) {
        PointSet& pixels = regions[terrain];
        PointSet connected = pixels & inset_pixels;
        for (PointSet previous; previous != connected;) {
            previous = std::exchange(connected, connected.get_dilated() & pixels);
        }
        islands = islands | (pixels - connected);
        pixels = std::move(connected);
    }
    for (const auto& [terrain, inset_pixels] : inset_regions) {
        regions[terrain] = regions[terrain] | (islands & inset_pixels);
    }
}

} // namespace

Rect get_terrain_interior(const Tileset& tileset, Terrain terrain, int min_inset) {
    const auto get_inset = [&](int side_length) {
        return std::clamp(tileset.terrains[terrain].border_inset.value_or(side_length / 4),
                          min_inset, (side_length - 1) / 2);
    };
    const auto [width, height] = tileset.tile_size;
    return Rect::from_edges(get_inset(width), get_inset(height), width - get_inset(width),
                            height - get_inset(height));
}

TerrainRegions compute_inset_regions(Atlas& atlas, TileId tile, const Pattern& pattern) {
    InsetRegionBuilder builder(atlas.get_tileset());
    const auto get_senior = [&](Terrain neighbor) { return std::max(neighbor, pattern.center); };
    switch (atlas.get_scheme()) {
    case Scheme::corners:
    case Scheme::reduced: return std::move(builder).add_corners(pattern);
    case Scheme::paths: return std::move(builder).add_paths(pattern);
    case Scheme::base_n:
        // The tiles on both sides encode the border; the senior tile draws it.
        return std::move(builder).add_borders(
            normalize_pattern(Scheme::sides, atlas.get_rules(), pattern), 0, get_senior);
    case Scheme::overlay:
        // The overlay is the senior terrain's only border art, so its inset is at least 1.
        return std::move(builder).add_borders(pattern, 1, get_senior);
    case Scheme::sides:
    case Scheme::blob: break;
    }
    if (atlas.get_tileset().get_tile_metadata(atlas.get_tile(tile).variant.source).pattern) {
        return std::move(builder).add_borders(pattern, 0, get_senior);
    }
    return std::move(builder).add_borders(get_shown_pattern(atlas, pattern), 0,
                                          [&](Terrain) { return pattern.center; });
}

TerrainRegions compute_drawn_regions(Atlas& atlas, TileId tile, const Pattern& pattern,
                                     const TerrainRegions& inset_regions) {
    const Rect bounds = Rect::from_size(atlas.get_tile_size());
    const std::vector<Terrain> labels =
        apply_majority_filter(classify_pixels(atlas, tile, pattern.center, inset_regions), bounds);
    // Past a side, the art continues unless the cell there has another terrain.
    const auto is_in_other_cell = [&](Point offset) {
        return has_cell_tiles(atlas.get_scheme()) &&
               std::ranges::any_of(sides, [&](Direction side) {
                   const Point normal = to_offset(side);
                   return pattern[side] != pattern.center &&
                          offset.x * normal.x + offset.y * normal.y > 0;
               });
    };
    std::map<Terrain, PointSet::Builder> builders;
    for (const auto& [terrain, pixels] : inset_regions) {
        pixels.for_each([&](Point p) {
            const Point source = bounds.clamp_point(p);
            const Terrain label = labels[source.y * bounds.width + source.x];
            builders[is_in_other_cell(p - source) ? terrain : label].add(p);
        });
    }
    TerrainRegions regions;
    for (auto& [terrain, builder] : builders) {
        regions[terrain] = std::move(builder).build();
    }
    remove_islands(regions, inset_regions);
    return regions;
}

} // namespace ecotone
