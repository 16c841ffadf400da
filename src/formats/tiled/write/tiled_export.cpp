#include "formats/tiled/write/tiled_export.hpp"

#include "formats/text_table.hpp"
#include "formats/tiled/write/document_builder.hpp"

namespace ecotone::tiled {
namespace {

/// Writes one line of gids per row; the syntax is the same in all three dialects.
void write_tiles(BakedMap& baked, const DocumentBuilder& builder, const Layer& layer,
                 StagedFile& file) {
    TextTable<16> gids;
    for (const std::optional<BakedTileRef>& tile_ref : baked.get_tile_refs(layer)) {
        gids.add(std::to_string(tile_ref ? builder.get_gid(*tile_ref) : 0) + ",");
    }
    const Size size = baked.get_map().size;
    std::string line(1 + size.width * gids.stride, '\n');
    baked.for_each_row(layer, [&](int y, std::span<const TileId> row) {
        char* end = line.data() + 1;
        for (const TileId tile : row) {
            end = gids.write(tile, end);
        }
        if (y == size.height - 1) {
            end[-1] = '\n';
        }
        file.write({line.data(), end});
    });
}

} // namespace

void write_map(BakedMap& baked, Dialect dialect, StagedFile& file) {
    constexpr std::array serializers{serialize_tmx, serialize_json, serialize_lua};
    const DocumentBuilder builder(baked, dialect);
    const auto [text, placeholder] = serializers[std::size_t(dialect)](builder.build_map());
    std::string_view remaining_text = text;
    for (const ResolvedLayer& resolved : baked.get_map().flatten_layers()) {
        if (get_tile_scheme(*resolved.layer)) {
            const std::size_t length = remaining_text.find(placeholder);
            file.write(remaining_text.substr(0, length));
            remaining_text.remove_prefix(length + placeholder.size());
            write_tiles(baked, builder, *resolved.layer, file);
        }
    }
    file.write(remaining_text);
}

} // namespace ecotone::tiled
