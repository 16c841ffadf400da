#include "editor/settings.hpp"

#include "io/json_reader.hpp"
#include "io/json_writer.hpp"

#include <ranges>

namespace ecotone {
namespace {

constexpr std::array<std::pair<std::string_view, bool OverlayFlags::*>, 8> overlay_names{{
    {"grid", &OverlayFlags::grid},
    {"keys", &OverlayFlags::keys},
    {"retiled", &OverlayFlags::retiled},
    {"pins", &OverlayFlags::pins},
    {"collision", &OverlayFlags::collision},
    {"objects", &OverlayFlags::objects},
    {"animation", &OverlayFlags::animation},
    {"dim_other_layers", &OverlayFlags::dim_other_layers},
}};
constexpr std::array<std::string_view, 3> collapsed_part_names{"none", "pane", "remainder"};
constexpr std::array<std::string_view, 3> scroll_mode_names{"automatic", "zoom", "pan"};

Settings read_settings(const JsonReader& json) {
    constexpr int max_coordinate = 1 << 16;
    Settings settings;
    for (const JsonReader& entry : json.get_items_or_empty("recent", Settings::max_recent_files)) {
        settings.recent_files.push_back(path_from_utf8(entry["file"].get_string()));
        if (const auto preset = entry.find_member("export")) { // Where earlier releases kept it.
            settings.exports[settings.recent_files.back()] = read_export_preset(*preset);
        }
    }
    for (const JsonReader& entry : json.get_items_or_empty("exports")) {
        settings.exports[path_from_utf8(entry["file"].get_string())] =
            read_export_preset(entry["export"]);
    }
    for (const auto& [name, flag] : overlay_names) {
        settings.overlays.*flag = json["show"].get_bool_or(name, settings.overlays.*flag);
    }
    for (const JsonReader& entry : json.get_items_or_empty("splits")) {
        settings.splits[entry["id"].get_string()] = {
            entry["size"].get_double(0, max_coordinate),
            SplitState::CollapsedPart(entry["collapsed"].get_enum_index(collapsed_part_names))};
    }
    for (const JsonReader& entry : json.get_items_or_empty("shortcuts")) {
        settings.shortcuts[entry["command"].get_string()] =
            entry.get_items_or_empty("keys") | std::views::transform(&JsonReader::get_string) |
            std::ranges::to<std::vector>();
    }
    if (const auto mode = json.find_member("scroll")) {
        settings.scroll_mode = ScrollMode(mode->get_enum_index(scroll_mode_names));
    }
    settings.export_extension = json.get_string_or("export_extension");
    settings.ui_scale = json.get_double_or("ui_scale", 0, 0, 4);
    settings.window =
        Rect::from_origin_size(json["position"].get_point(-max_coordinate, max_coordinate),
                               json["size"].get_size(0, max_coordinate));
    settings.maximized = json.get_bool_or("maximised", false);
    return settings;
}

Settings read_settings_file(const Path& file) {
    try {
        return read_settings(JsonReader::parse(read_file(file)));
    } catch (const Error&) {
        return {};
    }
}

std::string serialize_settings(const Settings& settings) {
    JsonWriter writer;
    writer.write_object(JsonWriter::multiline, [&] {
        writer.write_array_member(
            "recent", settings.recent_files, JsonWriter::multiline, [&](const Path& map) {
                writer.write_object(JsonWriter::single_line,
                                    [&] { writer.write_member("file", to_utf8(map)); });
            });
        writer.write_array_member(
            "exports", settings.exports, JsonWriter::multiline, [&](const auto& entry) {
                writer.write_object(JsonWriter::single_line, [&] {
                    writer.write_member("file", to_utf8(entry.first));
                    write_export_preset(writer.write_key("export"), entry.second);
                });
            });
        writer.write_key("show").write_object(JsonWriter::single_line, [&] {
            for (const auto& [name, flag] : overlay_names) {
                writer.write_member(name, settings.overlays.*flag);
            }
        });
        writer.write_array_member(
            "splits", settings.splits, JsonWriter::multiline, [&](const auto& entry) {
                writer.write_object(JsonWriter::single_line, [&] {
                    writer.write_member("id", entry.first);
                    writer.write_member("size", entry.second.size);
                    writer.write_member("collapsed",
                                        collapsed_part_names[int(entry.second.collapsed_part)]);
                });
            });
        writer.write_array_member(
            "shortcuts", settings.shortcuts, JsonWriter::multiline, [&](const auto& entry) {
                writer.write_object(JsonWriter::single_line, [&] {
                    writer.write_member("command", entry.first);
                    writer.write_array_member(
                        "keys", entry.second, JsonWriter::single_line,
                        [&](const std::string& key) { writer.write_value(key); });
                });
            });
        writer.write_member("scroll", scroll_mode_names[int(settings.scroll_mode)]);
        writer.write_member("export_extension", settings.export_extension);
        writer.write_member("ui_scale", settings.ui_scale);
        writer.write_member("position", settings.window.get_origin());
        writer.write_member("size", settings.window.size());
        writer.write_member("maximised", settings.maximized);
    });
    return std::move(writer).finish();
}

template <class Entries>
void apply_entry_changes(const Entries& base, const Entries& changed, Entries& target) {
    std::erase_if(target, [&](const auto& entry) {
        return base.contains(entry.first) && !changed.contains(entry.first);
    });
    for (const auto& [key, value] : changed) {
        if (!base.contains(key) || base.at(key) != value) {
            target[key] = value;
        }
    }
}

/// Applies the differences between `base` and `changed` to `target`.
void apply_settings_changes(const Settings& base, const Settings& changed, Settings& target) {
    const auto apply_change = [&](auto get_value) {
        if (std::invoke(get_value, changed) != std::invoke(get_value, base)) {
            std::invoke(get_value, target) = std::invoke(get_value, changed);
        }
    };
    apply_change(&Settings::ui_scale);
    apply_change(&Settings::window);
    apply_change(&Settings::maximized);
    apply_change(&Settings::scroll_mode);
    apply_change(&Settings::export_extension);
    apply_entry_changes(base.splits, changed.splits, target.splits);
    apply_entry_changes(base.shortcuts, changed.shortcuts, target.shortcuts);
    for (const auto flag : overlay_names | std::views::values) {
        apply_change([flag](auto& settings) -> auto& { return settings.overlays.*flag; });
    }
    // A file was opened if it has moved up the list, and so was every file above it.
    bool was_opened = false;
    for (auto index = std::ssize(changed.recent_files) - 1; index >= 0; --index) {
        const Path& file = changed.recent_files[index];
        const auto previous = std::ranges::find(base.recent_files, file);
        was_opened = was_opened || previous == base.recent_files.end() ||
                     previous - base.recent_files.begin() > index;
        if (was_opened) {
            target.add_recent_file(file);
        }
    }
    for (const auto& [map, preset] : changed.exports) {
        if (map.is_absolute() && (!base.exports.contains(map) || base.exports.at(map) != preset)) {
            target.exports[map] = preset;
        }
    }
}

} // namespace

ExportPreset read_export_preset(const JsonReader& json) {
    ExportPreset preset{.file = path_from_utf8(json["file"].get_string()),
                        .on_save = json.get_bool_or("on_save", false)};
    if (const auto layer = json.find_member("layer")) {
        preset.options.layer = layer->get_int(1, std::numeric_limits<LayerId>::max());
    }
    preset.options.keys = json.get_bool_or("keys", false);
    preset.options.scale = json.get_double_or("scale", 1);
    preset.options.extrusion = json.get_int_or("extrusion", 0, 0, ExportOptions::max_extrusion);
    return preset;
}

void write_export_preset(JsonWriter& writer, const ExportPreset& preset) {
    writer.write_object(JsonWriter::single_line, [&] {
        writer.write_member("file", to_utf8(preset.file));
        writer.write_member("on_save", preset.on_save);
        writer.write_member("layer", preset.options.layer);
        writer.write_member("keys", preset.options.keys);
        writer.write_member("scale", preset.options.scale);
        writer.write_member("extrusion", preset.options.extrusion);
    });
}

void Settings::add_recent_file(const Path& file) {
    std::erase(recent_files, file);
    recent_files.insert(recent_files.begin(), file);
    recent_files.resize(std::min(recent_files.size(), max_recent_files));
}

Settings SettingsFile::load_settings() {
    stamp_ = FileStamp::from_file(file_);
    return base_ = read_settings_file(file_);
}

void SettingsFile::synchronize(Settings& settings) {
    FileStamp stamp = FileStamp::from_file(file_);
    if (stamp == stamp_ && settings == base_) {
        return;
    }
    const Settings stored = read_settings_file(file_);
    Settings merged = stored;
    apply_settings_changes(stamp.exists ? base_ : Settings{}, settings, merged);
    if (merged != stored) {
        std::error_code ignored_error;
        std::filesystem::create_directories(file_.parent_path(), ignored_error);
        FileTransaction transaction;
        transaction.require_unchanged(file_, stamp);
        transaction.add_file(file_, serialize_settings(merged));
        transaction.commit();
        stamp = transaction.get_committed_stamp(file_);
    }
    settings.recent_files = merged.recent_files;
    merged.exports.merge(settings.exports);
    settings.exports = std::move(merged.exports);
    base_ = settings;
    stamp_ = stamp;
}

} // namespace ecotone
