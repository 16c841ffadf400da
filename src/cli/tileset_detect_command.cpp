#include "cli/commands.hpp"
#include "cli/sheet_options.hpp"
#include "io/json_writer.hpp"
#include "pack/pack_import.hpp"

namespace ecotone::cli {
namespace {

void write_blocks(JsonWriter& out, const SheetCandidate& candidate) {
    out.write_key("blocks").write_array(JsonWriter::multiline, [&] {
        for (const PlacedBlock& block : candidate.blocks) {
            out.write_object(JsonWriter::single_line, [&] {
                out.write_member("layout", block.layout.name);
                out.write_member("tile_size", candidate.grid.tile_size);
                out.write_member("origin", block.origin);
                out.write_member("confidence", std::round(100 * block.confidence) / 100);
                out.write_member("scheme", get_name(block.layout.scheme));
                out.write_member("margin", candidate.grid.margin);
                out.write_member("spacing", candidate.grid.spacing);
            });
        }
    });
    out.write_member("colour_key", candidate.color_key);
}

std::string format_detection_json(const Detection& detection) {
    const std::span candidates(detection.candidates);
    JsonWriter out;
    out.write_object(JsonWriter::multiline, [&] {
        write_blocks(out, candidates.empty() ? SheetCandidate{} : candidates.front());
        out.write_member("sure", detection.is_confident);
        if (!detection.is_confident && !candidates.empty()) {
            out.write_array_member("alternatives", candidates.subspan(1), JsonWriter::multiline,
                                   [&](const SheetCandidate& alternative) {
                                       out.write_object(JsonWriter::multiline,
                                                        [&] { write_blocks(out, alternative); });
                                   });
        }
    });
    return std::move(out).finish();
}

std::string format_detection_text(const Detection& detection) {
    const auto& [grid, color_key, blocks] = detection.candidates.front();
    std::string text =
        std::format("Tiles of {}x{}, margin {},{}, spacing {}{}\n", grid.tile_size.width,
                    grid.tile_size.height, grid.margin.x, grid.margin.y, grid.spacing,
                    color_key ? ", colour key " + to_hex(*color_key) : "");
    for (const PlacedBlock& block : blocks) {
        text += std::format("  {} (confidence {:.2f})\n", describe_block(block), block.confidence);
    }
    return text + format_confidence_warning(detection);
}

} // namespace

void run_tileset_detect_command(CLI::App& app, Arguments& arguments, std::ostream& out) {
    Path file;
    SheetHints hints;
    bool use_json = false;
    add_argument(app, "SHEET", file,
                 "A picture of tiles, or a directory with one picture for each tile");
    app.add_flag("--json", use_json, "Print it for a program to read");
    add_sheet_options(app, hints);
    app.footer("Whatever is not given is found from the pixels.");
    app.parse(arguments);

    run_with_file_context(file, [&] {
        PackArt pack_art = load_pack_art({&file, 1}, hints.tile_size);
        pack_art.arts.resize(1);
        const PackSheet sheet = analyze_pack(std::move(pack_art), hints).sheets.front();
        const Detection& detection = sheet.detection;
        if (use_json) {
            out << format_detection_json(detection);
        }
        require_blocks(detection, sheet.art.get_first_frame(), hints);
        if (!use_json) {
            out << format_detection_text(detection);
        }
    });
}

} // namespace ecotone::cli
