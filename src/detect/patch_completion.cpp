#include "detect/patch_completion.hpp"

#include "detect/border_model.hpp"
#include "detect/corner_score.hpp"

#include <bitset>
#include <cmath>
#include <ranges>

namespace ecotone {
namespace {

/// In tiles from the examples. The ledges of a platformer's ground may be anywhere on its sheet.
constexpr int max_strip_distance = 14;
constexpr int max_stray_distance = 8;
constexpr float cost_per_tile_distance = 0.015F;

/// The colors of some tiles, at four bits a channel.
class Palette {
public:
    void add_colors(const TileProfile& tile) {
        for (const Color color : tile.pixels.get_pixels()) {
            bins_.set(get_bin(color));
        }
    }
    /// The fraction of the visible pixels of `tile` that have other colors; 1 if it is blank.
    float measure_foreign_share(const TileProfile& tile) const {
        int visible_count = 0;
        int foreign_count = 0;
        for (const Color color : tile.pixels.get_pixels() | std::views::stride(3)) {
            visible_count += color.a != 0;
            foreign_count += color.a != 0 && !bins_[get_bin(color)];
        }
        return visible_count == 0 ? 1 : float(foreign_count) / float(visible_count);
    }

private:
    static std::size_t get_bin(Color color) {
        return color.r / 16 * 256 + color.g / 16 * 16 + color.b / 16;
    }

    std::bitset<4'096> bins_;
};

class PatchCompleter {
public:
    PatchCompleter(EdgeCache& edges, const KeyedCells& examples, Transforms transforms, Rect area,
                   const std::set<Point>& used_cells)
        : edges_(edges), cells_(examples), bounds_(compute_bounds(examples)),
          used_cells_(used_cells),
          orientations_(transforms.get_allowed_flips(edges.get_grid().tile_size)) {
        orientations_.emplace_back();
        Palette palette;
        for (const auto& [cell, key] : examples) {
            palette.add_colors(edges.get_profile(cell));
        }
        for_each_point(bounds_.get_expanded(max_strip_distance) & area, [&](Point cell) {
            if (const float share = palette.measure_foreign_share(edges.get_profile(cell));
                share < 0.35F) {
                candidates_[cell].foreign_share = share;
            }
        });
    }

    KeyedCells complete() && {
        match_candidates();
        add_strip(east);
        add_strip(south);
        measure_distances();
        if (add_inner_corners()) {
            match_candidates();
        }
        add_stray_tiles();
        // Art that has narrow shapes has several. One or two are lookalikes.
        const auto is_narrow = [](const auto& entry) {
            return !has_corner_equivalent(entry.second);
        };
        if (std::ranges::count_if(cells_, is_narrow) < 3) {
            std::erase_if(cells_, is_narrow);
        }
        return std::move(cells_);
    }

private:
    struct Candidate {
        float foreign_share = 0;
        /// In tiles, from the nearest labelled one.
        float distance = 0;
        BorderModel::Match match{};
        Key best_key = 0;
    };

    static Key flip_key(Key key, Flips flips) {
        return make_transition_pattern(Scheme::blob, 1, 0, key)
            .get_flipped(flips)
            .get_terrain_mask(1);
    }

    bool has_key(Key key) const {
        return std::ranges::any_of(orientations_, [&](Flips flips) {
            return find_cell(cells_, flip_key(key, flips)).has_value();
        });
    }

    void measure_distances() {
        for (auto& [cell, candidate] : candidates_) {
            candidate.distance = std::sqrt(float(std::ranges::min(
                cells_ | std::views::keys | std::views::transform([&](Point other) {
                    const Point offset = other - cell;
                    return offset.x * offset.x + offset.y * offset.y;
                }))));
        }
    }

    void match_candidates() {
        measure_distances();
        std::vector<BorderModel::Example> examples;
        for (const auto& [cell, key] : cells_) {
            candidates_.erase(cell);
            for (const Flips flips : orientations_) {
                examples.push_back({&edges_.get_profile(cell, flips), flip_key(key, flips)});
            }
        }
        const BorderModel model(examples);
        tolerance_ = std::max(tolerance_, model.get_cost_tolerance());
        for (auto& [cell, candidate] : candidates_) {
            candidate.match = model.match_tile(edges_.get_profile(cell));
            candidate.best_key =
                candidate.match.is_enclosed() ? 0 : candidate.match.find_best_key();
        }
    }

    /// Null if `cell` is taken, or has other colors.
    const Candidate* find_candidate(Point cell) const {
        const auto it = candidates_.find(cell);
        return it == candidates_.end() || cells_.contains(cell) ? nullptr : &it->second;
    }

