#include "editor/tileset_editor/terrain_matching.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "tileset/drawn_tile_index.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace ecotone {
namespace {

struct MaterialNames {
    /// Materials of one family can substitute for each other.
    std::string_view family;
    std::string_view words;
};

constexpr auto material_names = std::to_array<MaterialNames>({
    {"liquid", "water sea ocean lake river pond stream shallows shallow deep waterfall"},
    {"liquid", "lava magma"},
    {"liquid", "swamp marsh bog poison acid"},
    {"soil", "dirt ground soil earth mud clay field"},
    {"soil", "sand beach desert dune shore"},
    {"soil", "road path trail gravel cobble cobblestone pavement floor"},
    {"plant", "grass meadow lawn moss turf plain"},
    {"plant", "wood forest tree jungle bush hedge"},
    {"rock", "rock stone cave brick wall"},
    {"rock", "cliff plateau highland hill mountain"},
    {"frost", "snow"},
    {"frost", "ice glacier"},
});

struct TerrainDescriptor {
    /// Of the name: case-folded, with no plural s.
    std::vector<std::string> words;
    const MaterialNames* material = nullptr;
    Color color;
    /// The number of raised terrains under this one.
    int raised_junior_count = 0;
};

std::vector<std::string> split_into_words(std::string_view name) {
    std::string text = fold_case(name);
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < 0x80 && (byte < 'a' || byte > 'z'); }, ' ');
    std::vector<std::string> words;
    for (std::string_view word : split(text, ' ')) {
        word.remove_suffix(word.ends_with('s') ? 1 : 0);
        if (!word.empty()) {
            words.emplace_back(word);
        }
    }
    return words;
}

/// The mean of the opaque pixels, or `fallback` if there are none.
Color compute_opaque_mean(const Image& image, Color fallback) {
    std::array<std::int64_t, 4> sums{};
    for (const Color pixel : image.get_pixels()) {
        if (pixel.a >= 128) {
            sums = {sums[0] + pixel.r, sums[1] + pixel.g, sums[2] + pixel.b, sums[3] + 1};
        }
    }
    const auto get_mean = [&](int channel) { return std::uint8_t(sums[channel] / sums[3]); };
    return sums[3] == 0 ? fallback : Color{get_mean(0), get_mean(1), get_mean(2), 255};
}

std::vector<TerrainDescriptor> describe_terrains(const Tileset& tileset) {
    std::vector<TerrainDescriptor> descriptors;
    for (const TerrainDefinition& terrain : tileset.terrains) {
        TerrainDescriptor& entry =
            descriptors.emplace_back(split_into_words(terrain.name), nullptr, terrain.color);
        if (descriptors.size() > 1) {
            entry.raised_junior_count = descriptors[terrain.junior].raised_junior_count +
                                        (tileset.terrains[terrain.junior].face.height > 0 ? 1 : 0);
        }
        // The last material is the noun: "deep forest", "stone path".
        for (const std::string& word : entry.words) {
            for (const MaterialNames& material : material_names) {
                if (std::ranges::contains(split_into_words(material.words), word)) {
                    entry.material = &material;
                }
            }
        }
    }
    try {
        const DrawnTileIndex index(tileset, tileset.scheme);
        const TerrainRules rules = tileset.get_rules();
        for (auto&& [terrain, entry] : std::views::enumerate(descriptors)) {
            const auto fills = index.get_tiles(
                normalize_pattern(tileset.scheme, rules, Pattern::make_uniform(Terrain(terrain))));
            if (!fills.empty()) {
                entry.color =
                    compute_opaque_mean(tileset.get_tile_image(fills.front().tile), entry.color);
            }
        }
    } catch (const Error&) {
        return descriptors; // A sheet is missing, so the declared colors apply.
    }
    return descriptors;
}

/// A shared material outweighs any color difference, which is at most 1.
double score_descriptors(const TerrainDescriptor& a, const TerrainDescriptor& b) {
    const bool has_materials = a.material != nullptr && b.material != nullptr;
    const bool has_common_word = std::ranges::find_first_of(a.words, b.words) != a.words.end();
    const double color_distance =
        std::hypot(a.color.r - b.color.r, a.color.g - b.color.g, a.color.b - b.color.b) / 442;
    const double material_score = !has_materials                             ? 0
                                  : a.material == b.material                 ? 2
                                  : a.material->family == b.material->family ? 0.3
                                                                             : -0.1;
    // An upper tier cannot be painted without the tiers under it.
    const double tier_distance = a.raised_junior_count == b.raised_junior_count ? 0 : 0.1;
    return material_score + (has_common_word ? (has_materials ? 0.1 : 1) : 0) - color_distance -
           tier_distance;
}

double score_behavior(const TerrainDefinition& a, const TerrainDefinition& b) {
    return (a.role == b.role ? 4 : 0) + ((a.face.height > 0) == (b.face.height > 0) ? 0.3 : 0) +
           (a.collision == b.collision ? 0.05 : 0);
}

} // namespace

TerrainMapping match_similar_terrains(const Tileset& source, const Tileset& target) {
    TerrainMapping mapping = match_terrains_by_name(source, target);
    const std::vector<TerrainDescriptor> source_descriptors = describe_terrains(source);
    const std::vector<TerrainDescriptor> target_descriptors = describe_terrains(target);
    if (source.has_empty_terrain()) {
        mapping[0] = 0;
    }
    const std::size_t first_candidate =
        target.has_empty_terrain() && target.terrains.size() > 1 ? 1 : 0;
    const auto candidates = std::views::iota(first_candidate, target.terrains.size());
    for (std::size_t terrain = 0; terrain < mapping.size(); ++terrain) {
        const auto get_score = [&](std::size_t candidate) {
            return score_descriptors(source_descriptors[terrain], target_descriptors[candidate]) +
                   score_behavior(source.terrains[terrain], target.terrains[candidate]);
        };
        if (!mapping[terrain]) {
            mapping[terrain] = Terrain(std::ranges::max(candidates, {}, get_score));
        }
    }
    if (source.has_empty_terrain() && !target.has_empty_terrain()) {
        // A shared terrain would merge the level's outline into its background.
        const auto unused = std::ranges::find_if(candidates, [&](std::size_t candidate) {
            return target.terrains[candidate].role == TerrainRole::plain &&
                   !std::ranges::contains(mapping | std::views::drop(1),
                                          std::optional(Terrain(candidate)));
        });
        mapping[0] = Terrain(unused == candidates.end() ? 0 : *unused);
    }
    return mapping;
}

} // namespace ecotone
