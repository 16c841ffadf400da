#include "formats/file_set.hpp"

#include <algorithm>

namespace ecotone {
namespace {

Path to_canonical_path(const Path& path) {
    std::error_code error;
    const Path result = weakly_canonical(absolute(path, error), error);
    return error ? path : result;
}

} // namespace

FileSet::FileSet(std::span<const std::string> paths) {
    for (const std::string& path : paths) {
        canonical_paths_.insert(to_canonical_path(path_from_utf8(path)));
    }
}

bool FileSet::contains(const Path& path) const {
    if (canonical_paths_.contains(to_canonical_path(path))) {
        return true;
    }
    // Only a file with several hard links needs the linear search.
    std::error_code error;
    return hard_link_count(path, error) > 1 && !error &&
           std::ranges::any_of(canonical_paths_,
                               [&](const Path& other) { return equivalent(path, other, error); });
}

} // namespace ecotone
