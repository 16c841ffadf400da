#pragma once

#include "ui/base/icons.hpp"
#include "ui/base/theme.hpp"

#include <array>
#include <functional>
#include <span>
#include <vector>

/// ImGui widgets in the editor's style. Safe for user text: no argument is a format string, and
/// "##" is not interpreted.
namespace ecotone::ui {

/// Calls `on_exit` on destruction. Pairs ImGui's Push/Pop and Begin/End calls.
class [[nodiscard]] ScopeGuard {
public:
    explicit ScopeGuard(void (*on_exit)()) : on_exit_(on_exit) {}
    ScopeGuard(const ScopeGuard&) = delete;
    ScopeGuard& operator=(const ScopeGuard&) = delete;
    ~ScopeGuard() { on_exit_(); }

private:
    void (*on_exit_)();
};

ScopeGuard push_id(int id);
ScopeGuard push_id(std::string_view id);
ScopeGuard push_font(Font font);
ScopeGuard push_color(ImGuiCol color_id, Color color);
ScopeGuard push_style(ImGuiStyleVar style_id, ImVec2 value);
ScopeGuard push_enabled(bool is_enabled);
/// Begins a fixed window with no title bar. It does not scroll, but its children may.
ScopeGuard begin_panel(const char* name, Rect screen_rect, Color background, ImVec2 padding);
/// Begins a scrollable child window. A `size` component of 0 or less is relative to the far edge.
ScopeGuard begin_child(const char* name, ImVec2 size = {}, Color background = {});

Rect get_item_rect();
/// Reserves layout space and returns its rectangle. A `size` component of 0 takes the remaining
/// space.
Rect reserve_rect(ImVec2 size = {});
/// Right-aligns the next items, of total `width`, on the current line.
void align_right(float width, float min_gap = -1);
float measure_text_width(std::string_view text);

void draw_text(std::string_view text, Color color = colors::text);
/// Draws `text` vertically aligned with the framed widgets on its line.
void draw_label(std::string_view text, Color color = colors::dim);
void draw_paragraph(std::string_view text, Color color = colors::text);
void draw_heading(std::string_view text);
/// Draws `text` in `screen_rect`, truncated with an ellipsis. An `alignment` of 0.5 centers it.
void draw_text_in_rect(Rect screen_rect, std::string_view text, Color color = colors::text,
                       float alignment = 0);
/// Applies to the last item.
void draw_tooltip(std::string_view title, std::string_view shortcut = {},
                  std::string_view detail = {});

bool draw_icon_button(Icon glyph, std::string_view tooltip, bool is_selected = false,
                      float side_length = 0);
bool draw_primary_button(const char* name, float width = 0);
/// A row of a list or menu.
bool draw_list_item(std::string_view text, bool is_selected = false,
                    std::string_view secondary_text = {});
/// A row of tabs styled as headings.
void draw_section_tabs(std::span<const std::string_view> names, int& selected_index);

/// Starts a form row: `name` on the left, and the next item fills the remaining width.
void draw_field_label(std::string_view name, float name_width = 6.5F);
/// Calls `draw_field`, which draws one field for several items and returns true if it was edited.
/// If `is_mixed`, the field reads "mixed" except while it is active.
bool draw_mixed_field(bool is_mixed, const std::function<bool()>& draw_field);
/// Draws two fields side by side, in the width of one. `draw_field` gets an id and `is_first`.
bool draw_field_pair(const char* id, const std::function<bool(const char*, bool)>& draw_field);
bool draw_text_field(const char* id, std::string& value, const char* hint = "", int flags = 0);
/// Clamps `value` to [`min_value`, `max_value`].
bool draw_number_field(const char* id, int& value, int min_value, int max_value);
bool draw_number_field(const char* id, double& value);
bool draw_vec_field(const char* id, Vec& value);
bool draw_size_field(const char* id, Size& value, int min_value, int max_value);
bool draw_slider(const char* id, double& value, double min_value, double max_value,
                 const char* format, int flags = 0);
/// A number field with a randomize button. Fills the rest of the line.
void draw_seed_field(std::uint32_t& seed);
bool draw_color_field(const char* id, Color& value);
bool draw_combo_box(const char* id, int& selected_index, std::span<const std::string> names);
/// Calls `draw_items` only while the list is open.
void draw_custom_combo_box(const char* id, std::string_view text,
                           const std::function<void()>& draw_items);

template <class Enum, std::size_t Count>
bool draw_combo_box(const char* id, Enum& value, const std::array<std::string_view, Count>& names) {
    int index = int(value);
    const bool changed =
        draw_combo_box(id, index, std::vector<std::string>(names.begin(), names.end()));
    value = Enum(index);
    return changed;
}

void fill_rect(Rect screen_rect, Color color, float rounding = 0);
/// The outline lies inside `screen_rect`.
void stroke_rect(Rect screen_rect, Color color, int thickness = 1);

} // namespace ecotone::ui
