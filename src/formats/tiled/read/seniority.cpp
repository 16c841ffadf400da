#include "formats/tiled/read/seniority.hpp"

namespace ecotone::tiled {
namespace {

class SeniorityBuilder {
public:
    SeniorityBuilder(const TerrainSet& set, const WangColorSet& colors)
        : set_(set), is_directed_(set.has_directed_transitions()),
          unranked_colors_(to_color_indices(colors)),
          min_transition_count_(
              set.get_tileset().transforms.get_allowed_flips({1, 1}).empty() ? 4 : 1) {}

    Seniority build() && {
        append_color(unranked_colors_.front() == 0 ? 0 : choose_root(), 0);
        while (!unranked_colors_.empty()) {
            if (!try_append_connected_color(min_transition_count_) &&
                !try_append_connected_color(1)) {
                append_disconnected_color();
            }
        }
        add_further_borders();
        return std::move(result_);
    }

private:
    int count_transitions_between(Terrain a, Terrain b) const {
        return std::max(set_.get_transition_count(a, b), set_.get_transition_count(b, a));
    }

    /// Counts the unranked colors that `color` has transitions over.
    int count_unranked_neighbors(Terrain color) const {
        return int(std::ranges::count_if(unranked_colors_, [&](Terrain other_color) {
            return set_.get_transition_count(color, other_color) > 0;
        }));
    }

    Terrain choose_root() const {
        if (is_directed_) {
            return std::ranges::min(unranked_colors_, {},
                                    [&](Terrain color) { return count_unranked_neighbors(color); });
        }
        const bool is_listed_junior_first =
            std::ranges::all_of(unranked_colors_, [&](Terrain color) {
                return color == unranked_colors_.front() ||
                       std::ranges::any_of(unranked_colors_, [&](Terrain other_color) {
                           return other_color < color &&
                                  count_transitions_between(color, other_color) > 0;
                       });
            });
        if (is_listed_junior_first && set_.has_fill_tile(unranked_colors_.front())) {
            return unranked_colors_.front();
        }
        // The root is the default terrain, so it needs a fill tile.
        return std::ranges::max(unranked_colors_, {}, [&](Terrain color) {
            return std::pair(set_.has_fill_tile(color), count_unranked_neighbors(color));
        });
    }

    bool try_append_connected_color(int min_transition_count) {
        for (const Terrain color : unranked_colors_) {
            if (const auto junior = find_junior(color, min_transition_count);
                junior && (!is_directed_ || count_unranked_neighbors(color) == 0)) {
                append_color(color, *junior);
                return true;
            }
        }
        return false;
    }

    /// Returns the ranked terrain with the most transitions to `color`. For blob sets, returns the
    /// highest one that `color` is drawn over, so that lower terrains treat it as their own.
    std::optional<Terrain> find_junior(Terrain color, int min_transition_count) const {
        std::optional<Terrain> junior;
        for (Terrain terrain = 0; const Terrain ranked_color : result_.colors) {
            if (const int transition_count = count_transitions_between(color, ranked_color);
                transition_count >= min_transition_count) {
                junior = terrain;
                min_transition_count = is_directed_ ? min_transition_count : transition_count + 1;
            }
            ++terrain;
        }
        return junior;
    }

    /// Uses the ground terrain as junior, if there is one; the empty terrain would leave holes
    /// around strokes.
    void append_disconnected_color() {
        const bool has_ground = result_.colors[result_.ground] != 0;
        append_color(choose_root(), result_.ground);
        result_.ground = has_ground ? result_.ground : Terrain(result_.colors.size() - 1);
    }

    void append_color(Terrain color, Terrain junior) {
        result_.colors.push_back(color);
        result_.juniors.push_back(junior);
        std::erase(unranked_colors_, color);
    }

    void add_further_borders() {
        const std::vector<Terrain>& colors = result_.colors;
        // Blob terrains that are all drawn over the empty terrain each have an outline, so any two
        // may be adjacent.
        result_.further_borders.allow_all = is_directed_ && colors.size() > 2 &&
                                            colors.front() == 0 &&
                                            std::ranges::max(result_.juniors) == 0;
        for (Terrain senior_terrain = 1;
             senior_terrain < std::ssize(colors) && !result_.further_borders.allow_all;
             ++senior_terrain) {
            for (Terrain junior_terrain = 0; junior_terrain < senior_terrain; ++junior_terrain) {
                if (junior_terrain != result_.juniors[senior_terrain] &&
                    count_transitions_between(colors[senior_terrain], colors[junior_terrain]) >=
                        min_transition_count_) {
                    result_.further_borders.pairs.emplace_back(junior_terrain, senior_terrain);
                }
            }
        }
    }

    const TerrainSet& set_;
    /// Whether transitions specify which color is on top.
    bool is_directed_;
    std::vector<Terrain> unranked_colors_;
    /// A pair with fewer transition tiles is treated as mislabeled, not as a paintable border.
    int min_transition_count_;
    Seniority result_;
};

} // namespace

Seniority compute_seniority(const TerrainSet& set, const WangColorSet& colors) {
    return SeniorityBuilder(set, colors).build();
}

} // namespace ecotone::tiled
