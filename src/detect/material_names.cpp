#include "detect/material_names.hpp"

#include "core/unique_names.hpp"
#include "detect/edges.hpp"
#include "detect/keyed_cells.hpp"
#include "detect/materials.hpp"
#include "detect/rpg_maker_sheets.hpp"
#include "tileset/composer.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace ecotone {
namespace {

struct TerrainAppearance {
    std::string material{};
    /// The color that characterizes the terrain. It may be that of a rim.
    Color color{};
    std::optional<Color> rim_color{};
    double roughness = 0;
};

/// The art of `terrain` alone, where it ends at `side`, or its fill.
Image render_terrain_sample(TileComposer& composer, Terrain terrain,
                            std::optional<Direction> side) {
    const Scheme scheme = composer.get_scheme();
    const Key blob_key = side ? make_border_key(*side) : blob_fill_key;
    const Key key = scheme == Scheme::blob     ? blob_key
                    : has_corner_tiles(scheme) ? blob_key >> 4
                                               : blob_key & side_bits;
    const Variants variants = terrain == 0 || scheme == Scheme::overlay || scheme == Scheme::base_n
                                  ? composer.compose(Pattern::make_uniform(terrain))
                                  : composer.get_transition_variants(terrain, key);
    return render_recipe(composer.get_tileset(), get_dominant_variant(variants).recipe);
}

/// The typical color of what `tile` shows besides its outline, its fill and its background.
std::optional<Color> find_rim_color(const Image& tile, Color fill, Color background) {
    constexpr int min_difference = 36;
    constexpr int max_outline_luminance = 50;
    std::vector<Color> colors;
    std::ranges::copy_if(tile.get_pixels(), std::back_inserter(colors), [&](Color color) {
        return color.a == 255 && compute_luminance(color) > max_outline_luminance &&
               compute_color_difference(color, fill) > min_difference &&
               compute_color_difference(color, background) > min_difference;
    });
    return 16 * colors.size() > tile.get_pixels().size()
               ? std::optional(compute_median_color(colors))
               : std::nullopt;
}

TerrainAppearance measure_appearance(TileComposer& composer, Terrain terrain) {
    constexpr int max_shadow_luminance = 62;
    constexpr int min_cap_difference = 40;
    const TerrainDefinition& definition = composer.get_tileset().terrains[terrain];
    const Image top = render_terrain_sample(composer, terrain, north);
    Image fill = render_terrain_sample(composer, terrain, std::nullopt);
    if (composer.get_scheme() == Scheme::sides) {
        // The fill tile of a road is a crossing, with background in its corners.
        fill = fill.get_cropped(
            fill.get_bounds().get_expanded(-std::min(fill.get_width(), fill.get_height()) / 4));
    }
    Color color = fill.is_fully_transparent() ? definition.color : fill.compute_mean_color();
    color.a = 255;
    const Color background =
        render_terrain_sample(composer, definition.junior, std::nullopt).compute_mean_color();
    TerrainAppearance appearance{std::string(guess_material(color, fill)), color,
                                 find_rim_color(top, color, background), measure_roughness(fill)};
    if (appearance.rim_color && background.a == 0) {
        // Ground seen from the side is known by its top, and its inside may be in shadow.
        const auto bottom_color =
            find_rim_color(render_terrain_sample(composer, terrain, south), color, background);
        const std::string_view rim_material = guess_material(*appearance.rim_color);
        const bool has_cap =
            !bottom_color ||
            compute_color_difference(*bottom_color, *appearance.rim_color) > min_cap_difference;
        if ((has_cap && (rim_material == "grass" || rim_material == "snow") &&
             !is_liquid(appearance.material)) ||
            compute_luminance(color) <= max_shadow_luminance) {
            appearance.material = is_liquid(rim_material) ? "stone" : rim_material;
            appearance.color = *appearance.rim_color;
        }
    }
    if (appearance.material.empty()) {
        appearance.material = std::format("{} ground", get_color_name(appearance.color));
    }
    if (!definition.blocks.empty() &&
        definition.blocks.front().layout.name == waterfall_layout_name) {
        appearance.material = appearance.material == "lava" ? "lava fall" : "waterfall";
    } else if (!definition.blocks.empty() &&
               definition.blocks.front().layout.name == roof_layout_name) {
        appearance.material = "roof";
    }
    return appearance;
}

int get_chroma(Color color) {
    return std::max({color.r, color.g, color.b}) - std::min({color.r, color.g, color.b});
}

/// Names for a terrain of the same material as `reference`, best first.
std::vector<std::string> list_qualified_names(const TerrainAppearance& appearance,
                                              const TerrainAppearance& reference,
                                              std::string_view junior_name) {
    constexpr int min_difference = 10;
    const auto& [material, color, rim_color, roughness] = appearance;
    const std::string_view color_name = get_color_name(color);
    const int lightness = compute_luminance(color) - compute_luminance(reference.color);
    const std::string_view shade = lightness < 0 ? "dark" : "light";
    const bool has_other_shade = std::abs(lightness) >= min_difference;
    const bool has_other_hue =
        color_name != get_color_name(reference.color) &&
        compute_color_difference(color, reference.color) >= 2 * min_difference;
    std::vector<std::string> names;
    const auto add_if = [&](bool condition, const auto&... words) {
        if (condition) {
            names.push_back(std::array{std::string_view(words)...} | std::views::join_with(' ') |
                            std::ranges::to<std::string>());
        }
    };
    add_if(has_other_hue, color_name, material);
    add_if(has_other_shade, shade, material);
    add_if(has_other_hue && has_other_shade, shade, color_name, material);
    const int vividness = get_chroma(color) - get_chroma(reference.color);
    add_if(std::abs(vividness) >= 3 * min_difference, vividness < 0 ? "dull" : "bright", material);
    add_if(!junior_name.empty(), material, "on", junior_name);
    add_if(rim_color.has_value(), material, "with", get_color_name(rim_color.value_or(color)),
           "edge");
    add_if(has_other_shade, lightness < 0 ? "deep" : "pale", material);
    add_if(std::abs(roughness - reference.roughness) > 1,
           roughness < reference.roughness ? "smooth" : "rough", material);
    add_if(!material.starts_with(color_name), color_name, material);
    add_if(!material.starts_with(color_name), shade, color_name, material);
    return names;
}

/// `tileset` has the current names, and the art of `composer`.
std::string choose_terrain_name(const Tileset& tileset, TileComposer& composer, Terrain terrain) {
    const auto is_taken = [&](std::string_view name) {
        return tileset.find_terrain(name).value_or(terrain) != terrain;
    };
    const TerrainAppearance appearance = measure_appearance(composer, terrain);
    if (!is_taken(appearance.material)) {
        return appearance.material;
    }
    const Terrain reference = *tileset.find_terrain(appearance.material);
    const Terrain junior = tileset.terrains[terrain].junior;
    const bool has_other_junior = junior != tileset.terrains[reference].junior &&
                                  junior != reference && tileset.terrains[junior].color.a != 0;
    const std::vector<std::string> names =
        list_qualified_names(appearance, measure_appearance(composer, reference),
                             has_other_junior ? tileset.terrains[junior].name : "");
    const auto it = std::ranges::find_if_not(names, is_taken);
    return it != names.end()
               ? *it
               : make_unique_name(names.empty() ? appearance.material : names.front(), is_taken);
}

} // namespace

