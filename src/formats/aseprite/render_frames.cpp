#include "formats/aseprite/sprite.hpp"

#include "core/limits.hpp"
#include "formats/image/decoders.hpp"

#include <format>
#include <set>
#include <zlib.h>

namespace ecotone::aseprite {
namespace {

class FrameRenderer {
public:
    explicit FrameRenderer(const Sprite& sprite) : sprite_(sprite) {}

    Image render_frame(int frame_index) {
        frame_ = &sprite_.frames[frame_index];
        draw_orders_.clear();
        for (const auto& [layer_index, cel] : frame_->cels) {
            int z_index = cel.z_index;
            for (std::optional index = layer_index; index && sprite_.layers[*index].is_visible;) {
                const std::optional<int> parent_index = sprite_.layers[*index].parent_index;
                draw_orders_[parent_index].insert({*index + z_index, z_index, *index});
                z_index = 0;
                index = parent_index;
            }
        }
        return render_group(std::nullopt);
    }

private:
    /// Links and groups let a small file demand any amount of work, so all of it is counted.
    void consume_budget(Size size) {
        consumed_pixel_count_ += size.get_area();
        const auto budget = std::clamp<std::int64_t>(std::int64_t(sprite_.file_size) << 13, 1 << 25,
                                                     std::int64_t{1} << 31);
        if (consumed_pixel_count_ > budget) {
            throw_decode_error(std::format("its frames and layers have over {} pixels, which is "
                                           "too many for a file of {} bytes",
                                           budget, sprite_.file_size));
        }
    }

    std::string inflate_rows(const PixelData& data, int bytes_per_item) {
        constexpr std::size_t max_compression_ratio = 1'032;
        const auto size = std::size_t(data.size.get_area()) * bytes_per_item;
        if (size > data.bytes.size() * (data.is_compressed ? max_compression_ratio : 1)) {
            throw_decode_error(std::format("a cel or tileset declares {}x{} pixels, which is too "
                                           "many for its {} bytes",
                                           data.size.width, data.size.height, data.bytes.size()));
        }
        consume_budget(data.size);
        if (!data.is_compressed || size == 0) {
            return std::string(data.bytes.substr(0, size));
        }
        std::string rows(size, '\0');
        auto inflated_size = uLongf(size);
        if (uncompress(reinterpret_cast<Bytef*>(rows.data()), &inflated_size,
                       reinterpret_cast<const Bytef*>(data.bytes.data()),
                       uLong(data.bytes.size())) != Z_OK ||
            inflated_size != size) {
            throw_decode_error("the compressed pixels of a cel or tileset are corrupt");
        }
        return rows;
    }

    Color decode_pixel(std::string_view rows, std::size_t index, const SpriteLayer& layer) const {
        const auto get_byte = [&](int offset) {
            return std::uint8_t(rows[index * sprite_.bytes_per_pixel + offset]);
        };
        switch (sprite_.bytes_per_pixel) {
        case 4: return {get_byte(0), get_byte(1), get_byte(2), get_byte(3)};
        case 2: return {get_byte(0), get_byte(0), get_byte(0), get_byte(1)};
        default:
            return get_byte(0) == sprite_.transparent_index && !layer.is_background
                       ? Color{}
                       : (*frame_->palette)[get_byte(0)];
        }
    }

    /// `get_color` takes a position relative to `area`.
    void blend_area(Image& canvas, Rect area, const SpriteLayer& layer, int opacity,
                    const auto& get_color) {
        const Rect visible_area = area & canvas.get_bounds();
        const int total_opacity = multiply_opacity(opacity, layer.opacity);
        consume_budget(visible_area.size());
        for_each_point(visible_area, [&](Point p) {
            canvas[p] = blend_pixel(canvas[p], get_color(p - area.get_origin()), layer.blend_mode,
                                    total_opacity);
        });
    }

