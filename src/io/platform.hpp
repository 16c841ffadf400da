#pragma once

#include "io/paths.hpp"

#include <chrono>
#include <cstdio>
#include <functional>
#include <memory>

/// Operating system abstraction layer.
namespace ecotone::platform {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// As `fopen`; null on failure, with the cause in `errno`.
File open_file(const Path& path, const char* mode);
/// Creates an unnamed file in `directory`, deleted on process exit unless passed to `link_file`.
/// Returns null if the OS or file system does not support it.
File open_unnamed_file(const Path& directory);
/// False on failure, with the cause in `errno`.
bool link_file(std::FILE* unnamed_file, const Path& path);
/// Copies the owner, group and permissions of `source_path` to `target_file`, as far as the user's
/// privileges allow.
void copy_permissions(const Path& source_path, std::FILE* target_file);
/// Flushes `file` to disk and blocks until done. Returns false on failure, with the cause in
/// `errno`.
bool sync_file(std::FILE* file);
/// Makes renames in `directory` durable, where the OS supports it.
void sync_directory(const Path& directory);
bool is_writable(const Path& path);

/// Creates and locks `path` until the file is closed or the process exits. Returns null if it is
/// already locked.
File try_lock_file(const Path& path);
/// Takes an advisory lock on the existing file or directory `path`, until the result is closed or
/// the process exits. Returns null if it is still locked after `timeout`, or cannot be locked. If
/// the file is replaced meanwhile, waits for the new one with a new `timeout`.
File lock_path(const Path& path, std::chrono::milliseconds timeout);

/// Which file a path leads to, and when it last changed in any way. Zero where not supported.
struct FileRevision {
    std::uint64_t inode = 0;
    std::chrono::sys_time<std::chrono::nanoseconds> change_time{};
};
FileRevision get_file_revision(const Path& path);

/// Runs `operation`, and delays the signals that ask this thread to terminate until it ends.
void run_uninterrupted(const std::function<void()>& operation);

/// Without a GPU, software rendering is faster than GPU emulation.
bool has_gpu();
/// Ignores SIGXFSZ, so a write past the file size limit fails instead of terminating the process.
void ignore_file_size_signal();

/// Calls the signal handler `handler` when the process is asked to terminate or loses its terminal.
/// Also ignores SIGPIPE, which a write to a closed display would otherwise be killed by.
void handle_termination_signals(void (*handler)(int));

Path get_home_directory();
/// The user's settings directory.
Path get_config_directory();

} // namespace ecotone::platform
