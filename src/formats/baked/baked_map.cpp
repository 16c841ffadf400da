#include "formats/baked/baked_map.hpp"

namespace ecotone {
namespace {

bool is_tile_in_tileset(const Tileset& tileset, SheetTile tile) {
    return tile.has_art() && tile.sheet < std::ssize(tileset.sheets) &&
           Rect::from_size(tileset.sheets[tile.sheet].get_size_in_cells())
               .contains(tile.get_cell());
}

} // namespace

BakedMap::BakedMap(const Map& map, const ExportContext& context) : map_(map), context_(context) {
    require_existing_art(map, [](const ResolvedLayer&) { return true; });
    const std::vector<ResolvedLayer> layers = map.flatten_layers();
    for (const ResolvedLayer& resolved : layers) {
        // Each row is read twice: once to collect the tiles in use, once to write it.
        total_row_count_ += get_tile_scheme(*resolved.layer) ? 2 * map.size.height : 0;
    }
    for (const ResolvedLayer& resolved : layers) {
        scan_layer(*resolved.layer);
    }
    // Sheets that depend on the map's content come last, so that edits renumber the fewest tiles.
    for (AtlasUsage& usage : usages_) {
        add_terrain_sheet(usage);
    }
    for (AtlasUsage& usage : usages_) {
        add_stamp_sheets(usage);
    }
    for (AtlasUsage& usage : usages_) {
        if (usage.has_props) {
            usage.props_sheet_index =
                add_sheet(bake_prop_sheet(usage.tileset, context_.options.extrusion));
        }
    }
    apply_passages(layers);
    for (BakedSheet& sheet : sheets_) {
        sheet.file = context_.companions.add_image(sheet.render(), sheet.role);
    }
}

std::span<const std::optional<BakedTileRef>> BakedMap::get_tile_refs(const Layer& layer) const {
    return usages_[find_usage_index(**layer.get_tileset(), *get_tile_scheme(layer))].tile_refs;
}

void BakedMap::for_each_row(const Layer& layer, const TileSource::RowVisitor& visitor) {
    const auto& reduced_rows = reduced_cells_[&layer];
    std::vector<TileId> reduced_row;
    TileSource::create(layer, *atlases_)
        ->for_each_row(Rect::from_size(map_.size), [&](int y, std::span<const TileId> row) {
            if (const auto cells = reduced_rows.find(y); cells != reduced_rows.end()) {
                reduced_row.assign_range(row);
                for (const auto& [x, tile] : cells->second) {
                    reduced_row[x] = tile;
                }
                row = reduced_row;
            }
            visitor(y, row);
            if (++processed_row_count_ % chunk_side == 0) {
                context_.progress.report(double(processed_row_count_), double(total_row_count_));
            }
        });
}

std::optional<BakedTileRef> BakedMap::find_tile_ref(const Object& object,
                                                    const Tileset& tileset) const {
    if (const auto it = reduced_objects_.find(object.id); it != reduced_objects_.end()) {
        return it->second;
    }
    if (const auto* tile = std::get_if<SheetTile>(&object.art)) {
        return usages_[find_usage_index(tileset, tileset.scheme)].object_tiles.at(*tile);
    }
    const auto* art = std::get_if<PropArt>(&object.art);
    const Prop* prop = art != nullptr ? tileset.find_prop(art->prop_id) : nullptr;
    if (prop == nullptr) {
        return std::nullopt;
    }
    return BakedTileRef{usages_[find_usage_index(tileset, tileset.scheme)].props_sheet_index,
                        BakedTileIndex(prop - tileset.props.data()),
                        {.horizontal = art->mirrored}};
}

Shape BakedMap::get_tile_frame(const Object& object, const Tileset& tileset) const {
    Shape frame = get_object_frame(object, tileset);
    if (find_object_prop(object, tileset) != nullptr) {
        const BakedTileRef tile_ref = *find_tile_ref(object, tileset);
        const Vec size = Vec::from_size(sheets_[tile_ref.sheet_index].grid.tile_size);
        const Vec corner = (frame.size - size) * Vec{tile_ref.flips.horizontal ? 1.0 : 0.0, 1};
        frame.position = frame.position + rotate_point(corner, frame.rotation);
        frame.size = size;
    }
    return frame;
}

Colliders BakedMap::get_object_colliders(const Object& object, const Tileset& tileset) const {
    const auto it = reduced_objects_.find(object.id);
    if (it == reduced_objects_.end()) {
        return get_colliders(object, tileset);
    }
    const auto [sheet_index, tile_index, flips] = it->second;
    const BakedSheet& sheet = sheets_[sheet_index];
    return transform_to_frame(get_tile_frame(object, tileset), sheet.tiles.at(tile_index).colliders,
                              sheet.grid.tile_size, flips);
}

std::size_t BakedMap::find_usage_index(const Tileset& tileset, Scheme scheme) const {
    const auto it = std::ranges::find_if(usages_, [&](const AtlasUsage& usage) {
        return usage.tileset.get() == &tileset && usage.atlas->get_scheme() == scheme;
    });
    return it - usages_.begin();
}

BakedMap::AtlasUsage& BakedMap::get_or_add_usage(const TilesetPtr& tileset, Scheme scheme) {
    const std::size_t index = find_usage_index(*tileset, scheme);
    if (index == usages_.size()) {
        usages_.push_back({tileset, atlases_->get_atlas(tileset, scheme)});
    }
    return usages_[index];
}

void BakedMap::scan_layer(const Layer& layer) {
    if (const auto* terrain = layer.as<TerrainLayer>()) {
        if (AtlasUsage& usage = get_or_add_usage(terrain->tileset, terrain->field.scheme);
            !usage.stable_tile_count) {
            add_drawn_patterns(*usage.atlas);
            usage.stable_tile_count = usage.atlas->get_tile_count();
        }
    }
    if (get_tile_scheme(layer)) {
        get_or_add_usage(*layer.get_tileset(), *get_tile_scheme(layer));
        for_each_row(layer, [](int, std::span<const TileId>) {});
    } else if (const auto* objects = layer.as<ObjectLayer>()) {
        for (const Object& object : objects->objects.get_all()) {
            if (const auto* tile = std::get_if<SheetTile>(&object.art)) {
                get_or_add_usage(objects->tileset, objects->tileset->scheme).object_tiles[*tile];
            } else if (object.has_image() && !objects->tileset->props.empty()) {
                get_or_add_usage(objects->tileset, objects->tileset->scheme).has_props = true;
            }
        }
    } else if (const auto* image = layer.as<ImageLayer>()) {
        add_image(layer, *image);
    }
}

void BakedMap::add_terrain_sheet(AtlasUsage& usage) {
    Atlas& atlas = *usage.atlas;
    usage.tile_refs.resize(atlas.get_tile_count());
    if (!usage.stable_tile_count) {
        return;
    }
    std::map<TileId, BakedTileIndex> tile_indices;
    const TileFormat format{map_.tile_size, context_.options.extrusion};
    const int sheet_index = add_sheet(
        bake_terrain_sheet(usage.tileset, atlas, *usage.stable_tile_count, format, tile_indices));
    for (const auto& [id, tile_index] : tile_indices) {
        usage.tile_refs[id] = BakedTileRef{sheet_index, tile_index};
    }
}

void BakedMap::add_stamp_sheets(AtlasUsage& usage) {
    // Layers need the sheet at the map's tile size; objects need it at its native tile size.
    using SheetKey = std::tuple<int, int, int>;
    std::map<SheetKey, std::vector<std::pair<SheetTile, std::optional<BakedTileRef>*>>>
        tiles_by_sheet;
    const Tileset& tileset = *usage.tileset;
    Atlas& atlas = *usage.atlas;
    for (TileId id = 1; id < atlas.get_tile_count();
         id += 1 + TileId(atlas.get_tile(id).frames.size())) {
        if (const SheetTile tile = atlas.get_tile(id).variant.source;
            !atlas.get_tile(id).pattern && is_tile_in_tileset(tileset, tile)) {
            tiles_by_sheet[{tile.sheet, map_.tile_size.width, map_.tile_size.height}].emplace_back(
                tile, &usage.tile_refs[id]);
        }
    }
    for (auto& [tile, tile_ref] : usage.object_tiles) {
        if (is_tile_in_tileset(tileset, tile)) {
            const Size size = tileset.sheets[tile.sheet].grid.tile_size;
            tiles_by_sheet[{tile.sheet, size.width, size.height}].emplace_back(tile, &tile_ref);
        }
    }
    for (const auto& [sheet_key, tiles] : tiles_by_sheet) {
        const auto [source_sheet_index, width, height] = sheet_key;
        const TileFormat format{{width, height}, context_.options.extrusion};
        const int sheet_index =
            add_sheet(bake_stamp_sheet(usage.tileset, atlas, source_sheet_index, format));
        for (const auto& [tile, tile_ref] : tiles) {
            const BakedTileIndex tile_index =
                tile.row * sheets_[sheet_index].grid_size.width + tile.column;
            sheets_[sheet_index].tiles[tile_index].is_used = true;
            *tile_ref = BakedTileRef{sheet_index, tile_index, tile.get_flips()};
        }
    }
}

int BakedMap::add_sheet(BakedSheet sheet) {
    sheet.name = sheet_names_.generate_name(sheet.name);

    sheets_.push_back(std::move(sheet));
    return int(sheets_.size()) - 1;
}

void BakedMap::add_image(const Layer& layer, const ImageLayer& content) {
    for (const auto& [other_layer, baked_image] : images_) {
        if (const auto* other = other_layer->as<ImageLayer>();
            other->image == content.image && other->color_key == content.color_key) {
            images_[&layer] = baked_image;
            return;
        }
    }
    const Image image = content.get_keyed_image();
    images_[&layer] = {image.get_bounds().empty() ? ""
                                                  : context_.companions.add_image(image, "image"),
                       image.size()};
}

} // namespace ecotone
