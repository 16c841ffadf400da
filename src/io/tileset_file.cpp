#include "io/tileset_file.hpp"

#include "core/text.hpp"
#include "image/png.hpp"
#include "io/assets.hpp"
#include "io/tileset_json.hpp"

#include <format>

namespace ecotone {
namespace {

constexpr std::string_view tileset_format_name = "ecotiles";

Tileset parse_tileset_document(std::string_view text, DocumentSource source,
                               ResourceLocation location) {
    ImageCache local_image_cache;
    if (source.image_cache == nullptr) {
        source.image_cache = &local_image_cache;
    }
    if (is_png(text)) {
        throw Error("is a picture, not a tileset; import it first, with File > Open or `ecotone "
                    "tileset import`");
    }
    const JsonReader root = source.parse_document(text, tileset_format_name, "tileset");
    Tileset tileset = read_tileset(root, source, TilesetRole::file);
    tileset.location = std::move(location);
    return tileset;
}

/// Returns a tileset without sheets if `path` holds no readable one.
Tileset read_replaced_tileset(const Path& path) {
    try {
        std::error_code error;
        return is_regular_file(path, error) ? parse_tileset(read_file(path), path) : Tileset{};
    } catch (const Error&) {
        return {};
    }
}

} // namespace

Tileset parse_tileset(std::string_view text, const Path& file, ImageCache* image_cache) {
    return run_with_file_context(file, [&] {
        return parse_tileset_document(text, {.file = file, .image_cache = image_cache},
                                      {ResourceLocation::Kind::file, to_absolute_utf8(file)});
    });
}

TilesetPtr load_tileset(const Path& path, ImageCache* image_cache) {
    return make_shared_tileset(parse_tileset(read_file(path), path, image_cache));
}

TilesetPtr load_tileset(const ResourceLocation& location, ImageCache* image_cache) {
    if (location.kind == ResourceLocation::Kind::built_in) {
        return make_shared_tileset(
            parse_tileset_document(get_asset(location.name + std::string(tileset_extension)),
                                   {.is_built_in = true, .image_cache = image_cache}, location));
    }
    return load_tileset(path_from_utf8(location.name), image_cache);
}

TilesetPtr load_tileset_by_name(std::string_view name) {
    const std::vector<std::string> built_in_names = list_built_in_tilesets();
    if (std::ranges::count(built_in_names, name) != 0) {
        return load_tileset(ResourceLocation{ResourceLocation::Kind::built_in, std::string(name)});
    }
    const Path path = path_from_utf8(name);
    if (std::error_code error; !path.has_extension() && !std::filesystem::exists(path, error)) {
        throw FileError(path, std::format("is neither a file nor a built-in tileset ({})",
                                          join(built_in_names, ", ")));
    }
    return load_tileset(path);
}

std::vector<std::string> list_built_in_tilesets() {
    return list_asset_stems(tileset_extension);
}

Tileset inherit_sheet_ids(Tileset tileset, const Path& path) {
    assign_missing_ids(tileset);
    Tileset replaced = read_replaced_tileset(path);
    for (int index = 0; index < std::ssize(replaced.sheets); ++index) {
        Sheet& old_sheet = replaced.sheets[index];
        old_sheet.image = {};
        const auto it =
            std::ranges::find(tileset.sheets, compute_sheet_id(replaced, index), &Sheet::id);
        if (it != tileset.sheets.end() &&
            !std::ranges::contains(tileset.sheets, old_sheet.id, &Sheet::id)) {
            it->id = old_sheet.id;
        }
    }
    return tileset;
}

void stage_tileset(const Tileset& tileset, const Path& path, FileTransaction& transaction) {
    if (!tileset.load_error.empty()) {
        throw FileError(path, "cannot be written from a tileset that could not be read");
    }
    std::vector<std::string> replaced_files;
    for (const Sheet& sheet : read_replaced_tileset(path).sheets) {
        replaced_files.push_back(sheet.image.get_location().name);
    }
    run_with_file_context(path, [&] {
        DocumentDestination destination(path, transaction, get_referenced_files(tileset),
                                        replaced_files);
        JsonWriter out;
        out.write_object(JsonWriter::multiline, [&] {
            write_header(out, tileset_format_name);
            write_tileset(out, remove_orphaned_terrains(tileset), destination);
        });
        transaction.add_file(path, std::move(out).finish());
    });
}

std::vector<std::string> get_referenced_files(const Tileset& tileset) {
    std::vector<std::string> files;
    if (tileset.location.kind == ResourceLocation::Kind::file) {
        files.push_back(tileset.location.name);
    }
    if (!tileset.import_source_path.empty()) {
        files.push_back(tileset.import_source_path);
    }
    for (const Sheet& sheet : tileset.sheets) {
        if (sheet.image.get_location().kind == ResourceLocation::Kind::file) {
            files.push_back(sheet.image.get_location().name);
        }
        if (!sheet.source.path.empty()) {
            files.push_back(sheet.source.path);
        }
    }
    return files;
}

} // namespace ecotone
