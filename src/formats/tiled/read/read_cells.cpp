#include "formats/tiled/read/read_cells.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "formats/tiled/read/decompressor.hpp"

#include <format>
#include <numeric>
#include <unordered_map>

namespace ecotone::tiled {
namespace {

using PaletteIndex = LayerCells::PaletteIndex;

/// Keeps pixel positions within the range of the map file format.
constexpr int max_cell_coordinate = 1 << 20;

/// Fills the span with the next gids, and returns the number read.
using GidReader = std::function<std::size_t(std::span<Gid>)>;

GidReader make_xml_gid_reader(pugi::xml_node container) {
    return [tile = container.child("tile")](std::span<Gid> row) mutable {
        std::size_t count = 0;
        for (; count < row.size() && !tile.empty(); tile = tile.next_sibling("tile")) {
            const auto gid =
                parse_number<Gid>(trim_whitespace(tile.attribute("gid").as_string("0")));
            if (!gid) {
                throw Error(std::format("\"{:.20}\" is not a tile's number",
                                        tile.attribute("gid").value()));
            }
            row[count++] = *gid;
        }
        return count;
    };
}

GidReader make_csv_gid_reader(std::string_view text) {
    return [next = text.data(), end = text.data() + text.size()](std::span<Gid> row) mutable {
        const auto skip_whitespace = [&] {
            next = std::find_if(next, end, [](unsigned char c) { return c > ' '; });
        };
        std::size_t count = 0;
        for (skip_whitespace(); count < row.size() && next != end; skip_whitespace()) {
            const auto [number_end, error] = std::from_chars(next, end, row[count++]);
            if (error != std::errc{}) {
                throw Error(std::format(
                    "its data has \"{}\" where a tile's number should be",
                    trim_whitespace(split(std::string_view(next, end).substr(0, 20), ',')[0])));
            }
            next = number_end;
            skip_whitespace();
            next += next != end && *next == ',' ? 1 : 0;
        }
        return count;
    };
}

GidReader make_binary_gid_reader(Decompressor decompress) {
    return [decompress = std::move(decompress)](std::span<Gid> row) {
        const std::size_t byte_count =
            decompress({reinterpret_cast<char*>(row.data()), row.size_bytes()});
        for (Gid& gid : row) {
            const auto gid_bytes = std::bit_cast<std::array<std::uint8_t, 4>>(gid);
            gid = Gid{gid_bytes[0]} | Gid{gid_bytes[1]} << 8 | Gid{gid_bytes[2]} << 16 |
                  Gid{gid_bytes[3]} << 24;
        }
        return byte_count / sizeof(Gid);
    };
}

/// Assigns each gid a palette index.
class PaletteBuilder {
public:
    explicit PaletteBuilder(LayerCells& cells) : cells_(cells) {}

    PaletteIndex add_cell(Gid gid) {
        auto& [cached_gid, palette_index] = cache_[gid % cache_.size()];
        if (cached_gid != gid) {
            cached_gid = gid;
            palette_index = clear_gid_flags(gid) == 0 ? 0 : find_or_add_gid(gid);
        }
        ++cells_.counts[palette_index];
        return palette_index;
    }

private:
    PaletteIndex find_or_add_gid(Gid gid) {
        const auto [it, is_new] = indices_by_gid_.try_emplace(gid, cells_.palette.size());
        if (is_new) {
            cells_.palette.push_back(gid);
            cells_.counts.push_back(0);
        }
        return it->second;
    }

    LayerCells& cells_;
    std::array<std::pair<Gid, PaletteIndex>, 2039> cache_{};
    std::unordered_map<Gid, PaletteIndex> indices_by_gid_;
};

/// Reads the cells of one `data` or `chunk` element, row by row.
class RowReader {
public:
    RowReader(const Element& data, const Element& container, Size size, PaletteBuilder& palette)
        : size_(size), palette_(palette) {
        if (const std::string encoding = data.get_string("encoding"); encoding.empty()) {
            read_gids_ = make_xml_gid_reader(container.get_xml_node());
        } else if (encoding == "csv") {
            read_gids_ = make_csv_gid_reader(container.get_content());
        } else if (encoding == "base64") {
            bytes_ = decode_base64(container.get_content());
            read_gids_ =
                make_binary_gid_reader(make_decompressor(data.get_string("compression"), bytes_));
        } else {
            throw Error(std::format("its encoding is \"{}\", not csv or base64", encoding));
        }
    }

