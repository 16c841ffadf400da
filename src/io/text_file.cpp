#include "io/text_file.hpp"

#include "core/error.hpp"

#include <algorithm>
#include <format>

namespace ecotone {

std::size_t get_line_number(std::string_view text, std::size_t offset) {
    return std::size_t(std::ranges::count(text.substr(0, offset), '\n')) + 1;
}

void check_text_encoding(std::string_view text) {
    if (text.substr(0, 256).contains('\0')) {
        throw Error("is UTF-16, or not text at all; save it as UTF-8");
    }
}

void check_no_conflict_markers(std::string_view text) {
    const std::size_t marker = text.starts_with("<<<<<<<") ? 0 : text.find("\n<<<<<<<");
    if (marker != std::string_view::npos) {
        throw Error(
            std::format("line {}: has git conflict markers; finish the merge by keeping one "
                        "side of each conflict",
                        get_line_number(text, marker + 1)));
    }
}

} // namespace ecotone
