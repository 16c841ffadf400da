#include "io/rows.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"

#include <format>
#include <ranges>

namespace ecotone {
namespace {

/// Removes and returns the start of `text` up to `separator`, which is removed too.
std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view token = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(token.size() + 1, text.size()));
    return token;
}

std::string unescape_id(std::string_view token) {
    std::string id(take_until(token, '%'));
    while (!token.empty()) {
        const std::string_view digits = token.substr(0, 2);
        std::uint8_t byte = '%';
        const char* end =
            std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
        token.remove_prefix(std::size_t(end - digits.data()));
        id.append(1, char(byte)).append(take_until(token, '%'));
    }
    return id;
}

/// Parses "COLUMN,ROW", followed by any flips.
std::optional<SheetTile> parse_cell(std::string_view text, int sheet) {
    const auto column = parse_number<std::uint16_t>(take_until(text, ','));
    std::uint16_t row = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), row);
    const auto flips = std::ranges::find(flip_names, text.substr(std::size_t(end - text.data())));
    if (sheet < 0 || !column || error != std::errc{} || flips == flip_names.end()) {
        return std::nullopt;
    }
    return SheetTile{std::int16_t(sheet), *column, row, std::uint16_t(flips - flip_names.begin())};
}

/// Splits rows into runs and legend. Consecutive rows with equal legends share one.
template <class T>
class RowParser {
public:
    explicit RowParser(StoredTileset& tileset) : tileset_(tileset) {}

    EncodedRow<T> parse(const JsonReader& node, std::string_view text) {
        const std::string_view runs = take_until(text, ' ');
        if (!legend_ || text != legend_text_) {
            std::vector<T> legend;
            parse_legend(node, text, legend);
            legend_ = std::make_shared<const std::vector<T>>(std::move(legend));
            legend_text_ = text;
        }
        return {node, runs, legend_};
    }

private:
    void parse_legend(const JsonReader& /*node*/, std::string_view text,
                      std::vector<Terrain>& legend) {
        while (!text.empty()) {
            legend.push_back(tileset_.resolve_terrain(unescape_id(take_until(text, ' '))));
        }
    }

    void parse_legend(const JsonReader& node, std::string_view text,
                      std::vector<SheetTile>& legend) {
        legend.emplace_back();
        for (int sheet = SheetTile::unset_sheet; !text.empty();) {
            const std::string_view token = take_until(text, ' ');
            std::string_view cell = token;
            if (token.contains(':')) {
                sheet = tileset_.resolve_sheet(unescape_id(take_until(cell, ':')));
            }
            const auto tile =
                token == hole_token ? SheetTile::make_hole() : parse_cell(cell, sheet);
            if (!tile) {
                node.throw_error(
                    std::format(R"(has the tile "{}", which must be SHEET:COLUMN,ROW)", token));
            }
            legend.push_back(*tile);
        }
    }

    StoredTileset& tileset_;
    std::string_view legend_text_;
    std::shared_ptr<const std::vector<T>> legend_;
};

/// Returns the node and the text after the label of each row, by index.
std::vector<std::pair<JsonReader, std::string_view>> sort_rows(const JsonReader& list,
                                                               LineLabel label, int row_count) {
    std::vector rows(row_count, std::pair(list, std::string_view()));
    for (const JsonReader& node : list.get_items()) {
        const auto [y, text] = label.parse(node);
        if (y >= row_count || text.empty()) {
            node.throw_error(std::format("is row {}, and must be a row from 0 to {} with runs", y,
                                         row_count - 1));
        }
        if (!rows[y].second.empty()) {
            node.throw_error(std::format("row {} is given twice; keep one", y));
        }
        rows[y] = {node, text};
    }
    const auto missing_row =
        std::ranges::find_if(rows, [](const auto& row) { return row.second.empty(); });
    if (missing_row != rows.end()) {
        list.throw_error(std::format("has no row {}", missing_row - rows.begin()));
    }
    return rows;
}

} // namespace

std::pair<int, std::string_view> LineLabel::parse(const JsonReader& line) const {
    std::string_view text = line.get_string();
    const auto id = parse_number<LayerId>(take_until(text, ':'));
    const auto index = parse_number<int>(take_until(text, ' '));
    const auto width = parse_number<int>(take_until(text, 'x'));
    const auto height = parse_number<int>(take_until(text, ' '));
    if (!id || !index || !width || !height || *index < 0) {
        line.throw_error(std::format(R"(must start with a label such as "{}")", format(0)));
    }
    if (layer_id != 0 && *id != layer_id) {
        line.throw_error(
            std::format("belongs to layer {}, but is listed in layer {}", *id, layer_id));
    }
    if (Size{*width, *height} != map_size) {
        line.throw_error(std::format(
            "is from a map of {}x{} tiles, but the map's size is {}x{}; if a merge combined "
            "a resize with another edit, redo one of them",
            *width, *height, map_size.width, map_size.height));
    }
    return {*index, text};
}

EncodedGrids read_rows(const JsonReader& node, const Layer& layer, Size map_size,
                       StoredTileset& tileset) {
    const LineLabel label{layer.id, map_size};
    RowParser<SheetTile> tile_parser(tileset);
    EncodedGrids grids;
    if (const auto* terrain_layer = layer.as<TerrainLayer>()) {
        RowParser<Terrain> terrain_parser(tileset);
        for (const auto& [row, text] :
             sort_rows(node["rows"], label, terrain_layer->field.points.size().height)) {
            const std::size_t separator = text.find(pin_separator);
            const std::size_t y = grids.terrain_rows.size();
            grids.terrain_rows.push_back(terrain_parser.parse(row, text.substr(0, separator)));
            if (separator != std::string_view::npos) {
                if (int(y) == map_size.height) {
                    row.throw_error(
                        std::format("has pins, but the last row of tiles is {}", y - 1));
                }
                grids.tile_rows.resize(map_size.height, {row});
                grids.tile_rows[y] =
                    tile_parser.parse(row, text.substr(separator + pin_separator.size()));
            }
        }
    } else if (const auto list = node.find_member("rows")) {
        for (const auto& [row, text] : sort_rows(*list, label, map_size.height)) {
            grids.tile_rows.push_back(tile_parser.parse(row, text));
        }
    }
    return grids;
}

} // namespace ecotone
