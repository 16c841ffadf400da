#include "detect/level_terrains.hpp"

#include "detect/animation_frames.hpp"
#include "detect/color_histogram.hpp"

#include <algorithm>
#include <bitset>
#include <ranges>
#include <set>
#include <utility>

namespace ecotone {
namespace {

constexpr std::size_t max_learned_terrain_count = 64;
constexpr int min_terrain_cell_count = 8;

/// For each color, at four bits a channel, its share of some solid pixels.
using ColorShares = std::map<int, double>;

/// The shares are relative to the solid pixels in `area`.
ColorShares compute_color_shares(const Image& image, Rect area) {
    ColorShares shares;
    int solid_count = 0;
    for_each_point(area, [&](Point p) {
        if (const Color color = image[p]; color.a >= 128) {
            ++shares[color.r / 16 * 256 + color.g / 16 * 16 + color.b / 16];
            ++solid_count;
        }
    });
    for (double& share : shares | std::views::values) {
        share /= solid_count;
    }
    return shares;
}

struct TileColors {
    ColorShares body;
    /// By side, of the outermost line.
    std::array<ColorShares, 4> edges{};
};

TileColors compute_tile_colors(const Image& image) {
    const Rect bounds = image.get_bounds();
    TileColors colors{compute_color_shares(image, bounds)};
    for (const Direction side : sides) {
        const Point offset = to_offset(side);
        colors.edges[side] = compute_color_shares(
            image, bounds & bounds.get_translated(
                                {offset.x * (bounds.width - 1), offset.y * (bounds.height - 1)}));
    }
    return colors;
}

class TileGrouper {
public:
    explicit TileGrouper(std::span<const TileUsage> palette)
        : palette_(palette), terrains_(palette.size()) {
        for (PaletteIndex index = 0; const TileUsage& usage : palette) {
            colors_.push_back(compute_tile_colors(usage.image));
            if (usage.cell_count > 0 && !colors_.back().body.empty()) {
                ranked_tiles_.push_back(index);
            }
            ++index;
        }
        std::ranges::stable_sort(ranked_tiles_, std::greater{},
                                 [&](PaletteIndex index) { return palette[index].cell_count; });
    }

    std::vector<Terrain> run() && {
        for (const PaletteIndex tile : ranked_tiles_) {
            if (covers_area(tile)) {
                add_fill(tile);
            }
        }
        assign_tiles();
        for (const PaletteIndex tile : ranked_tiles_) {
            if (!fixed_tiles_.contains(tile) && runs_in_line(tile) &&
                (terrains_[tile] == 0 || is_drawn_over_terrain(tile))) {
                add_seed(tile,
                         terrains_[tile] == 0 ? colors_[tile].body : get_foreign_colors(tile));
                assign_tiles();
            }
        }
        remove_small_terrains();
        return std::move(terrains_);
    }

private:
    /// The tile that a terrain starts from.
    struct Seed {
        PaletteIndex tile = 0;
        ColorShares colors{};
    };

    template <class Predicate>
    int count_cells_if(PaletteIndex tile, Predicate predicate) const {
        int cell_count = 0;
        for (const auto& [context, count] : palette_[tile].contexts) {
            cell_count += predicate(context.neighbors) ? count : 0;
        }
        return cell_count;
    }

    bool look_alike(PaletteIndex first, PaletteIndex second) {
        const auto [it, is_new] = likeness_cache_.try_emplace(std::minmax(first, second));
        if (is_new) {
            it->second = first != 0 && second != 0 &&
                         show_same_art(palette_[first].image, palette_[second].image);
        }
        return it->second;
    }

    bool covers_area(PaletteIndex tile) {
        const int cell_count = count_cells_if(tile, [&](const auto& neighbors) {
            return std::ranges::all_of(
                std::array{east, south, south_east},
                [&](Direction direction) { return look_alike(tile, neighbors[direction]); });
        });
        return cell_count >= 3 && 4 * cell_count >= palette_[tile].cell_count &&
               palette_[tile].image.compute_mean_color().a > 200;
    }

