#include "formats/csv/csv_export.hpp"

#include "formats/text_table.hpp"
#include "tileset/tile_codes.hpp"

namespace ecotone {
namespace {

/// Numbers, each with its comma.
using CsvCellTable = TextTable<8>;

/// `start_row(y)` returns a function from a column to its index in `cells`.
template <class StartRow>
void write_rows(Size size, const CsvCellTable& cells, StagedFile& out, const Progress& progress,
                StartRow start_row) {
    std::string line(CsvCellTable::stride * size.width, '\0');
    for (int y = 0; y < size.height; ++y) {
        progress.report(y, size.height);
        const auto get_cell_index = start_row(y);
        char* end = line.data();
        for (int x = 0; x < size.width; ++x) {
            end = cells.write(get_cell_index(x), end);
        }
        end[-1] = '\n';
        out.write({line.data(), end});
    }
}

/// Computes the retiler's tile codes one row at a time.
class RowCodeReader {
public:
    RowCodeReader(const TerrainField& field, const TerrainRules& rules)
        : field_(field), rules_(rules), width_(field.get_size_in_tiles().width),
          window_(4 * (width_ + 2) + code_buffer_padding), juniors_(window_.size()),
          codes_(width_ + code_buffer_padding) {}

    const TileCode* compute_row(int y) {
        if (field_.scheme == Scheme::paths) {
            field_.read_area({0, y, field_.points.size().width, 2}, window_.data());
            compute_path_codes(window_.data(), {width_, 1}, codes_.data());
        } else {
            field_.read_area(Rect{0, y, width_, 1}.get_expanded(1), window_.data());
            compute_codes(field_.scheme, rules_, window_.data(), juniors_.data(), width_ + 2,
                          width_, codes_.data());
        }
        return codes_.data();
    }

private:
    const TerrainField& field_;
    const TerrainRules& rules_;
    int width_;
    std::vector<Terrain> window_;
    std::vector<Terrain> juniors_;
    std::vector<TileCode> codes_;
};

} // namespace

void write_terrain_csv(const TerrainLayer& layer, StagedFile& out, const Progress& progress) {
    const TerrainGrid& points = layer.field.points;
    CsvCellTable cells;
    for (int terrain = 0; terrain < 256; ++terrain) {
        cells.add(std::to_string(terrain) + ",");
    }
    std::vector<Terrain> row(points.size().width);
    write_rows(points.size(), cells, out, progress, [&](int y) {
        points.read_row(y, row);
        return [terrains = row.data()](int x) { return terrains[x]; };
    });
}

void write_keys_csv(const TerrainLayer& layer, StagedFile& out, const Progress& progress) {
    const TerrainField& field = layer.field;
    const TerrainRules rules = layer.get_rules();
    RowCodeReader codes(field, rules);
    // Tiles with the same code have the same key, unless the code is irregular.
    CsvCellTable cells_by_code(std::size_t{1} << 16);
    write_rows(field.get_size_in_tiles(), cells_by_code, out, progress, [&](int y) {
        return [&, y, row = codes.compute_row(y)](int x) {
            const TileCode code = row[x];
            if (cells_by_code.is_empty(code) || code >> 8 == irregular_terrain) {
                const auto key = compute_key(field.scheme, rules, field.get_neighborhood({x, y}));
                cells_by_code.set(code, std::to_string(key) + ",");
            }
            return code;
        };
    });
}

} // namespace ecotone
