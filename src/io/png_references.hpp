#pragma once

#include "io/paths.hpp"

#include <map>
#include <optional>
#include <string>

namespace ecotone {

/// The PNG files that maps and tilesets use, in Ecotone's, Tiled's and Godot's formats. The
/// documents are searched as text, so a doubtful match counts as a reference.
class PngReferences {
public:
    static PngReferences from_file(const Path& document);
    /// Reads every map and tileset in the directory of `file`, except `file` itself.
    static PngReferences from_siblings(const Path& file);

    /// Returns a document that uses the existing file `image`.
    std::optional<Path> find_document(const Path& image) const;

private:
    struct Reference {
        Path document;
        /// As written, with any escapes.
        std::string stored_path;
    };

    void add_document(const Path& document);

    /// Keyed by `get_reference_key`.
    std::multimap<std::string, Reference> references_;
};

} // namespace ecotone
