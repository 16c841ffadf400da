#pragma once

#include "editor/editor.hpp"

/// Mouse input handling for the current document.
namespace ecotone {

struct MouseInput {
    /// In viewport pixels.
    Vec position{};
    Modifiers modifiers{};
    /// Hit-test radius, in viewport pixels.
    double hit_tolerance = 6;
};

/// Updates the preview or the stroke in progress. Call once per frame, with a null `mouse` if the
/// cursor is outside the viewport.
void update_hover(Editor& editor, const std::optional<MouseInput>& mouse);

/// The stroke in progress, otherwise the hover preview, otherwise null.
Stroke* get_displayed_stroke(Document& document);
/// With `use_picker`, uses the picker instead of the active tool.
void handle_press(Editor& editor, MouseInput mouse, bool use_picker = false);
/// Call for every motion event, so that a fast stroke keeps its shape.
void handle_drag(Editor& editor, MouseInput mouse);
void handle_release(Editor& editor);

/// Returns true if a right click at `mouse` opens the menu for the selection: with a selection
/// tool, on the selected tiles or on an object. An object that is not selected becomes the
/// selection.
bool prepare_context_menu(Editor& editor, MouseInput mouse);
/// The object under `mouse` on any visible layer, or 0.
ObjectId find_object_under_mouse(const Document& document, MouseInput mouse);
/// Passes `id` to the current document's `reference_picker`, as an undo step.
void finish_reference_picking(Editor& editor, ObjectId id);
/// Ends a polyline or polygon at its last vertex.
void finish_shape(Editor& editor);

/// Cancels the stroke in progress, otherwise leaves the stamp tool, otherwise clears the selection.
void cancel_interaction(Editor& editor);

} // namespace ecotone