    /// What runs only vertically, such as a chain or a post, is no terrain.
    bool runs_in_line(PaletteIndex tile) {
        const int cell_count = count_cells_if(tile, [&](const auto& neighbors) {
            return !colors_[tile].edges[east].empty() && look_alike(tile, neighbors[east]);
        });
        return cell_count >= 4 && 3 * cell_count >= palette_[tile].cell_count;
    }

    /// The colors of `tile` that no terrain beside it has.
    ColorShares get_foreign_colors(PaletteIndex tile) const {
        ColorShares colors = colors_[tile].body;
        for (const Terrain terrain : find_adjacent_terrains(tile)) {
            std::erase_if(colors, [&](const auto& entry) {
                return seeds_[terrain].colors.contains(entry.first);
            });
        }
        return colors;
    }

    /// True for a road with the ground on both sides, unlike a border, which is at its terrain's
    /// end.
    bool is_drawn_over_terrain(PaletteIndex tile) const {
        const int inner_count = count_cells_if(tile, [&](const auto& neighbors) {
            return std::ranges::all_of(sides, [&](Direction side) {
                return terrains_[neighbors[side]] == terrains_[tile];
            });
        });
        return 4 * inner_count >= 3 * palette_[tile].cell_count &&
               std::ranges::fold_left(get_foreign_colors(tile) | std::views::values, 0.0,
                                      std::plus{}) > 0.3;
    }

    /// A fill with the colors of a seed that it adjoins is a variant. Any other is a new seed.
    void add_fill(PaletteIndex tile) {
        constexpr double min_similarity = 0.7;
        const ColorHistogram colors(palette_[tile].image);
        const auto is_variant_of = [&](const Seed& seed) {
            const auto adjoins_seed = [&](const auto& neighbors) {
                return std::ranges::contains(neighbors, seed.tile);
            };
            return colors.compute_similarity(ColorHistogram(palette_[seed.tile].image)) >=
                       min_similarity &&
                   count_cells_if(tile, adjoins_seed) > 0;
        };
        if (find_similar_seed(tile) != 0) {
            return;
        }
        const auto seed = std::ranges::find_if(seeds_, is_variant_of);
        if (seed == seeds_.end()) {
            add_seed(tile, colors_[tile].body);
        } else {
            seed->colors.insert_range(colors_[tile].body);
            terrains_[tile] = Terrain(seed - seeds_.begin());
            fixed_tiles_.insert(tile);
        }
    }

    Terrain find_similar_seed(PaletteIndex tile) {
        const auto it = std::ranges::find_if(
            seeds_, [&](const Seed& seed) { return look_alike(tile, seed.tile); });
        return it == seeds_.end() ? 0 : Terrain(it - seeds_.begin());
    }

    void add_seed(PaletteIndex tile, ColorShares colors) {
        if (seeds_.size() <= max_learned_terrain_count) {
            terrains_[tile] = Terrain(seeds_.size());
            seeds_.push_back({tile, std::move(colors)});
            fixed_tiles_.insert(tile);
        }
    }

    /// The share of `colors` that is likelier in `terrain` than in any other of `rivals`.
    double measure_share(const ColorShares& colors, Terrain terrain,
                         std::span<const Terrain> rivals) const {
        double sum = 0;
        for (const auto& [color, share] : colors) {
            const auto get_likelihood = [&](Terrain candidate) {
                const auto it = seeds_[candidate].colors.find(color);
                return it == seeds_[candidate].colors.end() ? 0 : it->second;
            };
            sum += get_likelihood(terrain) > 0 &&
                           std::ranges::max(rivals, {}, get_likelihood) == terrain
                       ? share
                       : 0;
        }
        return sum;
    }

