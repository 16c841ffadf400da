#include "generate/map/map_generator.hpp"

#include "core/error.hpp"
#include "generate/map/presets.hpp"
#include "generate/map/zones.hpp"
#include "grid/rasterize.hpp"
#include "terrain/paint.hpp"

namespace ecotone {
namespace {

using namespace landscape;

/// Morphological closing and opening: removes islands, spurs, holes and gaps that are one point
/// wide.
PointSet remove_thin_features(PointSet points) {
    for (const Point offset : {to_offset(east), to_offset(south)}) {
        points = points | points.get_translated(offset);
    }
    for (const Point offset : {Point{-1, 0}, Point{0, -1}, Point{-1, 0}, Point{0, -1}}) {
        points = points & points.get_translated(offset);
    }
    for (const Point offset : {to_offset(east), to_offset(south)}) {
        points = points | points.get_translated(offset);
    }
    return points;
}

/// Returns the largest connected component found. Stops early once it outnumbers the remaining
/// points.
PointSet find_largest_component(PointSet points) {
    constexpr int max_attempt_count = 16;
    PointSet largest;
    for (int i = 0; i < max_attempt_count && points.count_points() > largest.count_points(); ++i) {
        const Strip middle_strip = points.get_strips()[points.get_strips().size() / 2];
        PointSet component =
            find_connected_component(points, middle_strip.get_bounds().get_origin());
        points = points - component;
        if (component.count_points() > largest.count_points()) {
            largest = std::move(component);
        }
    }
    return largest;
}

/// Fills zones from the surround inward. Each terrain takes the highest points of a height field
/// among those far enough inside its outer terrain, so every border is legal without settling.
class TerrainGenerator {
public:
    TerrainGenerator(const SampleDomain& domain, const Tileset& tileset, const MapRecipe& recipe)
        : domain_(domain), topology_(tileset.get_rules().get_topology()),
          recipe_(
              resolve_recipe(recipe, tileset, {int(domain.get_width()), int(domain.get_height())})),
          zones_(build_zones(*recipe_.surround, tileset)),
          height_field_(make_height_field(domain, recipe_)) {}

    /// The recipe's shares apply to `area`. The rest of the domain is filled with the surround.
    TerrainGrid generate_grid(PointSet area, const Progress& progress) {
        std::vector<double> cumulative_shares = recipe_.shares;
        for (std::size_t i = zones_.size() - 1; i > 0; --i) {
            cumulative_shares[zones_[i].outer] += cumulative_shares[zones_[i].terrain];
        }
        const auto total_point_count = double(area.count_points());

        const Terrain surround = zones_.front().terrain;
        TerrainGrid grid(domain_.grid_size, surround);
        std::vector<PointSet> available_regions(cumulative_shares.size());
        available_regions[surround] = recipe_.shares[surround] > 0
                                          ? area.get_clipped(grid.get_bounds().get_expanded(-1))
                                          : std::move(area);
        for (std::size_t i = 1; i < zones_.size(); ++i) {
            progress.report(double(i), double(zones_.size()));
            const Zone& zone = zones_[i];
            PointSet& available_region = available_regions[zone.outer];

            const PointSet region =
                select_region(zone, available_region,
                              std::llround(cumulative_shares[zone.terrain] * total_point_count));
            grid.fill(region, zone.terrain);
            const auto remaining_zones = std::span(zones_).subspan(i + 1);
            const auto has_remaining_inner_zones = [&](Terrain outer) {
                return std::ranges::count(remaining_zones, outer, &Zone::outer) != 0;
            };
            available_region = has_remaining_inner_zones(zone.outer)
                                   ? available_region - topology_.dilate(region)
                                   : PointSet{};
            if (has_remaining_inner_zones(zone.terrain)) {
                const PointSet outer_ring =
                    topology_.get_ring(region).get_clipped(grid.get_bounds());
                available_regions[zone.terrain] = region - topology_.dilate(outer_ring);
            }
        }
        grid.compact();
        return grid;
    }

private:
    PointSet select_region(const Zone& zone, const PointSet& available_region,
                           std::int64_t point_count) {
        if (available_region.empty() || point_count == 0) {
            return {};
        }
        PointSet region = remove_thin_features(
                              make_zone_field(zone).select_highest(available_region, point_count)) &
                          available_region;
        const bool is_cave =
            recipe_.preset == Preset::caves && zone.depth == 1 && zone.sibling_index == 0;
        // A preview is too coarse to determine which passages connect.
        return is_cave && domain_.tiles_per_point == 1 ? find_largest_component(std::move(region))
                                                       : region;
    }

