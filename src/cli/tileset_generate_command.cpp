#include "cli/commands.hpp"
#include "cli/output_files.hpp"
#include "core/text.hpp"
#include "generate/tileset/generate_tileset.hpp"
#include "io/image_file.hpp"
#include "io/layout_file.hpp"
#include "io/tileset_file.hpp"

namespace ecotone::cli {
namespace {

int parse_face_height(std::string_view text) {
    const std::optional<int> height = parse_number<int>(text);
    if (height.value_or(0) < 1) {
        throw Error(std::format("--face needs a height of at least 1 tile, not \"{}\"", text));
    }
    return *height;
}

} // namespace

void run_tileset_generate_command(CLI::App& app, Arguments& arguments, std::ostream& /*out*/) {
    Path file;
    TilesetOptions options;
    std::optional<std::string> layout;
    std::optional<std::string> terrains;
    std::vector<TerrainAssignment> textures;
    std::vector<TerrainAssignment> materials;
    std::vector<TerrainAssignment> faces;
    std::vector<std::string> openings;
    std::vector<std::string> slopes;
    bool force = false;
    add_argument(app, "OUT", file, "The .ecotiles file to write; its sheet goes beside it");
    add_option(app, "--layout", "L", layout, "See `tileset layouts` (default: godot-12x4)");
    add_option(app, "--terrains", "LIST", terrains,
               "Junior first; c:a puts c over a (default: water,ground,grass,wood)");
    add_option(app, "--tile-size", "N", options.tile_size, "In pixels, or WxH (default: 32)");
    app.add_flag("--any-borders", options.any_borders, "Let any terrain touch any other");
    add_option(app, "--texture", "TERRAIN=PNG", textures, "Fill a terrain with your own picture");
    add_option(app, "--material", "TERRAIN=NAME", materials, "Choose what a terrain is made of");
    add_option(app, "--face", "TERRAIN=HEIGHT", faces,
               "Raise a terrain on a cliff this many tiles high");
    add_option(app, "--opening", "TERRAIN", openings,
               "Make it stairs, a ladder or a waterfall in its junior's face");
    add_option(app, "--slope", "TERRAIN", slopes, "Make it the slopes of its junior");
    add_option(app, "--roughness", "0..1", options.edges.roughness, "Of borders (default: 0.5)");
    add_option(app, "--rounding", "0..1", options.edges.rounding, "Of corners (default: 0.7)");
    add_option(app, "--outline", "0..1", options.edges.outline, "Its strength (default: 0.5)");
    add_option(app, "--shadow", "0..1", options.edges.shadow, "Its strength (default: 0.5)");
    add_option(app, "--variants", "N", options.variants, "Of each border tile (default: 4)");
    app.add_flag("--paths", options.paths, "Draw narrow sets, for path layers");
    app.add_flag("--props", options.props, "Add trees, rocks and buildings");
    app.add_flag("--animate", options.animated, "Make water, lava and their shores move");
    add_seed_option(app, options.seed);
    add_force_option(app, force);
    app.footer(std::format("A terrain's name suggests its material, which is one of {}.",
                           join(get_material_names(), ", ")));
    app.parse(arguments);

    validate_output_file(file, tileset_extension, force);
    run_with_file_context(file, [&] {
        options.name = to_utf8(file.stem());
        if (terrains) {
            options.terrains = parse_terrain_list(*terrains);
        }
        if (layout) {
            options.layout = get_layout_by_name(*layout, int(options.terrains.size()));
        }
        const Tileset lookup_tileset{.terrains = options.terrains};
        for (const auto& [terrain, name] : materials) {
            options.materials[lookup_tileset.resolve_terrain(terrain)] = name;
        }
        for (const auto& [terrain, texture_path] : textures) {
            const Terrain terrain_index = lookup_tileset.resolve_terrain(terrain);
            options.textures[terrain_index] = load_png(path_from_utf8(texture_path));
        }
        const auto get_definition = [&](std::string_view terrain) -> TerrainDefinition& {
            return options.terrains[lookup_tileset.resolve_terrain(terrain)];
        };
        for (const auto& [terrain, height] : faces) {
            get_definition(terrain).face.height = parse_face_height(height);
        }
        for (const std::string& terrain : openings) {
            get_definition(terrain).role = TerrainRole::opening;
        }
        for (const std::string& terrain : slopes) {
            get_definition(terrain).role = TerrainRole::slope;
        }
        save_new_tileset(inherit_sheet_ids(generate_tileset(options), file), file, force);
    });
}

} // namespace ecotone::cli
