#include "formats/csv/csv_reader.hpp"

#include "core/error.hpp"

#include <format>

namespace ecotone {

CsvReader::CsvReader(std::string_view text, char separator)
    : remaining_text_(text), line_end_(text.contains('\n') ? '\n' : '\r') {
    csv_init(&parser_, CSV_REPALL_NL);
    csv_set_delim(&parser_, separator);
    csv_set_term_func(&parser_, [](unsigned char c) { return int(c == '\n'); });
}

CsvReader::~CsvReader() {
    csv_free(&parser_);
}

bool CsvReader::read_next_line() {
    if (remaining_text_.empty()) {
        return false;
    }
    line_ = remaining_text_.substr(0, remaining_text_.find(line_end_));
    remaining_text_.remove_prefix(std::min(line_.size() + 1, remaining_text_.size()));
    line_ = line_.substr(0, line_.find_last_not_of('\r') + 1);
    ++line_number_;
    return true;
}

const std::vector<std::string>& CsvReader::read_cells(std::size_t max_cell_count) {
    // Parsed in chunks, so that an oversized line is rejected before it exhausts memory.
    constexpr std::size_t chunk_size = 4096;
    const std::size_t first_line = line_number_;
    cells_.clear();
    is_row_complete_ = false;
    do {
        for (std::size_t offset = 0; offset < line_.size(); offset += chunk_size) {
            parse_chunk(line_.substr(offset, chunk_size));
            if (cells_.size() > max_cell_count) {
                throw Error(
                    std::format("line {}: has more than {} cells", first_line, max_cell_count));
            }
        }
        parse_chunk("\n");
    } while (!is_row_complete_ && read_next_line());
    if (!is_row_complete_) {
        throw Error(std::format("line {}: a quotation mark is never closed", first_line));
    }
    return cells_;
}

void CsvReader::parse_chunk(std::string_view text) {
    const auto on_cell = [](void* bytes, std::size_t size, void* self) {
        static_cast<CsvReader*>(self)->cells_.emplace_back(
            std::string_view(static_cast<const char*>(bytes), size));
    };
    const auto on_row = [](int, void* self) {
        static_cast<CsvReader*>(self)->is_row_complete_ = true;
    };
    if (csv_parse(&parser_, text.data(), text.size(), on_cell, on_row, this) != text.size()) {
        throw std::bad_alloc();
    }
}

} // namespace ecotone
