#pragma once

#include <string_view>

namespace ecotone {

/// Returns the 1-based line number of the byte at `offset`.
std::size_t get_line_number(std::string_view text, std::size_t offset);

/// Throws if the start of `text` indicates UTF-16 or binary data.
void check_text_encoding(std::string_view text);

/// Throws if `text` contains git conflict markers. Called after a parse failure to report the root
/// cause.
void check_no_conflict_markers(std::string_view text);

} // namespace ecotone
