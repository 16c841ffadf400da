#pragma once

#include "core/geometry.hpp"

#include <mdspan>
#include <span>

namespace ecotone {

/// A non-owning 2D array, indexed as `view[y, x]`. Each row is contiguous.
template <class T>
using GridView = std::mdspan<T, std::dextents<int, 2>, std::layout_stride>;

/// Views `values` as row-major rows of `size`, which start `stride` elements apart.
template <class T>
GridView<T> make_grid_view(T* values, Size size, int stride) {
    return {values, {std::dextents<int, 2>(size.height, size.width), std::array{stride, 1}}};
}

template <std::ranges::contiguous_range Range>
auto make_grid_view(Range&& values, Size size) {
    return make_grid_view(std::ranges::data(values), size, std::max(size.width, 1));
}

template <class T>
Size get_size(GridView<T> view) {
    return {view.extent(1), view.extent(0)};
}

/// `area` must be inside `view`, and not empty.
template <class T>
GridView<T> get_subview(GridView<T> view, Rect area) {
    return make_grid_view(&view[area.y, area.x], area.size(), view.stride(0));
}

} // namespace ecotone
