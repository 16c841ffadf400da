#pragma once

#include "editor/edits/property_edits.hpp"
#include "ui/ui.hpp"

namespace ecotone::ui {

/// Applies an edit to the items of the current map that an editor shows.
using PropertyEditApplier = std::function<void(EditState&, const PropertyEdit&)>;

/// Draws a row for each property that any of `items` has, and an add button. Returns the user's
/// edit, to apply to each item. The target of a reference is chosen later, on the canvas, and goes
/// to `apply_edit`; without that, references are read-only.
std::optional<PropertyEdit> draw_property_editor(Ui& ui, std::span<const Properties* const> items,
                                                 const PropertyEditApplier& apply_edit = {});

/// The editor for one item of a tileset. Returns true if `properties` changed.
bool edit_properties(Ui& ui, Properties& properties);

} // namespace ecotone::ui
