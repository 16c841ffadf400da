#pragma once

#include "io/file_stamp.hpp"

#include <utility>

namespace ecotone {

/// Detects writes to a file by other programs.
struct FileWatcher {
    /// Of the version that was last loaded, saved or dismissed by the user.
    FileStamp acknowledged{};
    FileStamp polled = acknowledged;

    /// Returns true once for each new stamp of `file` that is not the acknowledged one.
    bool poll_file(const Path& file) {
        const FileStamp previous_stamp = std::exchange(polled, FileStamp::from_file(file));
        return polled != previous_stamp && polled != acknowledged;
    }

    /// The stamp that a save may replace: the acknowledged one, unless `file` was deleted.
    FileStamp get_replaceable_stamp(const Path& file) const {
        return FileStamp::from_file(file).exists ? acknowledged : FileStamp{};
    }
    /// True if saving would overwrite a version of `file` that was not acknowledged.
    bool has_conflict(const Path& file) const {
        return FileStamp::from_file(file) != get_replaceable_stamp(file);
    }
};

} // namespace ecotone