    Image render_group(std::optional<int> group_index) {
        consume_budget(sprite_.size);
        Image canvas(sprite_.size);
        for (const auto& [order, z_index, layer_index] : draw_orders_[group_index]) {
            const SpriteLayer& layer = sprite_.layers[layer_index];
            if (draw_orders_.contains(layer_index)) {
                const Image group = render_group(layer_index);
                blend_area(canvas, group.get_bounds(), layer, 255,
                           [&](Point p) { return group[p]; });
            } else if (const Cel& cel = frame_->cels.at(layer_index); cel.tilemap) {
                draw_tilemap(canvas, cel, layer);
            } else {
                const std::string rows = inflate_rows(cel.data, sprite_.bytes_per_pixel);
                blend_area(canvas, Rect::from_origin_size(cel.position, cel.data.size), layer,
                           cel.opacity, [&](Point p) {
                               return decode_pixel(
                                   rows, std::size_t(p.y) * cel.data.size.width + p.x, layer);
                           });
            }
        }
        return canvas;
    }

    void draw_tilemap(Image& canvas, const Cel& cel, const SpriteLayer& layer) {
        const auto tileset =
            layer.tileset_id ? sprite_.tilesets.find(*layer.tileset_id) : sprite_.tilesets.end();
        if (tileset == sprite_.tilesets.end() || !tileset->second.data) {
            throw_decode_error("the tileset of a tilemap layer is missing, or in an external file");
        }
        const auto [entry, is_new] = tileset_rows_.try_emplace(tileset->first);
        if (is_new) {
            entry->second = inflate_rows(*tileset->second.data, sprite_.bytes_per_pixel);
        }
        const Size tile_size = tileset->second.tile_size;
        const auto tile_count = std::uint32_t(tileset->second.data->size.height / tile_size.height);
        const TilemapFormat& format = *cel.tilemap;
        const std::string tiles = inflate_rows(cel.data, format.bytes_per_tile);
        const auto get_extent = [](std::int64_t count, int side) {
            return int(std::min<std::int64_t>(count * side, 1 << 24));
        };
        const Rect area{cel.position.x, cel.position.y,
                        get_extent(cel.data.size.width, tile_size.width),
                        get_extent(cel.data.size.height, tile_size.height)};
        blend_area(canvas, area, layer, cel.opacity, [&](Point p) {
            const std::size_t index =
                std::size_t(p.y / tile_size.height) * cel.data.size.width + p.x / tile_size.width;
            std::uint32_t tile = 0;
            for (int i = 0; i < format.bytes_per_tile; ++i) {
                tile |= std::uint32_t{std::uint8_t(tiles[index * format.bytes_per_tile + i])}
                        << 8 * i;
            }
            const auto [horizontal, vertical, diagonal] = format.flip_masks;
            const Flips flips{(tile & horizontal) != 0, (tile & vertical) != 0,
                              (tile & diagonal) != 0};
            const Point source = flips.get_inverse().apply(
                Point{p.x % tile_size.width, p.y % tile_size.height}, tile_size);
            const std::size_t id = tile & format.id_mask;
            return id < tile_count && Rect::from_size(tile_size).contains(source)
                       ? decode_pixel(
                             entry->second,
                             (id * tile_size.height + source.y) * tile_size.width + source.x, layer)
                       : Color{};
        });
    }

    const Sprite& sprite_;
    const SpriteFrame* frame_ = nullptr;
    /// For each group, and for the root, the members that have pixels in `frame_`, back to front:
    /// the layer index plus the z-index, the z-index, and the layer index.
    std::map<std::optional<int>, std::set<std::array<int, 3>>> draw_orders_;
    std::map<std::uint32_t, std::string> tileset_rows_;
    std::int64_t consumed_pixel_count_ = 0;
};

} // namespace

std::vector<Image> render_frames(const Sprite& sprite, std::span<const int> frame_indices) {
    const std::int64_t pixel_count = sprite.size.get_area() * std::ssize(frame_indices);
    if (pixel_count > limits::max_sheet_pixels) {
        throw_decode_error(std::format("its {} frames of {}x{} have over {} pixels in all",
                                       frame_indices.size(), sprite.size.width, sprite.size.height,
                                       limits::max_sheet_pixels));
    }
    FrameRenderer renderer(sprite);
    std::vector<Image> images;
    for (const int frame_index : frame_indices) {
        images.push_back(renderer.render_frame(frame_index));
    }
    return images;
}

} // namespace ecotone::aseprite
