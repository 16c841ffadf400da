#include "core/error.hpp"
#include "core/text.hpp"
#include "generate/tileset/edge_effects.hpp"
#include "generate/tileset/faces.hpp"
#include "generate/tileset/fills.hpp"
#include "generate/tileset/material.hpp"
#include "generate/tileset/openings.hpp"
#include "generate/tileset/palette.hpp"
#include "generate/tileset/structures.hpp"
#include "generate/tileset/trees.hpp"

#include <format>

namespace ecotone {
namespace generator {
namespace {

constexpr Collision solid = Collision::solid;

// The first match wins if a name contains keywords of several materials, as in "deep water".
constexpr std::array material_catalog{
    Material{.keywords = "stairs stair steps",
             .ramp = palette::granite,
             .draw_fill = fills::draw_stone,
             .draw_edge = edge_effects::draw_raised,
             .coarse_roughness = 0,
             .collision = Collision::passage,
             .wall_ramp = palette::granite},
    Material{.keywords = "doorway door gate entrance",
             .ramp = palette::granite,
             .draw_fill = fills::draw_stone,
             .draw_edge = edge_effects::draw_raised,
             .coarse_roughness = 0,
             .collision = Collision::passage,
             .wall_ramp = palette::granite,
             .draw_opening = openings::draw_doorway},
    Material{.keywords = "ladder",
             .ramp = palette::timber,
             .draw_fill = fills::draw_boards,
             .draw_edge = edge_effects::draw_raised,
             .draw_structure = fixtures::draw_ladder,
             .coarse_roughness = 0,
             .collision = Collision::ladder,
             .wall_ramp = palette::timber,
             .make_wall_tones = faces::make_board_tones,
             .draw_opening = openings::draw_ladder},
    Material{.keywords = "bridge",
             .ramp = palette::timber,
             .draw_fill = fills::draw_boards,
             .draw_edge = edge_effects::draw_raised,
             .draw_structure = fixtures::draw_bridge,
             .inset = 0.12,
             .coarse_roughness = 0,
             .collision = Collision::passage,
             .wall_ramp = palette::timber,
             .make_wall_tones = faces::make_board_tones},
    Material{.keywords = "deep ocean abyss",
             .ramp = palette::deep,
             .draw_fill = fills::draw_water,
             .draw_edge = edge_effects::draw_beach,
             .collision = solid,
             .draw_opening = openings::draw_waterfall,
             .is_animated = true},
    Material{.keywords = "stream brook creek waterfall",
             .ramp = palette::stream,
             .draw_fill = fills::draw_water,
             .draw_edge = edge_effects::draw_pool,
             .draw_shore = edge_effects::draw_surf,
             .coarse_roughness = 0.7F,
             .draw_opening = openings::draw_waterfall,
             .is_animated = true},
    Material{.keywords = "water sea lake river pond shallow",
             .ramp = palette::water,
             .draw_fill = fills::draw_water,
             .draw_edge = edge_effects::draw_pool,
             .draw_shore = edge_effects::draw_surf,
             .collision = solid,
             .draw_opening = openings::draw_waterfall,
             .is_animated = true},
    Material{.keywords = "lava magma",
             .ramp = palette::lava,
             .draw_fill = fills::draw_lava,
             .draw_edge = edge_effects::draw_pool,
             .draw_shore = edge_effects::draw_glow,
             .collision = solid,
             .wall_ramp = palette::bedrock,
             .draw_opening = openings::draw_waterfall,
             .is_animated = true},
    Material{.keywords = "road path track trail",
             .ramp = palette::road,
             .draw_fill = fills::draw_dirt,
             .draw_edge = edge_effects::draw_worn,
             .coarse_roughness = 0.6F,
             .fine_roughness = 0.6F},
    Material{.keywords = "fence",
             .ramp = palette::timber,
             .draw_fill = fills::draw_boards,
             .draw_edge = edge_effects::draw_raised,
             .draw_structure = fixtures::draw_fence,
             .coarse_roughness = 0,
             .collision = solid,
             .wall_ramp = palette::timber,
             .make_wall_tones = faces::make_board_tones},
    Material{.keywords = "plank platform scaffold",
             .ramp = palette::timber,
             .draw_fill = fills::draw_boards,
             .draw_edge = edge_effects::draw_raised,
             .draw_structure = fixtures::draw_plank,
             .inset = 0.14,
             .coarse_roughness = 0,
             .collision = Collision::one_way,
             .wall_ramp = palette::timber,
             .make_wall_tones = faces::make_board_tones},
    Material{.keywords = "boards floor deck",
             .ramp = palette::timber,
             .draw_fill = fills::draw_boards,
             .draw_edge = edge_effects::draw_raised,
             .inset = 0.2,
             .coarse_roughness = 0,
             .wall_ramp = palette::timber,
             .make_wall_tones = faces::make_board_tones},
    Material{.keywords = "wood forest tree jungle woodland",
             .ramp = palette::leaves,
             .draw_fill = fills::draw_undergrowth,
             .draw_edge = edge_effects::draw_thicket,
             .draw_vegetation = draw_forest,
             .inset = 0.2,
             .collision = solid},
    Material{.keywords = "swamp marsh bog moss",
             .ramp = palette::swamp,
             .draw_fill = fills::draw_grass,
             .draw_edge = edge_effects::draw_worn,
             .fine_roughness = 1},
    Material{.keywords = "grass meadow lawn field plains grassland plateau highland",
             .ramp = palette::grass,
             .draw_fill = fills::draw_grass,
             .draw_edge = edge_effects::draw_turf,
             .inset = 0.3,
             .fine_roughness = 1},
    Material{.keywords = "snow tundra",
             .ramp = palette::snow,
             .draw_fill = fills::draw_snow,
             .draw_edge = edge_effects::draw_raised,
             .wall_ramp = palette::stone},
    Material{.keywords = "ice glacier",
             .ramp = palette::ice,
             .draw_fill = fills::draw_snow,
             .draw_edge = edge_effects::draw_raised,
             .wall_ramp = palette::ice},
    Material{.keywords = "ledge",
             .ramp = palette::bedrock,
             .draw_fill = fills::draw_dark_stone,
             .draw_edge = edge_effects::draw_ledge,
             .inset = 0.17,
             .coarse_roughness = 1.2F,
             .fine_roughness = 0.3F,
             .collision = solid,
             .wall_ramp = palette::bedrock},
    Material{.keywords = "dark night void",
             .ramp = palette::night,
             .draw_fill = fills::draw_plain,
             .draw_edge = edge_effects::draw_beach,
             .wall_ramp = palette::gloom},
    Material{.keywords = "backdrop",
             .ramp = palette::gloom,
             .draw_fill = fills::draw_stone,
             .draw_edge = edge_effects::draw_raised,
             .wall_ramp = palette::gloom},
    Material{.keywords = "stone rock mountain cliff wall",
             .ramp = palette::stone,
             .draw_fill = fills::draw_stone,
             .draw_edge = edge_effects::draw_cliff,
             .inset = 0.32,
             .fine_roughness = 0.3F,
             .collision = solid,
             .wall_ramp = palette::stone},
    Material{.keywords = "dirt earth soil mud",
             .ramp = palette::dirt,
             .draw_fill = fills::draw_dirt,
             .draw_edge = edge_effects::draw_worn,
             .fine_roughness = 0.6F,
             .wall_ramp = palette::dirt},
    Material{.keywords = "sand ground beach desert dune shore land",
             .ramp = palette::sand,
             .draw_fill = fills::draw_sand,
             .draw_edge = edge_effects::draw_beach,
             .inset = 0.38,
             .wall_ramp = palette::road},
    Material{.keywords = "plain",
             .ramp = palette::stone,
             .draw_fill = fills::draw_plain,
             .draw_edge = edge_effects::draw_raised},
};

const Material& infer_material(std::string_view terrain_name) {
    std::string name = fold_case(terrain_name);
    std::ranges::replace_if(name, [](char c) { return c < 'a' || c > 'z'; }, ' ');
    const std::vector<std::string_view> name_words = split(name, ' ');
    const auto is_in_name = [&](std::string_view word) {
        return std::ranges::count(name_words, word) +
                   std::ranges::count(name_words, std::string(word) + 's') !=
               0;
    };
    return *std::find_if(material_catalog.begin(), material_catalog.end() - 1,
                         [&](const Material& material) {
                             return std::ranges::any_of(split(material.keywords, ' '), is_in_name);
                         });
}

const Material& get_material_by_name(std::string_view name) {
    const auto* it = std::ranges::find(material_catalog, fold_case(name), &Material::get_name);
    if (it == material_catalog.end()) {
        throw Error(std::format("there is no material \"{}\"; use {}", name,
                                join(get_material_names(), ", ")));
    }
    return *it;
}

} // namespace

std::vector<Material> resolve_materials(const TilesetOptions& options) {
    std::vector<Material> materials;
    for (Terrain terrain = 0; const TerrainDefinition& definition : options.terrains) {
        if (definition.role == TerrainRole::slope) {
            materials.push_back(materials[definition.junior]);
            ++terrain;
            continue;
        }
        const auto override_it = options.materials.find(terrain);
        Material material = override_it == options.materials.end()
                                ? infer_material(definition.name)
                                : get_material_by_name(override_it->second);
        if (const auto texture = options.textures.find(terrain);
            texture != options.textures.end()) {
            material.ramp = ColorRamp::from_base_color(texture->second.compute_mean_color());
            material.draw_edge = material.draw_vegetation != nullptr ? edge_effects::draw_raised
                                                                     : material.draw_edge;
            material.draw_vegetation = nullptr;
            material.draw_structure = nullptr;
            material.wall_ramp = material.ramp;
        } else if (material.keywords == material_catalog.back().keywords) {
            material.ramp = ColorRamp::from_base_color(
                blend_over(Color::from_rgb(0x8C8468, 120), definition.color));
            material.wall_ramp = material.ramp;
        } else if (definition.role == TerrainRole::plain &&
                   std::ranges::contains(materials, material.keywords, &Material::keywords)) {
            // Higher ground is lighter.
            const Material& junior = materials[definition.junior];
            material.ramp = definition.face.height > 0 && junior.keywords == material.keywords
                                ? junior.ramp.with_tint(Color::from_rgb(0xE8E060, 26))
                                : material.ramp.with_tint(scale_alpha(definition.color, 0.25));
        }
        if (material.make_wall_tones == nullptr) {
            material.make_wall_tones = faces::make_rock_tones;
        }
        if (material.draw_opening == nullptr) {
            material.draw_opening = openings::draw_stairs;
        }
        if (definition.role == TerrainRole::opening && material.collision != Collision::ladder) {
            material.collision =
                material.draw_opening == openings::draw_waterfall ? solid : Collision::passage;
        }
        materials.push_back(material);
        ++terrain;
    }
    return materials;
}

} // namespace generator

std::vector<std::string_view> get_material_names() {
    std::vector<std::string_view> names(generator::material_catalog.size());
    std::ranges::transform(generator::material_catalog, names.begin(),
                           &generator::Material::get_name);
    return names;
}

} // namespace ecotone
