#include "io/rows.hpp"

#include "io/document_io.hpp"

#include <charconv>
#include <format>
#include <unordered_map>

namespace ecotone {
namespace {

constexpr std::size_t max_run_text_length = 16;

char* write_leading_digits(char* out, std::size_t number) {
    if (number >= symbol_base) {
        out = write_leading_digits(out, number / symbol_base);
    }
    *out++ = char('a' + number % symbol_base);
    return out;
}

char* write_run(char* out, std::size_t symbol, int length) {
    if (symbol >= symbol_base) {
        out = write_leading_digits(out, symbol / symbol_base);
    }
    *out++ = char('A' + symbol % symbol_base);
    return length == 1 ? out : std::to_chars(out, out + 5, length).ptr;
}

template <class T>
void append_runs(std::string& text, const Grid<T>& grid, int y, const auto& get_symbol) {
    const std::size_t start = text.size();
    text.resize_and_overwrite(start + grid.size().width * max_run_text_length,
                              [&](char* data, std::size_t) {
                                  char* end = data + start;
                                  grid.for_each_run(y, [&](T value, int length) {
                                      end = write_run(end, get_symbol(value), length);
                                  });
                                  return end - data;
                              });
}

/// Percent-encodes the characters that have a meaning in a row or in a JSON string.
std::string escape_id(std::string_view id) {
    std::string token;
    for (const char character : id) {
        if (std::uint8_t(character) <= ' ' || std::string_view("%:|\"\\").contains(character)) {
            token += std::format("%{:02X}", character);
        } else {
            token += character;
        }
    }
    return token;
}

/// Encodes the rows of a terrain grid.
class TerrainRowEncoder {
public:
    explicit TerrainRowEncoder(const Tileset& tileset) {
        for (const TerrainDefinition& terrain : tileset.terrains) {
            tokens_.push_back(' ' + escape_id(terrain.id));
        }
    }

    void append_row(std::string& text, const TerrainGrid& grid, int y) {
        // One more than each terrain's symbol, or 0 if the row has not used it yet.
        std::array<std::uint16_t, 256> symbol_numbers{};
        std::uint16_t symbol_count = 0;
        legend_.clear();
        append_runs(text, grid, y, [&](Terrain terrain) {
            if (symbol_numbers[terrain] == 0) {
                symbol_numbers[terrain] = ++symbol_count;
                legend_ += tokens_[terrain];
            }
            return std::size_t(symbol_numbers[terrain] - 1);
        });
        text += legend_;
    }

private:
    std::vector<std::string> tokens_;
    std::string legend_;
};

/// Encodes the rows of a grid of tiles or pins.
class TileRowEncoder {
public:
    explicit TileRowEncoder(const Tileset& tileset) : tileset_(tileset) {}

    /// Returns whether the row has any tile.
    bool append_row(std::string& text, const TileGrid& grid, int y) {
        std::size_t symbol_count = 1;
        legend_.clear();
        legend_sheet_ = SheetTile::unset_sheet;
        append_runs(text, grid, y, [&](SheetTile tile) -> std::size_t {
            if (!tile.is_set()) {
                return 0;
            }
            Entry& entry = entries_[std::bit_cast<std::uint64_t>(tile)];
            if (std::exchange(entry.y, y) != y) {
                entry.symbol = symbol_count++;
                append_to_legend(tile, entry);
            }
            return entry.symbol;
        });
        text += legend_;
        return symbol_count > 1;
    }

private:
    struct Entry {
        /// The last row that used the tile, and its symbol there.
        int y = -1;
        std::size_t symbol = 0;
        std::string cell_text;
    };

    void append_to_legend(SheetTile tile, Entry& entry) {
        legend_ += ' ';
        if (!tile.has_art()) {
            legend_ += hole_token;
            return;
        }
        if (std::exchange(legend_sheet_, tile.sheet) != tile.sheet) {
            legend_.append(escape_id(get_sheet_id(tileset_, tile.sheet))) += ':';
        }
        if (entry.cell_text.empty()) {
            entry.cell_text =
                std::format("{},{}{}", tile.column, tile.row, flip_names[tile.flip_bits]);
        }
        legend_ += entry.cell_text;
    }

    const Tileset& tileset_;
    std::unordered_map<std::uint64_t, Entry> entries_;
    std::string legend_;
    int legend_sheet_ = SheetTile::unset_sheet;
};

void write_labeled_rows(JsonWriter& out, LineLabel label, int row_count, const auto& append_row) {
    std::string text;
    out.write_key("rows").write_array(JsonWriter::multiline, [&] {
        for (int y = 0; y < row_count; ++y) {
            text.assign(1, '"').append(label.format(y)) += ' ';
            append_row(text, y);
            out.write_raw(text += '"');
        }
    });
}

} // namespace

std::string LineLabel::format(int index) const {
    return std::format("{}:{} {}x{}", layer_id, index, map_size.width, map_size.height);
}

void write_rows(JsonWriter& out, LineLabel label, const TerrainLayer& layer) {
    TerrainRowEncoder terrain_encoder(*layer.tileset);
    TileRowEncoder pin_encoder(*layer.tileset);
    const bool has_pins = layer.pins != TileGrid(layer.pins.size());
    write_labeled_rows(out, label, layer.field.points.size().height, [&](std::string& text, int y) {
        terrain_encoder.append_row(text, layer.field.points, y);
        const std::size_t terrain_length = text.size();
        if (has_pins && y < layer.pins.size().height &&
            !pin_encoder.append_row(text.append(pin_separator), layer.pins, y)) {
            text.resize(terrain_length);
        }
    });
}

void write_rows(JsonWriter& out, LineLabel label, const TileLayer& layer) {
    TileRowEncoder encoder(*layer.tileset);
    write_labeled_rows(out, label, layer.tiles.size().height,
                       [&](std::string& text, int y) { encoder.append_row(text, layer.tiles, y); });
}

} // namespace ecotone
