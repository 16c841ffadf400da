#pragma once

#include "detect/keyed_cells.hpp"

#include <functional>
#include <span>

namespace ecotone {

/// Labels tiles by comparing their quarters with those of labelled tiles. One outer corner tile
/// shows four of the five quarter cases, and mirroring gives the other corners, so a few examples
/// are enough.
class QuarterClassifier {
public:
    /// `examples` has `blob` keys. Results are limited to the keys that `scheme` can represent.
    QuarterClassifier(const Sheet& sheet, KeyedCells examples, Scheme scheme);

    /// Labels `cells`, which the user has selected as art of this terrain. Omits those that
    /// resemble no key.
    KeyedCells classify_selected(std::span<const Point> cells) const;

    /// Labels the tiles near the examples that satisfy `is_available` and match a key closely.
    KeyedCells classify_nearby(const std::function<bool(Point)>& is_available) const;

private:
    static constexpr int band_count = 4;
    /// Mean colors of a quarter, mirrored so that the tile's corner comes first. The bands are
    /// thinnest at the tile's sides, where adjacent tiles must agree.
    using Features = std::array<std::array<Color, band_count>, band_count>;
    struct Prototype {
        Features features;
        /// Added to the distance of a prototype that is mirrored or synthesized.
        double penalty = 0;
    };
    using Prototypes = std::array<std::vector<Prototype>, quarter_case_count>;
    /// The distance from the nearest prototype, by corner and case.
    using Distances = std::array<std::array<double, quarter_case_count>, 4>;
    struct Match {
        Key key = 0;
        double cost = 0;
    };

    static Features extract_features(const Image& tile, Direction corner);
    static double measure_distance(const Features& features, std::span<const Prototype> prototypes);
    static void synthesize_missing_cases(Prototypes& prototypes);
    Distances measure_distances(const Image& tile) const;
    /// About 1 for a tile that differs from `key` as much as the border differs from the fill.
    double compute_cost(const Distances& distances, Key key) const;
    std::map<Point, Match> match_cells(std::span<const Point> cells) const;

    const Sheet& sheet_;
    KeyedCells examples_;
    std::vector<Key> keys_;
    std::array<Prototypes, 4> prototypes_;
    /// The distance between the border and the fill, in color levels.
    double contrast_ = 0;
};

/// The key in `scheme` of a tile with `blob_key`, if the scheme has such a tile.
std::optional<Key> convert_blob_key(Key blob_key, Scheme scheme);
/// The inverse of `convert_blob_key`. Enclosed corners of a `sides` key count as filled.
Key expand_key_to_blob(Key key, Scheme scheme);

} // namespace ecotone
