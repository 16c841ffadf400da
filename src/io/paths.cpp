#include "io/paths.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <cstdlib>

namespace ecotone {
namespace {

namespace fs = std::filesystem;

/// The working directory as the shell spells it, with its symbolic links.
Path get_working_directory() {
    std::error_code error;
    Path physical_path = fs::current_path(error);
    const char* variable = std::getenv("PWD");
    const Path logical_path = Path(variable != nullptr ? variable : "").lexically_normal();
    return logical_path.is_absolute() && fs::equivalent(logical_path, physical_path, error)
               ? logical_path
               : physical_path;
}

Path make_canonical(const Path& absolute_path) {
    std::error_code error;
    Path canonical_path = fs::weakly_canonical(absolute_path, error);
    return error ? absolute_path.lexically_normal() : canonical_path;
}

/// Normalizes `path` so that it still names the file that the operating system opens for it: a
/// symbolic link is resolved only where ".." follows it.
Path make_absolute(const Path& path) {
    Path result;
    for (const Path& part :
         path.is_absolute() || path.empty() ? path : get_working_directory() / path) {
        if (std::error_code error; part == "..") {
            result =
                (fs::is_symlink(result, error) ? make_canonical(result) : result).parent_path();
        } else if (part != "." && !part.empty()) {
            result /= part;
        }
    }
    return result;
}

Path get_base_directory(const Path& document_path) {
    return make_absolute(follow_file_symlink(document_path)).parent_path();
}

bool starts_with_parent(const Path& path) {
    return !path.empty() && *path.begin() == "..";
}

} // namespace

Path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string to_utf8(const Path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string to_absolute_utf8(const Path& path) {
    return to_utf8(make_absolute(path));
}

std::string get_extension(const Path& path) {
    return fold_case(to_utf8(path.extension()));
}

Path get_real_path(const Path& path) {
    return make_canonical(make_absolute(follow_file_symlink(path)));
}

bool is_same_file(const Path& a, const Path& b) {
    if (a.empty() || b.empty()) {
        return false;
    }
    std::error_code error;
    const bool is_equivalent = fs::equivalent(a, b, error);
    return error ? get_real_path(a) == get_real_path(b) : is_equivalent;
}

Path follow_file_symlink(const Path& file) {
    constexpr int max_link_count = 40;
    Path path = file;
    std::error_code error;
    for (int i = 0; i < max_link_count && fs::is_symlink(path, error); ++i) {
        path = make_absolute(path.parent_path() / fs::read_symlink(path, error));
    }
    return path;
}

std::string resolve_stored_path(std::string_view stored_path, const Path& document_path,
                                ParentDirectory preferred_parent) {
    std::string text(stored_path);
    if (text.empty()) {
        return text;
    }
    std::ranges::replace(text, '\\', '/');
    const Path path = path_from_utf8(text).lexically_normal();
    const Path directory = get_base_directory(document_path);
    const Path lexical_path = (directory / path).lexically_normal();
    std::error_code error;
    if (!starts_with_parent(path) ||
        (preferred_parent == ParentDirectory::lexical && fs::exists(lexical_path, error))) {
        return to_utf8(lexical_path);
    }
    const Path physical_path = (make_canonical(directory) / path).lexically_normal();
    return to_utf8(fs::exists(physical_path, error) && !is_same_file(physical_path, lexical_path)
                       ? physical_path
                       : lexical_path);
}

std::string make_stored_path(std::string_view absolute_path, const Path& document_path) {
    const Path path = path_from_utf8(absolute_path);
    const Path directory = get_base_directory(document_path);
    Path shortest_path = path.lexically_relative(directory);
    if (!starts_with_parent(shortest_path)) {
        return shortest_path.empty() ? std::string(absolute_path) : to_utf8(shortest_path);
    }
    // The two paths may spell a common ancestor differently. Links below it are kept.
    const Path real_directory = make_canonical(directory);
    Path ancestor;
    for (const Path& part : path.parent_path()) {
        ancestor /= part;
        const Path real_ancestor = make_canonical(ancestor);
        const Path candidate =
            (real_ancestor / path.lexically_relative(ancestor)).lexically_relative(real_directory);
        if (!starts_with_parent(real_directory.lexically_relative(real_ancestor)) &&
            std::ranges::distance(candidate) < std::ranges::distance(shortest_path) &&
            is_same_file(path_from_utf8(resolve_stored_path(to_utf8(candidate), document_path)),
                         path)) {
            shortest_path = candidate;
        }
    }
    return to_utf8(shortest_path);
}

FileError::FileError(const Path& file, std::string_view cause)
    : Error(to_utf8(file) + ": " + std::string(cause)) {}

} // namespace ecotone
