#include "support/subprocess.hpp"

#include "io/file_io.hpp"
#include "io/image_file.hpp"
#include "support/test_paths.hpp"

#include <cstdlib>
#include <format>

namespace ecotone::test {
namespace {

std::string quote_shell_argument(std::string_view argument) {
    std::string quoted = "'";
    for (const char c : argument) {
        quoted += c == '\'' ? R"('\'')" : std::string{c};
    }
    return quoted + "'";
}

} // namespace

std::string run_subprocess(const std::vector<std::string>& arguments) {
    // Isolate Tiled's settings from the user's config and data directories.
    const TempDirectory home_directory;
    std::string command = std::format(
        "exec >{0}/out 2>{0}/err; LC_ALL=C.UTF-8 QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME={0} "
        "XDG_DATA_HOME={0}",
        quote_shell_argument(to_utf8(home_directory.get_path())));
    for (const std::string& argument : arguments) {
        command += " " + quote_shell_argument(argument);
    }
    if (std::system(command.c_str()) != 0) { // NOLINT(bugprone-command-processor): all is quoted.
        throw Error(arguments[0] + " failed: " + read_file(home_directory / "err"));
    }
    return read_file(home_directory / "out");
}

Image render_with_tiled(const Path& map_path, std::vector<std::string> options) {
    const TempDirectory temp_directory;
    options.insert(options.begin(), {"tmxrasterizer", "--no-smoothing"});
    options.insert(options.end(), {to_utf8(map_path), to_utf8(temp_directory / "tiled.png")});
    run_subprocess(options);
    return load_png(temp_directory / "tiled.png");
}

} // namespace ecotone::test
