#pragma once

#include <csv.h>
#include <string>
#include <vector>

namespace ecotone {

/// Reads CSV text line by line.
class CsvReader {
public:
    CsvReader(std::string_view text, char separator);
    CsvReader(const CsvReader&) = delete;
    CsvReader& operator=(const CsvReader&) = delete;
    ~CsvReader();

    /// Returns false at the end of the text.
    bool read_next_line();
    std::string_view get_line() const { return line_; }
    /// 1-based.
    std::size_t get_line_number() const { return line_number_; }
    std::size_t get_remaining_byte_count() const { return remaining_text_.size(); }

    /// Returns the unquoted, trimmed cells of the row that starts on the current line. Consumes
    /// further lines if a quoted cell contains a line break. Throws if the row exceeds
    /// `max_cell_count`.
    const std::vector<std::string>& read_cells(std::size_t max_cell_count);

private:
    void parse_chunk(std::string_view text);

    std::string_view remaining_text_;
    std::string_view line_;
    std::size_t line_number_ = 0;
    /// LF, or CR if the text contains no LF.
    char line_end_;
    csv_parser parser_{};
    std::vector<std::string> cells_;
    bool is_row_complete_ = false;
};

} // namespace ecotone
