#pragma once

#include "io/paths.hpp"

#include <functional>
#include <optional>
#include <vector>

#include <sys/types.h>

namespace ecotone::bench {

double measure_seconds(const std::function<void()>& action);
/// Returns the minimum of `run_count` runs, which is the least affected by other load.
double measure_min_seconds(int run_count, const std::function<void()>& action);

/// Selects s, ms, µs or ns by magnitude.
std::string format_duration(double seconds);
void print_heading(std::string_view title);
void print_result(std::string_view label, std::string_view value, std::string_view note = {});
/// Returns text such as "Godot 1.2 µs: 800×", or says that the baseline did not run.
std::string format_comparison(std::string_view baseline_name,
                              std::optional<double> baseline_seconds, double ecotone_seconds);

using Arguments = std::vector<std::string>;

/// A child process with stdout redirected to a file. The destructor terminates it if it is still
/// running.
class Process {
public:
    Process(const Arguments& command_line, const Path& output_path);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Returns the elapsed seconds, or `nullopt` if the process failed to start or exited with an
    /// error.
    std::optional<double> wait_for_exit();
    double get_cpu_seconds() const;

private:
    pid_t pid_ = 0;
    double start_time_;
};

/// Returns the minimum wall time of `run_count` runs, in seconds.
std::optional<double> time_process(const Arguments& command_line, int run_count = 1,
                                   const Path& output_path = "/dev/null");
/// Times the ecotone executable. Throws if it fails.
double time_ecotone(Arguments command_line, int run_count = 1);

} // namespace ecotone::bench
