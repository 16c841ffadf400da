#include "editor/safety/missing_images.hpp"

#include "core/error.hpp"
#include "editor/tileset_editor/tileset_transaction.hpp"
#include "map/map_resources.hpp"

namespace ecotone {
namespace {

TilesetPtr make_placeholder_tileset(Tileset tileset) {
    tileset.sheets.clear();
    tileset.props.clear();
    for (TerrainDefinition& definition : tileset.terrains) {
        definition.blocks.clear();
        definition.fills.clear();
    }
    return make_shared_tileset(std::move(tileset));
}

} // namespace

void MissingImages::scan_map(const Map& map) {
    failures_.clear();
    placeholder_tilesets_.clear();
    for (const LazyImage& image : collect_images(map)) {
        try {
            image.get_image();
        } catch (const Error& error) {
            failures_.push_back({image, error.what()});
        }
    }
}

Map MissingImages::substitute_placeholders(Map map) {
    if (failures_.empty()) {
        return map;
    }
    transform_tilesets(map, [&](const TilesetPtr& tileset) {
        if (std::ranges::none_of(tileset->sheets,
                                 [&](const Sheet& sheet) { return is_missing(sheet.image); })) {
            return tileset;
        }
        TilesetPtr& placeholder = placeholder_tilesets_[tileset];
        return placeholder = placeholder ? placeholder : make_placeholder_tileset(*tileset);
    });
    transform_images(map, [&](const LazyImage& image) {
        return is_missing(image) ? placeholder_image_ : image;
    });
    map.for_each_layer([&](Layer& layer) {
        if (auto* terrain = layer.as<TerrainLayer>(); terrain && terrain->tileset->sheets.empty()) {
            terrain->pins = TileGrid(map.size);
        }
    });
    return map;
}

bool MissingImages::is_missing(const LazyImage& image) const {
    return std::ranges::count(failures_, image, &LoadFailure::image) != 0;
}

void relink_image(EditState& state, const LazyImage& missing, const LazyImage& replacement) {
    const auto relink = [=](const LazyImage& image) {
        return image == missing ? replacement : image;
    };
    for (const TilesetPtr& tileset : state.map.get_tilesets()) {
        if (std::ranges::contains(tileset->sheets, missing, &Sheet::image)) {
            edit_tileset(state, tileset, [&](TilesetTransaction& transaction) {
                for (Sheet& sheet : transaction.tileset.sheets) {
                    // The user's own picture must not be regenerated.
                    sheet.source = sheet.image == missing ? SheetSource{} : sheet.source;
                    sheet.image = relink(sheet.image);
                }
            });
        }
    }
    transform_images(state.map, relink);
}

} // namespace ecotone