    /// The terrains that adjoin a fifth of the cells of `tile`, the latest first.
    std::vector<Terrain> find_adjacent_terrains(PaletteIndex tile) const {
        std::vector<int> cell_counts(seeds_.size());
        for (const auto& [context, count] : palette_[tile].contexts) {
            std::bitset<max_learned_terrain_count + 1> counted;
            for (const Direction side : sides) {
                const Terrain terrain =
                    context.neighbors[side] == tile ? 0 : terrains_[context.neighbors[side]];
                cell_counts[terrain] += counted[terrain] ? 0 : count;
                counted.set(terrain);
            }
        }
        std::vector<Terrain> terrains;
        for (auto terrain = Terrain(seeds_.size() - 1); terrain > 0; --terrain) {
            if (5 * cell_counts[terrain] >= palette_[tile].cell_count) {
                terrains.push_back(terrain);
            }
        }
        return terrains;
    }

    Terrain choose_terrain(PaletteIndex tile) {
        constexpr double min_body_share = 0.12;
        constexpr double min_edge_share = 0.3;
        std::vector<Terrain> candidates = find_adjacent_terrains(tile);
        const Terrain similar_terrain = find_similar_seed(tile);
        if (similar_terrain != 0 && !std::ranges::contains(candidates, similar_terrain)) {
            candidates.push_back(similar_terrain);
        }
        for (const Terrain terrain : candidates) {
            std::array<bool, 4> shows_terrain{};
            std::ranges::transform(
                colors_[tile].edges, shows_terrain.begin(), [&](const ColorShares& edge) {
                    return measure_share(edge, terrain, candidates) >= min_edge_share;
                });
            const int continued_count = count_cells_if(tile, [&](const auto& neighbors) {
                return std::ranges::any_of(sides, [&](Direction side) {
                    return shows_terrain[side] && neighbors[side] != tile &&
                           terrains_[neighbors[side]] == terrain;
                });
            });
            if (5 * continued_count >= palette_[tile].cell_count &&
                measure_share(colors_[tile].body, terrain, candidates) >= min_body_share) {
                return terrain;
            }
        }
        return similar_terrain;
    }

    /// Each round reaches one tile further from the seeds.
    void assign_tiles() {
        constexpr int max_round_count = 6;
        bool has_changed = true;
        for (int round = 0; round < max_round_count && std::exchange(has_changed, false); ++round) {
            for (const PaletteIndex tile : ranked_tiles_) {
                if (!fixed_tiles_.contains(tile)) {
                    const Terrain terrain = choose_terrain(tile);
                    has_changed = std::exchange(terrains_[tile], terrain) != terrain || has_changed;
                }
            }
        }
    }

    void remove_small_terrains() {
        std::vector<int> cell_counts(seeds_.size());
        for (const PaletteIndex tile : ranked_tiles_) {
            cell_counts[terrains_[tile]] += palette_[tile].cell_count;
        }
        const int min_cell_count = std::max(
            min_terrain_cell_count, std::ranges::fold_left(cell_counts, 0, std::plus{}) / 500);
        std::vector<Terrain> new_terrains{0};
        for (Terrain count = 0; const int cell_count : cell_counts | std::views::drop(1)) {
            new_terrains.push_back(cell_count >= min_cell_count ? ++count : 0);
        }
        for (Terrain& terrain : terrains_) {
            terrain = new_terrains[terrain];
        }
    }

    std::span<const TileUsage> palette_;
    std::vector<TileColors> colors_;
    /// The visible tiles, the most used first.
    std::vector<PaletteIndex> ranked_tiles_;
    /// By terrain.
    std::vector<Seed> seeds_{1};
    std::vector<Terrain> terrains_;
    /// The seeds and their variants.
    std::set<PaletteIndex> fixed_tiles_;
    std::map<std::pair<PaletteIndex, PaletteIndex>, bool> likeness_cache_;
};

} // namespace

std::vector<Terrain> group_tiles_into_terrains(std::span<const TileUsage> palette) {
    return TileGrouper(palette).run();
}

} // namespace ecotone
