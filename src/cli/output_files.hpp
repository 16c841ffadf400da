#pragma once

#include "io/file_io.hpp"
#include "map/map.hpp"

namespace ecotone::cli {

/// Call before generating a map or a tileset. Throws if `file` lacks `extension`, or if it exists
/// and `force` is false.
void validate_output_file(const Path& file, std::string_view extension, bool force);

/// Unless `force` is true, throws if a sheet has no file yet and an unrelated STEM.sheet.png
/// exists. With `force`, that image is kept and the sheet gets another name.
void stage_new_tileset(const Tileset& tileset, const Path& file, FileTransaction& transaction,
                       bool force);

/// Unless `force` is true, throws without writing if any target exists, even one that a parallel
/// command has just created.
void commit_new_files(FileTransaction& transaction, bool force);
void save_new_map(const Map& map, const Path& file, bool force);
void save_new_tileset(const Tileset& tileset, const Path& file, bool force);

/// Returns `output_file` for index 0, then STEM.2.ecotiles and so on.
Path make_numbered_path(Path output_file, std::size_t index);

} // namespace ecotone::cli
