#pragma once

#include "tileset/tileset.hpp"

namespace ecotone {

enum class Preset { island, archipelago, continent, caves };
inline constexpr std::array<std::string_view, 4> preset_names{"island", "archipelago", "continent",
                                                              "caves"};

/// Case-insensitive. For an unknown `name`, throws an error that lists the valid names.
Preset parse_preset(std::string_view name);

/// Map generation parameters. Equal recipes produce equal maps on every platform.
struct MapRecipe {
    static constexpr double min_scale = 0.25;
    static constexpr double max_scale = 4;

    Preset preset = Preset::island;
    std::uint32_t seed = 0;
    /// Feature size (bays, forests, passages), relative to the default.
    double scale = 1;
    /// Relative coverage of each terrain. If empty, `compute_default_shares` is used. A terrain
    /// required as a border between others always gets at least that border.
    std::vector<double> shares{};
    /// The outermost terrain: sea around land, or rock around caves. Defaults to
    /// `get_default_surround`.
    std::optional<Terrain> surround{};

    friend bool operator==(const MapRecipe&, const MapRecipe&) = default;
};

/// For caves, the most senior terrain. Otherwise a terrain whose name denotes water, or else
/// terrain 0.
Terrain get_default_surround(Preset preset, const Tileset& tileset);
/// Returns one share per terrain, summing to 1. Ignores `recipe.shares`.
std::vector<double> compute_default_shares(const MapRecipe& recipe, const Tileset& tileset,
                                           Size size);

/// Fills in the default surround and shares, and normalizes the shares. Throws if `recipe` is
/// invalid for `tileset`.
MapRecipe resolve_recipe(MapRecipe recipe, const Tileset& tileset, Size size);

} // namespace ecotone
