#pragma once

#include "core/progress.hpp"
#include "io/file_io.hpp"
#include "map/map.hpp"

namespace ecotone {

struct ExportOptions {
    static constexpr int max_extrusion = 16;

    /// Export only this layer or group, even if hidden. Default: the whole map; for CSV, its lowest
    /// terrain layer.
    std::optional<LayerId> layer{};
    /// CSV: write tile keys instead of point terrains.
    bool keys = false;
    /// PNG: output pixels per map pixel.
    double scale = 1;
    /// Tiled and Godot: number of times each tile's edge pixels are repeated in the atlas.
    int extrusion = 0;
    /// Path of the saved map, if any, which the export must not overwrite.
    Path map_file{};

    friend bool operator==(const ExportOptions&, const ExportOptions&) = default;
};

/// Writes `map` in the format given by the extension of `file`; all files are written or none.
/// Throws instead of overwriting a file that the map references or was imported from, and if the
/// exported layers use art that no longer exists. Returns the paths written.
std::vector<Path> export_map(const Map& map, const Path& file, const ExportOptions& options = {},
                             const Progress& progress = {});

/// False if `export_map` would refuse to overwrite `file`.
bool can_export_to(const Map& map, const Path& file, const ExportOptions& options);

/// Throws if any of `targets` is the same file as one of `protected_paths`, under any name.
void check_no_overwrite(std::span<const Path> targets,
                        std::span<const std::string> protected_paths);

} // namespace ecotone
