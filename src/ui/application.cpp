#include "ui/application.hpp"

#include "editor/commands/shortcut_bindings.hpp"
#include "editor/tileset_editor/tileset_document_io.hpp"
#include "io/platform.hpp"
#include "ui/base/splitter.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/file_actions.hpp"
#include "ui/recovery_prompts.hpp"

#include <imgui_internal.h>

namespace ecotone::ui {
namespace {

/// Frames that ImGui needs to lay out a new window and give it keyboard focus.
constexpr int dialog_layout_frame_count = 3;

constexpr Uint64 file_poll_interval_ms = 400;

/// Set by the signal handler. SDL's own handler sends SDL_QUIT, which is also how macOS delivers
/// Cmd+Q.
std::atomic<bool> was_terminated = false; // NOLINT(*-avoid-non-const-global-variables)

std::optional<SDL_Event> poll_event(int timeout_ms) {
    SDL_Event event;
    return SDL_WaitEventTimeout(&event, timeout_ms) != 0 ? std::optional(event) : std::nullopt;
}

/// Closes every popup above the top dialog. A hovered submenu would reopen if it closed alone.
void close_menus() {
    const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    int level = popups.Size;
    while (level > 0 && (popups[level - 1].Window == nullptr ||
                         (popups[level - 1].Window->Flags & ImGuiWindowFlags_Modal) == 0)) {
        --level;
    }
    if (level < popups.Size) {
        ImGui::ClosePopupToLevel(level, true);
    }
}

/// Each of these removes a strip from one side of `area` and returns the strip.
Rect cut_top(Rect& area, int height) {
    area = {area.x, area.y + height, area.width, area.height - height};
    return {area.x, area.y - height, area.width, height};
}
Rect cut_bottom(Rect& area, int height) {
    area.height -= height;
    return {area.x, area.get_bottom(), area.width, height};
}

} // namespace

Application::Application(Editor& editor)
    : window_(editor.settings.window, editor.settings.maximized), ui_(editor, window_) {
    ui_.commands = make_window_commands(ui_);
    std::ranges::move(make_editor_commands(editor), std::back_inserter(ui_.commands));
    ui_.commands.push_back({"Map",
                            30,
                            "Play Test",
                            {"F5"},
                            [this] { start_play_test(); },
                            make_document_predicate(editor)});
    ui_.commands.append_range(sidebar_.make_commands(ui_));
    ui_.commands.append_range(search_sidebar_.make_commands(ui_));
    restrict_commands_to_canvas(editor, ui_.commands);
    std::ranges::move(tileset_editor_.make_commands(ui_), std::back_inserter(ui_.commands));
    load_shortcuts(ui_.commands, editor.settings);
}

void Application::run(CrashRecovery& recovery, SettingsFile& settings_file) {
    recovery_ = &recovery;
    settings_file_ = &settings_file;
    platform::handle_termination_signals([](int) { was_terminated = true; });
    prompt_for_recovery(ui_, recovery);
    draw_frame();
    while (!ui_.should_quit && !was_terminated) {
        for (std::optional<SDL_Event> event = wait_for_event(); event && !ui_.should_quit;
             event = poll_event(0)) {
            handle_event(*event);
        }
        draw_frame();
    }
    update_settings_file();
}

/// Blocks until there is an event or a redraw is due.
std::optional<SDL_Event> Application::wait_for_event() {
    const std::optional<int> redraw_delay_ms =
        pending_frame_count_ > 0 ? 0 : ui_.take_redraw_delay();
    const Uint64 deadline_ms =
        redraw_delay_ms ? SDL_GetTicks64() + *redraw_delay_ms : std::numeric_limits<Uint64>::max();
    for (;;) {
        const Uint64 now_ms = SDL_GetTicks64();
        if (now_ms >= next_file_poll_ms_) {
            next_file_poll_ms_ = now_ms + file_poll_interval_ms;
            update_settings_file();
            if (poll_external_changes()) {
                return std::nullopt;
            }
        }
        const std::optional<SDL_Event> event =
            poll_event(int(std::clamp(deadline_ms, now_ms, next_file_poll_ms_) - now_ms));
        if (event || was_terminated || SDL_GetTicks64() >= deadline_ms) {
            return event;
        }
    }
}

/// Handles file changes made by other programs. Returns true if a redraw is needed.
bool Application::poll_external_changes() {
    const Editor& editor = ui_.editor;
    const std::size_t dialog_count = ui_.dialogs.size();
    ui_.run_guarded([&] { handle_external_change(ui_); });
    return ui_.editor.poll_resource_files() || editor.notice || !editor.reports.empty() ||
           editor.get_job() != nullptr || ui_.dialogs.size() != dialog_count;
}

void Application::handle_event(const SDL_Event& event) {
    if (play_view_ && play_view_->handle_event(event)) {
        return;
    }
    if (!imgui_.can_process_event(event)) {
        draw_frame();
    }
    while (pending_layout_frame_count_ > 0) {
        draw_frame();
    }
    // Mouse motion, by far the most frequent event, needs only one frame.
    pending_frame_count_ = std::max(pending_frame_count_,
                                    event.type == SDL_MOUSEMOTION && canvas_.is_dragging() ? 1 : 2);
    if (!imgui_.process_event(event, ui_.editor.settings.scroll_mode)) {
        return;
    }
    ui_.run_guarded([&] { canvas_.handle_event(ui_, event); });
    update_recovery();
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_TEXTINPUT: handle_keyboard_event(event); break;
    case SDL_QUIT:
        // On Wayland it means that the display connection is lost, so nobody could answer.
        ui_.should_quit = std::string_view(SDL_GetCurrentVideoDriver()) == "wayland";
        prompt_to_quit();
        break;
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_CLOSE) {
            prompt_to_quit();
        }
        break;
    case SDL_DROPFILE: {
        const std::unique_ptr<char, decltype(&SDL_free)> name(event.drop.file, SDL_free);
        dropped_files_.push_back(path_from_utf8(name.get()));
        break;
    }
    case SDL_DROPCOMPLETE:
        if (!dropped_files_.empty() && ui_.editor.get_job() == nullptr) {
            ui_.defer_action([this, files = dropped_files_] {
                ui_.dialogs.clear();
                open_files(ui_, files);
            });
        }
        dropped_files_.clear();
        break;
    case SDL_RENDER_DEVICE_RESET:
    case SDL_RENDER_TARGETS_RESET: window_.invalidate_textures(); break;
    default: break;
    }
}

