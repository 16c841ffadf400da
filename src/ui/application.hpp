#pragma once

#include "editor/safety/recovery.hpp"
#include "ui/base/imgui_adapter.hpp"
#include "ui/canvas/play_view.hpp"
#include "ui/modals.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/search_sidebar.hpp"
#include "ui/shortcuts.hpp"
#include "ui/tileset_editor/tileset_editor.hpp"

namespace ecotone::ui {

/// The editor's window, event loop and frame drawing.
class Application {
public:
    explicit Application(Editor& editor);

    Ui& get_ui() { return ui_; }
    /// Runs the event loop until the user quits, or until SIGINT or SIGTERM, which leave the
    /// backups. Blocks while idle.
    void run(CrashRecovery& recovery, SettingsFile& settings_file);

    /// Draws a frame first if ImGui needs one between `event` and the previous event.
    void handle_event(const SDL_Event& event);
    void draw_frame();
    bool is_playing() const { return play_view_.has_value(); }

private:
    std::optional<SDL_Event> wait_for_event();
    bool poll_external_changes();
    void handle_keyboard_event(const SDL_Event& event);
    void start_play_test();
    void draw_editor(Rect screen_rect);
    void draw_map_editor(Rect screen_rect);
    void finish_frame();
    void update_recovery();
    void update_settings_file();
    void prompt_to_quit();
    float compute_ui_scale() const;

    Window window_;
    ImGuiAdapter imgui_{window_};
    Ui ui_;
    Canvas canvas_;
    std::optional<PlayView> play_view_;
    Sidebar sidebar_;
    SearchSidebar search_sidebar_;
    TilesetEditor tileset_editor_;
    Modals modals_;
    ShortcutReader shortcut_reader_;
    CrashRecovery* recovery_ = nullptr;
    SettingsFile* settings_file_ = nullptr;
    bool has_settings_error_ = false;
    Uint64 next_file_poll_ms_ = 0;

    int pending_frame_count_ = 2;
    /// A menu or combo box is open and has keyboard focus.
    bool is_popup_open_ = false;
    /// Frames remaining until a new dialog, or a field that a menu has added, accepts input.
    int pending_layout_frame_count_ = 0;
    const Dialog* top_dialog_ = nullptr;
    /// The files of the drop in progress, which SDL delivers one by one.
    std::vector<Path> dropped_files_;
};

} // namespace ecotone::ui