void name_terrains_by_material(Tileset& tileset) {
    for (TerrainDefinition& definition : tileset.terrains) {
        const bool is_empty = &definition == tileset.terrains.data() && definition.color.a == 0;
        definition.name = is_empty ? "empty" : "";
    }
    TileComposer composer(std::make_shared<const Tileset>(tileset), tileset.scheme);
    for (std::size_t index = tileset.has_empty_terrain() ? 1 : 0; index < tileset.terrains.size();
         ++index) {
        tileset.terrains[index].name = choose_terrain_name(tileset, composer, Terrain(index));
    }
}

std::string suggest_terrain_name(const Tileset& tileset, Terrain terrain) {
    TileComposer composer(std::make_shared<const Tileset>(tileset), tileset.scheme);
    return choose_terrain_name(tileset, composer, terrain);
}

void make_liquids_solid(Tileset& tileset) {
    TileComposer composer(std::make_shared<const Tileset>(tileset), tileset.scheme);
    std::vector<Terrain> liquids;
    bool has_outdoor_ground = false;
    for (const auto& [index, definition] : std::views::enumerate(tileset.terrains)) {
        if (definition.collision != Collision::none || definition.role != TerrainRole::plain ||
            definition.color.a == 0) {
            continue;
        }
        const std::string material = measure_appearance(composer, Terrain(index)).material;
        has_outdoor_ground |= material == "grass" || material == "sand";
        if (is_liquid(material)) {
            liquids.push_back(Terrain(index));
        }
    }
    if (has_outdoor_ground) {
        for (const Terrain liquid : liquids) {
            tileset.terrains[liquid].collision = Collision::solid;
        }
    }
}

} // namespace ecotone
