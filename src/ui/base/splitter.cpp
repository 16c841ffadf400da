#include "ui/base/splitter.hpp"

#include <format>

namespace ecotone::ui {
namespace {

using CollapsedPart = SplitState::CollapsedPart;

/// The geometry and input handling of one divider. Offsets run from the pane's edge of the area.
class Divider {
public:
    Divider(Settings& settings, const Split& split, Rect area)
        : settings_(settings), split_(split), area_(area),
          is_column_(split.side == Split::Side::left || split.side == Split::Side::right),
          is_reversed_(split.side == Split::Side::right || split.side == Split::Side::bottom),
          length_(is_column_ ? area.width : area.height),
          state_(settings.splits.contains(split.id) ? settings.splits.at(split.id) : SplitState{}) {
        if (get_title(state_.collapsed_part).empty()) {
            state_.collapsed_part = CollapsedPart::none;
        }
    }

    SplitRects get_rects() const {
        const bool is_expanded = state_.collapsed_part == CollapsedPart::none;
        const int thickness = int(em(is_expanded ? 0.375F : is_column_ ? 0.75F : 1.25F));
        const int offset =
            is_expanded ? clamp_size(state_.size > 0 ? em(float(state_.size)) : split_.default_size)
            : state_.collapsed_part == CollapsedPart::pane ? 0
                                                           : length_ - thickness;
        return {get_strip(0, offset), get_strip(offset, offset + thickness),
                get_strip(offset + thickness, length_)};
    }

    void draw() {
        const Rect rect = get_rects().divider;
        const SplitState previous_state = state_;
        const ScopeGuard id = push_id(split_.id);
        ImGui::SetCursorScreenPos(get_top_left(rect));
        const bool is_released = ImGui::InvisibleButton(
            "divider", {float(std::max(rect.width, 1)), float(std::max(rect.height, 1))});
        const bool is_click = is_released && ImGui::GetIO().MouseDragMaxDistanceSqr[0] < 9;
        if (state_.collapsed_part == CollapsedPart::none) {
            draw_handle(rect, is_click);
        } else {
            draw_collapsed_bar(rect, is_click);
        }
        float& size_at_press = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("size"));
        size_at_press = ImGui::IsItemActivated() ? float(state_.size) : size_at_press;
        if (ImGui::IsItemActive() && ImGui::IsMousePosValid() &&
            ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3)) {
            state_ = get_dragged_state(to_vec(ImGui::GetMousePos()), size_at_press);
        }
        if (state_ != previous_state) {
            settings_.splits[split_.id] = state_;
        }
    }

private:
    std::string_view get_title(CollapsedPart part) const {
        return part == CollapsedPart::pane ? split_.pane_title : split_.remainder_title;
    }

    /// An area too small for both minimum sizes is divided in their ratio.
    int clamp_size(float size) const {
        const float available = std::max(float(length_) - em(0.375F), 0.0F);
        const float min_total = split_.min_pane_size + split_.min_remainder_size;
        return int(available <= min_total ? available * split_.min_pane_size / min_total
                                          : std::clamp(size, split_.min_pane_size,
                                                       available - split_.min_remainder_size));
    }

    Rect get_strip(int first_offset, int last_offset) const {
        const int start = is_reversed_ ? length_ - last_offset : first_offset;
        const int extent = std::max(last_offset - first_offset, 0);
        return is_column_ ? Rect{area_.x + start, area_.y, extent, area_.height}
                          : Rect{area_.x, area_.y + start, area_.width, extent};
    }

    /// A part that is dragged shut reopens at `size_at_press`.
    SplitState get_dragged_state(Vec mouse, double size_at_press) const {
        const auto position = float(is_column_ ? mouse.x - area_.x : mouse.y - area_.y);
        const float offset = is_reversed_ ? float(length_) - position : position;
        if (!split_.pane_title.empty() && offset < split_.min_pane_size / 2) {
            return {size_at_press, CollapsedPart::pane};
        }
        if (!split_.remainder_title.empty() &&
            float(length_) - offset < split_.min_remainder_size / 2) {
            return {size_at_press, CollapsedPart::remainder};
        }
        return {double(clamp_size(offset - em(0.1875F))) / em()};
    }

