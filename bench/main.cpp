#include "core/text.hpp"
#include "sections.hpp"
#include "support/test_paths.hpp"

#include <format>
#include <print>

#include <cstdlib>

using namespace ecotone;
using namespace ecotone::bench;

namespace {

constexpr auto usage =
    R"(./dev bench [retiling] [files] [frames] [objects] [previews] [launch] [tilesets]
    With no section named, all of these.
./dev bench everything [SIDE]... [smooth|speckle|spiral|255|layers]...
    Every operation. With none named, all kinds of map at sides of 64, 1024, 4096 and 16384.
)";

constexpr auto sections =
    std::to_array<std::pair<std::string_view, void (*)()>>({{"retiling", benchmark_retiling},
                                                            {"files", benchmark_files},
                                                            {"frames", benchmark_frames},
                                                            {"objects", benchmark_objects},
                                                            {"previews", benchmark_previews},
                                                            {"launch", benchmark_launch},
                                                            {"tilesets", benchmark_tilesets}});

void run_operation_benchmarks(const Arguments& arguments) {
    std::vector<int> sides;
    std::vector<MapKind> kinds;
    for (const std::string& argument : arguments) {
        if (const auto kind = std::ranges::find(get_map_kinds(), argument, &MapKind::name);
            kind != get_map_kinds().end()) {
            kinds.push_back(*kind);
        } else if (const auto side = parse_number<int>(argument)) {
            sides.push_back(*side);
        }
    }
    benchmark_operations(sides.empty() ? std::vector{64, 1024, 4096, 16384} : sides,
                         kinds.empty() ? get_map_kinds() : kinds);
}

} // namespace

int main(int argc, char** argv) try {
    const Arguments arguments(argv + 1, argv + argc);
    const test::TempDirectory temp_directory;
    std::filesystem::current_path(temp_directory.get_path());
    setenv("XDG_CONFIG_HOME", temp_directory.get_path().c_str(), 1);
    setenv("XDG_DATA_HOME", temp_directory.get_path().c_str(), 1);
    setenv("QT_QPA_PLATFORM", "offscreen", 1);
    if (!arguments.empty() && arguments.front() == "everything") {
        run_operation_benchmarks(arguments);
        return 0;
    }
    bool has_run_section = false;
    for (const auto& [name, section] : sections) {
        if (arguments.empty() || std::ranges::count(arguments, name) != 0) {
            section();
            has_run_section = true;
        }
    }
    std::print("{}", has_run_section ? "" : usage);
    return has_run_section ? 0 : 2;
} catch (const std::exception& error) {
    std::print(stderr, "bench: {}\n", error.what());
    return 1;
}