    void read(int y, std::span<PaletteIndex> row) {
        if (const std::size_t count = read_gids_(row); count < row.size()) {
            throw Error(std::format("its data ends after {} tiles, and {}x{} needs {}",
                                    y * row.size() + count, size_.width, size_.height,
                                    size_.get_area()));
        }
        for (PaletteIndex& cell : row) {
            cell = palette_.add_cell(cell);
        }
        if (std::array<Gid, 1> extra{}; y == size_.height - 1 && read_gids_(extra) != 0) {
            throw Error(
                std::format("its data has more than {}x{} tiles", size_.width, size_.height));
        }
    }

private:
    Size size_;
    PaletteBuilder& palette_;
    std::string bytes_;
    GidReader read_gids_;
};

Rect read_area(const Element& element) {
    return {element.get_int("x", 0, -max_cell_coordinate, max_cell_coordinate),
            element.get_int("y", 0, -max_cell_coordinate, max_cell_coordinate),
            element.get_int("width", 0, 0, limits::max_map_side),
            element.get_int("height", 0, 0, limits::max_map_side)};
}

bool has_cell_data(const Element& data) {
    return !trim_whitespace(data.get_content()).empty() || data.find_child("tile");
}

void read_data(const Element& data, Size size, LayerCells& cells, const Progress& progress) {
    PaletteBuilder palette(cells);
    const std::vector<Element> chunks = data.get_children("chunk");
    if (chunks.empty()) {
        RowReader rows(data, data, size, palette);
        cells.grid = Grid<PaletteIndex>::from_rows(size, [&](int y, std::span<PaletteIndex> row) {
            report_row_progress(progress, y, size);
            rows.read(y, row);
        });
        return;
    }
    cells.grid = Grid<PaletteIndex>(size);
    for (double chunk_index = 0; const Element& chunk : chunks) {
        progress.report(chunk_index++, double(chunks.size()));
        const Rect area = read_area(chunk);
        RowReader rows(data, chunk, area.size(), palette);
        std::vector<PaletteIndex> row(area.width);
        for (int y = 0; y < area.height && !area.empty(); ++y) {
            rows.read(y, row);
            for (Point position = area.get_origin() - cells.origin + Point{0, y};
                 const PaletteIndex palette_index : row) {
                cells.grid.set(position, palette_index);
                ++position.x;
            }
        }
    }
}

Rect compute_declared_area(const Element& layer) {
    const auto data = layer.find_child("data");
    if (data && !data->find_child("chunk")) {
        return has_cell_data(*data) ? read_area(layer) : Rect{};
    }
    Rect area;
    for (const Element& chunk : layer.get_list_items("data", "chunk")) {
        area = area | read_area(chunk);
    }
    if (std::max(area.width, area.height) > limits::max_map_side) {
        layer.throw_error(
            std::format("its chunks span {}x{} tiles, and a map has at most {} a side", area.width,
                        area.height, limits::max_map_side));
    }
    return area;
}

} // namespace

std::int64_t count_declared_cells(const Element& layer) {
    std::int64_t chunk_cell_count = 0;
    for (const Element& chunk : layer.get_list_items("data", "chunk")) {
        chunk_cell_count += read_area(chunk).size().get_area();
    }
    return std::max(chunk_cell_count, compute_declared_area(layer).size().get_area());
}

LayerCells read_cells(const Element& layer, const Progress& progress) {
    const Rect area = compute_declared_area(layer);
    LayerCells cells{area.get_origin()};
    try {
        if (!area.empty()) {
            read_data(*layer.find_child("data"), area.size(), cells, progress);
        }
    } catch (const FileError&) {
        throw;
    } catch (const Error& error) {
        layer.throw_error(error.what());
    }
    return cells;
}

Rect compute_used_bounds(const LayerCells& cells) {
    Rect bounds;
    for (int y = 0; y < cells.grid.size().height; ++y) {
        cells.grid.for_each_run(y, [&, x = 0](PaletteIndex palette_index, int length) mutable {
            bounds = palette_index != 0 ? bounds | Rect{x, y, length, 1} : bounds;
            x += length;
        });
    }
    return bounds.get_translated(cells.origin);
}

std::int64_t resize_cells(LayerCells& cells, Rect area) {
    const Rect current_area = Rect::from_origin_size(cells.origin, cells.grid.size());
    const Rect intersection = current_area & area;
    const auto count_tiles = [&] {
        return std::accumulate(cells.counts.begin() + 1, cells.counts.end(), std::int64_t{0});
    };
    if (current_area == area) {
        return 0;
    }
    const std::int64_t previous_tile_count = count_tiles();
    std::ranges::fill(cells.counts, 0);
    const auto copy_row = [&](int y, auto add_run) {
        int written_count = 0;
        const auto add_until = [&](int x, PaletteIndex palette_index) {
            if (const int length = std::min(x, area.width) - written_count; length > 0) {
                add_run(palette_index, length);
                cells.counts[palette_index] += length;
                written_count += length;
            }
        };
        if (intersection.contains({intersection.x, area.y + y})) {
            int x = current_area.x - area.x;
            add_until(x, 0);
            cells.grid.for_each_run(area.y + y - current_area.y,
                                    [&](PaletteIndex palette_index, int length) {
                                        add_until(x += length, palette_index);
                                    });
        }
        add_until(area.width, 0);
    };
    cells.counts[0] = intersection.empty() ? area.size().get_area() : 0;
    cells.grid = intersection.empty() ? Grid<PaletteIndex>(area.size())
                                      : Grid<PaletteIndex>::from_runs(area.size(), copy_row);
    cells.origin = area.get_origin();
    return previous_tile_count - count_tiles();
}

} // namespace ecotone::tiled
