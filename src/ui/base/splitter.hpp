#pragma once

#include "editor/settings.hpp"
#include "ui/base/widgets.hpp"

namespace ecotone::ui {

/// Divides an area into a pane, which keeps its size when the area is resized, and the remainder.
struct Split {
    enum class Side { left, right, top, bottom };

    /// Key in `Settings::splits`.
    std::string id;
    Side side;
    /// Of the pane, in pixels, until the user drags the divider.
    float default_size;
    /// Shown while that part is collapsed. A part with an empty title cannot be collapsed.
    std::string_view pane_title;
    std::string_view remainder_title{};
    /// In pixels.
    float min_pane_size = em(6);
    float min_remainder_size = em(6);
};

/// The rectangle of a collapsed part is empty.
struct SplitRects {
    Rect pane;
    Rect divider;
    Rect remainder;
};

/// Fills the rest of the current window with a child window for each part and a divider. Dragging
/// the divider resizes the parts; its arrows, a double click, or a drag to the edge collapse one.
/// The function of a collapsed part is not called.
void draw_split(Settings& settings, const Split& split, const std::function<void()>& draw_pane,
                const std::function<void()>& draw_remainder);

/// Like `draw_split`, for parts that are top-level panels: draws only the divider, in a panel of
/// its own.
SplitRects draw_panel_divider(Settings& settings, const Split& split, Rect area);

} // namespace ecotone::ui
