#pragma once

#include "core/unique_names.hpp"
#include "formats/file_set.hpp"
#include "image/image.hpp"
#include "io/file_io.hpp"
#include "io/png_references.hpp"

#include <optional>

namespace ecotone {

/// Stages the images that accompany an exported file, in its directory.
///
/// An existing file is replaced only if it was written for the same output, is unedited, and no
/// other map or tileset uses it. To record the first two, each PNG has a text chunk with the
/// output's name and a checksum.
class CompanionWriter {
public:
    CompanionWriter(Path output_path, FileSet protected_files, FileTransaction& transaction)
        : output_path_(std::move(output_path)), protected_files_(std::move(protected_files)),
          transaction_(transaction) {}

    /// Returns the file name: STEM.`role`.png, or if that is taken, STEM.EXTENSION.`role`.png.
    /// Equal images share one file.
    std::string add_image(const Image& image, std::string_view role);

private:
    /// The width, the height and two independent hashes of the pixels.
    using ImageKey = std::tuple<int, int, std::size_t, std::uint32_t>;
    enum class FileState { absent, foreign, outdated, current };

    std::string stage_png(const std::string& png, const std::string& role);
    FileState get_file_state(const std::string& name, const std::string& png);
    bool is_unmarked_companion(const std::string& name, const std::string& bytes);
    bool is_referenced_elsewhere(const std::string& name);
    Path get_path(const std::string& name) const {
        return output_path_.parent_path() / path_from_utf8(name);
    }

    Path output_path_;
    FileSet protected_files_;
    FileTransaction& transaction_;
    UniqueNameGenerator roles_;
    std::map<ImageKey, std::string> names_by_image_;
    /// These are read on first use, since maps can be large.
    std::optional<PngReferences> own_references_;
    std::optional<PngReferences> other_references_;
};

} // namespace ecotone
