#pragma once

#include "image/image.hpp"

#include <vector>

namespace ecotone {

/// Artists copy pixels from tile to tile, so details recur at multiples of a sheet's tile pitch.
class Periodicity {
public:
    explicit Periodicity(const Image& image);

    /// The evidence that tiles repeat at `pitch`, from 0 to 1 for the image's strongest period. It
    /// is about even if no details recur.
    double get_evidence(Size pitch) const;

private:
    /// For rows and for columns, by distance: how much more of the color changes recur at that
    /// distance than at the adjacent ones.
    std::array<std::vector<double>, 2> peaks_;
    double max_peak_ = 0;
};

} // namespace ecotone
