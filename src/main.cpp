#include "cli/run.hpp"
#include "io/platform.hpp"
#include "ui/run_editor.hpp"

#include <iostream>
#include <vector>

int main(int argc, char** argv) {
    using namespace ecotone;
    platform::ignore_file_size_signal();
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (cli::is_editor_invocation(arguments)) {
        try {
            ui::run_editor(arguments.empty() ? std::nullopt
                                             : std::optional(path_from_utf8(arguments[0])));
            return cli::exit_success;
        } catch (const Error& error) {
            std::cerr << "ecotone: " << error.what() << '\n';
            return cli::exit_failure;
        }
    }
    return cli::run_command_line(arguments, std::cout, std::cerr);
}
