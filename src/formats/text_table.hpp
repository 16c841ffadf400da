#pragma once

#include <array>
#include <cstring>
#include <string_view>
#include <vector>

namespace ecotone {

/// Indexed short strings, stored so that writing one is a single fixed-size copy. A map with
/// millions of tiles has few distinct ones, and formatting each would dominate export time.
template <std::size_t entry_size>
class TextTable {
public:
    /// Number of bytes that `write` overwrites, regardless of the string's length.
    static constexpr std::size_t stride = entry_size;

    /// Starts with `count` empty strings.
    explicit TextTable(std::size_t count = 0) : entries_(count) {}

    /// `text` must be shorter than `entry_size`.
    void set(std::size_t index, std::string_view text) {
        Entry& entry = entries_[index];
        entry.back() = char(text.copy(entry.data(), entry_size - 1));
    }
    void add(std::string_view text) {
        entries_.emplace_back();
        set(entries_.size() - 1, text);
    }

    bool is_empty(std::size_t index) const { return entries_[index].back() == 0; }

    /// Returns the end of the written string.
    char* write(std::size_t index, char* out) const {
        const Entry& entry = entries_[index];
        const char length = entry.back();
        std::memcpy(out, entry.data(), entry_size);
        return out + length;
    }

private:
    /// The last byte holds the length.
    using Entry = std::array<char, entry_size>;

    std::vector<Entry> entries_;
};

} // namespace ecotone
