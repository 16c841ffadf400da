#pragma once

#include "editor/editor.hpp"
#include "editor/safety/backup.hpp"
#include "io/platform.hpp"

namespace ecotone {

/// Writes a backup of every modified document on a background thread. Each editor process holds a
/// lock on its session directory; an unlocked directory is from a process that did not exit
/// normally.
class CrashRecovery {
public:
    explicit CrashRecovery(Path root);
    CrashRecovery(const CrashRecovery&) = delete;
    CrashRecovery& operator=(const CrashRecovery&) = delete;
    /// Writes the pending backups. Backups of documents that are still modified stay on disk.
    ~CrashRecovery();

    /// Call after any change. Copies the documents and does not wait for I/O.
    void schedule_backups(Editor& editor);
    /// Blocks until the backups from the last `schedule_backups` are written.
    void flush();

    /// Locks the orphaned sessions against other processes, and returns their document names.
    std::vector<std::string> claim_orphaned_backups();
    /// Opens the claimed backups. An unreadable backup is reported and kept on disk.
    void restore_orphaned_backups(Editor& editor);
    void discard_orphaned_backups();

private:
    using Backups = std::map<const Document*, Backup>;
    struct SessionLock {
        Path directory;
        platform::File lock;
        std::vector<Path> backups{};
    };

    void collect_finished_writes();
    void write_backups(const Backups& backups);
    void release_claimed_sessions();

    Path root_;
    std::vector<SessionLock> claimed_sessions_;
    Backups scheduled_;

    /// Owned by the writer thread.
    std::optional<SessionLock> own_session_;
    std::map<const Document*, std::pair<Backup, Path>> written_;
    int directory_count_ = 0;

    /// Oldest first. A result is the error message of a failed write.
    std::deque<Task<std::optional<std::string>>> writes_;
    /// Ends the delay that follows each write.
    std::stop_source flush_source_;
    std::optional<std::string> failure_;
    bool failure_reported_ = false;
    TaskQueue queue_{TaskQueue::Mode::latest_only};
};

} // namespace ecotone
