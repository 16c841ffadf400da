#include "formats/tiled/read/placement.hpp"

#include "core/error.hpp"
#include "formats/rotated_flips.hpp"

#include <format>
#include <numeric>
#include <ranges>

namespace ecotone::tiled {
namespace {

constexpr std::size_t max_converted_tile_count = 1'000'000;
constexpr double max_object_offset = 2e8;

/// A tile's drawn rectangle, relative to the bottom-left corner of its box.
struct DrawRect {
    Vec offset;
    Vec size;
    friend bool operator==(const DrawRect&, const DrawRect&) = default;
};

Vec get_native_size(const ResolvedTile& resolved_tile) {
    return Vec::from_size(resolved_tile.get_sheet().grid.tile_size);
}

DrawRect compute_draw_rect(Vec box, const ResolvedTile& resolved_tile) {
    Vec scale = box / get_native_size(resolved_tile);
    Vec size = box;
    if (resolved_tile.tileset->preserves_aspect_ratio) {
        scale.x = scale.y = std::min(scale.x, scale.y);
        size = get_native_size(resolved_tile) * scale;
    }
    return {resolved_tile.tileset->offset * scale + (box - size) * Vec{0.5, -0.5}, size};
}

DrawRect compute_cell_draw_rect(const ResolvedTile& resolved_tile, Size cell_size) {
    return compute_draw_rect(resolved_tile.tileset->is_drawn_at_grid_size
                                 ? Vec::from_size(cell_size)
                                 : get_native_size(resolved_tile),
                             resolved_tile);
}

void adjust_tile_object(Shape& shape, const ResolvedTile& resolved_tile, Diagnostics& diagnostics) {
    const Vec box{shape.size.x != 0 ? shape.size.x : get_native_size(resolved_tile).x,
                  shape.size.y != 0 ? shape.size.y : get_native_size(resolved_tile).y};
    const DrawRect draw_rect = compute_draw_rect(box, resolved_tile);
    const Vec offset = (Vec{0, 1} - resolved_tile.tileset->anchor) * box + draw_rect.offset;
    if (offset.get_length() > max_object_offset) {
        throw Error(std::format("tileset \"{}\" moves an object by more than {:g} pixels",
                                resolved_tile.tileset->name, max_object_offset));
    }
    if (offset != Vec{}) {
        shape.position = shape.position + rotate_point(offset, shape.rotation);
        diagnostics.add(
            std::format("objects from tileset \"{}\" stay in place, but their positions "
                        "now name their bottom left corners",
                        resolved_tile.tileset->name));
    }
    shape.size = draw_rect.size;
}

/// Gives a tile object the positive size that it covers. In Tiled the size applies before the
/// diagonal flip, and a negative size mirrors the tile across its origin.
void normalize_tile_object_size(Shape& shape, Gid& gid) {
    const Flips flips = get_gid_flips(gid);
    const Vec size = Flips{.diagonal = flips.diagonal}.apply(shape.size, {});
    shape.position = shape.position +
                     rotate_point({std::min(size.x, 0.0), std::max(-size.y, 0.0)}, shape.rotation);
    shape.size = {std::abs(size.x), std::abs(size.y)};
    gid = make_gid(clear_gid_flags(gid), flips.compose_with({size.x < 0, size.y < 0}));
}

/// Returns the indices of `objects`, stably sorted by y.
std::vector<std::size_t> compute_top_down_order(std::span<const SourceObject> objects) {
    std::vector<std::size_t> order(objects.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(
        order, {}, [&](std::size_t index) { return objects[index].object.shape.position.y; });
    return order;
}

/// Tiled sorts by the y of each object's alignment point. If the adjusted positions would stack
/// the tile objects differently, the list takes `tiled_order` and the layer stops sorting.
void preserve_draw_order(SourceLayer& layer, std::span<const std::size_t> tiled_order,
                         Diagnostics& diagnostics) {
    auto* content = layer.layer.as<ObjectLayer>();
    const auto only_tiles =
        std::views::filter([&](std::size_t index) { return layer.objects[index].gid != 0; });
    if (content == nullptr || !content->sort_by_y ||
        std::ranges::equal(tiled_order | only_tiles,
                           compute_top_down_order(layer.objects) | only_tiles)) {
        return;
    }
    std::vector<SourceObject> sorted_objects;
    for (const std::size_t index : tiled_order) {
        sorted_objects.push_back(std::move(layer.objects[index]));
    }
    layer.objects = std::move(sorted_objects);
    content->sort_by_y = false;
    diagnostics.add(std::format("the objects of layer \"{}\" are listed in the order that Tiled "
                                "draws them, and are no longer sorted by y",
                                layer.layer.name));
}

/// Engines ignore the diagonal flip on objects, so it is converted to a rotation.
SourceObject make_tile_object(Gid gid, DrawRect draw_rect, Vec bottom_left) {
    Shape shape{.position = bottom_left + draw_rect.offset, .size = draw_rect.size};
    const auto [flips, is_rotated] = RotatedFlips::from_flips(get_gid_flips(gid));
    if (is_rotated) {
        shape.position.y -= draw_rect.size.x;
        shape.rotation = 90;
    }
    return {{.shape = shape}, make_gid(clear_gid_flags(gid), flips)};
}

class OffGridTileConverter {
public:
    OffGridTileConverter(const SourceMap& source, SourceLayer& layer, Diagnostics& diagnostics)
        : source_(source), cell_size_(source.map.tile_size), layer_(layer), cells_(layer.cells),
          diagnostics_(diagnostics) {
        const std::vector<ResolvedTile> tiles =
            resolve_palette(source.tilesets, cells_, diagnostics);
        for (const ResolvedTile& resolved_tile : tiles) {
            draw_rects_.push_back(
                resolved_tile ? std::optional(compute_cell_draw_rect(resolved_tile, cell_size_))
                              : std::nullopt);
        }
    }

    void run(const Progress& progress) {
        move_common_offset_to_layer();
        bool all_fit = true;
        for (LayerCells::PaletteIndex entry = 0; entry < draw_rects_.size(); ++entry) {
            all_fit = all_fit && fits_cell(entry);
        }
        if (!all_fit) {
            split_layer(extract_objects(progress));
        }
    }

private:
    bool fits_cell(LayerCells::PaletteIndex entry) const {
        const bool is_transposed = get_gid_flips(cells_.palette[entry]).diagonal;
        return !draw_rects_[entry] ||
               (draw_rects_[entry] == DrawRect{{}, Vec::from_size(cell_size_)} &&
                (!is_transposed || cell_size_.width == cell_size_.height));
    }

    /// If all tiles are cell-sized and share one offset, they stay tiles and the layer takes the
    /// offset.
    void move_common_offset_to_layer() {
        const auto first = std::ranges::find_if(draw_rects_, &std::optional<DrawRect>::has_value);
        if (first == draw_rects_.end()) {
            return;
        }
        const DrawRect common_rect{(*first)->offset, Vec::from_size(cell_size_)};
        if (std::ranges::all_of(draw_rects_, [&](auto draw_rect) {
                return !draw_rect || draw_rect == common_rect;
            })) {
            layer_.layer.style.offset = layer_.layer.style.offset + common_rect.offset;
            std::ranges::replace(draw_rects_, common_rect, DrawRect{{}, common_rect.size});
        }
    }

    std::vector<SourceObject> extract_objects(const Progress& progress) {
        const Size size = cells_.grid.size();
        Grid<std::uint8_t> overlap_mask(size);
        std::vector<SourceObject> objects;
        for_each_point(Rect::from_size(size), [&](Point draw_order_position) {
            if (draw_order_position.x == 0) {
                report_row_progress(progress, draw_order_position.y, size);
            }
            const Point position = Flips{source_.is_right_to_left, source_.is_bottom_to_top}.apply(
                draw_order_position, size);
            const LayerCells::PaletteIndex entry = cells_.grid.at(position);
            if (!draw_rects_[entry] || (fits_cell(entry) && overlap_mask.at(position) == 0)) {
                return;
            }
            if (objects.size() == max_converted_tile_count) {
                throw Error(std::format("layer \"{}\" has more than {} tiles that do not fit the "
                                        "map's grid",
                                        layer_.layer.name, max_converted_tile_count));
            }
            const Vec bottom_left =
                source_.map.get_projection().to_pixels(position + to_offset(south));
            objects.push_back(
                make_tile_object(cells_.palette[entry], *draw_rects_[entry], bottom_left));
            for_each_point(get_covered_cells(entry, bottom_left) & overlap_mask.get_bounds(),
                           [&](Point covered_cell) { overlap_mask.set(covered_cell, 1); });
            cells_.grid.set(position, 0);
            --cells_.counts[entry];
            ++cells_.counts[0];
        });
        return objects;
    }

    Rect get_covered_cells(LayerCells::PaletteIndex entry, Vec bottom_left) const {
        const auto [offset, size] = *draw_rects_[entry];
        const Vec drawn_size =
            get_gid_flips(cells_.palette[entry]).diagonal ? Vec{size.y, size.x} : size;
        const Vec corner = bottom_left + offset;
        const Vec inset{0.01, 0.01};
        const Projection projection = source_.map.get_projection();
        return Rect::from_corners(projection.get_cell_at(corner - Vec{0, drawn_size.y} + inset),
                                  projection.get_cell_at(corner + Vec{drawn_size.x, 0} - inset));
    }

    void split_layer(std::vector<SourceObject> objects) {
        const std::string name = layer_.layer.name;
        diagnostics_.add(
            std::format("layer \"{}\" has tiles that do not fit the map's grid, so they become "
                        "objects ({} in all)",
                        name, objects.size()));
        const ObjectLayer unsorted_layer{.sort_by_y = false};
        if (cells_.is_empty()) {
            layer_.layer.content = unsorted_layer;
            layer_.objects = std::move(objects);
            return;
        }
        layer_.layer.content = Group{};
        layer_.layers.push_back({{0, name + " tiles", TileLayer{}}, std::move(cells_)});
        layer_.layers.push_back({{0, name + " objects", unsorted_layer}, {}, std::move(objects)});
    }

    const SourceMap& source_;
    Size cell_size_;
    SourceLayer& layer_;
    LayerCells& cells_;
    Diagnostics& diagnostics_;
    /// Indexed by palette entry; nullopt for an empty cell.
    std::vector<std::optional<DrawRect>> draw_rects_;
};

} // namespace

bool is_cell_sized(const ResolvedTile& resolved_tile, Size cell_size) {
    return compute_cell_draw_rect(resolved_tile, cell_size).size == Vec::from_size(cell_size);
}

void adjust_object_positions(SourceMap& source, Diagnostics& diagnostics) {
    const Vec origin = source.map.get_projection().to_pixels(source.origin);
    for_each_layer(source.layers, [&](SourceLayer& source_layer) {
        if (source_layer.layer.as<ImageLayer>() != nullptr) {
            source_layer.layer.style.offset = source_layer.layer.style.offset - origin;
        }
        const std::vector<std::size_t> tiled_order = compute_top_down_order(source_layer.objects);
        for (auto& [object, gid] : source_layer.objects) {
            object.shape.position = object.shape.position - origin;
            if (const ResolvedTile resolved_tile = resolve_gid(source.tilesets, gid, diagnostics)) {
                adjust_tile_object(object.shape, resolved_tile, diagnostics);
                normalize_tile_object_size(object.shape, gid);
            }
        }
        preserve_draw_order(source_layer, tiled_order, diagnostics);
    });
}

void convert_off_grid_tiles(SourceMap& source, Diagnostics& diagnostics, const Progress& progress) {
    // Collected first, so that layers created by a split are not processed again.
    std::vector<SourceLayer*> layers;
    for_each_layer(source.layers, [&](SourceLayer& source_layer) {
        if (source_layer.layer.as<TileLayer>() != nullptr) {
            layers.push_back(&source_layer);
        }
    });
    for (SourceLayer* layer : layers) {
        // Off-grid tiles are rare, so this step can be canceled but reports no progress.
        OffGridTileConverter(source, *layer, diagnostics).run(progress.make_subrange(0, 0));
    }
}

} // namespace ecotone::tiled
