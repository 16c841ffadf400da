#include "io/file_stamp.hpp"

#include "io/platform.hpp"

#include <thread>

namespace ecotone {

FileStamp FileStamp::from_file(const Path& file) {
    constexpr std::chrono::milliseconds max_clock_tick(10);
    const FileStamp stamp = from_file_without_waiting(file);
    const auto age =
        std::chrono::system_clock::now() - platform::get_file_revision(file).change_time;
    if (age >= age.zero() && age < max_clock_tick) {
        std::this_thread::sleep_for(max_clock_tick - age);
    }
    return stamp;
}

FileStamp FileStamp::from_file_without_waiting(const Path& file) {
    std::error_code error;
    const auto modified_time = std::filesystem::last_write_time(file, error);
    const auto size = std::filesystem::file_size(file, error);
    if (error) {
        return {};
    }
    const auto [inode, change_time] = platform::get_file_revision(file);
    // 63 bits, so that it can be stored as a signed integer.
    const std::uint64_t revision =
        (inode * 0x9E3779B97F4A7C15U + std::uint64_t(change_time.time_since_epoch().count())) >> 1;
    return {modified_time, size, true, revision};
}

} // namespace ecotone
