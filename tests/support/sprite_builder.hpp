#pragma once

#include "image/image.hpp"

#include <string>

namespace ecotone::test {

/// Writes an Aseprite file from its specification, independently of the reader.
class SpriteBuilder {
public:
    struct LayerOptions {
        int flags = 1;
        int type = 0;
        int depth = 0;
        int blend_mode = 0;
        int opacity = 255;
    };

    struct CelOptions {
        Point position{};
        int opacity = 255;
        int z_index = 0;
    };

    explicit SpriteBuilder(Size canvas_size) : size(canvas_size) {}

    Size size;
    int bits_per_pixel = 32;
    int header_flags = 1;
    int transparent_index = 0;
    Rect grid_cell{0, 0, 16, 16};

    /// Each of `values` in `Width` bytes, little-endian.
    template <int Width>
    static std::string encode_integers(auto... values) {
        std::string bytes;
        for (const std::uint64_t value : {std::uint64_t(values)...}) {
            for (int i = 0; i < Width; ++i) {
                bytes += char(value >> 8 * i);
            }
        }
        return bytes;
    }

    static std::string encode_pixels(const Image& image) {
        return {reinterpret_cast<const char*>(image.get_pixels().data()),
                image.get_pixels().size_bytes()};
    }

    /// Later chunks go in this frame.
    SpriteBuilder& add_frame(int duration_ms = 100) {
        frames_.push_back({duration_ms});
        return *this;
    }

    SpriteBuilder& add_chunk(int type, const std::string& data) {
        frames_.back().chunks +=
            encode_integers<4>(data.size() + 6) + encode_integers<2>(type) + data;
        ++frames_.back().chunk_count;
        return *this;
    }

    SpriteBuilder& add_layer() { return add_layer({}); }
    SpriteBuilder& add_layer(const LayerOptions& layer) {
        return add_chunk(0x2004, encode_integers<2>(layer.flags, layer.type, layer.depth, 0, 0,
                                                    layer.blend_mode) +
                                     encode_integers<4>(layer.opacity) + encode_string("layer") +
                                     std::string(layer.type == 2 ? 4 : 0, '\0'));
    }

    SpriteBuilder& add_cel(int layer_index, const Image& image) {
        return add_cel(layer_index, image, {});
    }
    SpriteBuilder& add_cel(int layer_index, const Image& image, const CelOptions& cel) {
        return add_cel_chunk(layer_index, cel, 2,
                             encode_integers<2>(image.get_width(), image.get_height()) +
                                 encode_zlib(encode_pixels(image)));
    }

    /// One uncompressed row, in the sprite's color mode.
    SpriteBuilder& add_raw_cel(int layer_index, const std::string& row) {
        return add_cel_chunk(layer_index, {}, 0,
                             encode_integers<2>(row.size() * 8 / bits_per_pixel, 1) + row);
    }

    SpriteBuilder& add_linked_cel(int layer_index, int frame_index) {
        return add_cel_chunk(layer_index, {}, 1, encode_integers<2>(frame_index));
    }

    /// One row of 32-bit tiles, whose top bits are the x, y and diagonal flips.
    SpriteBuilder& add_tilemap_cel(int layer_index, const std::string& row) {
        return add_cel_chunk(layer_index, {}, 3,
                             encode_integers<2>(row.size() / 4, 1, 32) +
                                 encode_integers<4>(0x1FFFFFFF, 1U << 31, 1U << 30, 1U << 29) +
                                 std::string(10, '\0') + encode_zlib(row));
    }

    /// `tiles` is a column of square tiles.
    SpriteBuilder& add_tileset(const Image& tiles) {
        const int side = tiles.get_width();
        const std::string data = encode_zlib(encode_pixels(tiles));
        return add_chunk(0x2023, encode_integers<4>(0, 6, tiles.get_height() / side) +
                                     encode_integers<2>(side, side, 1) + std::string(14, '\0') +
                                     encode_string("tiles") + encode_integers<4>(data.size()) +
                                     data);
    }

