#pragma once

#include "editor/commands/command.hpp"
#include "ui/base/map_view.hpp"
#include "ui/base/thumbnail_cache.hpp"
#include "ui/base/widgets.hpp"

namespace ecotone::ui {

class Ui;

/// A modal window. Dialogs form a stack, and only the top one is shown.
class Dialog {
public:
    /// `width` is in font heights. The height fits the content.
    Dialog(std::string title, float width) : title_(std::move(title)), width_(width) {}
    Dialog(const Dialog&) = delete;
    Dialog& operator=(const Dialog&) = delete;
    virtual ~Dialog() = default;

    virtual void draw(Ui& ui) = 0;

    const std::string& get_title() const { return title_; }
    float get_width() const { return width_; }
    bool is_closed() const { return is_closed_; }
    void close() { is_closed_ = true; }

protected:
    /// Draws Cancel and the primary button. Returns true if the primary button is clicked or Enter
    /// is pressed.
    bool draw_footer(Ui& ui, const char* confirm_label, bool can_confirm = true);
    /// Like `draw_footer()`, on the current line.
    bool draw_buttons(Ui& ui, const char* confirm_label, bool can_confirm);
    /// Gives keyboard focus to the next field when the dialog appears.
    static void focus_next_field();

private:
    std::string title_;
    float width_;
    bool is_closed_ = false;
};

/// State shared by panels and dialogs. They read the editor while drawing and defer their actions,
/// so that nothing changes during a frame.
class Ui {
public:
    Ui(Editor& target_editor, Window& target_window)
        : editor(target_editor), window(target_window), thumbnails(editor, window) {}

    Editor& editor;
    Window& window;
    ThumbnailCache thumbnails;
    Commands commands;
    std::vector<std::unique_ptr<Dialog>> dialogs;
    /// The key pressed just before this frame, or SDLK_UNKNOWN.
    SDL_Keycode pressed_key = SDLK_UNKNOWN;
    /// That key with its modifiers, as `format_shortcut` names it.
    std::string pressed_shortcut;
    /// Where each file dialog, by its title, last accepted a file. The empty title is for any.
    std::map<std::string, Path> last_directories;
    bool should_quit = false;
    /// The file that a dialog has chosen for the field with this id, until that field takes it.
    std::optional<std::pair<ImGuiID, Path>> chosen_file;

    bool is_enter_pressed() const {
        return pressed_key == SDLK_RETURN || pressed_key == SDLK_KP_ENTER;
    }

    /// Queues `action` to run after the frame. An exception is reported to the user.
    void defer_action(std::function<void()> action) {
        deferred_actions_.push_back(std::move(action));
    }
    /// Deferred `Document::edit` and `Document::edit_merged` on the current document.
    void defer_edit(std::string name, Document::Edit change);
    void defer_adjust(std::string name, Document::Edit change);
    /// Queues the command called `name`.
    void defer_command(std::string_view name);
    const Command& get_command(std::string_view name) const;
    /// Draws an icon button for the command `name`, with its caption and shortcut as the tooltip.
    void draw_command_button(Icon glyph, std::string_view name);

    template <class DialogType, class... Arguments>
    void open_dialog(Arguments&&... arguments) {
        dialogs.push_back(std::make_unique<DialogType>(std::forward<Arguments>(arguments)...));
    }

    /// Draws `map_view`, with tile animations if they are enabled in the settings.
    void draw_animated_map(MapView& map_view, View view, Rect screen_rect);

    /// Requests a frame within `delay_ms`. The event loop blocks while idle, so animations must
    /// call this.
    void request_redraw(int delay_ms);
    std::optional<int> take_redraw_delay() { return std::exchange(redraw_delay_ms_, std::nullopt); }

    /// Runs `action` immediately. If it throws, reports the error and returns false.
    bool run_guarded(const std::function<void()>& action);
    /// Returns true if any action was queued.
    bool run_deferred_actions();

private:
    /// Skips `action` if an earlier action has closed the current document or switched to another.
    void defer_document_action(std::function<void(Document&)> action);

    std::vector<std::function<void()>> deferred_actions_;
    std::optional<int> redraw_delay_ms_;
};

} // namespace ecotone::ui
