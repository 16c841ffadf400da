#include "generate/tileset/generate_tileset.hpp"

#include "core/error.hpp"
#include "generate/tileset/tileset_builder.hpp"
#include "io/layout_file.hpp"

#include <format>

namespace ecotone {
namespace {

void validate_features(const TilesetOptions& options) {
    for (const TerrainDefinition& definition : options.terrains) {
        const bool is_plain = definition.role == TerrainRole::plain;
        if (definition.face.height != 0 && (!is_plain || &definition == options.terrains.data())) {
            throw Error(std::format(
                "\"{}\" cannot have a face, because it is the first terrain, an opening or a slope",
                definition.name));
        }
        if (options.paths && (!is_plain || definition.face.height != 0)) {
            throw Error(std::format(
                "\"{}\" is a path, so it cannot have a face or be an opening or a slope",
                definition.name));
        }
        const TerrainDefinition& junior = options.terrains.at(definition.junior);
        if (definition.role == TerrainRole::opening && junior.face.height == 0) {
            throw Error(std::format(R"(the opening "{}" lies over "{}", which has no face)",
                                    definition.name, junior.name));
        }
        if (definition.role == TerrainRole::slope && junior.face.height != 0) {
            throw Error(std::format(
                R"(the slope "{}" is seen from the side, so it cannot lie over "{}", which has a face)",
                definition.name, junior.name));
        }
    }
}

void validate_options(const TilesetOptions& options) {
    const auto [roughness, rounding, outline, shadow] = options.edges;
    if (!std::ranges::all_of(std::array{roughness, rounding, outline, shadow},
                             [](double value) { return value >= 0 && value <= 1; })) {
        throw Error("roughness, rounding, outline and shadow each run from 0 to 1");
    }
    if (options.variants < 1 || options.variants > max_generated_variants) {
        throw Error(std::format("there can be 1 to {} variants, not {}", max_generated_variants,
                                options.variants));
    }
    if (options.terrains.size() < 2) {
        throw Error(
            "a tileset needs two terrains to have a border; list one more, or \"empty\" first");
    }
    if (options.paths && options.layout.scheme != Scheme::sides) {
        throw Error(std::format("paths need a layout of sides, such as sides-16, not {}",
                                options.layout.name));
    }
    for (const auto& [terrain, texture] : options.textures) {
        if (terrain >= options.terrains.size()) {
            throw Error(
                std::format("a texture is given for terrain {}, but there are only {} terrains",
                            terrain, options.terrains.size()));
        }
        if (texture.is_fully_transparent()) {
            throw Error(std::format("the texture for \"{}\" has nothing in it",
                                    options.terrains[terrain].name));
        }
    }
}

} // namespace

Layout TilesetOptions::get_default_layout() {
    return get_built_in_layout("godot-12x4");
}

Tileset generate_tileset(const TilesetOptions& options) {
    validate_options(options);
    validate_features(options);
    if (options.layout.scheme != Scheme::base_n) {
        return generator::build_tileset(options);
    }
    TilesetOptions resized_options = options;
    resized_options.layout = make_base_n_layout(int(options.terrains.size()));
    return generator::build_tileset(resized_options);
}

} // namespace ecotone