    /// 1 at the model's tolerance.
    float get_cost(const Candidate& candidate, Key key) const {
        return candidate.match.compute_cost(key) / tolerance_ + 2 * candidate.foreign_share +
               cost_per_tile_distance * candidate.distance;
    }

    /// Similar terrains often share a sheet, so of two tiles that fit, the nearer is the right one.
    static float get_rank_penalty(const Candidate& candidate) {
        return 0.2F * std::log2(candidate.distance);
    }

    /// Up to `max_evidence`. Texture biases the margins of all corners alike, so it cancels out.
    float score_inner_corner(Point cell, Direction notch, float max_evidence = 1) const {
        const Candidate* candidate = find_candidate(cell);
        if (candidate == nullptr || candidate->distance > max_stray_distance) {
            return -1;
        }
        float max_other_margin = -1;
        for (const Direction corner : corners) {
            if (corner != notch) {
                max_other_margin =
                    std::max(max_other_margin, candidate->match.get_notch_margin(corner));
            }
        }
        return std::min((candidate->match.get_notch_margin(notch) - max_other_margin) / 2,
                        max_evidence) -
               get_cost(*candidate, make_border_key(notch)) / 4;
    }

    float rank_inner_corner(Point cell, Direction notch) const {
        return score_inner_corner(cell, notch, 0.3F) - get_rank_penalty(candidates_.at(cell)) -
               (used_cells_.contains(cell) ? 0.2F : 0);
    }

    /// Groups with a cell for each of `corners`: the squares around a hole or around an island, and
    /// all combinations of the likeliest tiles.
    std::vector<std::array<Point, 4>> list_inner_corner_groups() const {
        constexpr int max_rank = 4;
        std::vector<std::array<Point, 4>> groups;
        std::array<std::vector<Point>, 4> ranked_cells;
        for (const Point cell : candidates_ | std::views::keys) {
            groups.push_back({cell + Point{0, 1}, cell, cell + Point{1, 0}, cell + Point{1, 1}});
            groups.push_back({cell + Point{1, 0}, cell + Point{1, 1}, cell + Point{0, 1}, cell});
            for (const Direction corner : corners) {
                if (score_inner_corner(cell, corner) > 0) {
                    ranked_cells[corner & 3].push_back(cell);
                }
            }
        }
        for (const Direction corner : corners) {
            auto& cells = ranked_cells[corner & 3];
            std::ranges::stable_sort(cells, std::greater{},
                                     [&](Point cell) { return rank_inner_corner(cell, corner); });
            cells.resize(std::min<std::size_t>(cells.size(), max_rank));
        }
        for (const auto [a, b, c, d] : std::views::cartesian_product(
                 ranked_cells[0], ranked_cells[1], ranked_cells[2], ranked_cells[3])) {
            groups.push_back({a, b, c, d});
        }
        return groups;
    }

    /// Adds all four or none. The more compact the group, the weaker its tiles may be.
    bool add_inner_corners() {
        float best_rank = -10;
        KeyedCells best_group;
        for (const auto& cells : list_inner_corner_groups()) {
            if (!std::ranges::all_of(cells,
                                     [&](Point cell) { return find_candidate(cell) != nullptr; })) {
                continue;
            }
            KeyedCells group;
            float score = 0;
            float rank = 0;
            for (const auto [corner, cell] : std::views::zip(corners, cells)) {
                group[cell] = make_border_key(corner);
                score += score_inner_corner(cell, corner) / 4;
                rank += rank_inner_corner(cell, corner) / 4;
            }
            const float spread =
                0.1F * std::log2(float(compute_bounds(group).size().get_area()) / 4);
            if (score - spread > 0.05F && rank - spread > best_rank) {
                best_rank = rank - spread;
                best_group = std::move(group);
            }
        }
        cells_.insert_range(best_group);
        return !best_group.empty();
    }

    /// Returns nullopt unless `strip`, whose middle tile is at `middle`, fits. Three tiles in the
    /// right order are better evidence than one, so the tolerance is wider.
    std::optional<float> rank_strip(const KeyedCells& strip, Point middle, Direction side) const {
        float cost = 0;
        float margin = 0;
        float penalty = 0;
        float seam_score = 0;
        for (const auto& [cell, key] : strip) {
            const Candidate* candidate = find_candidate(cell);
            if (candidate == nullptr || find_candidate(middle) == nullptr ||
                used_cells_.contains(cell)) {
                return std::nullopt;
            }
            cost += get_cost(*candidate, key) / 3;
            margin += candidate->match.compute_side_margin(key) / 3;
            penalty += get_rank_penalty(*candidate) / 3;
            seam_score +=
                score_seam(edges_.get_profile(middle), cell < middle ? get_opposite(side) : side,
                           edges_.get_profile(cell)) /
                3;
        }
        // Ledges are often drawn freely and alone, and columns are not.
        const float max_cost = side == east || has_key(to_bit(east)) ? 1.5F : 0.7F;
        return cost < max_cost && margin > 0 && seam_score > 0.6F ? std::optional(cost + penalty)
                                                                  : std::nullopt;
    }

