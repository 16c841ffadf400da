#include "cli/commands.hpp"
#include "cli/output_files.hpp"
#include "core/text.hpp"
#include "generate/map/map_generator.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "pack/pack_import.hpp"

#include <numeric>

namespace ecotone::cli {
namespace {

struct TerrainShare {
    std::string terrain;
    double percent = 0;
};

void parse_value(std::string_view text, TerrainShare& share) {
    const auto [terrain, value] =
        split_assignment(text, text.rfind('=')).value_or(TerrainAssignment{});
    std::string_view number_text = trim_whitespace(value);
    number_text.remove_suffix(number_text.ends_with('%') ? 1 : 0);
    const double percent = parse_number<double>(number_text).value_or(-1);
    if (std::isnan(percent) || percent < 0 || percent > 100) {
        throw Error(
            std::format("expected a terrain and a percentage, as in water=40, not \"{}\"", text));
    }
    share = {terrain, percent};
}

/// Terrains not in `overrides` split the remainder in proportion to `default_shares`.
std::vector<double> apply_shares(std::vector<double> default_shares,
                                 std::span<const TerrainShare> overrides, const Tileset& tileset) {
    std::vector<double> shares(default_shares.size());
    for (const TerrainShare& share : overrides) {
        const Terrain terrain = tileset.resolve_terrain(share.terrain);
        shares[terrain] = share.percent;
        default_shares[terrain] = 0;
    }
    const double remaining_percent = 100 - std::accumulate(shares.begin(), shares.end(), 0.0);
    if (remaining_percent < -1e-6) {
        throw Error(std::format("the shares come to {}%, which is more than the map",
                                100 - remaining_percent));
    }
    const double default_total = std::accumulate(default_shares.begin(), default_shares.end(), 0.0);
    for (std::size_t i = 0; i < shares.size() && default_total > 0 && remaining_percent > 0; ++i) {
        shares[i] += remaining_percent * default_shares[i] / default_total;
    }
    return shares;
}

} // namespace

void run_generate_command(CLI::App& app, Arguments& arguments, std::ostream& /*out*/) {
    Path file;
    Size size;
    std::string tileset_name(default_tileset);
    MapRecipe recipe;
    std::vector<TerrainShare> shares;
    std::optional<std::string> surround;
    bool force = false;
    add_argument(app, "MAP", file, "The .ecomap file to write");
    add_size_option(app, size);
    add_tileset_option(app, tileset_name);
    add_seed_option(app, recipe.seed);
    add_parsed_option(
        app, "--preset", "NAME", [&](std::string_view name) { recipe.preset = parse_preset(name); },
        std::format("{} (default: island)", join(preset_names, ", ")));
    add_option(app, "--scale", "S", recipe.scale,
               "The size of bays and woods, 0.25 to 4 (default: 1)");
    add_option(app, "--share", "TERRAIN=PERCENT", shares, "How much of the map a terrain covers");
    add_option(app, "--surround", "TERRAIN", surround,
               "The sea round the land, or the rock round caves");
    add_force_option(app, force);
    app.parse(arguments);

    validate_output_file(file, map_extension, force);
    const TilesetPtr tileset = load_or_import_tileset(tileset_name);
    run_with_file_context(file, [&] {
        check_map_size(size);
        if (surround) {
            recipe.surround = tileset->resolve_terrain(*surround);
        }
        if (!shares.empty()) {
            recipe.shares =
                apply_shares(compute_default_shares(recipe, *tileset, size), shares, *tileset);
        }
        save_new_map(generate_map(size, tileset, recipe), file, force);
    });
}

} // namespace ecotone::cli