    /// Draws a triangle that points at the edge of the area where `part` is.
    void draw_arrow(Vec center, CollapsedPart part, Color color) const {
        const double length = em(0.125F) * (is_reversed_ == (part == CollapsedPart::pane) ? 1 : -1);
        const Vec along = is_column_ ? Vec{length, 0} : Vec{0, length};
        const Vec across = Vec{-along.y, along.x} * 2;
        ImGui::GetWindowDrawList()->AddTriangleFilled(
            to_imvec2(center + along), to_imvec2(center - along + across),
            to_imvec2(center - along - across), to_imu32(color));
    }

    void draw_handle(Rect rect, bool is_click) {
        const bool is_hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
        const Vec center = Vec::from_point(rect.get_origin()) + Vec::from_size(rect.size()) / 2;
        if (is_hot) {
            fill_rect(rect, colors::selected);
            ImGui::SetMouseCursor(is_column_ ? ImGuiMouseCursor_ResizeEW
                                             : ImGuiMouseCursor_ResizeNS);
        } else {
            fill_rect(is_column_ ? Rect{int(center.x), rect.y, 1, rect.height}
                                 : Rect{rect.x, int(center.y), rect.width, 1},
                      colors::field);
        }
        bool is_on_arrow = false;
        for (const CollapsedPart part : {CollapsedPart::pane, CollapsedPart::remainder}) {
            if (get_title(part).empty()) {
                continue;
            }
            const double shift = em(part == CollapsedPart::pane ? -0.75F : 0.75F);
            const Vec arrow = center + (is_column_ ? Vec{0, shift} : Vec{shift, 0});
            const Vec distance = to_vec(ImGui::GetMousePos()) - arrow;
            const bool is_hovered =
                is_hot && std::abs(is_column_ ? distance.y : distance.x) < em(0.75F);
            draw_arrow(arrow, part, is_hovered ? white : colors::dim);
            if (is_hovered) {
                is_on_arrow = true;
                ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
                draw_tooltip(std::format("Hide {}", get_title(part)));
                state_.collapsed_part = is_click ? part : state_.collapsed_part;
            }
        }
        // Acts on the release, which would otherwise be a click on the collapsed bar.
        if (is_click && !is_on_arrow && !split_.pane_title.empty() &&
            ImGui::GetIO().MouseClickedLastCount[0] == 2) {
            state_.collapsed_part = CollapsedPart::pane;
        }
    }

    void draw_collapsed_bar(Rect rect, bool is_click) {
        const std::string_view title = get_title(state_.collapsed_part);
        fill_rect(rect, ImGui::IsItemHovered() ? colors::hovered : colors::bar);
        const Size arrow_box = is_column_ ? rect.size() : Size{rect.height, rect.height};
        draw_arrow(Vec::from_point(rect.get_origin()) + Vec::from_size(arrow_box) / 2,
                   state_.collapsed_part == CollapsedPart::pane ? CollapsedPart::remainder
                                                                : CollapsedPart::pane,
                   colors::text);
        if (!is_column_) {
            draw_text_in_rect({rect.x + rect.height, rect.y, rect.width - rect.height, rect.height},
                              title, colors::dim);
        }
        draw_tooltip(std::format("Show {}", title));
        state_.collapsed_part = is_click ? CollapsedPart::none : state_.collapsed_part;
    }

    Settings& settings_;
    const Split& split_;
    Rect area_;
    bool is_column_;
    bool is_reversed_;
    int length_;
    SplitState state_;
};

} // namespace

void draw_split(Settings& settings, const Split& split, const std::function<void()>& draw_pane,
                const std::function<void()>& draw_remainder) {
    const ScopeGuard id = push_id(split.id);
    Divider divider(settings, split, reserve_rect());
    const SplitRects rects = divider.get_rects();
    const auto draw_part = [](const char* name, Rect rect, const std::function<void()>& draw) {
        if (!rect.empty()) {
            ImGui::SetCursorScreenPos(get_top_left(rect));
            const ScopeGuard child = begin_child(name, to_imvec2(Vec::from_size(rect.size())));
            draw();
        }
    };
    draw_part("pane", rects.pane, draw_pane);
    draw_part("remainder", rects.remainder, draw_remainder);
    divider.draw();
}

SplitRects draw_panel_divider(Settings& settings, const Split& split, Rect area) {
    Divider divider(settings, split, area);
    const SplitRects rects = divider.get_rects();
    const ScopeGuard window =
        begin_panel((split.id + " divider").c_str(), rects.divider, colors::panel, {});
    divider.draw();
    return rects;
}

} // namespace ecotone::ui
