#include "formats/aseprite/sprite.hpp"

#include "core/limits.hpp"
#include "core/unique_names.hpp"
#include "formats/image/decoders.hpp"

#include <cstring>
#include <format>

namespace ecotone::aseprite {
namespace {

enum class ChunkType : std::uint16_t {
    old_palette = 0x0004,
    old_6_bit_palette = 0x0011,
    layer = 0x2004,
    cel = 0x2005,
    tags = 0x2018,
    palette = 0x2019,
    slice = 0x2022,
    tileset = 0x2023,
};

enum class CelType : std::uint16_t { raw, linked, compressed, tilemap };

/// Reads little-endian fields, and throws at the end of its bytes.
class FieldReader {
public:
    explicit FieldReader(std::string_view bytes) : bytes_(bytes) {}

    std::string_view read_bytes(std::size_t count) {
        if (count > bytes_.size()) {
            throw_decode_error("the file is truncated, or the size of a chunk is corrupt");
        }
        return std::exchange(bytes_, bytes_.substr(count)).substr(0, count);
    }
    std::string_view read_remainder() { return read_bytes(bytes_.size()); }
    /// Reads a block that starts with its size, which includes that field.
    FieldReader read_block() { return FieldReader(read_bytes(std::size_t{read_dword()} - 4)); }

    std::uint8_t read_byte() { return read_integer<std::uint8_t>(); }
    std::uint16_t read_word() { return read_integer<std::uint16_t>(); }
    std::int16_t read_short() { return read_integer<std::int16_t>(); }
    std::uint32_t read_dword() { return read_integer<std::uint32_t>(); }
    /// Clamped, so that sums of coordinates cannot overflow.
    int read_long() { return std::clamp(read_integer<std::int32_t>(), -(1 << 24), 1 << 24); }
    Size read_size() { return {read_word(), read_word()}; }
    std::string read_string() { return std::string(read_bytes(read_word())); }

private:
    template <class Integer>
    Integer read_integer() {
        Integer value = 0;
        const std::string_view bytes = read_bytes(sizeof value);
        std::memcpy(&value, bytes.data(), bytes.size());
        return std::endian::native == std::endian::little ? value : std::byteswap(value);
    }

    std::string_view bytes_;
};

class SpriteParser {
public:
    Sprite parse(std::string_view bytes) && {
        FieldReader file(bytes);
        const int frame_count = read_header(FieldReader(file.read_bytes(128)), bytes);
        while (std::ssize(sprite_.frames) < frame_count) {
            read_frame(file.read_block());
        }
        for (Tag& tag : sprite_.tags) {
            tag.last_frame = std::min(tag.last_frame, frame_count - 1);
        }
        std::erase_if(sprite_.tags,
                      [](const Tag& tag) { return tag.first_frame > tag.last_frame; });
        return std::move(sprite_);
    }

private:
    /// Returns the number of frames.
    int read_header(FieldReader header, std::string_view bytes) {
        sprite_.file_size = bytes.size();
        if (const std::uint32_t declared_size = header.read_dword(); declared_size > bytes.size()) {
            throw_decode_error(std::format("the file is truncated to {} of its {} bytes",
                                           bytes.size(), declared_size));
        }
        header.read_word();
        const int frame_count = header.read_word();
        sprite_.size = header.read_size();
        validate_declared_size(sprite_.size.width, sprite_.size.height, bytes, 1 << 12);
        const int depth = header.read_word();
        if (frame_count == 0 || (depth != 8 && depth != 16 && depth != 32)) {
            throw_decode_error(std::format("its header declares {} frames of {} bits per pixel",
                                           frame_count, depth));
        }
        sprite_.bytes_per_pixel = depth / 8;
        const std::uint32_t flags = header.read_dword();
        has_layer_opacity_ = (flags & 1) != 0;
        composites_groups_ = (flags & 2) != 0;
        default_duration_ms_ = header.read_word();
        header.read_bytes(8);
        sprite_.transparent_index = header.read_byte();
        header.read_bytes(7);
        sprite_.grid_cell = {header.read_short(), header.read_short(), header.read_word(),
                             header.read_word()};
        return frame_count;
    }

