#include "convert/composite_tile.hpp"

#include "image/png.hpp"
#include "map/collision.hpp"

namespace ecotone {

CompositeTile CompositeTile::from_variant(const Variant& variant, Size tile_size) {
    return {{{variant.recipe, Rect::from_size(tile_size)}}, variant.weight, variant.source};
}

Image CompositeTile::draw(const Tileset& tileset, int milliseconds) const {
    Image image(tileset.tile_size);
    for (const auto& [recipe, source_rect, destination] : fragments) {
        image.paste(render_recipe(tileset, recipe, milliseconds).get_cropped(source_rect),
                    destination);
    }
    return image;
}

std::vector<int> CompositeTile::get_frame_durations(const Tileset& tileset) const {
    Recipe pieces;
    for (const Fragment& fragment : fragments) {
        pieces.insert(pieces.end(), fragment.recipe.begin(), fragment.recipe.end());
    }
    return ecotone::compute_frame_durations(tileset, pieces);
}

void SheetBuilder::set_tile(Point cell, CompositeTile composite, std::optional<Pattern> pattern) {
    reserve_cells(Rect::from_origin_size(cell, {1, 1}));
    tiles_[cell] = {std::move(composite), pattern};
}

Point SheetBuilder::append_tile(CompositeTile composite, std::optional<Pattern> pattern) {
    constexpr int column_count = 8;
    const Point cell{int(tiles_.size()) % column_count, int(tiles_.size()) / column_count};
    set_tile(cell, std::move(composite), pattern);
    return cell;
}

void SheetBuilder::set_weight(Point cell, double weight) {
    if (const auto it = tiles_.find(cell); it != tiles_.end()) {
        it->second.composite.weight = weight;
    }
}

TileMetadata SheetBuilder::make_metadata(Point cell, const TileEntry& tile) const {
    const SheetTile source_tile = tile.composite.source;
    TileMetadata metadata = source_->get_tile_metadata(source_tile);
    metadata.weight = tile.composite.weight;
    metadata.pattern = tile.pattern;
    metadata.animation.clear();
    for (const int duration : tile.composite.get_frame_durations(*source_)) {
        metadata.animation.push_back({cell, duration});
        cell.x += cell_bounds_.width;
    }
    if (source_tile.get_flips() != Flips{}) {
        const Size size = source_->tile_size;
        metadata.collision = transform_to_frame({.size = Vec::from_size(size)}, metadata.collision,
                                                size, source_tile.get_flips());
    }
    return metadata;
}

Sheet SheetBuilder::build() const {
    Sheet sheet{.grid = {source_->tile_size}};
    Rect area = sheet.grid.get_cell_rect({cell_bounds_.width - 1, cell_bounds_.height - 1});
    for (const auto& [cell, tile] : tiles_) {
        if (TileMetadata metadata = make_metadata(cell, tile); metadata != TileMetadata{}) {
            for (const SheetFrame frame : metadata.animation) {
                area = area | sheet.grid.get_cell_rect(frame.cell);
            }
            sheet.tile_metadata[cell] = std::move(metadata);
        }
    }
    validate_image_size(area.get_right(), area.get_bottom());

    Image image({area.get_right(), area.get_bottom()});
    for (const auto& [cell, tile] : tiles_) {
        const std::vector<SheetFrame>& animation = sheet.get_tile_metadata(cell).animation;
        int time_ms = 0;
        for (const SheetFrame frame :
             animation.empty() ? std::vector<SheetFrame>{{cell}} : animation) {
            image.paste(tile.composite.draw(*source_, time_ms),
                        sheet.grid.get_cell_rect(frame.cell).get_origin());
            time_ms += frame.duration_ms;
        }
    }
    sheet.image = LazyImage(std::move(image));
    return sheet;
}

} // namespace ecotone
