#include "tileset/coverage.hpp"

#include "core/text.hpp"
#include "tileset/composer.hpp"

#include <format>

namespace ecotone {
namespace {

CoverageStatus get_coverage_status(const Pattern& pattern, const Tileset& tileset,
                                   TileComposer& composer) {
    if (!is_pattern_possible(tileset.scheme, composer.get_rules(), pattern)) {
        return CoverageStatus::impossible;
    }
    const Variant best_variant = std::ranges::min(composer.compose(pattern), {}, &Variant::origin);
    const bool is_intentionally_empty =
        pattern == Pattern::make_uniform(0) && tileset.has_empty_terrain();
    if (best_variant.origin == TileOrigin::flat ||
        (best_variant.recipe.empty() && !is_intentionally_empty)) {
        return CoverageStatus::missing;
    }
    return best_variant.origin == TileOrigin::drawn ? CoverageStatus::drawn
                                                    : CoverageStatus::assembled;
}

} // namespace

std::vector<Border> list_borders(const TerrainRules& rules) {
    std::vector<Border> borders;
    for (int senior = 1; senior < rules.get_terrain_count(); ++senior) {
        if (rules.resolve_alias(Terrain(senior)) == senior) {
            borders.push_back({Terrain(senior), rules.get_junior(Terrain(senior))});
        }
    }
    for (const auto& [a, b] : rules.get_extra_borders().pairs) {
        const auto is_joined = [&](Terrain viewer, Terrain other) {
            return std::ranges::contains(rules.get_extra_borders().joins, std::pair(viewer, other));
        };
        const bool is_drawn_by_b = is_joined(a, b) || (!is_joined(b, a) && b > a);
        const Border border{rules.resolve_alias(is_drawn_by_b ? b : a),
                            rules.resolve_alias(is_drawn_by_b ? a : b)};
        if (border.senior != border.junior && !std::ranges::contains(borders, border)) {
            borders.push_back(border);
        }
    }
    return borders;
}

int SetCoverage::count_keys(CoverageStatus status) const {
    return int(std::ranges::count(keys, status, &KeyCoverage::status));
}

int Coverage::count_keys(CoverageStatus status) const {
    int total = 0;
    for (const SetCoverage& set : sets) {
        total += set.count_keys(status);
    }
    return total;
}

Coverage compute_coverage(const TilesetPtr& tileset) {
    const Scheme scheme = tileset->scheme;
    TileComposer composer(tileset, scheme);
    Coverage coverage;
    const auto add_key = [&](Border border, Key key, const Pattern& pattern) {
        if (coverage.sets.empty() || coverage.sets.back().border != border) {
            coverage.sets.push_back({border});
        }
        coverage.sets.back().keys.push_back(
            {key, pattern, get_coverage_status(pattern, *tileset, composer)});
    };

    if (const int terrain_count = composer.get_rules().get_terrain_count();
        scheme == Scheme::base_n) {
        for (Key key = 0; key < count_base_n_keys(terrain_count); ++key) {
            const Pattern pattern = make_base_n_pattern(terrain_count, key);
            add_key({pattern.center, pattern.center}, key, pattern);
        }
    }
    for (const Border border : list_borders(composer.get_rules())) {
        for (const Key key : get_transition_keys(scheme)) {
            add_key(border, key,
                    make_transition_pattern(scheme, border.senior, border.junior, key));
        }
    }
    return coverage;
}

std::string format_coverage(const Coverage& coverage) {
    std::vector<std::string> parts;
    for (const CoverageStatus status : coverage_statuses) {
        if (const int key_count = coverage.count_keys(status);
            key_count > 0 || status == CoverageStatus::drawn) {
            parts.push_back(std::format("{} {}", key_count, get_name(status)));
        }
    }
    return join(parts, ", ");
}

std::string format_border(Border border, const Tileset& tileset) {
    const std::string& senior_name = tileset.terrains[border.senior].name;
    return border.senior == border.junior
               ? senior_name
               : std::format("{} {} {}", senior_name,
                             border.senior > border.junior ? "over" : "against",
                             tileset.terrains[border.junior].name);
}

} // namespace ecotone
