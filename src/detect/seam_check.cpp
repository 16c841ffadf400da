#include "detect/seam_check.hpp"

#include "detect/edges.hpp"
#include "io/paths.hpp"
#include "tileset/composer.hpp"

#include <format>
#include <set>

namespace ecotone {
namespace {

constexpr int profile_length = 32;
using EdgeProfile = std::array<Color, profile_length>;

/// After smoothing, texture stays below this color difference; a different terrain exceeds it.
constexpr int mismatch_threshold = 40;
/// Squared distance below which edge kinds are indistinguishable: about two segments differing by
/// 24 levels.
constexpr double min_separation = 3'000;
/// Enough samples to outvote an art error, and few enough to check a large tileset quickly.
constexpr std::size_t max_sample_count = 15;

struct SampledEdge {
    Seam location;
    EdgeProfile profile;
    /// Sampled one pixel further inward.
    EdgeProfile inner_profile;
    /// True for a quarter so small that one speck or shadow covers the whole edge.
    bool is_tiny = false;
    /// The terrains of its set. A misplaced tile would contain one of them.
    std::vector<Terrain> terrains;
};

/// Whole tiles are compared with whole tiles, and quarters with interchangeable quarters.
struct EdgeGroupKey {
    std::optional<Direction> quarter;
    /// Quarters are mixed only within their block.
    SheetTile block;
    Direction side = north;
    EdgeKind kind;

    EdgeGroupKey with_kind(const EdgeKind& new_kind) const {
        return {quarter, block, side, new_kind};
    }
    /// The key of the edges that adjoin this group's.
    EdgeGroupKey get_opposite() const {
        const Flips mirror{.horizontal = to_offset(side).x != 0,
                           .vertical = to_offset(side).y != 0};
        return {quarter ? std::optional(mirror.apply(*quarter)) : quarter, block,
                ecotone::get_opposite(side), kind};
    }

    friend auto operator<=>(const EdgeGroupKey&, const EdgeGroupKey&) = default;
};

using EdgeGroups = std::map<EdgeGroupKey, std::vector<SampledEdge>>;

/// True if the tile shows the top of a wall, so that its south edge meets a face and not a plain
/// tile.
bool is_above_face(const Tileset& tileset, const Pattern& pattern) {
    const std::vector<Terrain> terrains = pattern.get_terrains();
    return std::ranges::any_of(terrains, [&](Terrain terrain) {
        const auto is_lower = [&](Direction direction) { return pattern[direction] < terrain; };
        return tileset.terrains[terrain].face.height > 0 &&
               (is_lower(south) || std::ranges::any_of(get_adjacent_corners(south), is_lower));
    });
}

void add_tile_edges(EdgeGroups& groups, const Tileset& tileset, Scheme scheme,
                    const Pattern& pattern, const Image& image, const Piece& piece,
                    SheetTile block = {}) {
    const Rect area =
        piece.region ? get_quarter_rect(image.get_bounds(), *piece.region) : image.get_bounds();
    std::vector<Terrain> terrains = pattern.get_terrains();
    if (terrains.size() == 1) {
        terrains.insert(terrains.begin(), tileset.terrains[terrains.back()].junior);
    }
    for (const Direction side : sides) {
        if (side == south && is_above_face(tileset, pattern)) {
            continue;
        }
        SampledEdge edge{
            {piece.tile, side, piece.region}, {}, {}, piece.region && area.width < 6, terrains};
        sample_edge(image, area, side, edge.profile);
        sample_edge(image, area.get_translated(to_offset(get_opposite(side))), side,
                    edge.inner_profile);
        groups[{piece.region, block, side, get_edge_kind(scheme, pattern, side)}].push_back(
            std::move(edge));
    }
}

EdgeGroups collect_edge_groups(const TilesetPtr& tileset_ptr) {
    const Tileset& tileset = *tileset_ptr;
    TileComposer composer(tileset_ptr, tileset.scheme);
    EdgeGroups groups;
    for (const Pattern& pattern : composer.get_tile_index().get_patterns()) {
        for (const Variant& variant : composer.compose(pattern)) {
            if (variant.origin == TileOrigin::drawn && !variant.recipe.empty() &&
                !variant.recipe.back().region && variant.recipe.back().tile.flip_bits == 0) {
                add_tile_edges(groups, tileset, tileset.scheme, pattern,
                               render_recipe(tileset, variant.recipe), variant.recipe.back());
            }
        }
    }
    for (Terrain terrain = 0; const TerrainDefinition& kind : tileset.terrains) {
        for (const Block& block : kind.blocks) {
            if (!block.layout.quarters || has_corner_tiles(tileset.scheme)) {
                continue;
            }
            for (const auto& [cell, corner, key] : get_quarter_slots(*block.layout.quarters)) {
                add_tile_edges(groups, tileset, Scheme::blob,
                               make_transition_pattern(Scheme::blob, terrain, kind.junior, key),
                               render_recipe(tileset, {{block.get_tile(cell)}}),
                               {block.get_tile(cell), corner}, block.get_tile({}));
            }
        }
        ++terrain;
    }
    return groups;
}

/// Half-open range of profile segments to compare.
struct SegmentRange {
    int begin = 0;
    int end = profile_length;
};

/// True if the edges differ clearly over at least half of `range`. A difference no larger than
/// either edge's own pixel-to-pixel variation counts as texture.
bool has_edge_mismatch(const SampledEdge& a, const SampledEdge& b, SegmentRange range) {
    constexpr int window_size = profile_length / 8;
    int mismatch_count = 0;
    for (int start = range.begin; start < range.end; start += window_size) {
        const auto compute_window_mean = [=](const EdgeProfile& profile) {
            ColorAccumulator sum;
            std::for_each_n(profile.begin() + start, window_size,
                            [&](Color color) { sum.add(color); });
            // At full weight, one transparent pixel would outweigh any color difference.
            Color color = sum.get_mean();
            color.a /= 2;
            return color;
        };
        const Color color_a = compute_window_mean(a.profile);
        const Color color_b = compute_window_mean(b.profile);
        const int texture =
            std::max(compute_color_difference(color_a, compute_window_mean(a.inner_profile)),
                     compute_color_difference(color_b, compute_window_mean(b.inner_profile)));
        mismatch_count += compute_color_difference(color_a, color_b) > mismatch_threshold + texture
                              ? window_size
                              : 0;
    }
    return 2 * mismatch_count >= range.end - range.begin;
}

/// Returns (`a` - `origin`) dot (`b` - `origin`) over `range`.
double compute_dot_product(const EdgeProfile& origin, const EdgeProfile& a, const EdgeProfile& b,
                           SegmentRange range) {
    int sum = 0;
    for (int i = range.begin; i < range.end; ++i) {
        for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
            sum += (a[i].*channel - origin[i].*channel) * (b[i].*channel - origin[i].*channel);
        }
    }
    return sum;
}

using EdgeList = std::vector<const SampledEdge*>;

EdgeProfile compute_median_profile(const EdgeList& edges) {
    EdgeProfile result;
    std::vector<Color> colors(edges.size());
    for (int i = 0; i < profile_length; ++i) {
        std::ranges::transform(edges, colors.begin(),
                               [=](const SampledEdge* edge) { return edge->profile[i]; });
        result[i] = compute_median_color(colors);
    }
    return result;
}

class SeamClassifier {
public:
    SeamClassifier(const EdgeGroups& groups, Scheme scheme) : groups_(groups), scheme_(scheme) {
        for (const auto& [key, edges] : groups) {
            median_profiles_.emplace(key, compute_median_profile(get_reference_samples(key)));
        }
    }

