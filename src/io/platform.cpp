#include "io/platform.hpp"

#include "core/scope_exit.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <thread>
#include <tuple>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace ecotone::platform {

#ifdef _WIN32

File open_file(const Path& path, const char* mode) {
    return File(_wfopen(path.c_str(), Path(mode).c_str()));
}

void copy_permissions(const Path&, std::FILE*) {}

bool sync_file(std::FILE* file) {
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

void sync_directory(const Path&) {}

bool is_writable(const Path& path) {
    constexpr int write_access = 2;
    return _waccess(path.c_str(), write_access) == 0;
}

File try_lock_file(const Path& path) {
    return File(_wfsopen(path.c_str(), L"ab", _SH_DENYRW));
}

File lock_path(const Path&, std::chrono::milliseconds) {
    return nullptr;
}

FileRevision get_file_revision(const Path&) {
    return {};
}

void run_uninterrupted(const std::function<void()>& operation) {
    operation();
}

void ignore_file_size_signal() {}

void handle_termination_signals(void (*handler)(int)) {
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
}

Path get_home_directory() {
    const wchar_t* directory = _wgetenv(L"USERPROFILE");
    return directory != nullptr ? Path(directory) : std::filesystem::temp_directory_path();
}

Path get_config_directory() {
    const wchar_t* directory = _wgetenv(L"APPDATA");
    return (directory != nullptr ? Path(directory) : std::filesystem::temp_directory_path()) /
           "Ecotone";
}

#else

File open_file(const Path& path, const char* mode) {
    return File(std::fopen(path.c_str(), mode));
}

void copy_permissions(const Path& source_path, std::FILE* target_file) {
    if (struct stat source_stat{}; ::stat(source_path.c_str(), &source_stat) == 0) {
        // Only root can change the owner, but an owner can set any group they belong to, so the
        // calls are separate.
        std::ignore = ::fchown(fileno(target_file), uid_t(-1), source_stat.st_gid);
        std::ignore = ::fchown(fileno(target_file), source_stat.st_uid, gid_t(-1));
        ::fchmod(fileno(target_file), source_stat.st_mode & ~mode_t{S_IFMT});
    }
}

bool sync_file(std::FILE* file) {
    return std::fflush(file) == 0 && ::fsync(fileno(file)) == 0;
}

void sync_directory(const Path& directory) {
    if (const int descriptor = ::open(directory.c_str(), O_RDONLY | O_DIRECTORY); descriptor >= 0) {
        ::fsync(descriptor);
        ::close(descriptor);
    }
}

bool is_writable(const Path& path) {
    return ::access(path.c_str(), W_OK) == 0;
}

File try_lock_file(const Path& path) {
    File file = open_file(path, "ab");
    return file && ::flock(fileno(file.get()), LOCK_EX | LOCK_NB) == 0 ? std::move(file) : nullptr;
}

File lock_path(const Path& path, std::chrono::milliseconds timeout) {
    using Clock = std::chrono::steady_clock;
    // O_NONBLOCK, because opening a FIFO would wait for a writer.
    for (int descriptor = 0;
         (descriptor = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)) >= 0;) {
        File file(::fdopen(descriptor, "rb"));
        const auto is_replaced = [&] {
            struct stat open_stat{};
            struct stat path_stat{};
            return ::fstat(descriptor, &open_stat) == 0 && ::stat(path.c_str(), &path_stat) == 0 &&
                   open_stat.st_ino != path_stat.st_ino;
        };
        const Clock::time_point deadline = Clock::now() + timeout;
        while (::flock(descriptor, LOCK_EX | LOCK_NB) != 0 && !is_replaced()) {
            if (errno != EWOULDBLOCK || Clock::now() >= deadline) {
                return nullptr;
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
        if (!is_replaced()) {
            return file;
        }
    }
    return nullptr;
}

FileRevision get_file_revision(const Path& path) {
    struct stat file_stat{};
    if (::stat(path.c_str(), &file_stat) != 0) {
        return {};
    }
#ifdef __APPLE__
    const timespec time = file_stat.st_ctimespec;
#else
    const timespec time = file_stat.st_ctim;
#endif
    return {file_stat.st_ino, std::chrono::sys_seconds(std::chrono::seconds(time.tv_sec)) +
                                  std::chrono::nanoseconds(time.tv_nsec)};
}

constexpr std::array termination_signals{SIGINT, SIGTERM, SIGHUP};

void run_uninterrupted(const std::function<void()>& operation) {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : termination_signals) {
        sigaddset(&signals, number);
    }
    sigset_t previous_signals;
    pthread_sigmask(SIG_BLOCK, &signals, &previous_signals);
    const ScopeExit restore([&] { pthread_sigmask(SIG_SETMASK, &previous_signals, nullptr); });
    operation();
}

void ignore_file_size_signal() {
    std::signal(SIGXFSZ, SIG_IGN);
}

void handle_termination_signals(void (*handler)(int)) {
    for (const int number : termination_signals) {
        // A signal that the parent process ignored, as `nohup` does, stays ignored.
        if (std::signal(number, handler) == SIG_IGN) {
            std::signal(number, SIG_IGN);
        }
    }
    std::signal(SIGPIPE, SIG_IGN);
}

Path get_home_directory() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? Path(home) : std::filesystem::temp_directory_path();
}

Path get_config_directory() {
    if (const char* xdg_config_home = std::getenv("XDG_CONFIG_HOME");
        xdg_config_home != nullptr && *xdg_config_home == '/') {
        return Path(xdg_config_home) / "ecotone";
    }
#ifdef __APPLE__
    return get_home_directory() / "Library/Application Support/Ecotone";
#else
    return get_home_directory() / ".config/ecotone";
#endif
}

#endif

#ifdef __linux__

bool has_gpu() {
    return ::access("/dev/dri", F_OK) == 0 || ::access("/dev/nvidiactl", F_OK) == 0 ||
           ::access("/dev/dxg", F_OK) == 0;
}

constexpr const char* descriptor_directory = "/proc/self/fd/";

File open_unnamed_file(const Path& directory) {
    if (::access(descriptor_directory, X_OK) != 0) {
        return nullptr;
    }
    const int descriptor = ::open(directory.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    return File(descriptor < 0 ? nullptr : ::fdopen(descriptor, "wb"));
}

bool link_file(std::FILE* unnamed_file, const Path& path) {
    const std::string link = descriptor_directory + std::to_string(fileno(unnamed_file));
    return ::linkat(AT_FDCWD, link.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

#else

bool has_gpu() {
    return true;
}

File open_unnamed_file(const Path&) {
    return nullptr;
}

bool link_file(std::FILE*, const Path&) {
    return false;
}

#endif

} // namespace ecotone::platform
