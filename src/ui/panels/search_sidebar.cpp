#include "ui/panels/search_sidebar.hpp"

#include "ui/base/splitter.hpp"

namespace ecotone::ui {

Commands SearchSidebar::make_commands(Ui& ui) {
    const Command::Predicate has_document = make_document_predicate(ui.editor);
    const auto shows_objects = [this] { return is_open_ && tab_ == objects; };
    const auto toggle_objects = [=, this] {
        is_open_ = !shows_objects();
        tab_ = objects;
        object_list_.focus();
    };
    const auto open_find = [this] {
        is_open_ = true;
        tab_ = find;
        find_panel_.focus();
    };
    return {
        {"Edit", 25, "Find and Replace", {"Ctrl+F"}, open_find, has_document},
        {"Edit", 25, "Object List", {"Ctrl+Shift+O"}, toggle_objects, has_document, shows_objects}};
}

Rect SearchSidebar::draw(Ui& ui, Rect area) {
    if (!is_open_) {
        return area;
    }
    const SplitRects rects = draw_panel_divider(
        ui.editor.settings, {"search", Split::Side::left, em(14), {}, {}, em(10), em(10)}, area);
    const ScopeGuard window =
        begin_panel("search", rects.pane, colors::panel, {em(0.3125F), em(0.25F)});
    draw_section_tabs(std::to_array<std::string_view>({"Objects", "Find"}), tab_);
    align_right(ImGui::GetFrameHeight());
    is_open_ = !draw_icon_button(icon.close, "Close");
    const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {em(0.25F), em(0.25F)});
    tab_ == objects ? object_list_.draw(ui) : find_panel_.draw(ui);
    return rects.remainder;
}

void SearchSidebar::draw_highlights(const Editor& editor, Rect canvas_rect) const {
    if (is_open_ && tab_ == find) {
        const ScopeGuard window = begin_panel("canvas", canvas_rect, {}, {});
        find_panel_.draw_highlights(editor, canvas_rect);
    }
}

} // namespace ecotone::ui