    void read_frame(FieldReader frame) {
        if (frame.read_word() != 0xF1FA) {
            throw_decode_error(
                std::format("the header of frame {} is corrupt", sprite_.frames.size() + 1));
        }
        const std::uint32_t old_chunk_count = frame.read_word();
        const int duration_ms = frame.read_word();
        frame.read_word();
        const std::uint32_t chunk_count = frame.read_dword();
        sprite_.frames.push_back(
            {duration_ms > 0 ? duration_ms : std::max(default_duration_ms_, 1)});
        for (std::uint32_t i = 0; i < (chunk_count > 0 ? chunk_count : old_chunk_count); ++i) {
            read_chunk(frame.read_block());
        }
        if (!shared_palette_ || *shared_palette_ != palette_) {
            shared_palette_ = std::make_shared<const Palette>(palette_);
        }
        sprite_.frames.back().palette = shared_palette_;
    }

    void read_chunk(FieldReader chunk) {
        switch (ChunkType(chunk.read_word())) {
        case ChunkType::old_palette: return read_old_palette(chunk, 255);
        case ChunkType::old_6_bit_palette: return read_old_palette(chunk, 63);
        case ChunkType::layer: return read_layer(chunk);
        case ChunkType::cel: return read_cel(chunk);
        case ChunkType::tags: return read_tags(chunk);
        case ChunkType::palette: return read_palette(chunk);
        case ChunkType::slice: return read_slice(chunk);
        case ChunkType::tileset: return read_tileset(chunk);
        }
    }

    void read_old_palette(FieldReader& chunk, int max_level) {
        const auto read_level = [&] { return std::uint8_t(chunk.read_byte() * 255 / max_level); };
        std::size_t index = 0;
        for (int packet_count = has_new_palette_ ? 0 : chunk.read_word(); packet_count > 0;
             --packet_count) {
            index += chunk.read_byte();
            const int color_count = chunk.read_byte();
            for (int i = 0; i < (color_count == 0 ? 256 : color_count); ++i) {
                set_palette_entry(index++, {read_level(), read_level(), read_level(), 255});
            }
        }
    }

    void read_palette(FieldReader& chunk) {
        has_new_palette_ = true;
        chunk.read_dword();
        const std::uint32_t first_index = chunk.read_dword();
        const std::uint32_t last_index = chunk.read_dword();
        chunk.read_bytes(8);
        for (std::size_t index = first_index; index <= last_index; ++index) {
            const bool has_name = (chunk.read_word() & 1) != 0;
            set_palette_entry(index, {chunk.read_byte(), chunk.read_byte(), chunk.read_byte(),
                                      chunk.read_byte()});
            if (has_name) {
                chunk.read_string();
            }
        }
    }

    /// An RGBA sprite may have more entries than a pixel can index.
    void set_palette_entry(std::size_t index, Color color) {
        if (index < palette_.size()) {
            palette_[index] = color;
        }
    }

    void read_layer(FieldReader& chunk) {
        const int flags = chunk.read_word();
        const int type = chunk.read_word();
        const std::size_t depth = chunk.read_word();
        chunk.read_size();
        const int blend_mode = chunk.read_word();
        const int opacity = chunk.read_byte();
        chunk.read_bytes(3);
        const std::string name = chunk.read_string();
        if (type > 2 || blend_mode > std::to_underlying(BlendMode::divide) ||
            depth > std::min<std::size_t>(open_groups_.size(), limits::max_nesting_depth)) {
            throw_decode_error(std::format(
                "layer \"{}\" has an unsupported type ({}), blend mode ({}) or child level ({})",
                name, type, blend_mode, depth));
        }
        open_groups_.resize(depth);
        const bool is_parent_visible = depth == 0 || sprite_.layers[open_groups_.back()].is_visible;
        sprite_.layers.push_back(
            {.is_visible = is_parent_visible && (flags & 1) != 0 && (flags & 64) == 0,
             .is_background = (flags & 8) != 0,
             .blend_mode = BlendMode(blend_mode),
             .opacity = has_layer_opacity_ ? opacity : 255,
             .parent_index = composites_groups_ && depth > 0 ? std::optional(open_groups_.back())
                                                             : std::nullopt,
             .tileset_id = type == 2 ? std::optional(chunk.read_dword()) : std::nullopt});
        if (type == 1) {
            open_groups_.push_back(int(sprite_.layers.size()) - 1);
        }
    }

