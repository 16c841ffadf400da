#include "terrain/rules.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"

#include <algorithm>
#include <format>
#include <numeric>

namespace ecotone {
namespace {

void validate_rules(std::span<const Terrain> juniors, const ExtraBorders& extra_borders,
                    std::span<const Terrain> aliases) {
    if (juniors.empty() || juniors.size() > limits::max_terrain_count) {
        throw Error(std::format("a tileset has 1 to {} terrains, not {}", limits::max_terrain_count,
                                juniors.size()));
    }
    for (std::size_t terrain = 1; terrain < juniors.size(); ++terrain) {
        if (juniors[terrain] >= terrain) {
            throw Error(std::format("terrain {} must lie over an earlier terrain", terrain));
        }
    }
    for (const auto* pairs : {&extra_borders.pairs, &extra_borders.joins}) {
        for (const auto& [a, b] : *pairs) {
            if (std::max(a, b) >= juniors.size()) {
                throw Error(
                    std::format("a border names terrain {}, which is not there", std::max(a, b)));
            }
        }
    }
    for (const Terrain alias : aliases) {
        if (alias == 0 || std::ranges::contains(juniors.subspan(1), alias)) {
            throw Error(std::format("terrain {} is an opening or a slope, so it must lie over "
                                    "another terrain, and none may lie over it",
                                    alias));
        }
    }
}

} // namespace

TerrainRules::TerrainRules(std::vector<Terrain> juniors, ExtraBorders extra_borders,
                           TerrainTraits traits)
    : juniors_(std::move(juniors)), extra_borders_(std::move(extra_borders)),
      traits_(std::move(traits)) {
    validate_rules(juniors_, extra_borders_, traits_.aliases);
    juniors_[0] = 0;
    while (chain_length_ < get_terrain_count() && juniors_[chain_length_] == chain_length_ - 1) {
        ++chain_length_;
    }
    resolved_aliases_.resize(juniors_.size());
    std::ranges::iota(resolved_aliases_, Terrain{0});
    for (const Terrain alias : traits_.aliases) {
        resolved_aliases_[alias] = juniors_[alias];
    }
    // Terrains over nothing form a clique, which keeps shortest paths unique.
    const auto is_implied = [this](std::pair<Terrain, Terrain> pair) {
        return are_both_over_nothing(pair.first, pair.second);
    };
    is_tree_ = !extra_borders_.allow_all && std::ranges::all_of(extra_borders_.pairs, is_implied) &&
               std::ranges::all_of(extra_borders_.joins, is_implied);
    find_shortest_paths();
    find_apparent_terrains();
}

void TerrainRules::find_shortest_paths() {
    constexpr std::uint8_t unvisited = 255;
    distances_.assign(juniors_.size() * juniors_.size(), unvisited);
    next_hops_.resize(distances_.size());
    const auto neighbors = build_adjacency_lists();
    for (int target = 0; target < get_terrain_count(); ++target) {
        std::uint8_t* distances = &distances_[target * get_terrain_count()];
        Terrain* next_hops = &next_hops_[target * get_terrain_count()];
        std::vector<Terrain> queue{resolved_aliases_[target]};
        distances[queue.front()] = 0;
        next_hops[queue.front()] = Terrain(target);
        for (std::size_t i = 0; queue.size() + traits_.aliases.size() < juniors_.size(); ++i) {
            for (const Terrain neighbor : neighbors[queue[i]]) {
                if (distances[neighbor] == unvisited) {
                    distances[neighbor] = std::uint8_t(distances[queue[i]] + 1);
                    next_hops[neighbor] = i == 0 ? Terrain(target) : queue[i];
                    queue.push_back(neighbor);
                }
            }
        }
        for (const Terrain alias : traits_.aliases) {
            distances[alias] = distances[juniors_[alias]];
            next_hops[alias] = next_hops[juniors_[alias]];
        }
        max_distances_.push_back(distances[queue.back()]);
    }
}

void TerrainRules::find_apparent_terrains() {
    const int count = get_terrain_count();
    const auto& pairs = extra_borders_.pairs;
    apparent_terrains_.reserve(distances_.size());
    for (const Terrain viewer : resolved_aliases_) {
        for (const Terrain neighbor : resolved_aliases_) {
            const bool is_empty = are_both_over_nothing(viewer, neighbor) &&
                                  !extra_borders_.allow_all &&
                                  !std::ranges::contains(pairs, std::pair(viewer, neighbor)) &&
                                  !std::ranges::contains(pairs, std::pair(neighbor, viewer));
            apparent_terrains_.push_back(is_empty ? 0 : neighbor);
        }
    }
    for (const auto& [viewer, neighbor] : extra_borders_.joins) {
        for (int terrain = 0; terrain < count; ++terrain) {
            if (resolved_aliases_[terrain] == resolved_aliases_[neighbor]) {
                apparent_terrains_[resolved_aliases_[viewer] * count + terrain] =
                    resolved_aliases_[viewer];
            }
        }
    }
}

bool TerrainRules::are_both_over_nothing(Terrain a, Terrain b) const {
    return traits_.has_empty_terrain && a != b && is_direct_senior(a, 0) && is_direct_senior(b, 0);
}

TerrainRules TerrainRules::make_chain(int terrain_count) {
    std::vector<Terrain> juniors(terrain_count);
    for (int terrain = 1; terrain < terrain_count; ++terrain) {
        juniors[terrain] = Terrain(terrain - 1);
    }
    return TerrainRules(std::move(juniors));
}

bool TerrainRules::is_member(Terrain terrain, Terrain ancestor) const {
    while (terrain > ancestor) {
        terrain = get_junior(terrain);
    }
    return terrain == ancestor;
}

std::vector<std::vector<Terrain>> TerrainRules::build_adjacency_lists() const {
    std::vector<std::vector<Terrain>> neighbors(juniors_.size());
    const auto add_edge = [&](int a, int b) {
        neighbors[resolved_aliases_[a]].push_back(resolved_aliases_[b]);
        neighbors[resolved_aliases_[b]].push_back(resolved_aliases_[a]);
    };
    for (int senior = 1; senior < get_terrain_count(); ++senior) {
        for (int other = 0; other < senior; ++other) {
            if (extra_borders_.allow_all || other == juniors_[senior] ||
                are_both_over_nothing(Terrain(senior), Terrain(other))) {
                add_edge(senior, other);
            }
        }
    }
    for (const auto* pairs : {&extra_borders_.pairs, &extra_borders_.joins}) {
        for (const auto& [a, b] : *pairs) {
            add_edge(a, b);
        }
    }
    return neighbors;
}

} // namespace ecotone