void Application::prompt_to_quit() {
    if (!ui_.should_quit && ui_.editor.get_job() == nullptr) {
        ui_.defer_action([this] {
            ui_.dialogs.clear();
            request_quit(ui_);
        });
    }
}

void Application::handle_keyboard_event(const SDL_Event& event) {
    const SDL_KeyboardEvent key = event.type == SDL_KEYDOWN ? event.key : SDL_KeyboardEvent{};
    const bool is_escape = key.keysym.sym == SDLK_ESCAPE;
    // A command run during a drag could delete the dragged item.
    const bool is_dragging = canvas_.is_dragging() || ImGui::IsAnyMouseDown();
    const bool shortcuts_enabled = ui_.dialogs.empty() && ui_.editor.get_job() == nullptr &&
                                   !is_popup_open_ && (is_escape || !is_dragging);
    const Command* command = find_command_for_shortcut(
        ui_.commands,
        shortcut_reader_.read_event(event, ui_.commands, ImGui::GetIO().WantTextInput));
    if (is_escape && is_popup_open_) {
        close_menus();
    } else if (shortcuts_enabled && command != nullptr) {
        ui_.defer_command(command->name);
    } else if (event.type == SDL_KEYDOWN && (key.repeat == 0 || key.keysym.sym != SDLK_RETURN)) {
        // Auto-repeat of Enter must not confirm the next dialog too.
        ui_.pressed_key = key.keysym.sym;
        ui_.pressed_shortcut = format_shortcut(key.keysym);
    }
}

void Application::draw_frame() {
    pending_frame_count_ = std::max(pending_frame_count_ - 1, 0);
    pending_layout_frame_count_ = std::max(pending_layout_frame_count_ - 1, 0);
    ui_.take_redraw_delay();
    imgui_.begin_frame(compute_ui_scale());
    if (play_view_ && play_view_->is_finished(ui_)) {
        play_view_.reset();
        pending_frame_count_ = std::max(pending_frame_count_, 1);
    }
    const Rect screen_rect = Rect::from_size(window_.get_pixel_size());
    if (play_view_) {
        canvas_.hide();
        play_view_->draw(ui_, screen_rect);
    } else {
        draw_editor(screen_rect);
    }
    modals_.draw(ui_);
    const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    const bool was_popup_open = is_popup_open_;
    is_popup_open_ = !popups.empty() && popups.back().Window != nullptr &&
                     (popups.back().Window->Flags & ImGuiWindowFlags_Modal) == 0;
    if (was_popup_open && !is_popup_open_) {
        pending_layout_frame_count_ = dialog_layout_frame_count;
    }
    imgui_.present_frame();
    finish_frame();
}

/// Starts at the mouse pointer, or else at the map's start object or the center of the view.
void Application::start_play_test() {
    const Document& document = ui_.editor.get_document();
    const Camera& camera = document.camera;
    play_view_.emplace(ui_.editor,
                       canvas_.get_pointer_position(ui_.editor)
                           .or_else([&] { return find_start_position(document.get_map()); })
                           .value_or(camera.to_map(Vec::from_size(camera.get_viewport()) / 2)));
}

