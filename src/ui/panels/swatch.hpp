#pragma once

#include "core/geometry.hpp"

#include <string_view>

namespace ecotone::ui {

/// A thumbnail with a label below it, laid out in a grid that fills the panel.
struct Swatch {
    Rect image_rect;
    bool is_clicked = false;
    bool is_visible = false;

    /// Draws all but the image.
    Swatch(int index, std::string_view name, bool is_selected);
};

} // namespace ecotone::ui
