#include "cli/commands.hpp"
#include "cli/document.hpp"
#include "core/text.hpp"
#include "detect/seam_check.hpp"
#include "formats/source/sheet_update.hpp"
#include "map/validation.hpp"
#include "tileset/coverage.hpp"

#include <format>
#include <ranges>

namespace ecotone::cli {
namespace {

/// Messages that fail the check. Other findings are only printed.
using CheckErrors = std::vector<std::string>;

void check_image_readable(const LazyImage& image, CheckErrors& errors) {
    try {
        image.get_image();
    } catch (const Error& error) {
        errors.emplace_back(error.what());
    }
}

void check_sheets_readable(const Tileset& tileset, CheckErrors& errors) {

    for (const Sheet& sheet : tileset.sheets) {
        if (!sheet.is_orphaned) {
            check_image_readable(sheet.image, errors);
        }
    }
}

void check_borders(const std::string& name, const TerrainLayer& layer, CheckErrors& errors) {
    const PointSet illegal_points = layer.find_illegal_points();
    if (illegal_points.empty()) {
        return;
    }
    const TerrainRules rules = layer.get_rules();
    const Point first_point = illegal_points.get_strips().front().get_bounds().get_origin();
    const Terrain terrain = layer.field.points.at(first_point);
    const Pattern neighborhood =
        TerrainField{.points = layer.field.points}.get_neighborhood(first_point);
    const Terrain neighbor_terrain =
        std::ranges::max(neighborhood.neighbors, {},
                         [&](Terrain neighbor) { return rules.get_distance(terrain, neighbor); });
    errors.push_back(std::format(
        "layer \"{}\" has {} on illegal borders, the first at {},{} where "
        "{} touches {} (Settle, in the editor, repairs them)",
        name, format_count(illegal_points.count_points(), "point"), first_point.x, first_point.y,
        layer.tileset->terrains[terrain].name, layer.tileset->terrains[neighbor_terrain].name));
}

CheckErrors check_document(const Map& map, std::ostream& out) {
    CheckErrors errors;
    for (const TilesetPtr& tileset : map.get_tilesets()) {
        check_sheets_readable(*tileset, errors);
    }
    for (const DanglingReference& reference : find_dangling_references(map)) {
        errors.push_back(reference.message);
    }
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        const std::string& name = resolved.layer->name;
        if (const auto* image_layer = resolved.layer->as<ImageLayer>()) {
            check_image_readable(image_layer->image, errors);
        } else if (const auto* layer = resolved.layer->as<TerrainLayer>()) {
            if (layer->tileset->load_error.empty()) {
                check_borders(name, *layer, errors);
            }
            if (const std::int64_t pin_count = count_set_tiles(layer->pins); pin_count != 0) {
                std::println(out, "Layer \"{}\" has {}.", name, format_count(pin_count, "pin"));
            }
        }
    }
    return errors;
}

CheckErrors check_document(const TilesetPtr& tileset, std::ostream& out) {
    CheckErrors errors;
    check_sheets_readable(*tileset, errors);
    constexpr int max_listed_count = 2;
    const std::vector<std::string> messages = find_dangling_references(*tileset);
    errors.append_range(messages | std::views::take(max_listed_count));
    if (std::ssize(messages) > max_listed_count) {
        errors.push_back(std::format(
            "{} terrains and props in all have art past the end of a sheet", messages.size()));
    }
    if (!errors.empty()) {
        return errors;
    }
    for (const Sheet& sheet : tileset->sheets) {
        if (find_sheet_update(sheet)) {
            std::println(out, "{} has changed; `ecotone tileset refresh` updates its sheet.",
                         sheet.source.path);
        }
    }
    std::println(out, "Tiles: {}.", format_coverage(compute_coverage(tileset)));
    const std::vector<Seam> seams = find_seams(tileset);
    for (const Seam& seam : seams) {
        std::println(out, "Seam at {}.", describe_seam(seam, *tileset));
    }
    if (!seams.empty()) {
        errors.push_back(std::format("has {}, the first at {}",
                                     format_count(std::ssize(seams), "seam"),
                                     describe_seam(seams.front(), *tileset)));
    }
    return errors;
}

} // namespace

void run_check_command(CLI::App& app, Arguments& arguments, std::ostream& out) {
    std::string name;
    add_argument(app, "FILE", name, "A map, a tileset or the name of a built-in tileset");
    app.footer("It fails on a file that is missing or unreadable, on an illegal border in a map,\n"
               "on a reference to a lost terrain, prop, tile or object,\n"
               "and on a seam in a tileset's own art. Assembled tiles and pins are only reported.");
    app.parse(arguments);

    CheckErrors errors = std::visit(
        [&](const auto& document) { return check_document(document, out); }, load_document(name));
    if (!errors.empty()) {
        throw FileError(path_from_utf8(name), join(errors, "; "));
    }
    std::println(out, "{}: ok", name);
}

} // namespace ecotone::cli
