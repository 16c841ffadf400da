#pragma once

#include "image/image.hpp"

#include <map>

namespace ecotone {

/// The colors of the solid pixels of some tiles, at four bits a channel. Identifies a material
/// whatever its shape.
class ColorHistogram {
public:
    ColorHistogram() = default;
    explicit ColorHistogram(const Image& tile) { add_pixels(tile); }

    void add_pixels(const Image& tile);

    /// The Bhattacharyya coefficient, from 0 to 1.
    double compute_similarity(const ColorHistogram& other) const;
    /// True if each histogram has colors that the other lacks. Texture, and a decoration that only
    /// one of them has, do not count.
    bool has_other_palette_than(const ColorHistogram& other) const;

private:
    /// The share of the pixels, from 0 to 1, whose colors are rare or absent in `other`.
    double compute_excess(const ColorHistogram& other) const;

    std::map<int, int> counts_;
    int total_count_ = 0;
};

} // namespace ecotone
