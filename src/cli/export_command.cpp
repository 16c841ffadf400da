#include "cli/commands.hpp"
#include "core/text.hpp"
#include "formats/map_format.hpp"
#include "io/map_file.hpp"

namespace ecotone::cli {
namespace {

std::string describe_export_formats() {
    std::string text = "Formats:";
    for (const MapFormat* format : get_export_formats()) {
        text += std::format("\n  {:<7}{}", format->get_export_extension(), format->name);
    }
    return text;
}

/// Throws unless the format of `file` has `capability`, which `option` needs.
void require_capability(const Path& file, std::string_view option,
                        bool MapFormat::Capabilities::* capability) {
    std::vector<std::string_view> extensions;
    for (const MapFormat* format : get_export_formats()) {
        if (format->capabilities.*capability) {
            extensions.push_back(format->get_export_extension());
        }
    }
    if (!std::ranges::contains(extensions, get_extension(file))) {
        throw CLI::ValidationError(
            std::format("{} is for {} files", option, join(extensions, ", ")));
    }
}

} // namespace

void run_export_command(CLI::App& app, Arguments& arguments, std::ostream& /*out*/) {
    ExportOptions options;
    Path file;
    std::string layer_name;

    add_argument(app, "MAP", options.map_file, "The .ecomap file to read");
    add_argument(app, "OUT", file, "The file to write or replace; its extension is the format");
    add_option(app, "--layer", "NAME", layer_name,
               "Only this layer (default: all; for CSV, the lowest terrain layer)");
    app.add_flag("--keys", options.keys, "CSV: each tile's key, not each point's terrain");
    add_scale_option(app, options.scale, "PNG: such as 2 or 0.25 (default: 1)");
    add_option(app, "--extrude", "N", options.extrusion,
               "Tiled and Godot: repeat each tile's edge N pixels outward (default: 0)");
    app.footer(describe_export_formats());
    app.parse(arguments);
    if (options.keys) {
        require_capability(file, "--keys", &MapFormat::Capabilities::supports_keys);
    }
    if (options.scale != 1) {
        require_capability(file, "--scale", &MapFormat::Capabilities::supports_scale);
    }

    if (options.extrusion < 0 || options.extrusion > ExportOptions::max_extrusion) {
        throw CLI::ValidationError(std::format("--extrude is from 0 to {}, not {}",
                                               ExportOptions::max_extrusion, options.extrusion));
    }

    const Map map = load_map(options.map_file);
    if (!layer_name.empty()) {
        options.layer = run_with_file_context(options.map_file,
                                              [&] { return map.get_layer_by_name(layer_name).id; });
    }
    // If a parallel export takes the name of a companion, the next attempt chooses another.
    constexpr int max_attempt_count = 4;
    for (int attempt = 1; attempt < max_attempt_count; ++attempt) {
        try {
            export_map(map, file, options);
            return;
        } catch (const FileChangedError&) {
            continue;
        }
    }
    export_map(map, file, options);
}

} // namespace ecotone::cli
