#include "cli/commands.hpp"
#include "io/layout_file.hpp"
#include "io/platform.hpp"

#include <set>

namespace ecotone::cli {
namespace {

std::string describe_layout_contents(const Layout& layout) {
    std::set<Key> keys;
    for (const Slot slot : layout.slots) {
        if (slot.role == Slot::Role::keyed) {
            keys.insert(slot.key);
        }
    }
    return keys.empty()
               ? "quarters"
               : std::format("{} keys{}", keys.size(), layout.quarters ? ", quarters" : "");
}

} // namespace

void run_tileset_layouts_command(CLI::App& app, Arguments& arguments, std::ostream& out) {
    app.footer(std::format("To add a layout, put a .json file in {}",
                           to_utf8(platform::get_config_directory() / "layouts")));
    app.parse(arguments);

    const std::vector<Layout> layouts = load_all_layouts();
    const auto print_row = [&](auto name, auto scheme, auto size, auto contents) {
        std::println(out, "{:<17} {:<8} {:<8} {}", name, scheme, size, contents);
    };
    print_row("LAYOUT", "SCHEME", "TILES", "HOLDS");
    for (const Layout& layout : layouts) {
        print_row(layout.name, get_name(layout.scheme),
                  std::format("{}x{}", layout.size.width, layout.size.height),
                  describe_layout_contents(layout));
    }
    print_row(base_n_layout_name, get_name(Scheme::base_n), "n^2xn^3", "n^5 keys, for n terrains");
}

} // namespace ecotone::cli
