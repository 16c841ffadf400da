#include "formats/csv/csv_import.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "formats/csv/csv_reader.hpp"
#include "io/text_file.hpp"

#include <format>
#include <set>
#include <unordered_map>

namespace ecotone {
namespace {

using CsvCells = std::span<const std::string>;

/// A `corners` layer has one more point than tiles.
constexpr std::size_t max_point_count = limits::max_map_side + 1;

/// Returns the most frequent separator in the last 64 KiB of `text`, which avoids title rows.
char detect_separator(std::string_view text) {
    const std::string_view tail =
        text.substr(text.size() - std::min<std::size_t>(text.size(), 65'536));
    return std::ranges::max({',', ';', '\t', '|'}, {},
                            [&](char separator) { return std::ranges::count(tail, separator); });
}

bool is_blank(const std::string& cell) {
    return trim_whitespace(cell).empty();
}

class CsvGridReader {
public:
    CsvGridReader(std::string_view text, const Tileset& tileset)
        : tileset_(tileset), text_size_(text.size()), separator_(detect_separator(text)),
          csv_(text, separator_) {
        while (numeric_digit_limit_ < std::min(std::ssize(tileset.terrains), std::ptrdiff_t{10}) &&
               tileset.resolve_terrain(std::to_string(numeric_digit_limit_)) ==
                   numeric_digit_limit_) {
            ++numeric_digit_limit_;
        }
    }

    CsvTerrain read(const Progress& progress) && {
        while (csv_.read_next_line()) {
            progress.report(double(text_size_ - csv_.get_remaining_byte_count()),
                            double(text_size_));
            if (!try_read_digit_row(csv_.get_line())) {
                read_row(csv_.read_cells(2 * max_point_count));
            }
            if (rows_.size() > max_point_count ||
                (!rows_.empty() && get_width() > max_point_count)) {
                throw Error(std::format("is too large: a map is at most {} tiles a side",
                                        limits::max_map_side));
            }
        }
        std::vector<std::string> messages = validate_header_rows();
        return {TerrainGrid::from_rows({int(get_width()), int(rows_.size())},
                                       [&](int y, std::span<Terrain> row) {
                                           std::ranges::copy(std::exchange(rows_[y], {}),
                                                             row.begin());
                                       }),
                std::move(messages)};
    }

private:
    /// A row above the grid that does not start with a terrain.
    struct HeaderRow {
        std::size_t line;
        std::size_t first_column;
        std::vector<std::string> cells;
    };

    std::size_t get_width() const { return rows_.front().size(); }

    /// Fast path for generated files with one digit per point.
    bool try_read_digit_row(std::string_view line) {
        if (rows_.empty() || first_column_ != 0 || line.size() != 2 * get_width() - 1) {
            return false;
        }
        std::vector<Terrain> row(get_width(), Terrain(line.back() - '0'));
        Terrain max_terrain = row.back();
        char separator_mismatch = 0;
        Terrain* out = row.data();
        const char separator = separator_;
        for (std::size_t x = 0; x < line.size() / 2; ++x) {
            out[x] = Terrain(line[2 * x] - '0');
            max_terrain = std::max(max_terrain, out[x]);
            separator_mismatch |= char(line[2 * x + 1] ^ separator);
        }
        if (separator_mismatch != 0 || max_terrain >= numeric_digit_limit_) {
            return false;
        }
        rows_.push_back(std::move(row));
        return true;
    }

    void read_row(CsvCells all_cells) {
        const auto first = std::ranges::find_if_not(all_cells, is_blank);
        if (first == all_cells.end()) {
            return;
        }
        CsvCells cells(first, all_cells.end());
        while (is_blank(cells.back())) {
            cells = cells.first(cells.size() - 1);
        }
        const auto column = std::size_t(first - all_cells.begin());
        if (rows_.empty() && !is_terrain_value(cells.front())) {
            if (header_rows_.size() == max_header_row_count) {
                throw_invalid_row(header_rows_.front());
            }
            header_rows_.push_back({csv_.get_line_number(), column, {cells.begin(), cells.end()}});
            return;
        }
        if (rows_.empty()) {
            first_column_ = column;
            first_line_ = csv_.get_line_number();
        }
        std::vector<Terrain> row = parse_row(cells, csv_.get_line_number(), column);
        if (!rows_.empty() && (row.size() != get_width() || column != first_column_)) {
            throw Error(std::format("line {}: has points in columns {} to {}, but line {} has them "
                                    "in {} to {}; every row must be complete",
                                    csv_.get_line_number(), column + 1, column + row.size(),
                                    first_line_, first_column_ + 1, first_column_ + get_width()));
        }
        rows_.push_back(std::move(row));
    }

    std::vector<Terrain> parse_row(CsvCells cells, std::size_t line, std::size_t first_column) {
        std::vector<Terrain> row(cells.size());
        std::size_t x = 0;
        try {
            for (; x < cells.size(); ++x) {
                row[x] = x > 0 && cells[x] == cells[x - 1] ? row[x - 1] : parse_terrain(cells[x]);
            }
        } catch (const Error& error) {
            throw Error(
                std::format("line {}, column {}: {}", line, first_column + x + 1, error.what()));
        }
        return row;
    }

    Terrain parse_terrain(const std::string& cell) {
        if (const auto it = terrain_cache_.find(cell); it != terrain_cache_.end()) {
            return it->second;
        }
        std::string_view text = trim_whitespace(cell);
        if (text.empty()) {
            throw Error("the cell is empty; give every point a terrain");
        }
        // Spreadsheets and numeric libraries write 2 as 2.0 or 2.000e+00.
        const auto number = tileset_.find_terrain(text) ? std::nullopt : parse_number<double>(text);
        return terrain_cache_[cell] = tileset_.resolve_terrain(
                   number ? std::format("{}", *number) : std::string(text.substr(0, 200)));
    }

    bool is_terrain_value(const std::string& cell) const {
        return tileset_.find_terrain(trim_whitespace(cell)) ||
               parse_number<double>(trim_whitespace(cell));
    }

    /// A header row is a title if it is narrower than the grid or has distinct column names. Any
    /// other is a data row with an error, and must not be skipped.
    std::vector<std::string> validate_header_rows() {
        std::vector<std::string> messages;
        for (const HeaderRow& header : header_rows_) {
            const auto& cells = header.cells;
            const bool has_column_names =
                std::ranges::none_of(cells,
                                     [&](const auto& cell) { return is_terrain_value(cell); }) &&
                std::set(cells.begin(), cells.end()).size() == cells.size();
            if (rows_.empty() || (cells.size() >= get_width() && !has_column_names)) {
                throw_invalid_row(rows_.empty() ? header_rows_.back() : header);
            }
            messages.push_back(std::format("Line {} was skipped as a title.", header.line));
        }
        if (rows_.empty()) {
            throw Error("is empty; it needs a line of terrain names or numbers for each row");
        }
        return messages;
    }

    /// The first cell of `header` is not a terrain, so parsing it throws.
    void throw_invalid_row(const HeaderRow& header) {
        parse_row(header.cells, header.line, header.first_column);
    }

    static constexpr std::size_t max_header_row_count = 32;

    const Tileset& tileset_;
    std::size_t text_size_;
    char separator_;
    CsvReader csv_;
    /// Digits below this limit are terrain indices, not terrain names.
    int numeric_digit_limit_ = 0;
    std::unordered_map<std::string, Terrain> terrain_cache_;
    std::vector<HeaderRow> header_rows_;
    std::vector<std::vector<Terrain>> rows_;
    std::size_t first_line_ = 0;
    std::size_t first_column_ = 0;
};

} // namespace

CsvTerrain parse_terrain_csv(std::string_view text, const Tileset& tileset,
                             const Progress& progress) {
    check_text_encoding(text);
    if (constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
        text.starts_with(byte_order_mark)) {
        text.remove_prefix(byte_order_mark.size());
    }
    // Checked before parsing, because a marker on the first line would be skipped as a title.
    check_no_conflict_markers(text.substr(0, 65'536));
    try {
        return CsvGridReader(text, tileset).read(progress);
    } catch (const Error&) {
        check_no_conflict_markers(text);
        throw;
    }
}

} // namespace ecotone
