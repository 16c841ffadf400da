#pragma once

#include "formats/export.hpp"
#include "io/file_stamp.hpp"

#include <map>

namespace ecotone {

class JsonReader;
class JsonWriter;

/// Visibility of the canvas overlays.
struct OverlayFlags {
    bool grid = false;
    bool keys = false;
    bool retiled = false;
    bool pins = false;
    bool collision = false;
    bool objects = true;
    bool animation = true;
    /// Dims every layer but the active one.
    bool dim_other_layers = false;

    friend bool operator==(OverlayFlags, OverlayFlags) = default;
};

struct ExportPreset {
    Path file{};
    ExportOptions options{};
    bool on_save = false;

    friend bool operator==(const ExportPreset&, const ExportPreset&) = default;
};

ExportPreset read_export_preset(const JsonReader& json);
void write_export_preset(JsonWriter& writer, const ExportPreset& preset);

/// What the user has done to the divider between two panels.
struct SplitState {
    enum class CollapsedPart { none, pane, remainder };

    /// Of the pane, in font heights. 0 uses the default.
    double size = 0;
    CollapsedPart collapsed_part = CollapsedPart::none;

    friend bool operator==(SplitState, SplitState) = default;
};

/// What scrolling over a map or sheet does without Ctrl. `automatic` pans for a touchpad and zooms
/// for a mouse wheel.
enum class ScrollMode { automatic, zoom, pan };

/// Editor settings that persist between sessions.
struct Settings {
    static constexpr std::size_t max_recent_files = 12;

    /// Newest first.
    std::vector<Path> recent_files{};
    /// The last export of each map. Only entries with an absolute path are persisted.
    std::map<Path, ExportPreset> exports{};
    /// The extension of the last export of any map.
    std::string export_extension{};
    OverlayFlags overlays{};
    /// By `Split::id`.
    std::map<std::string, SplitState> splits{};
    /// By command name. Each entry replaces all default shortcuts of its command.
    std::map<std::string, std::vector<std::string>> shortcuts{};
    ScrollMode scroll_mode = ScrollMode::automatic;
    /// 0 uses the display's scale.
    double ui_scale = 0;
    /// Empty until a window has been shown.
    Rect window{};
    bool maximized = false;

    void add_recent_file(const Path& file);

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// The settings file, which several running editors share.
class SettingsFile {
public:
    explicit SettingsFile(Path file) : file_(std::move(file)) {}

    /// Returns the defaults if the file is missing or invalid.
    Settings load_settings();
    /// Writes only what has changed in `settings` since the last call, and adopts the recent files
    /// and export presets of other editors. If neither side has changed, it reads one file stamp.
    /// After a failure the changes stay pending.
    void synchronize(Settings& settings);

private:
    Path file_;
    FileStamp stamp_;
    Settings base_;
};

} // namespace ecotone
