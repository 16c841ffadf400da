#pragma once

#include "io/paths.hpp"

#include <set>
#include <span>

namespace ecotone {

/// A set of files that recognizes each under any name, through symbolic and hard links.
class FileSet {
public:
    /// `paths` are in UTF-8.
    explicit FileSet(std::span<const std::string> paths);

    bool contains(const Path& path) const;

private:
    std::set<Path> canonical_paths_;
};

} // namespace ecotone
