#pragma once

#include "ui/panels/find_panel.hpp"
#include "ui/panels/object_list.hpp"

namespace ecotone::ui {

/// The object list and Find, beside the canvas. It is closed until a command opens it.
class SearchSidebar {
public:
    Commands make_commands(Ui& ui);
    /// Draws in the left part of `area`, if it is open. Returns the remainder.
    Rect draw(Ui& ui, Rect area);
    /// Call after drawing the canvas in `canvas_rect`.
    void draw_highlights(const Editor& editor, Rect canvas_rect) const;

private:
    enum Tab : int { objects, find };

    ObjectList object_list_;
    FindPanel find_panel_;
    bool is_open_ = false;
    int tab_ = objects;
};

} // namespace ecotone::ui
