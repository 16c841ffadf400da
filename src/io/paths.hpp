#pragma once

#include "core/error.hpp"

#include <filesystem>
#include <string>

namespace ecotone {

using Path = std::filesystem::path;

Path path_from_utf8(std::string_view text);
/// Uses forward slashes.
std::string to_utf8(const Path& path);
/// The in-memory representation of paths in documents. Keeps symbolic links, those in the working
/// directory included, so compare the results with `is_same_file`.
std::string to_absolute_utf8(const Path& path);
/// Lowercase, including the leading dot.
std::string get_extension(const Path& path);

/// Absolute, with every symbolic link resolved. `path` need not exist.
Path get_real_path(const Path& path);
/// True if both paths lead to one file, which need not exist.
bool is_same_file(const Path& a, const Path& b);
/// The target of `file` if it is a symbolic link, even a dangling one; otherwise `file`. The files
/// that belong to an output go beside this path.
Path follow_file_symlink(const Path& file);

/// Where ".." leads from a directory that is reached through a symbolic link.
enum class ParentDirectory {
    /// To the parent of the link, as in Tiled.
    lexical,
    /// To the parent of the link's target, as in format version 1.
    physical,
};

/// Resolves `stored_path` relative to the directory of `follow_file_symlink(document_path)`.
/// Backslashes are treated as separators. If the file exists only under the other meaning of "..",
/// that one is used instead of `preferred_parent`.
std::string resolve_stored_path(std::string_view stored_path, const Path& document_path,
                                ParentDirectory preferred_parent = ParentDirectory::lexical);
/// The inverse of `resolve_stored_path`. Returns `absolute_path` if no relative path leads there.
std::string make_stored_path(std::string_view absolute_path, const Path& document_path);

/// An error whose message is prefixed with a file path.
class FileError : public Error {
public:
    FileError(const Path& file, std::string_view cause);
};

/// Runs `operation`, and rethrows any `Error` or allocation failure that has no file path as a
/// `FileError` for `file`.
template <class Operation>
decltype(auto) run_with_file_context(const Path& file, Operation operation) {
    try {
        return operation();
    } catch (const FileError&) {
        throw;
    } catch (const Error& error) {
        throw FileError(file, error.what());
    } catch (const std::bad_alloc&) {
        throw FileError(file, "there is not enough memory for it");
    }
}

} // namespace ecotone
