#pragma once

#include "cli/run.hpp"
#include "support/test_paths.hpp"

#include <sstream>
#include <vector>

namespace ecotone::test {

struct CliResult {
    int exit_status = 0;
    std::string out;
    std::string err;

    bool has_output(std::string_view text) const { return out.contains(text); }
    bool has_error(std::string_view text) const { return err.contains(text); }
};

/// Runs the command line in this process. Each argument is a string or a path.
CliResult run_cli(const auto&... args) {
    const std::vector<std::string> arg_strings{to_utf8(Path(args))...};
    std::ostringstream out;
    std::ostringstream err;
    const int exit_status = cli::run_command_line(arg_strings, out, err);
    return {exit_status, out.str(), err.str()};
}

} // namespace ecotone::test
