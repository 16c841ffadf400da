#include "tileset/recipe.hpp"

#include "core/limits.hpp"

#include <numeric>
#include <set>

namespace ecotone {
namespace {

bool is_pixel_in_region(Direction region, Point pixel, Size tile_size) {
    const Point offset = to_offset(region);
    if (region >= north_east) {
        return (pixel.x >= tile_size.width / 2) == (offset.x > 0) &&
               (pixel.y >= tile_size.height / 2) == (offset.y > 0);
    }
    // Relative to the tile center, scaled so that the tile is square.
    const int x = (2 * pixel.x + 1 - tile_size.width) * tile_size.height;
    const int y = (2 * pixel.y + 1 - tile_size.height) * tile_size.width;
    if (std::abs(x) > std::abs(y)) {
        return region == (x > 0 ? east : west);
    }
    return region == (y > 0 ? south : north);
}

Image shear_image(const Image& image, Shear shear) {
    Image result(image.size());
    for_each_point(image.get_bounds(), [&](Point p) {
        const double half_tiles =
            std::lerp(shear.west_shift, shear.east_shift, (p.x + 0.5) / image.get_width());
        const double shift = std::floor(half_tiles * image.get_height() / 2 + 0.5);
        if (const Point source{p.x, p.y - int(shift)}; image.get_bounds().contains(source)) {
            result[p] = image[shear.moves_pixels ? source : p];
        }
    });
    return result;
}

std::int64_t get_animation_duration(std::span<const SheetFrame> animation) {
    std::int64_t duration_ms = 0;
    for (const SheetFrame frame : animation) {
        duration_ms += frame.duration_ms;
    }
    return duration_ms;
}

} // namespace

SheetTile get_frame_at(const Tileset& tileset, SheetTile tile, std::int64_t time_ms) {
    const auto& animation = tileset.get_tile_metadata(tile).animation;
    time_ms %= std::max<std::int64_t>(get_animation_duration(animation), 1);
    for (const SheetFrame frame : animation) {
        time_ms -= frame.duration_ms;
        if (time_ms < 0) {
            return SheetTile::from_cell(tile.sheet, frame.cell, tile.get_flips());
        }
    }
    return tile;
}

Recipe crop_to_quarters(const Recipe& recipe, std::span<const Direction> quarter_corners) {
    Recipe quarters;
    for (const Direction corner : quarter_corners) {
        for (Piece piece : recipe) {
            if (std::exchange(piece.region, corner).value_or(corner) == corner) {
                quarters.push_back(piece);
            }
        }
    }
    return quarters;
}

Image render_recipe(const Tileset& tileset, const Recipe& recipe, int time_ms) {
    const Size size = tileset.tile_size;
    Image result(size);
    for (const Piece& piece : recipe) {
        Image piece_image = piece.tile.has_art()
                                ? tileset.get_tile_image(get_frame_at(tileset, piece.tile, time_ms))
                                      .get_resized(size)
                                : Image(size, piece.color);
        if (piece.region) {
            for_each_point(piece_image.get_bounds(), [&](Point p) {
                piece_image[p] =
                    is_pixel_in_region(*piece.region, p, size) ? piece_image[p] : Color{};
            });
        }
        result.draw(piece.shear == Shear{} ? piece_image : shear_image(piece_image, piece.shear),
                    {});
    }
    return result;
}

std::vector<int> compute_frame_durations(const Tileset& tileset, const Recipe& recipe) {
    // The least common multiple of the durations can be very large, so the loop is capped.
    constexpr std::int64_t max_loop_ms = limits::max_frame_duration_ms;
    std::int64_t loop_ms = 1;
    for (const Piece& piece : recipe) {
        const std::int64_t duration_ms =
            get_animation_duration(tileset.get_tile_metadata(piece.tile).animation);
        loop_ms = std::min(std::lcm(loop_ms, std::max<std::int64_t>(duration_ms, 1)), max_loop_ms);
    }
    std::set<std::int64_t> frame_boundaries;
    for (const Piece& piece : recipe) {
        const auto& animation = tileset.get_tile_metadata(piece.tile).animation;
        std::int64_t time_ms = 0;
        for (std::size_t i = 0;
             !animation.empty() && time_ms < loop_ms && i < limits::max_frame_count; ++i) {
            time_ms += animation[i % animation.size()].duration_ms;
            frame_boundaries.insert(std::min(time_ms, loop_ms));
        }
    }
    frame_boundaries.erase(0);
    std::vector<int> durations(frame_boundaries.size());
    std::adjacent_difference(frame_boundaries.begin(), frame_boundaries.end(), durations.begin());
    durations.resize(std::min<std::size_t>(durations.size(), limits::max_frame_count));
    return durations;
}

} // namespace ecotone
