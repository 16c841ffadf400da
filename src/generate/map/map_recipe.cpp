#include "generate/map/map_recipe.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "generate/map/zones.hpp"
#include "tileset/ground_terrains.hpp"

#include <format>
#include <numeric>

namespace ecotone {
namespace {

using landscape::Zone;

bool is_water(const TerrainDefinition& definition) {
    const std::string name = fold_case(definition.name);
    return !definition.is_orphaned &&
           std::ranges::any_of(std::array{"water", "sea", "ocean"},
                               [&](auto word) { return name.contains(word); });
}

/// Returns the zones of the ground terrains, without one-way platforms, which are placed manually.
std::vector<Zone> build_natural_zones(Terrain surround, const Tileset& tileset) {
    const std::vector<Terrain> ground_terrains = list_ground_terrains(tileset);
    std::vector<Zone> zones = landscape::build_zones(surround, tileset);
    std::erase_if(zones, [&](const Zone& zone) {
        return zone.depth > 0 && (tileset.terrains[zone.terrain].collision == Collision::one_way ||
                                  !std::ranges::contains(ground_terrains, zone.terrain));
    });
    return zones;
}

/// Returns the fraction of the land, or cave space, at each zone depth, starting at depth 1.
std::vector<double> compute_depth_weights(Preset preset, std::span<const Zone> zones, Size size) {
    std::vector<double> weights{0.6, 0.4};
    if (has_shore(zones)) {
        // Beach width grows sublinearly with map size.
        const double beach_scale =
            std::min(1.0, std::sqrt(80 / std::sqrt(double(size.get_area()))));
        weights = preset == Preset::caves         ? std::vector{0.42, 0.5, 0.08}
                  : preset == Preset::archipelago ? std::vector{0.44 * beach_scale, 0.42, 0.17}
                                                  : std::vector{0.29 * beach_scale, 0.45, 0.26};
    }
    while (std::ssize(weights) < zones.back().depth) {
        weights.push_back(std::max(weights.back() / 2, 0.01));
    }
    weights.resize(zones.back().depth);
    return weights;
}

double compute_sum(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

} // namespace

Preset parse_preset(std::string_view name) {
    const auto* const it = std::ranges::find(preset_names, fold_case(name));
    if (it == preset_names.end()) {
        throw Error(
            std::format("there is no preset \"{}\"; use {}", name, join(preset_names, ", ")));
    }
    return Preset(it - preset_names.begin());
}

Terrain get_default_surround(Preset preset, const Tileset& tileset) {
    const std::vector<Zone> zones = build_natural_zones(0, tileset);
    if (preset == Preset::caves) {
        return zones.back().terrain;
    }
    if (tileset.has_empty_terrain() || is_water(tileset.terrains.front())) {
        return 0;
    }
    // The last water zone in breadth-first order from the land is the deepest.
    Terrain deepest_water = 0;
    for (const Zone& zone : zones) {
        deepest_water = is_water(tileset.terrains[zone.terrain]) ? zone.terrain : deepest_water;
    }
    return deepest_water;
}

std::vector<double> compute_default_shares(const MapRecipe& recipe, const Tileset& tileset,
                                           Size size) {
    constexpr std::array inner_shares{0.5, 0.34, 0.62, 0.52};
    const Terrain surround = recipe.surround.value_or(get_default_surround(recipe.preset, tileset));
    const std::vector<Zone> zones = build_natural_zones(surround, tileset);
    const std::vector<double> weights = compute_depth_weights(recipe.preset, zones, size);
    const double inner_share = weights.empty() ? 0 : inner_shares[std::size_t(recipe.preset)];

    std::vector<double> shares(tileset.terrains.size());
    shares[surround] = 1 - inner_share;
    for (const Zone& zone : std::span(zones).subspan(1)) {
        const auto same_depth_count = double(std::ranges::count(zones, zone.depth, &Zone::depth));
        shares[zone.terrain] =
            inner_share * weights[zone.depth - 1] / compute_sum(weights) / same_depth_count;
    }
    return shares;
}

MapRecipe resolve_recipe(MapRecipe recipe, const Tileset& tileset, Size size) {
    if (std::isnan(recipe.scale) || recipe.scale < MapRecipe::min_scale ||
        recipe.scale > MapRecipe::max_scale) {
        throw Error(std::format("the scale is from {} to {}, not {}", MapRecipe::min_scale,
                                MapRecipe::max_scale, recipe.scale));
    }
    recipe.surround = recipe.surround.value_or(get_default_surround(recipe.preset, tileset));
    if (*recipe.surround >= tileset.terrains.size()) {
        throw Error("the surround is not one of the tileset's terrains");
    }
    if (recipe.shares.empty()) {
        recipe.shares = compute_default_shares(recipe, tileset, size);
    }
    const double total = compute_sum(recipe.shares);
    if (recipe.shares.size() != tileset.terrains.size() || std::ranges::min(recipe.shares) < 0 ||
        !std::isnormal(total)) {
        throw Error("each terrain needs a share of 0 or more, and one of them more than 0");
    }
    for (double& share : recipe.shares) {
        share /= total;
    }
    return recipe;
}

} // namespace ecotone