    bool is_seam(const EdgeGroupKey& key, const SampledEdge& edge) const {
        if (is_tolerated_rim(key, edge)) {
            return false;
        }
        const bool is_suspect =
            (!edge.is_tiny && is_outlier(key, edge)) ||
            std::ranges::any_of(list_edge_kinds(edge.terrains), [&](const EdgeKind& kind) {
                return matches_other_kind(key, edge, key.with_kind(kind));
            });
        // A large tileset draws one border in several ways, depending on the other terrains in the
        // tile. A misplaced tile is alone, whereas such a style recurs among other terrains.
        return is_suspect && !has_similar_edge(key, edge, 2 * min_separation, true);
    }

private:
    static std::set<EdgeKind> list_edge_kinds(const std::vector<Terrain>& terrains) {
        std::set<EdgeKind> kinds;
        for (const Terrain a : terrains) {
            for (const Terrain b : terrains) {
                kinds.insert({{a, b, {b, b}}, {a, a, {a, b}}, {a, a, {b, a}}, {a, a, {b, b}}});
            }
        }
        return kinds;
    }

    /// The ends of a rim depend on the adjacent sides, and some schemes ignore corners.
    SegmentRange get_compared_range(const EdgeGroupKey& key) const {
        const bool is_full_length =
            key.kind.is_continuous() && (key.quarter || !ignores_corners(scheme_));
        return is_full_length ? SegmentRange{}
                              : SegmentRange{profile_length / 4, profile_length * 3 / 4};
    }

    EdgeList get_group_samples(const EdgeGroupKey& key) const {
        EdgeList edges;
        if (const auto it = groups_.find(key); it != groups_.end()) {
            const std::size_t sample_count = std::min(it->second.size(), max_sample_count);
            for (std::size_t i = 0; i < sample_count; ++i) {
                edges.push_back(&it->second[i * it->second.size() / sample_count]);
            }
        }
        return edges;
    }

    /// Edges that can adjoin those of `key`.
    EdgeList get_opposite_samples(const EdgeGroupKey& key) const {
        return key.kind.is_continuous() ? get_group_samples(key.get_opposite()) : EdgeList{};
    }

    /// Lighting makes opposite sides differ, so they are included only for groups of fewer than
    /// three.
    EdgeList get_reference_samples(const EdgeGroupKey& key) const {
        EdgeList edges = get_group_samples(key);
        if (edges.size() < 3) {
            std::ranges::copy(get_opposite_samples(key), std::back_inserter(edges));
        }
        return edges;
    }

