#pragma once

#include "grid/topology.hpp"

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace ecotone {

/// A terrain's index in its tileset; junior terrains come first.
using Terrain = std::uint8_t;

/// Borders allowed in addition to those between each terrain and its junior.
struct ExtraBorders {
    bool allow_all = false;
    std::vector<std::pair<Terrain, Terrain>> pairs{};
    /// The first terrain *joins* the second: it sees it as itself, and draws no edge against it.
    /// The two may touch.
    std::vector<std::pair<Terrain, Terrain>> joins{};

    friend bool operator==(const ExtraBorders&, const ExtraBorders&) = default;
};

/// What the terrain definitions add to the tree.
struct TerrainTraits {
    /// Terrain 0 is empty, so the terrains directly over it may touch each other.
    bool has_empty_terrain = false;
    /// Terrains that equal their junior for painting and keys. Nothing may lie over one.
    std::vector<Terrain> aliases{};

    friend bool operator==(const TerrainTraits&, const TerrainTraits&) = default;
};

/// The seniority tree, with precomputed shortest-path tables.
class TerrainRules {
public:
    /// `juniors[t]` is the junior of terrain t and must be less than t; `juniors[0]` is ignored.
    explicit TerrainRules(std::vector<Terrain> juniors = {0}, ExtraBorders extra_borders = {},
                          TerrainTraits traits = {});
    static TerrainRules make_chain(int terrain_count);

    /// Which points share a border.
    Topology get_topology() const { return {}; }

    int get_terrain_count() const { return int(juniors_.size()); }
    /// Terrain 0 is its own junior.
    Terrain get_junior(Terrain terrain) const { return juniors_[terrain]; }
    std::span<const Terrain> get_juniors() const { return juniors_; }
    const ExtraBorders& get_extra_borders() const { return extra_borders_; }
    const TerrainTraits& get_traits() const { return traits_; }
    /// The number of leading terrains that each lie over the one before.
    int get_chain_length() const { return chain_length_; }
    bool is_chain() const { return chain_length_ == get_terrain_count(); }
    /// Whether one shortest path connects any two terrains, so that painting needs no search.
    bool is_tree() const { return is_tree_; }

    /// The junior of an alias; any other terrain itself.
    Terrain resolve_alias(Terrain terrain) const { return resolved_aliases_[terrain]; }
    /// The terrain that the tiles of `viewer` treat an adjacent `neighbor` as: `viewer` if it joins
    /// it, and the empty terrain if the two may touch only because both lie over that. `viewer`
    /// must not be an alias.
    Terrain get_apparent_terrain(Terrain viewer, Terrain neighbor) const {
        return apparent_terrains_[viewer * get_terrain_count() + neighbor];
    }

    bool is_direct_senior(Terrain senior, Terrain terrain) const {
        return senior != terrain && get_junior(senior) == terrain;
    }
    /// Whether `terrain` is `ancestor` or a direct or indirect senior of it.
    bool is_member(Terrain terrain, Terrain ancestor) const;

    /// The minimum number of borders between `source` and `target`.
    int get_distance(Terrain source, Terrain target) const {
        return distances_[source * get_terrain_count() + target];
    }
    bool can_touch(Terrain a, Terrain b) const { return get_distance(a, b) <= 1; }
    /// The next terrain on a shortest path from `source` to `target`, or `target` if they are
    /// equal.
    Terrain get_next_hop(Terrain source, Terrain target) const {
        return next_hops_[target * get_terrain_count() + source];
    }
    /// The distance from `terrain` to the farthest terrain.
    int get_max_distance(Terrain terrain) const { return max_distances_[terrain]; }

    friend bool operator==(const TerrainRules& a, const TerrainRules& b) {
        return a.juniors_ == b.juniors_ && a.extra_borders_ == b.extra_borders_ &&
               a.traits_ == b.traits_;
    }

private:
    bool are_both_over_nothing(Terrain a, Terrain b) const;
    std::vector<std::vector<Terrain>> build_adjacency_lists() const;
    void find_shortest_paths();
    void find_apparent_terrains();

    std::vector<Terrain> juniors_;
    ExtraBorders extra_borders_;
    TerrainTraits traits_;
    int chain_length_ = 1;
    bool is_tree_ = true;
    std::vector<Terrain> resolved_aliases_;
    std::vector<Terrain> apparent_terrains_;
    std::vector<std::uint8_t> distances_;
    std::vector<Terrain> next_hops_;
    std::vector<std::uint8_t> max_distances_;
};

} // namespace ecotone
