#pragma once

#include "io/paths.hpp"

namespace ecotone {

/// File metadata for detecting modification. A missing file has the default stamp.
struct FileStamp {
    std::filesystem::file_time_type modified_time{};
    std::uintmax_t size = 0;
    bool exists = false;
    /// Combines the inode and the status change time, which no program can set back.
    std::uint64_t revision = 0;

    /// Call before reading `file`. If it has just been written, waits a few milliseconds for the
    /// file system's clock to advance, so that every later write gives another stamp.
    static FileStamp from_file(const Path& file);
    static FileStamp from_file_without_waiting(const Path& file);

    friend bool operator==(FileStamp, FileStamp) = default;
};

} // namespace ecotone
