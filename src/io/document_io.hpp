#pragma once

// Serialization shared by the map and tileset formats.

#include "io/file_io.hpp"
#include "io/image_file.hpp"
#include "io/json_reader.hpp"
#include "io/json_writer.hpp"
#include "io/unknown_members.hpp"
#include "tileset/tileset.hpp"

namespace ecotone {

inline constexpr int format_version = 2;

/// Origin of a document being read. Determines how its stored paths are resolved.
struct DocumentSource {
    Path file{};
    /// True for a document in assets/, whose file names refer to embedded assets.
    bool is_built_in = false;
    ImageCache* image_cache = nullptr;
    /// Set by `parse_document`.
    int version = format_version;

    /// Throws if the document's format is not `format` or its version exceeds `format_version`.
    JsonReader parse_document(std::string_view text, std::string_view format,
                              std::string_view document_type);
    /// Returns the absolute path.
    std::string resolve_path(std::string_view stored_path) const;
    ResourceLocation read_location(const JsonReader& node) const;
    LazyImage read_image(const JsonReader& node) const;
};

/// Output context of a document being written.
class DocumentDestination {
public:
    /// A sidecar image overwrites a different existing file only if that is one of
    /// `replaceable_files`, and never one of `referenced_files`, to which the document refers.
    DocumentDestination(Path file, FileTransaction& transaction,
                        std::vector<std::string> referenced_files,
                        std::vector<std::string> replaceable_files = {})
        : file_(std::move(file)), transaction_(transaction),
          referenced_files_(std::move(referenced_files)),
          replaceable_files_(std::move(replaceable_files)) {}

    std::string to_stored_path(std::string_view absolute_path) const {
        return make_stored_path(absolute_path, file_);
    }
    void write_location(JsonWriter& out, const ResourceLocation& location) const;
    /// An image that has no file yet is written as a sidecar of the document: STEM.sheet.png.
    void write_image(JsonWriter& out, const LazyImage& image);

private:
    bool can_write_sidecar(const Path& sidecar_path, std::string_view png_bytes) const;

    Path file_;
    FileTransaction& transaction_;
    std::vector<std::string> referenced_files_;
    std::vector<std::string> replaceable_files_;
    /// The absolute path of each image that has been written.
    std::map<const Image*, std::string> sidecars_;
    int last_suffix_number_ = 0;
};

void write_header(JsonWriter& out, std::string_view format);

/// An id, which may be written as a number.
std::string read_id(const JsonReader& node);

void write_properties(JsonWriter& out, const Properties& properties,
                      const DocumentDestination& destination);
Properties read_properties(const JsonReader& parent, const DocumentSource& source);

/// Writes members into the currently open JSON object.
void write_shape(JsonWriter& out, const Shape& shape);
Shape read_shape(const JsonReader& node);

/// Also gives an id to a sheet index that `tileset` lacks.
std::string get_sheet_id(const Tileset& tileset, int sheet_index);

/// Indexed by `Flips::to_bits`.
inline constexpr std::array<std::string_view, 8> flip_names{"",  "h",  "v",  "hv",
                                                            "d", "hd", "vd", "hvd"};

/// Returns the index of the sheet that a JSON value refers to.
using SheetResolver = std::function<int(const JsonReader&)>;

void write_sheet_tile(JsonWriter& out, SheetTile tile, const Tileset& tileset);
SheetTile read_sheet_tile(const JsonReader& node, const SheetResolver& resolve_sheet);

} // namespace ecotone
