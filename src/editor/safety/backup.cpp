#include "editor/safety/backup.hpp"

#include "editor/document_io.hpp"
#include "io/json_reader.hpp"
#include "io/json_writer.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "map/map_resources.hpp"

#include <format>
#include <ranges>

namespace ecotone {
namespace {

constexpr const char* map_filename = "map.ecomap";
constexpr const char* manifest_filename = "label.json";

Path get_backup_tileset_path(const Path& directory, std::size_t index) {
    return directory / std::format("{}{}", index, tileset_extension);
}

/// Writes members into the currently open JSON object.
void write_file_version(JsonWriter& out, const std::string& file, FileStamp stamp) {
    out.write_member("file", file);
    out.write_member("exists", stamp.exists);
    out.write_member("size", stamp.size);
    out.write_member("written", stamp.modified_time.time_since_epoch().count());
    out.write_member("revision", stamp.revision);
}

FileStamp read_file_stamp(const JsonReader& node) {
    using Limits = std::numeric_limits<std::int64_t>;
    using Time = std::filesystem::file_time_type;
    const std::optional<JsonReader> revision = node.find_member("revision");
    return {Time(Time::duration(node["written"].get_int64(Limits::min(), Limits::max()))),
            std::uintmax_t(node["size"].get_int64(0, Limits::max())), node["exists"].get_bool(),
            std::uint64_t(revision ? revision->get_int64(0, Limits::max()) : 0)};
}

JsonReader read_backup_manifest(const Path& directory) {
    return run_with_file_context(directory / manifest_filename, [&] {
        return JsonReader::parse(read_file(directory / manifest_filename));
    });
}

} // namespace

Backup Backup::from_document(const Editor& editor, const Document& document) {
    Backup backup{
        {document.get_map(), document.get_name(), document.get_path(), document.disk.acknowledged}};
    for (const TilesetHandle& tileset : document.get_unsaved_tilesets()) {
        if (tileset->has_file()) {
            backup.edited_tilesets.push_back(
                {tileset->get_current(), tileset->watcher.acknowledged});
        }
    }
    if (const ExportPreset* preset = find_last_export(editor, document);
        preset && document.get_path().empty()) {
        backup.export_preset = *preset;
    }
    return backup;
}

void Backup::restore(Editor& editor) const {
    Document& document = editor.open_document(content);
    for (const auto& [tileset, stamp] : edited_tilesets) {
        const TilesetHandle handle = editor.tilesets.open_tileset(tileset);
        document.add_tileset_step("Recover Tileset Edits",
                                  {handle, handle->push_version(document, tileset)});
        if (handle->watcher.acknowledged != stamp) {
            // The next poll reports the change, as if the editor had kept running.
            handle->mark_unsaved(document);
            handle->watcher = {stamp};
        }
    }
    document.mark_unsaved();
    if (export_preset) {
        editor.settings.exports[get_export_key(document)] = *export_preset;
    }
}

void Backup::write(const Path& directory) const {
    JsonWriter manifest;
    manifest.write_object(JsonWriter::multiline, [&] {
        manifest.write_member("name", content.name);
        write_file_version(manifest, to_utf8(content.path), content.stamp);
        manifest.write_array_member(
            "edited_tilesets", edited_tilesets, JsonWriter::multiline,
            [&](const EditedTileset& edited) {
                manifest.write_object(JsonWriter::single_line, [&] {
                    write_file_version(manifest, edited.tileset->location.name, edited.stamp);
                });
            });
        if (export_preset) {
            write_export_preset(manifest.write_key("export"), *export_preset);
        }
    });
    std::filesystem::create_directories(directory);
    FileTransaction transaction;
    for (const auto& [index, edited] : std::views::enumerate(edited_tilesets)) {
        stage_tileset(*edited.tileset, get_backup_tileset_path(directory, index), transaction);
    }
    transaction.add_file(directory / manifest_filename, std::move(manifest).finish());
    stage_map(content.map, directory / map_filename, transaction);
    transaction.commit();
}

Backup Backup::read(const Path& directory) {
    const JsonReader manifest = read_backup_manifest(directory);
    const auto embed_sidecar = [prefix =
                                    to_absolute_utf8(directory) + "/"](const LazyImage& image) {
        return image.get_location().name.starts_with(prefix) ? LazyImage(image.get_image()) : image;
    };
    Backup backup{{load_map(directory / map_filename), manifest["name"].get_string(),
                   path_from_utf8(manifest["file"].get_string()), read_file_stamp(manifest)}};
    transform_images(backup.content.map, embed_sidecar);
    for (const JsonReader& node : manifest.get_items_or_empty("edited_tilesets")) {
        Tileset tileset =
            *load_tileset(get_backup_tileset_path(directory, backup.edited_tilesets.size()));
        tileset.location.name = node["file"].get_string();
        for (Sheet& sheet : tileset.sheets) {
            sheet.image = embed_sidecar(sheet.image);
        }
        backup.edited_tilesets.push_back(
            {make_shared_tileset(std::move(tileset)), read_file_stamp(node)});
    }
    backup.export_preset = manifest.find_member("export").transform(read_export_preset);
    return backup;
}

std::optional<std::string> Backup::read_name(const Path& directory) {
    if (!FileStamp::from_file(directory / map_filename).exists) {
        return std::nullopt;
    }
    try {
        return read_backup_manifest(directory)["name"].get_string();
    } catch (const Error&) {
        return "a map";
    }
}

} // namespace ecotone
