#include "formats/export.hpp"

#include "core/text.hpp"
#include "formats/map_format.hpp"
#include "formats/source/sheet_update.hpp"
#include "io/map_file.hpp"
#include "io/png_references.hpp"
#include "map/validation.hpp"

#include <filesystem>
#include <format>
#include <ranges>

namespace ecotone {
namespace {

const MapFormat& get_export_format(const Path& file) {
    if (const MapFormat* format = find_export_format(file)) {
        return *format;
    }
    const auto formats = get_export_formats();
    const auto extensions = formats | std::views::transform(&MapFormat::get_export_extension);
    throw Error(std::format("cannot be exported to; the name must end in one of {}",
                            join(extensions, " ")));
}

/// Keeps only layer `id` and its ancestor groups, and makes them visible. Returns whether the layer
/// was found.
bool isolate_layer(std::vector<Layer>& layers, LayerId id) {
    for (Layer layer : layers) {
        if (auto* group = layer.as<Group>();
            layer.id == id || (group != nullptr && isolate_layer(group->layers, id))) {
            layer.style.visible = true;
            layers = {std::move(layer)};
            return true;
        }
    }
    return false;
}

Map select_export_layers(Map map, std::optional<LayerId> layer) {
    if (layer) {
        if (!isolate_layer(map.layers, *layer)) {
            throw Error("the layer to export is no longer in the map");
        }
        map.background.reset();
    }
    return map;
}

/// Throws if a property in `exported_map` refers to an object that is nowhere in `map`.
void require_existing_objects(Map map, const Map& exported_map) {
    // Grids hold no object references, and are slow to validate.
    map.for_each_layer([](Layer& layer) {
        if (layer.as<TerrainLayer>() != nullptr || layer.as<TileLayer>() != nullptr) {
            layer.content = Group{};
        }
    });
    for (const DanglingReference& reference : find_dangling_references(map)) {
        if (reference.kind == DanglingReference::Kind::object &&
            (reference.layer_id == 0 || exported_map.find_layer(reference.layer_id) != nullptr)) {
            throw Error("cannot be exported: " + reference.message);
        }
    }
}

std::vector<std::string> get_protected_paths(const Map& map, const ExportOptions& options) {
    std::vector<std::string> paths = get_referenced_files(map);
    paths.push_back(to_utf8(options.map_file));
    return paths;
}

/// Throws if `file` is protected, or is an image that a map or tileset in its directory uses.
void require_replaceable(const Path& file, std::span<const std::string> protected_paths) {
    check_no_overwrite({&file, 1}, protected_paths);
    if (std::error_code error; get_extension(file) != ".png" || !exists(file, error)) {
        return;
    }
    if (const auto document =
            PngReferences::from_siblings(file).find_document(follow_file_symlink(file))) {
        throw FileError(file,
                        std::format("is used by {}, so it is not replaced; choose another name",
                                    to_utf8(document->filename())));
    }
}

} // namespace

std::vector<Path> export_map(const Map& map, const Path& file, const ExportOptions& options,
                             const Progress& progress) {
    return run_with_file_context(file, [&] {
        const MapFormat& format = get_export_format(file);
        const std::vector<std::string> protected_paths = get_protected_paths(map, options);
        require_replaceable(file, protected_paths);
        const Map exported_map = refresh_sheets(select_export_layers(map, options.layer));
        if (format.capabilities.writes_properties) {
            require_existing_objects(map, exported_map);
        }

        const Path path = absolute(follow_file_symlink(file));
        FileTransaction transaction;
        // The output is staged first, so that a path that cannot be written fails early.
        StagedFile& output = transaction.open_file(file);
        CompanionWriter companions(path, FileSet(protected_paths), transaction);
        format.write(exported_map, {path, options, output, companions, progress});
        std::vector<Path> targets = transaction.get_targets();
        transaction.commit();
        return targets;
    });
}

bool can_export_to(const Map& map, const Path& file, const ExportOptions& options) {
    try {
        require_replaceable(file, get_protected_paths(map, options));
        return true;
    } catch (const FileError&) {
        return false;
    }
}

void check_no_overwrite(std::span<const Path> targets,
                        std::span<const std::string> protected_paths) {
    const FileSet protected_files(protected_paths);
    for (const Path& target : targets) {
        if (protected_files.contains(target)) {
            throw FileError(target, "is a file that the map or tileset uses or came from, so "
                                    "it is not replaced; choose another name");
        }
    }
}

} // namespace ecotone
