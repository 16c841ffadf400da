#include "measure.hpp"

#include "core/text.hpp"
#include "io/file_io.hpp"
#include "support/test_paths.hpp"

#include <format>
#include <print>

#include <chrono>
#include <csignal>
#include <fstream>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ecotone::bench {
namespace {

double get_monotonic_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

} // namespace

double measure_seconds(const std::function<void()>& action) {
    const double start = get_monotonic_seconds();
    action();
    return get_monotonic_seconds() - start;
}

double measure_min_seconds(int run_count, const std::function<void()>& action) {
    double min_seconds = measure_seconds(action);
    while (--run_count > 0) {
        min_seconds = std::min(min_seconds, measure_seconds(action));
    }
    return min_seconds;
}

std::string format_duration(double seconds) {
    for (const auto& [unit, unit_seconds] : {std::pair("s", 1.0), {"ms", 1e-3}, {"µs", 1e-6}}) {
        if (seconds >= unit_seconds * 0.9995) {
            return std::format("{:.3g} {}", seconds / unit_seconds, unit);
        }
    }
    return std::format("{:.3g} ns", seconds * 1e9);
}

void print_heading(std::string_view title) {
    std::print("\n{}\n", title);
}

void print_result(std::string_view label, std::string_view value, std::string_view note) {
    std::print("  {:<46} {:>10}   {}\n", label, value, note);
    std::fflush(stdout);
}

std::string format_comparison(std::string_view baseline_name,
                              std::optional<double> baseline_seconds, double ecotone_seconds) {
    return baseline_seconds
               ? std::format("{} {}: {:.1f}×", baseline_name, format_duration(*baseline_seconds),
                             *baseline_seconds / ecotone_seconds)
               : std::format("{} did not run", baseline_name);
}

Process::Process(const Arguments& command_line, const Path& output_path)
    : start_time_(get_monotonic_seconds()) {
    std::vector<char*> arguments;
    arguments.reserve(command_line.size() + 1);
    for (const std::string& argument : command_line) {
        arguments.push_back(const_cast<char*>(argument.c_str()));
    }
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output_path.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (posix_spawnp(&pid_, arguments[0], &actions, nullptr, arguments.data(), environ) != 0) {
        pid_ = 0;
    }
    posix_spawn_file_actions_destroy(&actions);
}

Process::~Process() {
    if (pid_ != 0) {
        kill(pid_, SIGTERM);
        wait_for_exit();
    }
}

std::optional<double> Process::wait_for_exit() {
    int status = 1;
    if (pid_ != 0) {
        waitpid(std::exchange(pid_, 0), &status, 0);
    }
    return status == 0 ? std::optional(get_monotonic_seconds() - start_time_) : std::nullopt;
}

double Process::get_cpu_seconds() const {
    double nanoseconds = 0;
    std::ifstream(std::format("/proc/{}/schedstat", pid_)) >> nanoseconds;
    return nanoseconds * 1e-9;
}

std::optional<double> time_process(const Arguments& command_line, int run_count,
                                   const Path& output_path) {
    std::optional<double> min_seconds;
    for (; run_count > 0; --run_count) {
        const auto elapsed_seconds = Process(command_line, output_path).wait_for_exit();
        min_seconds = !min_seconds || (elapsed_seconds && elapsed_seconds < min_seconds)
                          ? elapsed_seconds
                          : min_seconds;
    }
    return min_seconds;
}

double time_ecotone(Arguments command_line, int run_count) {
    command_line.insert(command_line.begin(), to_utf8(test::get_executable_path()));
    if (const auto elapsed_seconds = time_process(command_line, run_count)) {
        return *elapsed_seconds;
    }
    throw Error(std::format("failed: {}", join(command_line, " ")));
}

} // namespace ecotone::bench
