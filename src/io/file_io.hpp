#pragma once

#include "io/file_stamp.hpp"
#include "io/platform.hpp"

#include <list>
#include <map>
#include <vector>

namespace ecotone {

std::string read_file(const Path& path);

/// A file differs from the stamp given to `FileTransaction::require_unchanged`.
class FileChangedError : public FileError {
public:
    using FileError::FileError;
};

/// The new content of a file. See `FileTransaction`.
class StagedFile {
public:
    explicit StagedFile(Path target);

    const Path& get_target() const { return target_; }
    void write(std::string_view bytes);

private:
    friend class FileTransaction;
    /// Leaves the complete content at `temp_path_`.
    void sync_and_close();
    [[noreturn]] void throw_write_error(std::error_code cause) const;

    Path target_;
    /// `target_` with symbolic links resolved.
    Path real_target_;
    /// Empty until the file has a name. An unnamed file vanishes with a killed process.
    Path temp_path_;
    platform::File file_;
    /// Holds the content if `file_` is null.
    std::string buffer_;
};

/// All file output goes through this class. Every file is written to a temporary file and synced
/// before any is renamed, so an error or crash before `commit` leaves all targets unchanged.
/// Preserves the target's owner and permissions, and follows symbolic links. Temporary files that a
/// killed process leaves are deleted by the next transaction in their directory.
class FileTransaction {
public:
    FileTransaction();
    FileTransaction(const FileTransaction&) = delete;
    FileTransaction& operator=(const FileTransaction&) = delete;
    ~FileTransaction();

    StagedFile& open_file(const Path& target);
    void add_file(const Path& target, std::string_view bytes);
    std::vector<Path> get_targets() const;

    /// Makes `commit` throw `FileChangedError` and write nothing unless `file` has `stamp`. The
    /// default stamp requires that it not exist. No other transaction can commit between the
    /// comparison and the renames.
    void require_unchanged(const Path& file, FileStamp stamp);
    /// Call before reading a file that will be written back. Waits until other transactions that
    /// did so have ended, then requires that `file` stay unchanged.
    void lock_for_update(const Path& file);

    void commit();
    /// The stamp that `commit` gave `target`.
    FileStamp get_committed_stamp(const Path& target) const;

private:
    class StagingDirectory;

    /// Gives the file a descriptor unless the transaction has `max_open_count` open files.
    StagedFile& stage_file(const Path& target, int max_open_count);
    void assign_temp_path(StagedFile& file);
    void replace_targets();

    /// Keyed by the real directory of the targets.
    std::map<Path, std::unique_ptr<StagingDirectory>> staging_directories_;
    std::list<StagedFile> files_;
    int open_file_count_ = 0;
    std::vector<std::pair<Path, FileStamp>> required_stamps_;
    std::vector<platform::File> update_locks_;
    std::map<Path, FileStamp> committed_stamps_;
};

void write_file(const Path& path, std::string_view bytes);

} // namespace ecotone
