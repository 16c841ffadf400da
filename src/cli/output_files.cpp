#include "cli/output_files.hpp"

#include "io/map_file.hpp"
#include "io/tileset_file.hpp"

#include <algorithm>
#include <format>
#include <system_error>

namespace ecotone::cli {
namespace {

void require_absent(FileTransaction& transaction, const Path& file, bool force) {
    validate_output_file(file, get_extension(file), force);
    if (!force) {
        transaction.require_unchanged(file, {});
    }
}

} // namespace

void validate_output_file(const Path& file, std::string_view extension, bool force) {
    if (get_extension(file) != extension) {
        throw FileError(file, std::format("the name must end in {}", extension));
    }
    if (std::error_code error_code; !force && exists(file, error_code)) {
        throw FileError(file, "already exists; add --force to replace it");
    }
}

void stage_new_tileset(const Tileset& tileset, const Path& file, FileTransaction& transaction,
                       bool force) {
    const Path sidecar = follow_file_symlink(file).replace_extension(".sheet.png");
    const auto needs_sidecar = [](const Sheet& sheet) {
        return sheet.image.get_location().kind == ResourceLocation::Kind::embedded;
    };
    const auto is_sidecar = [&](const std::string& path) {
        return is_same_file(path_from_utf8(path), sidecar);
    };
    if (std::error_code error; !force && exists(sidecar, error) &&
                               std::ranges::any_of(tileset.sheets, needs_sidecar) &&
                               std::ranges::none_of(get_referenced_files(tileset), is_sidecar)) {
        throw FileError(sidecar,
                        "already exists; add --force to keep it and give the sheet another name");
    }
    stage_tileset(tileset, file, transaction);
}

void commit_new_files(FileTransaction& transaction, bool force) {
    for (const Path& target : transaction.get_targets()) {
        require_absent(transaction, target, force);
    }
    transaction.commit();
}

void save_new_map(const Map& map, const Path& file, bool force) {
    FileTransaction transaction;
    stage_map(map, file, transaction);
    require_absent(transaction, file, force);
    transaction.commit();
}

void save_new_tileset(const Tileset& tileset, const Path& file, bool force) {
    FileTransaction transaction;
    stage_new_tileset(tileset, file, transaction, force);
    commit_new_files(transaction, force);
}

Path make_numbered_path(Path output_file, std::size_t index) {
    return index == 0
               ? output_file
               : output_file.replace_extension(std::format(".{}{}", index + 1, tileset_extension));
}

} // namespace ecotone::cli