    /// A rim adjoins no art, so its outermost pixels may differ if its inner profile matches
    /// another rim's.
    bool is_tolerated_rim(const EdgeGroupKey& key, const SampledEdge& edge) const {
        const auto is_similar = [&](const SampledEdge* peer) {
            return peer != &edge &&
                   compute_dot_product(peer->inner_profile, edge.inner_profile, edge.inner_profile,
                                       get_compared_range(key)) < min_separation;
        };
        return !key.kind.is_continuous() && std::ranges::any_of(get_group_samples(key), is_similar);
    }

    /// True if another tile has an edge in the group `key` within `max_squared_distance` of `edge`.
    bool has_similar_edge(const EdgeGroupKey& key, const SampledEdge& edge,
                          double max_squared_distance, bool requires_other_terrains = false) const {
        const auto group = groups_.find(key);
        return group != groups_.end() &&
               std::ranges::any_of(group->second, [&](const SampledEdge& peer) {
                   return peer.location.tile != edge.location.tile &&
                          (!requires_other_terrains || peer.terrains != edge.terrains) &&
                          compute_dot_product(peer.profile, edge.profile, edge.profile,
                                              get_compared_range(key)) < max_squared_distance;
               });
    }

    /// True if `edge` mismatches most edges of its kind, or all edges that it can adjoin.
    bool is_outlier(const EdgeGroupKey& key, const SampledEdge& edge) const {
        const auto is_mismatch = [&](const SampledEdge* peer) {
            return has_edge_mismatch(edge, *peer, get_compared_range(key));
        };
        EdgeList peers = get_group_samples(key);
        std::erase(peers, &edge);
        const EdgeList opposite_edges = get_opposite_samples(key);
        const auto opposite_mismatch_count = std::ranges::count_if(opposite_edges, is_mismatch);
        const auto mismatch_count =
            opposite_mismatch_count + std::ranges::count_if(peers, is_mismatch);
        return 2 * mismatch_count > std::ssize(peers) + std::ssize(opposite_edges) ||
               (opposite_edges.size() > 1 && opposite_mismatch_count == std::ssize(opposite_edges));
    }

    /// True if `edge` resembles the group `other_key` while no edge of its own kind does. Detects
    /// errors too small or too faint for `is_outlier`, such as a missing inner corner.
    bool matches_other_kind(const EdgeGroupKey& key, const SampledEdge& edge,
                            const EdgeGroupKey& other_key) const {
        const auto other_median = median_profiles_.find(other_key);
        if (other_key == key || other_median == median_profiles_.end()) {
            return false;
        }
        const EdgeProfile& own_median = median_profiles_.at(key);
        const SegmentRange range = get_compared_range(key);
        const double separation =
            compute_dot_product(own_median, other_median->second, other_median->second, range);
        if (separation < min_separation) {
            return false;
        }
        // 0 at the median of its own kind, 1 at that of the other kind.
        const auto project_edge = [&](const SampledEdge* sample) {
            return compute_dot_product(own_median, sample->profile, other_median->second, range) /
                   separation;
        };
        if (project_edge(&edge) < 0.7) {
            return false;
        }
        const EdgeList peers = get_reference_samples(key);
        const auto consistent_count = std::ranges::count_if(
            peers, [&](const SampledEdge* peer) { return project_edge(peer) < 0.25; });
        const double residual =
            compute_dot_product(other_median->second, edge.profile, edge.profile, range);
        return consistent_count >= 2 && 3 * consistent_count >= 2 * std::ssize(peers) &&
               residual < separation / 2 && !has_similar_edge(key, edge, 0.4 * separation) &&
               !(key.kind.is_continuous() &&
                 has_similar_edge(key.get_opposite(), edge, 0.4 * separation));
    }

    const EdgeGroups& groups_;
    Scheme scheme_;
    std::map<EdgeGroupKey, EdgeProfile> median_profiles_;
};

} // namespace

std::vector<Seam> find_seams(const TilesetPtr& tileset) {
    const EdgeGroups groups = collect_edge_groups(tileset);
    const SeamClassifier classifier(groups, tileset->scheme);
    std::set<Seam> seams;
    for (const auto& [key, edges] : groups) {
        for (const SampledEdge& edge : edges) {
            if (classifier.is_seam(key, edge)) {
                seams.insert(edge.location);
            }
        }
    }
    return {seams.begin(), seams.end()};
}

std::string describe_seam(const Seam& seam, const Tileset& tileset) {
    constexpr std::array<std::string_view, 8> names{
        "north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west"};
    const std::string& file = tileset.sheets[seam.tile.sheet].image.get_location().name;
    const std::string sheet = file.empty() ? std::format("sheet {}", seam.tile.sheet)
                                           : to_utf8(path_from_utf8(file).filename());
    const std::string edge = seam.quarter ? std::format("the {} edge of its {} quarter",
                                                        names[seam.side], names[*seam.quarter])
                                          : std::format("its {} edge", names[seam.side]);
    return std::format("tile {},{} of {}: {} does not meet its neighbours", seam.tile.column,
                       seam.tile.row, sheet, edge);
}

} // namespace ecotone
