#pragma once

#include <iosfwd>
#include <span>
#include <string>

namespace ecotone::cli {

enum ExitStatus : int { exit_success = 0, exit_failure = 1, exit_usage_error = 2 };

/// True if `args`, which exclude the program name, are just `[FILE]`.
bool is_editor_invocation(std::span<const std::string> args);

/// Runs a subcommand. On failure, writes one message to `err`.
ExitStatus run_command_line(std::span<const std::string> args, std::ostream& out,
                            std::ostream& err);

} // namespace ecotone::cli