    /// The coast follows the height field. The beach's inner edge adds some noise to it, so the
    /// beach width varies. Other zones use patch noise biased toward high ground.
    HeightField make_zone_field(const Zone& zone) {
        const int shore_depth = has_shore(zones_) ? 2 : 1;
        if (zone.depth == 1 && zone.sibling_index == 0) {
            return height_field_;
        }
        if (zone.depth == shore_depth && zone.sibling_index == 0) {
            return height_field_.add_weighted(recipe_.preset == Preset::caves ? 0.06F : 0.25F,
                                              get_patch_field(0));
        }
        const int inland_depth = std::min(zone.depth - shore_depth, 2);
        return height_field_.add_weighted(
            1.8F,
            get_patch_field((inland_depth + 1 + zone.sibling_index) % int(patch_fields_.size())));
    }

    const HeightField& get_patch_field(int index) {
        if (!patch_fields_[index]) {
            patch_fields_[index] = make_patch_field(domain_, recipe_, index);
        }
        return *patch_fields_[index];
    }

    SampleDomain domain_;
    Topology topology_;
    MapRecipe recipe_;
    std::vector<Zone> zones_;
    HeightField height_field_;
    std::array<std::optional<HeightField>, 5> patch_fields_;
};

TerrainGrid generate_domain(const SampleDomain& domain, const Tileset& tileset,
                            const MapRecipe& recipe, const Progress& progress) {
    return TerrainGenerator(domain, tileset, recipe)
        .generate_grid(PointSet(Rect::from_size(domain.grid_size)), progress);
}

void reject_path_layer(const TerrainLayer& layer) {
    if (layer.is_path_layer()) {
        throw Error("a path layer cannot be generated; choose a terrain layer");
    }
}

} // namespace

Map generate_map(Size size, const TilesetPtr& tileset, const MapRecipe& recipe,
                 const Progress& progress) {
    Map map = create_map(size, tileset, 0, recipe.seed);
    generate_terrain(*map.layers.front().as<TerrainLayer>(), recipe, progress);
    return map;
}

void generate_terrain(TerrainLayer& layer, const MapRecipe& recipe, const Progress& progress) {
    reject_path_layer(layer);
    const TerrainGrid generated_grid =
        generate_domain({layer.field.points.size()}, *layer.tileset, recipe, progress);
    layer.edit_points(layer.get_rules(), [&](TerrainGrid& grid) {
        return generated_grid.find_differences(std::exchange(grid, generated_grid));
    });
}

void generate_terrain(TerrainLayer& layer, const PointSet& selection, const MapRecipe& recipe,
                      const Progress& progress) {
    reject_path_layer(layer);
    const PointSet clipped_selection = selection.get_clipped(layer.field.points.get_bounds());
    if (clipped_selection.empty()) {
        return;
    }
    const Rect bounds = clipped_selection.get_bounds();
    const PointSet area = clipped_selection.get_translated(Point{} - bounds.get_origin());
    const TerrainGrid generated_grid = TerrainGenerator({bounds.size()}, *layer.tileset, recipe)
                                           .generate_grid(area, progress.make_subrange(0, 0.5));

    const TerrainRules rules = layer.get_rules();
    const ProtectionFilter outside_protection = [&](const PointSet& points) {
        return points - clipped_selection;
    };
    TerrainGrid result = layer.field.points;
    for (int index = 0; index < rules.get_terrain_count(); ++index) {
        const auto terrain = Terrain(index);
        progress.make_subrange(0.5, 1).report(terrain, rules.get_terrain_count());
        const PointSet target_points =
            generated_grid.find_points(area, [=](Terrain t) { return t == terrain; })
                .get_translated(bounds.get_origin());
        paint_terrain(
            result, rules, terrain,
            find_paintable_points(result, rules, terrain, target_points, outside_protection));
    }
    layer.edit_points(rules, [&](TerrainGrid& grid) {
        return result.find_differences(std::exchange(grid, result));
    });
}

TerrainGrid generate_preview(Size grid_size, int max_side, const Tileset& tileset,
                             const MapRecipe& recipe) {
    const int longest_side = std::max(grid_size.width, grid_size.height);
    const int preview_side = std::min(longest_side, max_side);
    const Size size{std::max(grid_size.width * preview_side / longest_side, 1),
                    std::max(grid_size.height * preview_side / longest_side, 1)};
    return generate_domain({size, float(longest_side) / float(preview_side)}, tileset, recipe, {});
}

} // namespace ecotone