    /// Where several surfaces share a body, a line may start with the end of another surface.
    Point find_better_tile(Point cell, Key key) const {
        const float cost = get_cost(candidates_.at(cell), key);
        for (const auto& [other_cell, other] : candidates_) {
            if (other.distance < 2 && other.best_key == key && get_cost(other, key) < cost / 3 &&
                !cells_.contains(other_cell) && !used_cells_.contains(other_cell)) {
                return other_cell;
            }
        }
        return cell;
    }

    /// Adds the best line of two ends and a middle that runs toward `side`.
    void add_strip(Direction side) {
        constexpr int max_length = 5;
        const Key forward = to_bit(side);
        const Key backward = to_bit(get_opposite(side));
        const auto advance = [&](Point cell, int count) {
            return cell + Point{to_offset(side).x * count, to_offset(side).y * count};
        };
        float best_rank = 10;
        KeyedCells best_strip;
        for (const auto& [start, candidate] : candidates_) {
            for (int end = 2; end < max_length && get_cost(candidate, forward) < 2.5F; ++end) {
                for (int middle = 1; middle < end; ++middle) {
                    const KeyedCells strip{{start, forward},
                                           {advance(start, middle), forward | backward},
                                           {advance(start, end), backward}};
                    const float rank =
                        rank_strip(strip, advance(start, middle), side).value_or(10) +
                        0.05F * float(end);
                    if (rank < best_rank) {
                        best_rank = rank;
                        best_strip = strip;
                    }
                }
            }
        }
        for (const auto& [cell, key] : best_strip) {
            if (!has_key(key)) {
                cells_[find_better_tile(cell, key)] = key;
            }
        }
    }

    /// A tile that is missing is assembled, so a doubtful one is left out.
    bool is_convincing(Point cell, const Candidate& candidate) const {
        const Key key = candidate.best_key;
        // Any block-shaped sprite resembles the isolated tile, so that must come with strips.
        if (key == 0) {
            return std::ranges::any_of(cells_, [&](const auto& entry) {
                const Point offset = entry.first - cell;
                return std::popcount(entry.second) == 1 &&
                       std::hypot(offset.x, offset.y) * get_cost(candidate, key) < 4 &&
                       std::hypot(offset.x, offset.y) < 3;
            });
        }
        // The end of a strip may take any shape.
        const bool is_strip_end = std::popcount(key) == 1 && candidate.distance < 3 &&
                                  has_key(key | flip_key(key, {true, true}));
        const float max_cost = is_strip_end ? 1.4F : 0.8F;
        const bool can_have_notches =
            has_key(make_border_key(north_west)) || orientations_.size() > 1;
        return candidate.distance <= max_stray_distance && get_cost(candidate, key) < max_cost &&
               candidate.match.compute_side_margin(key) > (is_strip_end ? 0 : 2) &&
               std::ranges::all_of(corners, [&](Direction corner) {
                   return get_quarter_case(key, corner) != QuarterCase::inner ||
                          (can_have_notches && candidate.match.get_notch_margin(corner) > 0.3F);
               });
    }

    void add_stray_tiles() {
        auto cells = candidates_ | std::views::keys | std::ranges::to<std::vector>();
        std::ranges::stable_sort(cells, {}, [&](Point cell) {
            const Candidate& candidate = candidates_.at(cell);
            return std::pair(candidate.best_key == 0,
                             get_cost(candidate, candidate.best_key) + get_rank_penalty(candidate));
        });
        for (const Point cell : cells) {
            const Candidate* candidate = find_candidate(cell);
            if (candidate != nullptr &&
                (!used_cells_.contains(cell) || candidate->best_key == blob_fill_key) &&
                is_convincing(cell, *candidate) && !has_key(candidate->best_key)) {
                cells_[cell] = candidate->best_key;
                measure_distances();
            }
        }
    }

    EdgeCache& edges_;
    KeyedCells cells_;
    /// Of the examples.
    Rect bounds_;
    const std::set<Point>& used_cells_;
    /// Includes the identity.
    std::vector<Flips> orientations_;
    std::map<Point, Candidate> candidates_;
    float tolerance_ = 1;
};

} // namespace

KeyedCells complete_patch(EdgeCache& edges, const KeyedCells& examples, Transforms transforms,
                          Rect area, const std::set<Point>& used_cells) {
    return PatchCompleter(edges, examples, transforms, area, used_cells).complete();
}

} // namespace ecotone
