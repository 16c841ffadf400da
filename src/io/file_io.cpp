#include "io/file_io.hpp"

#include "core/limits.hpp"
#include "core/scope_exit.hpp"

#include <cerrno>
#include <format>
#include <random>
#include <ranges>

namespace ecotone {
namespace {

namespace fs = std::filesystem;

std::error_code get_last_error() {
    return {errno, std::generic_category()};
}

/// Locks only queue the writers. After a timeout, stamps still detect a conflict.
constexpr std::chrono::seconds directory_lock_timeout(5);
constexpr std::chrono::seconds update_lock_timeout(60);

constexpr std::string_view staging_prefix = ".ecotone-";
constexpr std::string_view staging_suffix = ".tmp";

bool is_staging_name(std::string_view name) {
    constexpr std::size_t digit_count = 8;
    return name.size() == staging_prefix.size() + digit_count + staging_suffix.size() &&
           name.starts_with(staging_prefix) && name.ends_with(staging_suffix) &&
           name.find_first_not_of("0123456789abcdef", staging_prefix.size()) ==
               staging_prefix.size() + digit_count;
}

/// Deletes the staging directories in `directory` whose process has ended. Without
/// `has_directory_lock`, only their age tells.
void remove_stale_staging(const Path& directory, bool has_directory_lock) {
    std::error_code error;
    for (fs::directory_iterator it(directory, error), end; it != end; it.increment(error)) {
        if (is_staging_name(to_utf8(it->path().filename())) &&
            (has_directory_lock ? platform::lock_path(*it, {}) != nullptr
                                : it->last_write_time(error) <
                                      fs::file_time_type::clock::now() - std::chrono::days(1))) {
            fs::remove_all(*it, error);
        }
    }
}

} // namespace

std::string read_file(const Path& path) {
    const auto make_read_error = [&](std::error_code cause) {
        return FileError(path, "cannot be read: " + cause.message());
    };
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
        throw make_read_error(error);
    }
    if (size > limits::max_file_bytes) {
        throw FileError(path, std::format("is larger than {} GiB", limits::max_file_bytes >> 30));
    }
    const platform::File file = platform::open_file(path, "rb");
    if (!file) {
        throw make_read_error(get_last_error());
    }
    std::string bytes = run_with_file_context(path, [size] { return std::string(size, '\0'); });
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (std::ferror(file.get()) != 0) {
        throw make_read_error(get_last_error());
    }
    return bytes;
}

StagedFile::StagedFile(Path target)
    : target_(std::move(target)), real_target_(get_real_path(target_)) {
    std::error_code error;
    const fs::file_status old_status = fs::status(target_, error);
    if (!fs::status_known(old_status)) {
        throw_write_error(error);
    }
    if (fs::exists(old_status) && !fs::is_regular_file(old_status)) {
        throw FileError(target_, "cannot be written: it is a folder or a device, not a file");
    }
    if (fs::exists(old_status) && !platform::is_writable(real_target_)) {
        throw_write_error(get_last_error());
    }
}

void StagedFile::write(std::string_view bytes) {
    if (!file_) {
        buffer_ += bytes;
    } else if (!bytes.empty() &&
               std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
        throw_write_error(get_last_error());
    }
}

void StagedFile::sync_and_close() {
    if (!file_) {
        file_ = platform::open_file(temp_path_, "wbx");
        if (!file_) {
            throw_write_error(get_last_error());
        }
        write(std::exchange(buffer_, {}));
    }
    platform::copy_permissions(real_target_, file_.get());
    if (std::error_code error;
        !platform::sync_file(file_.get()) ||
        (!fs::exists(temp_path_, error) && !platform::link_file(file_.get(), temp_path_)) ||
        std::fclose(file_.release()) != 0) {
        throw_write_error(get_last_error());
    }
}

void StagedFile::throw_write_error(std::error_code cause) const {
    throw FileError(target_, "cannot be written: " + cause.message());
}

