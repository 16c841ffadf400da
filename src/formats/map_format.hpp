#pragma once

#include "formats/companion_writer.hpp"
#include "formats/export.hpp"
#include "formats/import.hpp"

namespace ecotone {

/// The state of one export.
struct ExportContext {
    /// The output, with symbolic links resolved.
    Path path;
    const ExportOptions& options;
    StagedFile& file;
    CompanionWriter& companions;
    const Progress& progress;
};

/// An outside file format. Each is implemented in its own directory, and listed in map_format.cpp.
struct MapFormat {
    struct Capabilities {

        /// Its files define their tilesets, so `ImportOptions::tileset` does not apply.
        bool defines_tilesets = false;
        /// Its files hold custom properties, so these must not refer to deleted objects.
        bool writes_properties = false;
        /// Which members of `ExportOptions` apply.
        bool supports_keys = false;
        bool supports_scale = false;
        bool supports_extrusion = false;
    };

    std::string_view name;
    /// Lowercase, with the leading dot. All are read; only the first is written.
    std::vector<std::string_view> extensions;
    Capabilities capabilities{};
    /// Empty if the format cannot be imported.
    std::function<MapImportResult(const Path&, const ImportOptions&, const Progress&)> read{};
    /// Empty if the format cannot be exported.
    std::function<void(const Map&, const ExportContext&)> write{};

    std::string_view get_export_extension() const { return extensions.front(); }
    /// Returns `options` with the members that do not apply reset to their defaults.
    ExportOptions filter_options(ExportOptions options) const;
};

/// For writers. Throws, naming the layer and position, if a layer that `is_exported` uses a
/// tileset, terrain, prop or tile that does not exist.
void require_existing_art(const Map& map,
                          const std::function<bool(const ResolvedLayer&)>& is_exported);

std::span<const MapFormat> get_map_formats();
std::vector<const MapFormat*> get_export_formats();
std::vector<std::string_view> get_import_extensions();

/// These select by the extension of `file`, and return null if no format applies.
const MapFormat* find_export_format(const Path& file);
const MapFormat* find_import_format(const Path& file);

} // namespace ecotone
