#pragma once

#include "ui/base/map_view.hpp"
#include "ui/ui.hpp"

namespace ecotone::ui {

/// Draws a banner with a fix button for each problem in the current map, along the top of
/// `canvas_rect`. Returns true if the mouse is over a banner.
bool draw_banners(Ui& ui, Rect canvas_rect, const MapView& view, bool has_illegal_borders);

} // namespace ecotone::ui