/// Holds the named temporary files for one directory. Its lock shows that its process is alive.
class FileTransaction::StagingDirectory {
public:
    StagingDirectory(const Path& parent, std::error_code& error)
        : path_(parent /
                std::format("{}{:08x}{}", staging_prefix, std::random_device{}(), staging_suffix)) {
        // Keeps other processes from deleting the directory before it is locked.
        const platform::File parent_lock = platform::lock_path(parent, directory_lock_timeout);
        remove_stale_staging(parent, parent_lock != nullptr);
        fs::create_directory(path_, error);
        lock_ = platform::lock_path(path_, {});
    }
    StagingDirectory(const StagingDirectory&) = delete;
    StagingDirectory& operator=(const StagingDirectory&) = delete;
    ~StagingDirectory() {
        std::error_code ignored_error;
        fs::remove_all(path_, ignored_error);
    }

    Path allocate_path() { return path_ / std::to_string(file_count_++); }

private:
    Path path_;
    platform::File lock_;
    int file_count_ = 0;
};

FileTransaction::FileTransaction() = default;
FileTransaction::~FileTransaction() = default;

StagedFile& FileTransaction::open_file(const Path& target) {
    // Streamed files may exceed the memory, so descriptors are reserved for them.
    return stage_file(target, 48);
}

void FileTransaction::add_file(const Path& target, std::string_view bytes) {
    stage_file(target, 16).write(bytes);
}

StagedFile& FileTransaction::stage_file(const Path& target, int max_open_count) {
    StagedFile file(target);
    if (open_file_count_ < max_open_count) {
        file.file_ = platform::open_unnamed_file(file.real_target_.parent_path());
        if (!file.file_) {
            assign_temp_path(file);
            file.file_ = platform::open_file(file.temp_path_, "wbx");
        }
        if (!file.file_) {
            file.throw_write_error(get_last_error());
        }
        ++open_file_count_;
    }
    return files_.emplace_back(std::move(file));
}

void FileTransaction::assign_temp_path(StagedFile& file) {
    const Path parent = file.real_target_.parent_path();
    if (!staging_directories_.contains(parent)) {
        std::error_code error;
        auto directory = std::make_unique<StagingDirectory>(parent, error);
        if (error) {
            file.throw_write_error(error);
        }
        staging_directories_[parent] = std::move(directory);
    }
    if (file.temp_path_.empty()) {
        file.temp_path_ = staging_directories_[parent]->allocate_path();
    }
}

std::vector<Path> FileTransaction::get_targets() const {
    return files_ | std::views::transform(&StagedFile::get_target) | std::ranges::to<std::vector>();
}

void FileTransaction::require_unchanged(const Path& file, FileStamp stamp) {
    required_stamps_.emplace_back(file, stamp);
}

void FileTransaction::lock_for_update(const Path& file) {
    update_locks_.push_back(platform::lock_path(file, update_lock_timeout));
    require_unchanged(file, FileStamp::from_file(file));
}

void FileTransaction::commit() {
    // An interrupt would leave named temporary files, or only some of the targets replaced.
    platform::run_uninterrupted([&] {
        const ScopeExit reset([&] {
            files_.clear();
            staging_directories_.clear();
            required_stamps_.clear();
            update_locks_.clear();
            open_file_count_ = 0;
        });
        for (StagedFile& file : files_) {
            assign_temp_path(file);
            file.sync_and_close();
        }
        replace_targets();
        for (const Path& directory : staging_directories_ | std::views::keys) {
            platform::sync_directory(directory);
        }
    });
}

void FileTransaction::replace_targets() {
    // Every process locks in sorted order, so none can deadlock.
    std::vector<platform::File> locks;
    for (const Path& directory : staging_directories_ | std::views::keys) {
        locks.push_back(platform::lock_path(directory, directory_lock_timeout));
    }
    for (const auto& [file, stamp] : required_stamps_) {
        if (FileStamp::from_file_without_waiting(file) != stamp) {
            throw FileChangedError(
                file, std::format("was {} by another program meanwhile, so nothing was written",
                                  stamp.exists ? "changed" : "created"));
        }
    }
    for (const StagedFile& file : files_) {
        std::error_code error;
        fs::rename(file.temp_path_, file.real_target_, error);
        if (error) {
            file.throw_write_error(error);
        }
        committed_stamps_[file.real_target_] =
            FileStamp::from_file_without_waiting(file.real_target_);
    }
}

FileStamp FileTransaction::get_committed_stamp(const Path& target) const {
    return committed_stamps_.at(get_real_path(target));
}

void write_file(const Path& path, std::string_view bytes) {
    FileTransaction transaction;
    transaction.add_file(path, bytes);
    transaction.commit();
}

} // namespace ecotone
