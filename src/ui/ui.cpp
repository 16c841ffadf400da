#include "ui/ui.hpp"

namespace ecotone::ui {

bool Dialog::draw_footer(Ui& ui, const char* confirm_label, bool can_confirm) {
    ImGui::Dummy({0, em(0.25F)});
    return draw_buttons(ui, confirm_label, can_confirm);
}

bool Dialog::draw_buttons(Ui& ui, const char* confirm_label, bool can_confirm) {
    const float width = std::max(em(5.5F), measure_text_width(confirm_label) + em(2));
    ImGui::Dummy({});
    align_right(width + em(5.5F) + ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::Button("Cancel", {em(5.5F), 0})) {
        close();
    }
    ImGui::SameLine();
    const ScopeGuard enabled_scope = push_enabled(can_confirm);
    return (draw_primary_button(confirm_label, width) || ui.is_enter_pressed()) && can_confirm;
}

void Dialog::focus_next_field() {
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
}

void Ui::defer_document_action(std::function<void(Document&)> action) {
    defer_action(
        [this, target_document = editor.get_current_document(), action = std::move(action)] {
            if (editor.get_current_document() == target_document) {
                action(editor.get_document());
            }
        });
}

void Ui::defer_edit(std::string name, Document::Edit change) {
    defer_document_action([name = std::move(name), change = std::move(change)](Document& document) {
        document.edit(name, change);
    });
}

void Ui::defer_adjust(std::string name, Document::Edit change) {
    defer_document_action([name = std::move(name), change = std::move(change)](Document& document) {
        document.edit_merged(name, change);
    });
}

void Ui::defer_command(std::string_view name) {
    defer_action([&command = get_command(name)] {
        if (command.is_enabled()) {
            command.run();
        }
    });
}

const Command& Ui::get_command(std::string_view name) const {
    return commands.at(std::ranges::find(commands, name, &Command::name) - commands.begin());
}

void Ui::draw_command_button(Icon glyph, std::string_view name) {
    const Command& command = get_command(name);
    const ScopeGuard id = push_id(name);
    {
        const ScopeGuard enabled_scope = push_enabled(command.is_enabled());
        if (draw_icon_button(glyph, {}, command.checked && command.checked())) {
            defer_command(name);
        }
    }
    draw_tooltip(command.dynamic_label ? command.dynamic_label() : command.name,
                 command.get_shortcut());
}

void Ui::draw_animated_map(MapView& map_view, View view, Rect screen_rect) {
    // Shorter than typical tile animation frames.
    constexpr int step_ms = 50;
    const auto now_ms = std::int64_t(SDL_GetTicks64());
    if (editor.settings.overlays.animation) {
        view.time_ms = now_ms - now_ms % step_ms;
    }
    map_view.draw(window, view, screen_rect);
    if (view.time_ms && map_view.is_animated()) {
        request_redraw(step_ms - int(now_ms % step_ms));
    }
}

void Ui::request_redraw(int delay_ms) {
    redraw_delay_ms_ = std::min(redraw_delay_ms_.value_or(delay_ms), delay_ms);
}

bool Ui::run_guarded(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::bad_alloc&) {
        editor.reports.push_back({"That did not work", {"There is not enough memory for it."}});
    } catch (const std::exception& error) {
        editor.reports.push_back({"That did not work", {error.what()}});
    }
    return false;
}

bool Ui::run_deferred_actions() {
    const std::vector<std::function<void()>> actions = std::exchange(deferred_actions_, {});
    for (const auto& action : actions) {
        // Finish the job first: its result would overwrite a concurrent edit, or outlive its
        // document.
        while (editor.get_job() != nullptr) {
            run_guarded([this] { editor.finish_job(); });
        }
        run_guarded(action);
    }
    return !actions.empty();
}

} // namespace ecotone::ui
