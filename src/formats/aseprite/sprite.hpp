#pragma once

// Aseprite's .aseprite and .ase files, as specified in its docs/ase-file-specs.md.

#include "formats/aseprite/blend_modes.hpp"
#include "image/image.hpp"

#include <array>
#include <map>
#include <memory>

namespace ecotone::aseprite {

struct SpriteLayer {
    /// False also for a reference layer, and inside a hidden group.
    bool is_visible = true;
    bool is_background = false;
    BlendMode blend_mode = BlendMode::normal;
    int opacity = 255;
    /// The enclosing group, if the file composites each group separately.
    std::optional<int> parent_index{};
    std::optional<std::uint32_t> tileset_id{};
};

/// Rows of pixels or of tiles, as stored in the file.
struct PixelData {
    Size size{};
    std::string_view bytes{};
    bool is_compressed = true;
};

struct TilemapFormat {
    int bytes_per_tile = 4;
    std::uint32_t id_mask = 0;
    /// Horizontal, vertical and diagonal.
    std::array<std::uint32_t, 3> flip_masks{};
};

struct Cel {
    Point position{};
    int opacity = 255;
    int z_index = 0;
    PixelData data{};
    std::optional<TilemapFormat> tilemap{};
};

using Palette = std::array<Color, 256>;

struct SpriteFrame {
    int duration_ms = 100;
    /// By layer index. Links are resolved.
    std::map<int, Cel> cels{};
    std::shared_ptr<const Palette> palette{};
};

struct SpriteTileset {
    Size tile_size{};
    /// All tiles in one column. Empty if they are in an external file.
    std::optional<PixelData> data{};
};

struct Tag {
    /// Unique, and not empty.
    std::string name;
    int first_frame = 0;
    int last_frame = 0;
    bool is_reversed = false;
    bool is_ping_pong = false;
};

/// The first key of a slice.
struct Slice {
    std::string name;
    int frame_index = 0;
    /// Clipped to the canvas, and not empty.
    Rect region{};
    /// Relative to `region`.
    std::optional<Point> pivot{};
};

/// Refers to the bytes that it was parsed from.
struct Sprite {
    std::size_t file_size = 0;
    Size size{};
    /// 4 for RGBA, 2 for grayscale and 1 for indexed.
    int bytes_per_pixel = 4;
    int transparent_index = 0;
    /// The origin and size of one cell of Aseprite's grid. Empty if the file has none.
    Rect grid_cell{};
    std::vector<SpriteLayer> layers{};
    /// Never empty.
    std::vector<SpriteFrame> frames{};
    std::map<std::uint32_t, SpriteTileset> tilesets{};
    std::vector<Tag> tags{};
    std::vector<Slice> slices{};
};

/// Checks only the magic number.
bool is_sprite(std::string_view bytes);

/// Inflates nothing. Throws if `bytes` is truncated or corrupt, or the canvas exceeds the limits.
Sprite parse_sprite(std::string_view bytes);

/// Flattens the visible layers of each frame in `frame_indices`. Throws if pixel data is corrupt,
/// or the work is out of proportion to the file's size.
std::vector<Image> render_frames(const Sprite& sprite, std::span<const int> frame_indices);

} // namespace ecotone::aseprite
