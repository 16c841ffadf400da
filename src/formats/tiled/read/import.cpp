#include "formats/tiled/read/import.hpp"

#include "core/limits.hpp"
#include "formats/tiled/read/placement.hpp"
#include "formats/tiled/read/read.hpp"
#include "formats/tiled/read/terrain_converter.hpp"
#include "map/ids.hpp"

#include <format>

namespace ecotone::tiled {
namespace {

void assign_ids(SourceMap& source) {
    std::vector<int*> layer_ids;
    std::vector<int*> object_ids;
    for_each_layer(source.layers, [&](SourceLayer& source_layer) {
        layer_ids.push_back(&source_layer.layer.id);
        for (SourceObject& entry : source_layer.objects) {
            object_ids.push_back(&entry.object.id);
        }
    });
    if (layer_ids.size() > limits::max_layer_count) {
        throw Error(std::format("would need more than {} layers", limits::max_layer_count));
    }
    make_ids_unique(layer_ids, source.map.next_layer_id);
    make_ids_unique(object_ids, source.map.next_object_id);
}

class MapConverter {
public:
    MapConverter(SourceMap& source, Diagnostics& diagnostics, Progress progress)
        : source_(source), diagnostics_(diagnostics), progress_(std::move(progress)),
          terrain_converter_(source, diagnostics) {
        for_each_layer(source.layers, [&](const SourceLayer&) { ++layer_count_; });
        std::size_t sheet_count = 0;
        for (const SourceTileset& tileset : source.tilesets) {
            sheet_count += tileset.sheets.size();
        }
        // Keep every sheet available for stamping, if the total is within the sheet limit.
        for (const SourceTileset& tileset : source.tilesets) {
            if (sheet_count <= limits::max_sheet_count) {
                shared_sheets_.add_tileset(tileset);
            }
        }
    }

    Map convert_map() {
        assign_ids(source_);
        Map map = source_.map;
        map.layers = convert_layers(source_.layers);
        const TilesetPtr shared_tileset =
            make_shared_tileset({.name = get_shared_tileset_name(),
                                 .tile_size = map.tile_size,
                                 .sheets = shared_sheets_.get_sheets(),
                                 .import_source_path = get_shared_tileset_file()});
        map.for_each_layer([&](Layer& layer) {
            if (TilesetPtr* tileset = layer.get_tileset(); tileset != nullptr && !*tileset) {
                *tileset = shared_tileset;
            }
        });
        report_unused_tilesets(std::ranges::count(map.get_tilesets(), shared_tileset) != 0);
        return map;
    }

private:
    std::vector<Layer> convert_layers(std::vector<SourceLayer>& layers) {
        std::vector<Layer> result;
        for (SourceLayer& source_layer : layers) {
            Layer& layer = result.emplace_back(source_layer.layer);
            const Progress progress = make_next_layer_progress();
            if (auto* group = layer.as<Group>()) {
                group->layers = convert_layers(source_layer.layers);
            } else if (auto* objects = layer.as<ObjectLayer>()) {
                objects->objects = ObjectStore(convert_objects(source_layer.objects));
            } else if (auto terrain = terrain_converter_.convert_layer(source_layer, progress)) {
                layer.content = std::move(*terrain);
            } else if (auto* tile_layer = layer.as<TileLayer>()) {
                tile_layer->tiles = convert_cells(source_layer.cells, progress);
            }
            source_layer.cells = {};
        }
        return result;
    }

    std::vector<Object> convert_objects(std::vector<SourceObject>& objects) {
        std::vector<Object> result;
        for (auto& [object, gid] : objects) {
            if (const ResolvedTile resolved_tile =
                    resolve_gid(source_.tilesets, gid, diagnostics_)) {
                object.art = shared_sheets_.add_tile(resolved_tile);
            }
            result.push_back(std::move(object));
        }
        return result;
    }

    TileGrid convert_cells(const LayerCells& cells, const Progress& progress) {
        const Size size = cells.grid.size();
        if (cells.is_empty()) {
            return TileGrid(size);
        }
        std::vector<SheetTile> tiles;
        for (const ResolvedTile& resolved_tile :
             resolve_palette(source_.tilesets, cells, diagnostics_)) {
            tiles.push_back(shared_sheets_.add_tile(resolved_tile));
        }
        return TileGrid::from_runs(size, [&](int y, auto add_run) {
            report_row_progress(progress, y, size);
            cells.grid.for_each_run(y, [&](LayerCells::PaletteIndex entry, int run_length) {
                add_run(tiles[entry], run_length);
            });
        });
    }

