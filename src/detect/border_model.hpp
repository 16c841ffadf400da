#pragma once

#include "detect/tile_profile.hpp"
#include "tileset/layout.hpp"

namespace ecotone {

/// What each half of a tile side and each quarter of a tile look like for one terrain, learned from
/// tiles with known `blob` keys. It assumes nothing about what lies outside the terrain, so it also
/// fits a cliff or a platformer's ground, whose four rims all differ.
class BorderModel {
    /// What a half side shows: only fill, the border crossing it, or the terrain's end.
    enum Content { fill_content, border_content, rim_content };
    static constexpr std::size_t content_count = 3;
    /// Half sides are indexed by 2 * side, plus 1 for the right or lower half.
    static constexpr std::size_t half_count = 8;

public:
    struct Example {
        /// Must outlive the model.
        const TileProfile* profile = nullptr;
        Key key = 0;
    };

    /// The distances of one tile from the examples, in summed channel levels.
    class Match {
    public:
        float compute_cost(Key key) const;
        /// The `blob` key that fits best. Its inner corners are those with a positive margin.
        Key find_best_key() const;
        /// True if no side could continue into another tile of the terrain.
        bool is_enclosed() const;
        /// How much worse the best key with other open sides fits; negative if it fits better.
        float compute_side_margin(Key key) const;
        /// From -1 if `corner` shows fill to 1 if the border crosses both of its sides. Unlike a
        /// cost, it ignores the pixels in which the two look alike.
        float get_notch_margin(Direction corner) const { return notch_margins_[corner & 3]; }

    private:
        friend BorderModel;
        Key add_filled_corners(Key open_sides) const;
        float sum_costs(Key key, float max_rim_cost) const;

        /// An open side must match its neighbor, but a rim may take any shape. So a side that fits
        /// no open side this well is a rim, however poorly it fits the known rims.
        float max_rim_cost_ = 0;
        std::array<std::array<float, content_count>, half_count> half_costs_{};
        std::array<std::array<float, quarter_case_count>, 4> quarter_costs_{};
        std::array<float, 4> notch_margins_{};
    };

    explicit BorderModel(std::span<const Example> examples);

    /// An example is compared with the other examples only.
    Match match_tile(const TileProfile& tile) const;
    /// About the highest cost of a tile that belongs to the terrain, from the texture and the
    /// contrast of the examples.
    float get_cost_tolerance() const { return cost_tolerance_; }

private:
    struct HalfSample {
        const TileProfile* profile = nullptr;
        int half_index = 0;

        std::span<const Color> get_run(std::size_t scale) const;
    };
    /// The two thin ones of `band_depths`.
    static constexpr std::size_t scale_count = 2;
    using RunWeights = std::array<float, profile_size / 2>;

    static Content get_content(Key key, int half_index);
    RunWeights compute_notch_weights(int half_index, std::size_t scale) const;
    float measure_notch_margin(const HalfSample& half, std::size_t scale) const;
    void measure_quarter_costs(const TileProfile& tile, Direction corner, Match& match) const;

    std::array<std::array<std::vector<HalfSample>, content_count>, half_count> half_samples_;
    std::array<std::array<std::vector<const TileProfile*>, quarter_case_count>, 4> quarter_samples_;
    std::array<std::array<RunWeights, scale_count>, half_count> notch_weights_{};
    float cost_tolerance_ = 0;
    float max_rim_cost_ = 14;
};

} // namespace ecotone