    SpriteBuilder& add_palette(std::initializer_list<Color> colors) {
        std::string data = encode_integers<4>(colors.size(), 0, colors.size() - 1, 0, 0);
        for (const Color color : colors) {
            data += encode_integers<1>(0, 0, color.r, color.g, color.b, color.a);
        }
        return add_chunk(0x2019, data);
    }

    SpriteBuilder& add_tag(const std::string& name, int first_frame, int last_frame,
                           int direction = 0) {
        return add_chunk(0x2018,
                         encode_integers<2>(1, 0, 0, 0, 0, first_frame, last_frame, direction) +
                             std::string(11, '\0') + encode_string(name));
    }

    SpriteBuilder& add_slice(const std::string& name, Rect region, Point pivot) {
        return add_chunk(0x2022, encode_integers<4>(1, 2, 0) + encode_string(name) +
                                     encode_integers<4>(0, region.x, region.y, region.width,
                                                        region.height, pivot.x, pivot.y));
    }

    std::string encode() const {
        std::string body;
        for (const auto& [duration_ms, chunk_count, chunks] : frames_) {
            body += encode_integers<4>(chunks.size() + 16) +
                    encode_integers<2>(0xF1FA, chunk_count, duration_ms, 0) +
                    encode_integers<4>(chunk_count) + chunks;
        }
        return encode_integers<4>(body.size() + 128) +
               encode_integers<2>(0xA5E0, frames_.size(), size.width, size.height, bits_per_pixel) +
               encode_integers<4>(header_flags) + encode_integers<2>(100) +
               encode_integers<4>(0, 0, transparent_index, 0) +
               encode_integers<2>(grid_cell.x, grid_cell.y, grid_cell.width, grid_cell.height) +
               std::string(84, '\0') + body;
    }

private:
    struct EncodedFrame {
        int duration_ms = 0;
        int chunk_count = 0;
        std::string chunks{};
    };

    static std::string encode_string(const std::string& text) {
        return encode_integers<2>(text.size()) + text;
    }

    /// A zlib stream of stored blocks.
    static std::string encode_zlib(const std::string& bytes) {
        constexpr std::size_t max_block_size = 0xFFFF;
        std::string stream = "\x78\x01";
        for (std::size_t start = 0; start < bytes.size(); start += max_block_size) {
            const std::string block = bytes.substr(start, max_block_size);
            stream += encode_integers<1>(start + block.size() == bytes.size()) +
                      encode_integers<2>(block.size(), ~block.size()) + block;
        }
        std::uint32_t low_sum = 1;
        std::uint32_t high_sum = 0;
        for (const char byte : bytes) {
            low_sum = (low_sum + std::uint8_t(byte)) % 65'521;
            high_sum = (high_sum + low_sum) % 65'521;
        }
        return stream + encode_integers<1>(high_sum >> 8, high_sum, low_sum >> 8, low_sum);
    }

    SpriteBuilder& add_cel_chunk(int layer_index, const CelOptions& cel, int type,
                                 const std::string& data) {
        return add_chunk(0x2005, encode_integers<2>(layer_index, cel.position.x, cel.position.y) +
                                     encode_integers<1>(cel.opacity) +
                                     encode_integers<2>(type, cel.z_index) + std::string(5, '\0') +
                                     data);
    }

    std::vector<EncodedFrame> frames_;
};

/// A sprite of one layer, with one frame for each of `frames`.
inline SpriteBuilder make_simple_sprite(const std::vector<Image>& frames) {
    SpriteBuilder sprite(frames.front().size());
    sprite.add_frame().add_layer().add_cel(0, frames.front());
    for (const Image& frame : std::span(frames).subspan(1)) {
        sprite.add_frame().add_cel(0, frame);
    }
    return sprite;
}

} // namespace ecotone::test
