#include "generate/tileset/block_painter.hpp"

namespace ecotone::generator {
namespace {

constexpr Key full_key = 0xFF;

/// Built-in materials are pixel art, so large tiles are drawn small and upscaled. User textures are
/// drawn at full resolution.
Size compute_drawing_size(const TilesetOptions& options) {
    constexpr int max_drawing_side = 64;
    const Size tile_size = options.tile_size;
    const int zoom = options.textures.empty()
                         ? (std::min(tile_size.width, tile_size.height) + max_drawing_side - 1) /
                               max_drawing_side
                         : 1;
    return {tile_size.width / zoom, tile_size.height / zoom};
}

constexpr Key fill_enclosed_corners(Key key) {
    return key | get_enclosed_corners(key);
}

/// Adds the sides adjacent to each corner bit. The resulting `blob` key, drawn with an inset of
/// half a tile, is the corner tile.
constexpr Key corners_to_blob_key(Key key) {
    return key << 4 | key | ((key << 1 | key >> 3) & side_bits);
}

} // namespace

BlockPainter::BlockPainter(const TilesetOptions& options, const Tileset& tileset,
                           std::span<const Material> materials, int frame)
    : options_(&options), starts_empty_(tileset.has_empty_terrain()),
      drawing_size_(compute_drawing_size(options)) {
    for (Terrain terrain = 0; const Material& material : materials) {
        set_painters_.emplace_back(options, drawing_size_, terrain++, material, frame);
    }
}

Image BlockPainter::draw_block(Terrain terrain, int variant) {
    const Layout& layout = options_->layout;
    const SheetGrid grid{options_->tile_size};
    Image image(
        {layout.size.width * grid.tile_size.width, layout.size.height * grid.tile_size.height});
    for_each_point(Rect::from_size(layout.size), [&](Point cell) {
        const bool is_quarter_source = layout.quarters && !has_corner_tiles(layout.scheme) &&
                                       layout.at(cell).role == Slot::Role::unused;
        const Slot slot =
            is_quarter_source ? Slot::from_key(layout.quarters->get_key_at(cell)) : layout.at(cell);
        if (slot.role != Slot::Role::unused) {
            image.paste(scale_to_tile_size(draw_slot_tile(terrain, slot, variant)),
                        grid.get_cell_rect(cell).get_origin());
        }
    });
    return image;
}

const SetPainter* BlockPainter::find_background_painter(Terrain terrain) const {
    const Terrain junior = options_->terrains[terrain].junior;
    // An adjacent face shows through the border tiles of a raised terrain.
    const bool is_transparent = options_->any_borders || options_->paths || is_empty(junior) ||
                                set_painters_[terrain].is_raised();
    return is_transparent ? nullptr : &set_painters_[junior];
}

Image BlockPainter::draw_slot_tile(Terrain terrain, Slot slot, int variant) {
    const Terrain junior = options_->terrains[terrain].junior;
    const Key key = slot.key;
    if (slot.role == Slot::Role::background) {
        return draw_background(junior, variant);
    }
    switch (options_->layout.scheme) {
    case Scheme::base_n:
        return draw_base_n_tile(make_base_n_pattern(int(set_painters_.size()), key), int(key % 11));
    case Scheme::overlay:
        return key == 0 ? set_painters_[terrain].get_fill(variant)
                        : draw_blob_tile(terrain, to_blob_key(~key & full_key), variant);
    case Scheme::reduced:
    case Scheme::corners:
        return key == 0 ? draw_background(junior, variant)
                        : draw_blob_tile(terrain, corners_to_blob_key(key), variant);
    case Scheme::sides:
    case Scheme::paths:
        return draw_blob_tile(terrain,
                              set_painters_[terrain].is_narrow() ? key : fill_enclosed_corners(key),
                              variant);
    case Scheme::blob: break;
    }
    return draw_blob_tile(terrain, key, variant);
}

Image BlockPainter::draw_blob_tile(Terrain terrain, Key key, int variant) {
    if (key == full_key) {
        return set_painters_[terrain].get_fill(variant);
    }
    const Terrain junior = options_->terrains[terrain].junior;
    const SetPainter* background_painter = find_background_painter(terrain);
    Image overlay = set_painters_[terrain].draw_overlay(key, variant, background_painter);
    if (background_painter == nullptr || options_->layout.scheme == Scheme::overlay) {
        return overlay;
    }
    Image tile =
        draw_background(junior, options_->layout.quarters ? variant : int(key + variant * 5) % 16);
    tile.draw(overlay, {});
    return tile;
}

/// Layers the terrains of `pattern` in order, up to its center terrain. Each is inset from the
/// sides that face its juniors.
Image BlockPainter::draw_base_n_tile(const Pattern& pattern, int variant) {
    const std::vector<Terrain> terrains = pattern.get_terrains();
    Image tile = draw_background(terrains.front(), variant);
    for (std::size_t i = 1; i < terrains.size() && terrains[i] <= pattern.center; ++i) {
        const Key neighbor_mask =
            pattern.get_mask_if([&](Terrain neighbor) { return neighbor >= terrains[i]; });
        const bool has_single_shore = i == 1 && !is_empty(terrains.front());
        tile.draw(set_painters_[terrains[i]].draw_overlay(
                      fill_enclosed_corners(neighbor_mask & side_bits), variant,
                      has_single_shore ? &set_painters_[terrains.front()] : nullptr),
                  {});
    }
    return tile;
}

Image BlockPainter::draw_background(Terrain terrain, int variant) {
    return is_empty(terrain) ? Image(drawing_size_) : set_painters_[terrain].get_fill(variant);
}

} // namespace ecotone::generator