void Application::draw_editor(Rect screen_rect) {
    cut_top(screen_rect, draw_menu_bar(ui_));
    if (ui_.editor.get_current_document() == nullptr) {
        canvas_.hide();
        draw_welcome_screen(ui_, screen_rect);
    } else if (is_tileset_editor_shown(ui_.editor)) {
        canvas_.hide();
        draw_tab_bar(ui_, cut_top(screen_rect, int(em(1.875F))));
        tileset_editor_.draw(ui_, screen_rect);
    } else {
        draw_map_editor(screen_rect);
    }
}

void Application::draw_map_editor(Rect screen_rect) {
    const Rect status_bar_rect = cut_bottom(screen_rect, int(ImGui::GetFrameHeight()));
    Settings& settings = ui_.editor.settings;
    const SplitRects sidebar = draw_panel_divider(
        settings,
        {"sidebar",
         Split::Side::right,
         std::clamp(float(screen_rect.width) * 0.17F, em(15.625F), em(20)) - em(0.375F),
         "Sidebar",
         {},
         em(14),
         em(22)},
        screen_rect);
    screen_rect = sidebar.remainder;
    draw_tab_bar(ui_, cut_top(screen_rect, int(em(1.875F))));
    draw_tool_options(ui_, cut_top(screen_rect, int(em(2.375F))));
    const SplitRects toolbar = draw_panel_divider(
        settings, {"toolbar", Split::Side::left, em(4), "Tools", {}, em(2), em(16)}, screen_rect);
    draw_toolbar(ui_, toolbar.pane);
    const Rect canvas_rect = search_sidebar_.draw(ui_, toolbar.remainder);
    canvas_.draw(ui_, canvas_rect);
    search_sidebar_.draw_highlights(ui_.editor, canvas_rect);
    sidebar_.draw(ui_, canvas_.get_map_view(ui_.editor.get_document()), sidebar.pane);
    draw_status_bar(ui_, canvas_, status_bar_rect);
}

void Application::finish_frame() {
    Editor& editor = ui_.editor;
    ui_.pressed_key = SDLK_UNKNOWN;
    ui_.pressed_shortcut.clear();
    if (imgui_.has_pending_glyphs()) {
        ui_.request_redraw(0);
    }
    bool ran_action = ui_.run_deferred_actions();
    if (editor.get_job() != nullptr && editor.get_job()->is_finished()) {
        ui_.run_guarded([&] { editor.finish_job(); });
        ran_action = true;
    }
    if (ran_action) {
        update_settings_file();
    }
    std::erase_if(ui_.dialogs, [](const auto& dialog) { return dialog->is_closed(); });
    for (; !editor.reports.empty(); editor.reports.pop_back()) {
        show_report(ui_, std::move(editor.reports.back()));
    }
    const Dialog* top_dialog = ui_.dialogs.empty() ? nullptr : ui_.dialogs.back().get();
    if (std::exchange(top_dialog_, top_dialog) != top_dialog) {
        pending_layout_frame_count_ = dialog_layout_frame_count;
    }
    pending_frame_count_ =
        std::max({pending_frame_count_, pending_layout_frame_count_, ran_action ? 2 : 0});
    if (editor.get_current_document() != nullptr && !ImGui::IsAnyItemActive()) {
        editor.get_document().end_merge();
    }
    update_recovery();
    canvas_.remove_closed_views(editor);
    ui_.thumbnails.evict_unused();

    const Document* document = editor.get_current_document();
    window_.set_title(document == nullptr
                          ? "Ecotone"
                          : document->get_name() + (document->is_modified() ? "*" : "") +
                                " - Ecotone");
    window_.correct_initial_position();
    editor.settings.maximized = window_.is_maximized();
    if (!editor.settings.maximized) {
        editor.settings.window = window_.get_geometry();
    }
}

/// Call before the next display request, because the connection may be lost by then.
void Application::update_recovery() {
    if (recovery_ != nullptr) {
        recovery_->schedule_backups(ui_.editor);
    }
}

void Application::update_settings_file() {
    if (settings_file_ == nullptr) {
        return;
    }
    try {
        settings_file_->synchronize(ui_.editor.settings);
    } catch (const FileChangedError&) {
        return; // Another editor wrote first. The next call merges with that.
    } catch (const Error& error) {
        if (!std::exchange(has_settings_error_, true)) {
            ui_.editor.notice = std::string("Settings cannot be saved: ") + error.what();
        }
    }
}

float Application::compute_ui_scale() const {
    // Limits the requested scale so that the UI fits the window.
    constexpr Vec min_layout_size{800, 500};
    const Vec max_scale = Vec::from_size(window_.get_pixel_size()) / min_layout_size;
    const double requested_scale = ui_.editor.settings.ui_scale > 0 ? ui_.editor.settings.ui_scale
                                                                    : window_.get_display_scale();
    return float(std::max(
        std::min(requested_scale, std::floor(std::min(max_scale.x, max_scale.y) * 4) / 4), 1.0));
}

} // namespace ecotone::ui
