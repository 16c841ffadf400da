#include "ui/run_editor.hpp"

#include "core/error.hpp"
#include "editor/document_io.hpp"
#include "io/platform.hpp"
#include "ui/application.hpp"
#include "ui/file_actions.hpp"

namespace ecotone::ui {

void run_editor(const std::optional<Path>& file) {
    SettingsFile settings_file(platform::get_config_directory() / "settings.json");
    Editor editor;
    editor.settings = settings_file.load_settings();
    Application application(editor);
    application.get_ui().run_guarded([&] {
        if (file) {
            open_file(application.get_ui(), *file);
        } else {
            open_example(editor, "island");
        }
    });
    // When the display connection closes, Xlib calls exit(), which destroys thread_local objects
    // but not automatic ones.
    thread_local CrashRecovery recovery(platform::get_config_directory() / "recovery");
    application.run(recovery, settings_file);
}

} // namespace ecotone::ui