    void read_cel(FieldReader& chunk) {
        const int layer_index = chunk.read_word();
        const auto throw_cel_error = [&](std::string_view cause) {
            throw_decode_error(std::format("the cel of layer {} in frame {} {}", layer_index + 1,
                                           sprite_.frames.size(), cause));
        };
        Cel cel{{chunk.read_short(), chunk.read_short()}, chunk.read_byte()};
        const auto type = CelType(chunk.read_word());
        cel.z_index = chunk.read_short();
        chunk.read_bytes(5);
        if (layer_index >= std::ssize(sprite_.layers) || type > CelType::tilemap) {
            throw_cel_error("has no such layer, or an unknown type");
        }
        if (type == CelType::linked) {
            const std::size_t frame_index = chunk.read_word();
            if (frame_index >= sprite_.frames.size() ||
                !sprite_.frames[frame_index].cels.contains(layer_index)) {
                throw_cel_error("is linked to a cel that does not exist");
            }
            const Cel& original = sprite_.frames[frame_index].cels.at(layer_index);
            cel.data = original.data;
            cel.tilemap = original.tilemap;
        } else {
            const Size size = chunk.read_size();
            if (type == CelType::tilemap) {
                cel.tilemap = {chunk.read_word() / 8,
                               chunk.read_dword(),
                               {chunk.read_dword(), chunk.read_dword(), chunk.read_dword()}};
                chunk.read_bytes(10);
                if (cel.tilemap->bytes_per_tile < 1 || cel.tilemap->bytes_per_tile > 4) {
                    throw_cel_error("has an unsupported number of bits per tile");
                }
            }
            cel.data = {size, chunk.read_remainder(), type != CelType::raw};
        }
        sprite_.frames.back().cels[layer_index] = cel;
    }

    void read_tags(FieldReader& chunk) {
        const int tag_count = chunk.read_word();
        chunk.read_bytes(8);
        for (int i = 0; i < tag_count; ++i) {
            Tag tag{{}, chunk.read_word(), chunk.read_word()};
            const int direction = chunk.read_byte();
            tag.is_reversed = (direction & 1) != 0;
            tag.is_ping_pong = (direction & 2) != 0;
            chunk.read_bytes(12);
            const std::string name = chunk.read_string();
            tag.name = tag_names_.generate_name(name.empty() ? "tag" : name);
            sprite_.tags.push_back(std::move(tag));
        }
    }

    void read_slice(FieldReader& chunk) {
        const std::uint32_t key_count = chunk.read_dword();
        const std::uint32_t flags = chunk.read_dword();
        chunk.read_dword();
        const std::string name = chunk.read_string();
        for (std::uint32_t i = 0; i < key_count; ++i) {
            const int frame_index = chunk.read_long();
            const Rect bounds{chunk.read_long(), chunk.read_long(), chunk.read_long(),
                              chunk.read_long()};
            const Rect region = bounds & Rect::from_size(sprite_.size);
            chunk.read_bytes((flags & 1) != 0 ? 16 : 0);
            std::optional<Point> pivot;
            if ((flags & 2) != 0) {
                const int side = limits::max_sheet_side;
                pivot = Rect::from_edges(-side, -side, side, side)
                            .clamp_point(Point{chunk.read_long(), chunk.read_long()} +
                                         bounds.get_origin() - region.get_origin());
            }
            if (!region.empty()) {
                sprite_.slices.push_back({slice_names_.generate_name(name.empty() ? "slice" : name),
                                          frame_index, region, pivot});
                return;
            }
        }
    }

    void read_tileset(FieldReader& chunk) {
        SpriteTileset& tileset = sprite_.tilesets[chunk.read_dword()];
        const std::uint32_t flags = chunk.read_dword();
        const std::int64_t tile_count = chunk.read_dword();
        tileset = {chunk.read_size()};
        const auto [width, height] = tileset.tile_size;
        if (width == 0 || height == 0 || tile_count * height > limits::max_sheet_pixels / width) {
            throw_decode_error(std::format("a tileset declares {} tiles of {}x{} pixels",
                                           tile_count, width, height));
        }
        chunk.read_bytes(16);
        chunk.read_string();
        chunk.read_bytes((flags & 1) != 0 ? 8 : 0);
        if ((flags & 2) != 0) {
            tileset.data = {{width, int(tile_count * height)},
                            chunk.read_bytes(chunk.read_dword())};
        }
    }

    Sprite sprite_;
    bool has_layer_opacity_ = false;
    bool composites_groups_ = false;
    int default_duration_ms_ = 0;
    /// The indices of the groups that enclose the next layer, outermost first.
    std::vector<int> open_groups_;
    Palette palette_{};
    std::shared_ptr<const Palette> shared_palette_;
    bool has_new_palette_ = false;
    UniqueNameGenerator tag_names_{' '};
    UniqueNameGenerator slice_names_{' '};
};

} // namespace

bool is_sprite(std::string_view bytes) {
    return bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5";
}

Sprite parse_sprite(std::string_view bytes) {
    return SpriteParser().parse(bytes);
}

} // namespace ecotone::aseprite
