#include "editor/safety/recovery.hpp"

#include <format>

#include <cerrno>
#include <random>

namespace ecotone {
namespace {

constexpr std::chrono::seconds backup_write_interval{1};

void sleep_interruptibly(std::chrono::milliseconds duration, const std::stop_token& stop_token) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop_token, duration, [] { return false; });
}

Path get_lock_path(Path directory) {
    return directory += ".lock";
}

std::vector<Path> list_subdirectories(const Path& parent) {
    std::vector<Path> directories;
    std::error_code error;
    for (std::filesystem::directory_iterator it(parent, error), end; !error && it != end;
         it.increment(error)) {
        if (std::error_code ignored_error; it->is_directory(ignored_error)) {
            directories.push_back(it->path());
        }
    }
    std::ranges::sort(directories);
    return directories;
}

void remove_recursively(const Path& path) {
    std::error_code ignored_error;
    std::filesystem::remove_all(path, ignored_error);
}

void remove_empty_session(const Path& directory) {
    if (list_subdirectories(directory).empty()) {
        remove_recursively(directory);
        remove_recursively(get_lock_path(directory));
    }
}

} // namespace

CrashRecovery::CrashRecovery(Path root) : root_(std::move(root)) {}

CrashRecovery::~CrashRecovery() {
    flush();
    if (own_session_) {
        remove_empty_session(own_session_->directory);
    }
}

void CrashRecovery::schedule_backups(Editor& editor) {
    Backups backups;
    for (const Document& document : editor.get_documents()) {
        if (document.needs_saving()) {
            backups.emplace(&document, Backup::from_document(editor, document));
        }
    }
    collect_finished_writes();
    if (failure_ && !std::exchange(failure_reported_, true)) {
        editor.reports.push_back(
            {"Unsaved work is not being backed up", {*failure_, "Save often."}});
    }
    if (backups == scheduled_) {
        return;
    }
    scheduled_ = backups;
    writes_.push_back(queue_.submit([this, backups = std::move(backups),
                                     flush_token = flush_source_.get_token()](const Progress&) {
        std::optional<std::string> failure;
        try {
            write_backups(backups);
        } catch (const std::exception& error) {
            failure = error.what();
        }
        sleep_interruptibly(backup_write_interval, flush_token);
        return failure;
    }));
}

void CrashRecovery::flush() {
    std::exchange(flush_source_, {}).request_stop();
    while (!writes_.empty()) {
        writes_.back().wait_for(backup_write_interval);
        collect_finished_writes();
    }
}

void CrashRecovery::collect_finished_writes() {
    for (; !writes_.empty() && writes_.front().is_finished(); writes_.pop_front()) {
        try {
            failure_ = std::move(writes_.front()).take_result();
            failure_reported_ = failure_reported_ && failure_;
        } catch (const Cancelled&) {
            continue; // Superseded by a later write.
        }
    }
}

void CrashRecovery::write_backups(const Backups& backups) {
    if (!own_session_ && !backups.empty()) {
        std::random_device random_device;
        const Path directory =
            root_ / std::format("{:08x}{:08x}", random_device(), random_device());
        std::filesystem::create_directories(root_);
        // Lock first, so that no other process sees the directory unlocked.
        platform::File lock = platform::try_lock_file(get_lock_path(directory));
        if (!lock) {
            throw FileError(get_lock_path(directory), std::generic_category().message(errno));
        }
        own_session_ = {directory, std::move(lock)};
    }
    std::exception_ptr failure;
    for (const auto& [document, backup] : backups) {
        auto& [last_backup, directory] = written_[document];
        if (directory.empty()) {
            directory = own_session_->directory / std::format("{:04}", ++directory_count_);
        }
        try {
            if (last_backup != backup) {
                backup.write(directory);
                last_backup = backup;
            }
        } catch (const std::exception&) {
            // Continue with the other documents.
            failure = std::current_exception();
        }
    }
    std::erase_if(written_, [&](const auto& entry) {
        const bool is_obsolete = !backups.contains(entry.first);
        if (is_obsolete) {
            remove_recursively(entry.second.second);
        }
        return is_obsolete;
    });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

std::vector<std::string> CrashRecovery::claim_orphaned_backups() {
    std::vector<std::string> names;
    for (const Path& directory : list_subdirectories(root_)) {
        platform::File lock = platform::try_lock_file(get_lock_path(directory));
        if (!lock) {
            continue;
        }
        SessionLock& session =
            claimed_sessions_.emplace_back(SessionLock{directory, std::move(lock)});
        for (const Path& backup : list_subdirectories(directory)) {
            if (const std::optional<std::string> name = Backup::read_name(backup)) {
                names.push_back(*name);
                session.backups.push_back(backup);
            } else {
                remove_recursively(backup);
            }
        }
    }
    if (names.empty()) {
        release_claimed_sessions();
    }
    return names;
}

void CrashRecovery::restore_orphaned_backups(Editor& editor) {
    std::vector<Path> restored_directories;
    for (const SessionLock& session : claimed_sessions_) {
        for (const Path& directory : session.backups) {
            try {
                const Backup backup = Backup::read(directory);
                for (Document& document : editor.get_documents()) {
                    if (!document.is_modified() && !document.get_path().empty() &&
                        document.get_path() == backup.content.path) {
                        editor.close_document(document);
                        break;
                    }
                }
                backup.restore(editor);
                restored_directories.push_back(directory);
            } catch (const Error& error) {
                editor.reports.push_back({"A backup could not be read", {error.what()}});
            }
        }
    }
    // Delete the old backups only after the new ones are written.
    schedule_backups(editor);
    flush();
    if (!failure_) {
        std::ranges::for_each(restored_directories, remove_recursively);
    }
    release_claimed_sessions();
}

void CrashRecovery::discard_orphaned_backups() {
    for (const SessionLock& session : claimed_sessions_) {
        std::ranges::for_each(session.backups, remove_recursively);
    }
    release_claimed_sessions();
}

void CrashRecovery::release_claimed_sessions() {
    for (const SessionLock& session : std::exchange(claimed_sessions_, {})) {
        remove_empty_session(session.directory);
    }
}

} // namespace ecotone
