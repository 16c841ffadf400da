#include "cli/sheet_options.hpp"

#include "io/layout_file.hpp"

#include <format>

namespace ecotone::cli {
namespace {

Point parse_margin(std::string_view text) {
    const bool is_pair = text.contains(',');
    const std::vector<int> numbers = parse_integers(text, is_pair ? "X,Y" : "N");
    return {numbers.front(), numbers.back()};
}

Color parse_color(std::string_view text) {
    const auto color =
        parse_hex_color(text.starts_with('#') ? std::string(text) : std::format("#{}", text));
    if (!color) {
        throw Error(std::format("expected a colour such as ff00ff, not \"{}\"", text));
    }
    return *color;
}

} // namespace

void add_sheet_options(CLI::App& app, SheetHints& hints) {
    const auto parse_layouts = [&hints](std::string_view name) {
        hints.layouts = name == base_n_layout_name ? make_base_n_layouts()
                                                   : std::vector{get_layout_by_name(name, 2)};
    };
    add_parsed_option(app, "--layout", "L", parse_layouts,
                      "One of `tileset layouts`, or a .json file");
    add_option(app, "--tile-size", "N", hints.tile_size, "In pixels, or WxH");
    add_parsed_option(
        app, "--margin", "N",
        [&hints](std::string_view text) { hints.margin = parse_margin(text); },
        "Pixels before the first tile, or X,Y");
    add_option(app, "--spacing", "N", hints.spacing, "Pixels between tiles");
    add_option(app, "--origin", "COLUMN,ROW", hints.origin, "Take only the block that starts here");
    add_parsed_option(
        app, "--colour-key", "RRGGBB",
        [&hints](std::string_view text) { hints.color_key = parse_color(text); },
        "The colour that stands for transparency");
}

void require_blocks(const Detection& detection, const Image& image, const SheetHints& hints) {
    if (!detection.candidates.empty()) {
        return;
    }
    if (hints.layouts.empty()) {
        throw Error(
            "does not look like an autotile sheet: no known layout fits it; if it is one, "
            "give --layout and --tile-size, or else import it with --plain as tiles and props");
    }
    const Layout& layout = hints.layouts.front();
    throw Error(std::format(
        "a {} block is {}x{} tiles, and none fits this picture of {}x{} pixels; {}", layout.name,
        layout.size.width, layout.size.height, image.get_width(), image.get_height(),
        hints.tile_size ? "check --tile-size, --margin, --spacing and --origin"
                        : "give --tile-size"));
}

std::string describe_block(const PlacedBlock& block) {
    return std::format("{} at {},{}", block.layout.name, block.origin.x, block.origin.y);
}

std::string format_sheet_options(const SheetCandidate& candidate) {
    const auto& [tile_size, margin, spacing] = candidate.grid;
    const auto format_pair = [](int first, char separator, int second) {
        return first == second ? std::to_string(first)
                               : std::format("{}{}{}", first, separator, second);
    };
    const std::string layout =
        std::ranges::max(candidate.blocks, {}, &PlacedBlock::confidence).layout.name;
    return std::format("{}--tile-size {} --margin {} --spacing {}",
                       layout == gathered_layout_name ? "" : "--layout " + layout + " ",
                       format_pair(tile_size.width, 'x', tile_size.height),
                       format_pair(margin.x, ',', margin.y), spacing);
}

std::string format_confidence_warning(const Detection& detection) {
    if (detection.is_confident) {
        return {};
    }
    std::string lines = "This reading is not sure; look at it with `tileset preview`.\n";
    for (const SheetCandidate& alternative : std::span(detection.candidates).subspan(1)) {
        lines += std::format("Or try {} (confidence {:.2f})\n", format_sheet_options(alternative),
                             alternative.get_confidence());
    }
    return lines;
}

} // namespace ecotone::cli