    Progress make_next_layer_progress() {
        const double layer_index = next_layer_index_++;
        return progress_.make_subrange(layer_index / layer_count_,
                                       (layer_index + 1) / layer_count_);
    }

    std::string get_shared_tileset_name() const {
        return source_.tilesets.size() == 1 ? source_.tilesets.front().name : "tiles";
    }
    std::string get_shared_tileset_file() const {
        return source_.tilesets.empty() ? "" : source_.tilesets.front().file;
    }

    void report_unused_tilesets(bool has_shared_tileset) {
        for (const SourceTileset& tileset : source_.tilesets) {
            if (!tileset.load_error.empty()) {
                diagnostics_.add(std::format("unused tiles of tileset \"{}\" are left out: {}",
                                             tileset.name, tileset.load_error));
            } else if (!(has_shared_tileset && shared_sheets_.uses_tileset(tileset)) &&
                       !terrain_converter_.uses_tileset(tileset)) {
                diagnostics_.add(
                    std::format("tileset \"{}\" is not used, and is left out", tileset.name));
            }
        }
    }

    SourceMap& source_;
    Diagnostics& diagnostics_;
    Progress progress_;
    int layer_count_ = 0;
    int next_layer_index_ = 0;
    TerrainConverter terrain_converter_;
    /// The sheets of the one tileset that all tile and object layers share.
    SheetList shared_sheets_;
};

std::vector<Tileset> convert_tileset(const SourceTileset& source, Diagnostics& diagnostics) {
    std::vector<Tileset> tilesets;
    for (const TerrainSet& set : build_terrain_sets({&source, 1}, source.tile_size, diagnostics)) {
        for (const WangColorSet& group : set.get_groups()) {
            WangTilesetBuilder builder(set, group);
            builder.get_sheets().add_tileset(source);
            tilesets.push_back(builder.build(source.tile_size));
        }
    }
    if (tilesets.empty()) {
        diagnostics.add("it has no terrain set, so its tiles can be stamped but not painted");
        const auto clamp_tile_side = [](int pixels) {
            return std::clamp(pixels, limits::min_tile_size, limits::max_tile_size);
        };
        tilesets.push_back({.name = source.name,
                            .tile_size = {clamp_tile_side(source.tile_size.width),
                                          clamp_tile_side(source.tile_size.height)},
                            .sheets = source.sheets});
    }
    if (source.offset != Vec{} || source.anchor != Vec{0, 1} || source.is_drawn_at_grid_size ||
        source.preserves_aspect_ratio) {
        diagnostics.add(
            "its drawing offset, object alignment, render size and fill mode are left out");
    }
    return tilesets;
}

} // namespace

MapImportResult import_map(const Path& file, const Progress& progress) {
    return run_with_file_context(file, [&] {
        Diagnostics diagnostics;
        SourceMap source =
            read_map(Element::open(file, "map"), diagnostics, progress.make_subrange(0, 0.4));
        const Progress conversion_progress = progress.make_subrange(0.4, 1);
        adjust_object_positions(source, diagnostics);
        convert_off_grid_tiles(source, diagnostics, conversion_progress);
        Map map = MapConverter(source, diagnostics, conversion_progress).convert_map();
        return MapImportResult{std::move(map), std::move(diagnostics).take_messages()};
    });
}

bool has_tileset_extension(const Path& file) {
    const std::string extension = get_extension(file);
    return extension == ".json" || std::ranges::count(tileset_extensions, extension) != 0;
}

TilesetImportResult import_tilesets(const Path& file) {
    return run_with_file_context(file, [&] {
        Diagnostics diagnostics;
        const SourceTileset source =
            read_external_tileset(Element::open(file, "tileset"), diagnostics);
        std::vector<Tileset> tilesets = convert_tileset(source, diagnostics);
        for (Tileset& tileset : tilesets) {
            tileset.import_source_path = to_absolute_utf8(file);
            tileset.validate();
        }
        return TilesetImportResult{std::move(tilesets), std::move(diagnostics).take_messages()};
    });
}

} // namespace ecotone::tiled
