#include "editor/tileset_editor/preview_map.hpp"

#include "editor/edits/regions.hpp"
#include "generate/sample_map.hpp"
#include "grid/rasterize.hpp"
#include "map/feature_painting.hpp"

namespace ecotone {

std::vector<SheetTile> get_source_tiles(const Atlas& atlas, TileId tile) {
    const Variant& art = atlas.get_tile(tile).variant;
    // Whole tiles beneath the source or beneath quarters are only the junior terrain's background.
    const bool has_parts =
        std::ranges::any_of(art.recipe, [](const Piece& piece) { return bool(piece.region); });
    const bool is_whole = art.source.has_art() && atlas.get_scheme() != Scheme::overlay;
    const bool has_features = atlas.get_tile(tile).features != CellFeatures{};
    std::vector<SheetTile> sources;
    for (const Piece& piece : art.recipe) {
        if (piece.tile.has_art() &&
            (has_features || (is_whole ? piece.tile == art.source : !has_parts || piece.region))) {
            sources.push_back(SheetTile::from_cell(piece.tile.sheet, piece.tile.get_cell()));
        }
    }
    return sources;
}

void PreviewMap::set_tileset(const TilesetPtr& tileset) {
    if (std::exchange(tileset_, tileset) != tileset) {
        rules_ = tileset->get_rules();
        set_step_count(step_count_);
    }
}

const TerrainField* PreviewMap::find_shown_field() const {
    const auto steps =
        std::ranges::find_last_if(std::span(steps_).first(step_count_), [&](const Step& step) {
            return step.scheme == tileset_->scheme && step.rules == rules_;
        });
    return steps.empty() || !steps.front().field ? nullptr : &*steps.front().field;
}

void PreviewMap::set_step_count(std::size_t step_count) {
    step_count_ = step_count;
    is_stroke_recorded_ = false;
    if (const TerrainField* field = find_shown_field()) {
        map_ = create_map(field->get_size_in_tiles(), tileset_);
        map_.layers.front().as<TerrainLayer>()->field = *field;
    } else {
        map_ = make_sample_map(tileset_);
    }
}

void PreviewMap::push_step() {
    steps_.erase(steps_.begin() + std::ptrdiff_t(step_count_++), steps_.end());
    steps_.push_back({document_position_, tileset_->scheme, rules_});
}

void PreviewMap::reset() {
    push_step();
    set_step_count(step_count_);
}

void PreviewMap::set_document_position(std::size_t position, bool can_redo_document) {
    document_position_ = position;
    for (Step& step : std::span(steps_).first(step_count_)) {
        step.document_position = std::min(step.document_position, position);
    }
    // A new edit of the document discards the undone steps.
    if (step_count_ < steps_.size() && !can_redo() &&
        (steps_[step_count_].document_position < position || !can_redo_document)) {
        steps_.erase(steps_.begin() + std::ptrdiff_t(step_count_), steps_.end());
    }
}

bool PreviewMap::can_undo() const {
    return step_count_ > 0 && steps_[step_count_ - 1].document_position == document_position_;
}

bool PreviewMap::can_redo() const {
    return step_count_ < steps_.size() &&
           steps_[step_count_].document_position == document_position_;
}

void PreviewMap::paint_line(Terrain terrain, Vec start, Vec end) {
    TerrainLayer& terrain_layer = *map_.layers.front().as<TerrainLayer>();
    const auto to_point = [&](Vec position) {
        return get_point_at(terrain_layer.field.scheme, position);
    };
    const PointSet stroke =
        rasterize_line(to_point(start), to_point(end), terrain_layer.field.points.get_bounds());
    bool is_changed = false;
    resolve_stroke(
        terrain_layer, terrain, stroke, [&](Terrain resolved_terrain, const PointSet& points) {
            is_changed |=
                !terrain_layer.paint(terrain_layer.get_rules(), resolved_terrain, points).empty();
        });
    if (is_changed) {
        if (!std::exchange(is_stroke_recorded_, true)) {
            push_step();
        }
        steps_.back().field = terrain_layer.field;
    }
}

TileId PreviewMap::get_tile_at(const std::shared_ptr<Atlas>& atlas, Point tile) const {
    return TilePicker(atlas).pick_tile(get_layer(), tile);
}

PointSet PreviewMap::find_tile_uses(const std::shared_ptr<Atlas>& atlas, SheetTile tile,
                                    Rect area) const {
    area = area & Rect::from_size(map_.size);
    if (area.empty()) {
        return {};
    }
    std::vector<TileId> ids(area.size().get_area());
    TilePicker(atlas).pick_area(get_layer(), area, make_grid_view(ids, area.size()));
    std::vector<std::optional<bool>> uses_tile(atlas->get_tile_count());
    return PointSet(area).filter([&](Point p) {
        const TileId id = ids[(p.y - area.y) * area.width + p.x - area.x];
        if (!uses_tile[id]) {
            uses_tile[id] = std::ranges::count(get_source_tiles(*atlas, id), tile) != 0;
        }
        return *uses_tile[id];
    });
}

} // namespace ecotone
