#include "io/runs.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "map/map.hpp"

#include <format>

namespace ecotone {
namespace {

/// Validates each run, then calls `visit(start, length, value)`.
template <class T>
void read_runs(const EncodedRow<T>& encoded_row, std::size_t width, auto visit) {
    if (!encoded_row.legend) {
        visit(0, width, T{});
        return;
    }
    const JsonReader& row = encoded_row.node;
    const std::span<const T> legend = *encoded_row.legend;
    const std::size_t symbol_count = legend.size();
    std::size_t x = 0;
    // The space or null character after the runs ends each scan.
    const char* cursor = std::to_address(encoded_row.runs.begin());
    for (const char* end = cursor + encoded_row.runs.size(); cursor != end;) {
        std::size_t symbol = 0;
        while (*cursor >= 'a' && *cursor <= 'z' && symbol < symbol_count) {
            symbol = (symbol + std::size_t(*cursor++ - 'a')) * symbol_base;
        }
        const char last_digit = *cursor++;
        symbol += std::size_t(last_digit - 'A');
        if (last_digit < 'A' || last_digit > 'Z' || symbol >= symbol_count) {
            row.throw_error(
                std::format("at point {}, has a run that names none of the {} terrains or tiles", x,
                            symbol_count));
        }
        std::size_t length = *cursor >= '0' && *cursor <= '9' ? 0 : 1;
        while (*cursor >= '0' && *cursor <= '9' && length <= width) {
            length = length * 10 + std::size_t(*cursor++ - '0');
        }
        if (length > width - x) {
            row.throw_error(std::format("has a run longer than its row of {} points", width));
        }
        if (length == 0) {
            row.throw_error(std::format("at point {}, has a run of no length", x));
        }
        visit(x, length, legend[symbol]);
        x += length;
    }
    if (x != width) {
        row.throw_error(std::format("has {} points, and the map's rows have {}", x, width));
    }
}

/// Counts the chunks that contain more than one value and therefore need cell storage.
template <class T>
std::int64_t count_mixed_chunks(const std::vector<EncodedRow<T>>& rows, int width) {
    // The value of each chunk in the current band, or nothing if it is mixed.
    std::vector<std::optional<T>> chunk_values(count_chunks(width));
    std::int64_t count = 0;
    for (int y = 0; y < std::ssize(rows); ++y) {
        const bool is_chunk_top = to_chunk_offset(y) == 0;
        if (!is_chunk_top && rows[y].runs == rows[y - 1].runs &&
            rows[y].legend == rows[y - 1].legend) {
            continue;
        }
        read_runs(rows[y], width, [&](std::size_t x, std::size_t length, T value) {
            for (int column = to_chunk_index(int(x)); column < count_chunks(int(x + length));
                 ++column) {
                if (is_chunk_top && column * chunk_side >= int(x)) {
                    chunk_values[column] = value;
                } else if (chunk_values[column] && *chunk_values[column] != value) {
                    chunk_values[column].reset();
                    ++count;
                }
            }
        });
    }
    return count;
}

/// Calls `visit(grid, rows)` for each grid that has rows.
void for_each_grid(Map& map, std::span<const EncodedGrids> grids, const auto& visit) {
    const auto visit_grid = [&](auto& grid, const auto& rows) {
        if (!rows.empty()) {
            visit(grid, rows);
        }
    };
    std::size_t layer_index = 0;
    map.for_each_layer([&](Layer& layer) {
        const auto& [terrain_rows, tile_rows] = grids[layer_index++];
        if (auto* tile_layer = layer.as<TileLayer>()) {
            visit_grid(tile_layer->tiles, tile_rows);
        } else if (auto* terrain_layer = layer.as<TerrainLayer>()) {
            visit_grid(terrain_layer->field.points, terrain_rows);
            visit_grid(terrain_layer->pins, tile_rows);
        }
    });
}

/// A small run-length encoded file can decode to very large grids.
void check_memory_limit(Map& map, std::span<const EncodedGrids> grids) {
    constexpr int max_bytes_per_tile = sizeof(SheetTile) + 2 * sizeof(Terrain);
    if (std::ssize(grids) * Rect::from_size(map.size).get_expanded(chunk_side).size().get_area() <=
        limits::max_map_bytes / max_bytes_per_tile) {
        return;
    }
    std::int64_t bytes = 0;
    for_each_grid(map, grids, [&]<class T>(Grid<T>& grid, const auto& rows) {
        bytes += count_mixed_chunks(rows, grid.size().width) * chunk_area * int(sizeof(T));
        check_map_bytes(bytes);
    });
}

} // namespace

void decode_grids(Map& map, std::span<const EncodedGrids> grids) {
    check_memory_limit(map, grids);
    for_each_grid(map, grids, []<class T>(Grid<T>& grid, const auto& rows) {
        const Size size = grid.size();
        grid = Grid<T>::from_runs(size, [&](int y, auto add_run) {
            read_runs(rows[y], size.width, [&](std::size_t, std::size_t length, T value) {
                add_run(value, int(length));
            });
        });
    });
}

void check_map_bytes(std::int64_t bytes) {
    if (bytes > limits::max_map_bytes) {
        throw Error(std::format("its layers take more than the limit of {} GiB of memory",
                                limits::max_map_bytes >> 30));
    }
}

} // namespace ecotone
