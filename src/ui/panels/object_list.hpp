#pragma once

#include "editor/search/object_filter.hpp"
#include "ui/ui.hpp"

#include <set>

namespace ecotone::ui {

/// Pans the current document to `box`, in map pixels, unless its center is well inside the view.
void reveal_box(Editor& editor, Box box);
/// Selects the object, if it exists, and pans to it.
void reveal_object(Editor& editor, ObjectId id);

/// A searchable list of the map's objects. It draws only the rows in view.
class ObjectList {
public:
    void draw(Ui& ui);
    /// Gives the search field the keyboard focus in the next frame.
    void focus() { needs_focus_ = true; }

private:
    void draw_row(Ui& ui, std::size_t index);
    void handle_click(Ui& ui, std::size_t index);

    ObjectFilter filter_;
    std::string query_;
    bool needs_focus_ = false;
    /// The row that a Shift+click extends from.
    std::size_t anchor_index_ = 0;
    /// The selection, as last seen and as a set.
    std::vector<ObjectId> selection_;
    std::set<ObjectId> selected_ids_;
};

} // namespace ecotone::ui
