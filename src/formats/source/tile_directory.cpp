#include "formats/source/tile_directory.hpp"

#include "core/text.hpp"
#include "formats/image/image_file.hpp"
#include "image/blend.hpp"
#include "image/png.hpp"

#include <format>
#include <set>

namespace ecotone {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// Replaces each run of digits in `name` by `transform(digits)`.
std::string transform_numbers(std::string_view name, const auto& transform) {
    std::string result;
    while (!name.empty()) {
        const std::size_t length = std::min(name.find_first_not_of(decimal_digits), name.size());
        result += length > 0 ? transform(name.substr(0, length)) : std::string(1, name.front());
        name.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

/// Equal for names that differ only in their numbers.
std::string get_name_pattern(std::string_view name) {
    return transform_numbers(name, [](std::string_view) { return std::string("/"); });
}

std::optional<int> parse_last_number(std::string_view name) {
    name = name.substr(0, name.find_last_of(decimal_digits) + 1);
    return parse_number<int>(name.substr(name.find_last_not_of(decimal_digits) + 1));
}

/// Null for a blank cell.
using TileCells = std::vector<const TileFile*>;

/// Slicing tools number every cell and omit the blank ones, so ascending numbers keep their gaps.
TileCells insert_numbering_gaps(const TileCells& tiles) {
    TileCells cells;
    const int first_number = parse_last_number(tiles.front()->name).value_or(0);
    for (const TileFile* tile : tiles) {
        const int index = parse_last_number(tile->name).value_or(0) - first_number;
        if (index < std::ssize(cells) || index > 4 * std::ssize(tiles)) {
            return tiles;
        }
        cells.resize(index);
        cells.push_back(tile);
    }
    return cells;
}

/// From 0 to 1: how well the bottom row of `upper` continues into the top row of `lower`.
double measure_vertical_continuity(const Image& upper, const Image& lower) {
    int matching_count = 0;
    for (const auto& [above, below] :
         std::views::zip(upper.get_row(upper.get_height() - 1), lower.get_row(0))) {
        const Color a = premultiply_alpha(above);
        const Color b = premultiply_alpha(below);
        matching_count +=
            std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) + std::abs(a.a - b.a) <=
                    24
                ? 1
                : 0;
    }
    return std::pow(double(matching_count) / upper.get_width(), 2);
}

int choose_column_count(const TileCells& cells) {
    const int count = int(cells.size());
    const auto measure_row_length = [&](int length) {
        double sum = 0;
        int pair_count = 0;
        for (const auto& [upper, lower] :
             std::views::zip(cells, cells | std::views::drop(length))) {
            if (upper != nullptr && lower != nullptr) {
                sum += measure_vertical_continuity(upper->image, lower->image);
                ++pair_count;
            }
        }
        // The constant discounts a mean of few pairs.
        return sum / (pair_count + 2);
    };
    const int square_side = int(std::ceil(std::sqrt(count)));
    int best_length = square_side;
    double best_score = 0;
    // Neighbors in a row are alike too, so very short rows would always score well.
    for (int length = std::max(square_side / 3, 3); length <= std::min(count / 2, 4 * square_side);
         ++length) {
        const double score = measure_row_length(length) * (count % length == 0 ? 1.1 : 1);
        if (score > best_score) {
            best_score = score;
            best_length = length;
        }
    }
    return best_length;
}

std::optional<Image> try_get_image(const std::function<Image()>& load) {
    try {
        return load();
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

std::vector<Path> list_image_files(const Path& directory) {
    std::multimap<std::string, Path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator it(directory, error), end; it != end;
         it.increment(error)) {
        const std::string name = to_utf8(it->path().filename());
        const std::string pattern = get_name_pattern(name);
        if (std::error_code type_error; is_image_file(*it) && it->is_regular_file(type_error) &&
                                        !name.starts_with('.') && !name.ends_with(".sheet.png") &&
                                        !pattern.ends_with(".sheet/.png")) {
            files.emplace(make_natural_sort_key(name) + '\0' + name, *it);
        }
    }
    if (error) {
        throw FileError(directory, "cannot be read: " + error.message());
    }
    return {std::from_range, std::views::values(files)};
}

std::string make_natural_sort_key(std::string_view name) {
    return transform_numbers(
        name, [](std::string_view digits) { return std::format("{:0>12}", digits); });
}

SheetSource arrange_tile_files(const Path& directory, std::span<const TileFile> tiles) {
    std::map<std::string, TileCells> series_by_pattern;
    for (const TileFile& tile : tiles) {
        series_by_pattern[get_name_pattern(tile.name)].push_back(&tile);
    }
    const auto& [pattern, series] = *std::ranges::max_element(
        series_by_pattern, {}, [](const auto& entry) { return entry.second.size(); });
    const bool is_numbered = 2 * series.size() > tiles.size();
    TileCells cells = is_numbered ? insert_numbering_gaps(series) : TileCells{};
    const int column_count =
        is_numbered ? choose_column_count(cells) : int(std::ceil(std::sqrt(tiles.size())));
    cells.resize((cells.size() + column_count - 1) / column_count * column_count);
    for (const TileFile& tile : tiles) {
        if (!is_numbered || get_name_pattern(tile.name) != pattern) {
            cells.push_back(&tile);
        }
    }
    SheetSource source{.path = to_absolute_utf8(directory),
                       .column_count = column_count,
                       .tile_size = tiles.front().image.size()};
    for (const TileFile* tile : cells) {
        source.file_names.push_back(tile != nullptr ? tile->name : "");
    }
    return source;
}

SourceArt pack_tile_directory(SheetSource source, const LazyImage& previous_image) {
    const Path directory = path_from_utf8(source.path);
    const SheetGrid grid{source.tile_size};
    // If a file changes after this, the checksum is outdated and the next refresh reads it.
    source.checksum = compute_source_checksum(source);
    const std::set known_names(std::from_range, source.file_names);
    std::map<std::string, Image> tiles;
    for (const Path& file : list_image_files(directory)) {
        const std::string name = to_utf8(file.filename());
        const bool is_known = known_names.contains(name);
        Image tile = is_known ? load_image(file)
                              : try_get_image([&] { return load_image(file); }).value_or({});
        if (tile.size() == grid.tile_size) {
            tiles.emplace(name, std::move(tile));
            source.file_names.insert(source.file_names.end(), is_known ? 0 : 1, name);
        } else if (is_known) {
            throw FileError(file, std::format("is {}x{} pixels, but the other tiles are {}x{}",
                                              tile.get_width(), tile.get_height(),
                                              grid.tile_size.width, grid.tile_size.height));
        }
    }

    const std::int64_t column_count = source.column_count;
    const std::int64_t row_count =
        (std::ssize(source.file_names) + column_count - 1) / column_count;
    validate_image_size(column_count * grid.tile_size.width, row_count * grid.tile_size.height);
    Image image({int(column_count) * grid.tile_size.width,
                 std::max(int(row_count), 1) * grid.tile_size.height});
    image.paste(try_get_image([&] { return previous_image.get_image(); }).value_or({}), {});
    for (const auto& [index, name] : std::views::enumerate(source.file_names)) {
        if (const auto it = tiles.find(name); it != tiles.end()) {
            const Point cell{int(index % column_count), int(index / column_count)};
            image.paste(it->second, grid.get_cell_rect(cell).get_origin());
        }
    }
    return {.path = directory,
            .source = std::move(source),
            .frames = {LazyImage(std::move(image))},
            .grid = grid};
}

} // namespace ecotone
