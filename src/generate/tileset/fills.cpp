#include "generate/tileset/fills.hpp"

#include "generate/tileset/palette.hpp"

namespace ecotone::generator::fills {
namespace {

/// Returns the cell counts that give noise cells of `cell_size` pixels at any tile size.
Size count_noise_cells(const TileVariantSeeds& tile_variant, Size cell_size) {
    return {tile_variant.size.width / cell_size.width, tile_variant.size.height / cell_size.height};
}

template <class ToneFunction>
Image draw_tones(const TileVariantSeeds& tile_variant, const ColorRamp& ramp,
                 ToneFunction get_tone) {
    Image image(tile_variant.size);
    for_each_point(image.get_bounds(), [&](Point p) { image[p] = ramp.get_nearest(get_tone(p)); });
    return image;
}

/// Patches one tone above and below the base tone, with fine noise at their edges.
Image draw_mottled(const TileVariantSeeds& tile_variant, const ColorRamp& ramp, Size patch_cells,
                   Size grain_size, float contrast) {
    const ScalarField tones = make_value_noise(
        tile_variant,
        {{patch_cells, 0.55F * contrast, 0.25F},
         {{patch_cells.width * 2 + 1, patch_cells.height * 2 + 1}, 0.3F * contrast, 0.6F},
         {count_noise_cells(tile_variant, grain_size), 0.46F * contrast}});
    return draw_tones(tile_variant, ramp, [&](Point p) {
        return ColorRamp::base_tone + std::clamp(tones[p], -1.F, 1.F);
    });
}

/// Scatters small sprites on a tile so that they overlap neither its sides nor each other.
class DecalScatter {
public:
    DecalScatter(Image& image, const TileVariantSeeds& tile_variant)
        : image_(image), rng_(tile_variant.variant_seed) {}

    /// `density` is the mean number of decals per 32-pixel tile.
    void add(double density, const ColorRamp& ramp,
             std::initializer_list<std::string_view> sprites) {
        for (int remaining_count =
                 rng_.round_stochastically(density * double(image_.size().get_area()) / 1024);
             remaining_count > 0; --remaining_count) {
            place_decal(parse_sprite(sprites.begin()[rng_.next_index(int(sprites.size()))], ramp));
        }
    }

private:
    void place_decal(const Image& decal) {
        constexpr int max_attempt_count = 6;
        const Size position_range{image_.get_width() - decal.get_width() - 1,
                                  image_.get_height() - decal.get_height() - 1};
        for (int i = 0; i < max_attempt_count && !Rect::from_size(position_range).empty(); ++i) {
            const Point position{1 + rng_.next_index(position_range.width),
                                 1 + rng_.next_index(position_range.height)};
            const Rect area = Rect::from_origin_size(position, decal.size());
            if (std::ranges::all_of(occupied_rects_, [&](Rect r) { return (r & area).empty(); })) {
                occupied_rects_.push_back(area.get_expanded(1));
                image_.draw(decal, position);
                return;
            }
        }
    }

    Image& image_;
    Rng rng_;
    std::vector<Rect> occupied_rects_;
};

/// Shifts alternate bands of rows in opposite directions, by an amount that depends on the frame.
Point apply_ripple(Point p, const TileVariantSeeds& tile_variant) {
    constexpr std::array<int, animation_frame_count> shifts{0, 1, -1};
    const int width = tile_variant.size.width;
    return {(p.x + width + shifts[tile_variant.frame] * (p.y / 4 % 2 == 0 ? 1 : -1)) % width, p.y};
}

Size count_stones(const TileVariantSeeds& tile_variant) {
    const auto count_for_side = [](int side) { return side < 24 ? 2 : side < 48 ? 3 : 4; };
    return {count_for_side(tile_variant.size.width), count_for_side(tile_variant.size.height)};
}

} // namespace

Image draw_water(const TileVariantSeeds& tile_variant, const ColorRamp& ramp) {
    const ScalarField wave_noise =
        make_value_noise(tile_variant, {{count_noise_cells(tile_variant, {10, 4}), 0.66F, 0.25F},
                                        {count_noise_cells(tile_variant, {5, 2}), 0.46F, 0.7F},
                                        {count_noise_cells(tile_variant, {3, 1}), 0.28F}});
    Image image = draw_tones(tile_variant, ramp, [&](Point p) {
        return ColorRamp::base_tone + wave_noise[apply_ripple(p, tile_variant)] * 0.95;
    });
    DecalScatter decals(image, tile_variant);
    // Each crest breaks, spreads and forms again.
    using Frames = std::array<std::string_view, animation_frame_count>;
    const auto get_frame = [&](const Frames& frames) { return frames[tile_variant.frame]; };
    decals.add(0.3, ramp,
               {get_frame({"....566...... ..455225544.. 4422...22.44.",
                           ".....5665.... ...45522554.. .4422...22.44",
                           "......44..... ..4.44..45.4. ..22.....2..."}),
                get_frame({"...665.... .45222554. 42....22.4", "....44.... ..4...44.. .2.....2..",
                           "..454..... 4422244... 2....22.4."})});
    decals.add(1.4, ramp,
               {get_frame({"..455... 442.2444", "...565.. .452.254", "....44.. ..4...4."}),
                get_frame({".455..45. 42.2442.4", "..44...4. .4..44...", "454..44.. 2.2442.4."}),
                get_frame({"..554. 4422.4", "...44. .42...", ".454.. 422.4."}),
                get_frame({"4...454 .454.22", ".4...55 ..565.2", "...4... 44..44."})});
    return image;
}

Image draw_lava(const TileVariantSeeds& tile_variant, const ColorRamp& ramp) {
    const ScalarField crust_noise =
        make_value_noise(tile_variant, {{count_noise_cells(tile_variant, {8, 6}), 1.5F, 0.25F},
                                        {count_noise_cells(tile_variant, {4, 3}), 0.6F, 0.7F},
                                        {count_noise_cells(tile_variant, {2, 1}), 0.3F}});
    Image image = draw_tones(tile_variant, ramp, [&](Point p) {
        return std::max(3.2 - crust_noise[apply_ripple(p, tile_variant)], 1.2);
    });
    DecalScatter(image, tile_variant)
        .add(1.2, ramp, {".55. 5665 4554 .22.", "56 45", ".455.. 4..565 ....4."});
    return image;
}

Image draw_sand(const TileVariantSeeds& tile_variant, const ColorRamp& ramp) {
    Image image = draw_mottled(tile_variant, ramp, {3, 4}, {2, 1}, 0.95F);
    DecalScatter decals(image, tile_variant);
    decals.add(
        1.2, ramp,
        {"..5555... 552222555 22....222", ".555... 5222555 2...222", "55...55 2255522 ..222.."});
    decals.add(0.22, palette::plaster, {".55. 5432 .110", "54. 321 .1."});
    decals.add(1, ramp, {"65 21", "6. 11", "5.. 1.5 ..1"});
    decals.add(5, ramp, {"5", "2", "1", "5 2"});
    return image;
}

Image draw_dirt(const TileVariantSeeds& tile_variant, const ColorRamp& ramp) {
    Image image = draw_mottled(tile_variant, ramp, {4, 4}, {2, 1}, 1.15F);
    DecalScatter decals(image, tile_variant);
    decals.add(0.6, palette::plaster, {".33. 3221 .100", "32. 210"});
    decals.add(3.5, ramp, {"55. 441 .11", "65 11", ".55. 1221", "11.. ..11"});
    decals.add(6, ramp, {"5", "1", "5 1"});
    return image;
}

Image draw_snow(const TileVariantSeeds& tile_variant, const ColorRamp& ramp) {
    Image image = draw_mottled(tile_variant, ramp, {3, 4}, {3, 1}, 0.95F);
    DecalScatter decals(image, tile_variant);
    decals.add(1.4, ramp,
               {"..6666... 662222666 22....222", ".666... 6222666 2...222", ".66. 6552 .221"});
    decals.add(3, ramp, {"6", ".6. 656 .6.", "6 2"});
    return image;
}

Image draw_grass(const TileVariantSeeds& tile_variant, const ColorRamp& ramp) {
    Image image = draw_mottled(tile_variant, ramp, {3, 3}, {1, 2}, 1.45F);
    DecalScatter decals(image, tile_variant);
    decals.add(0.22, ramp,
               {".W.... WYW... .W..W. .1.WYW ....W. ....1.",
                "..Y.... ..1..Y. Y....1. 1..Y... ...1..Y ......1", ".R.... RYR... .R..R. .1..1.",
                "B..B. 1..1. ..B.. ..1.B ....1", "W...W 1...1 ..W.. ..1.."});
    decals.add(0.75, ramp,
               {"...6... .5.5..5 .4.45.4 5.1414. .21111.", ".6..5. .5.54. 41441. .1111.",
                "..5...5.. 5.4.6.4.5 4.4.5.414 142141411 .1211121."});
    decals.add(3, ramp, {"5.5 414 .1.", ".5..5 .4.4. 2111.", "5... 4.5. 2141", "..5 5.4 411"});
    decals.add(6, ramp, {"5 2", "2.2 .2.", "5.5 .4.", "5 4", "2 2"});
    return image;
}

Image draw_undergrowth(const TileVariantSeeds& tile_variant, const ColorRamp& ramp) {
    const ScalarField tones =
        make_value_noise(tile_variant, {{count_noise_cells(tile_variant, {2, 2}), 0.9F}});
    // Lighter on small tiles, where few trees cover it.
    const double tone = std::max(2.6 - 2 * tile_variant.get_scale(), 1.2);
    return draw_tones(tile_variant, ramp, [&](Point p) { return tone + tones[p]; });
}

Image draw_stone(const TileVariantSeeds& tile_variant, const ColorRamp& ramp) {
    const ScalarField wear_noise =
        make_value_noise(tile_variant, {{count_noise_cells(tile_variant, {4, 3}), 0.4F},
                                        {count_noise_cells(tile_variant, {2, 1}), 0.2F}});
    return draw_tones(tile_variant, ramp, [&](Point p) {
        const VoronoiSample cell = sample_voronoi(tile_variant, count_stones(tile_variant), p);
        const double light = -dot(cell.edge_normal, {0.5, 0.87});
        if (cell.edge_distance < 0.55) {
            return 1.0;
        }
        const double bevel = cell.edge_distance < 1.7 ? light * 1.3 : -dot(cell.offset, {0.5, 0.9});
        return std::max(3.1 + cell.tint * 0.8 + bevel + wear_noise[p], 1.6);
    });
}

Image draw_dark_stone(const TileVariantSeeds& tile_variant, const ColorRamp& ramp) {
    return draw_stone(tile_variant, ramp.with_tint(scale_alpha(ramp[1], 0.5)));
}

Image draw_boards(const TileVariantSeeds& tile_variant, const ColorRamp& ramp) {
    const int board_count = 2 * std::max((tile_variant.size.height + 4) / 16, 1);
    const ScalarField grain =
        make_value_noise(tile_variant, {{count_noise_cells(tile_variant, {8, 1}), 0.9F}});
    return draw_tones(tile_variant, ramp, [&](Point p) {
        // Boards straddle the tile's top and center, so that no gap falls on a tile or quarter
        // boundary.
        const auto get_board_index = [&](int y) {
            return (2 * y * board_count + tile_variant.size.height) /
                   (2 * tile_variant.size.height);
        };
        const int board_index = get_board_index(p.y);
        const int joint_x =
            int(tile_variant.size.width *
                (0.5 + 0.35 * sample_white_noise(tile_variant.variant_seed, {board_index, 0})));
        if (board_index != get_board_index(p.y + 1) ||
            (board_index % board_count != 0 && p.x == joint_x)) {
            return 1.0F;
        }
        return grain[p] + (board_index != get_board_index(p.y - 1) ? 4.4F : 3.2F);
    });
}

Image draw_plain(const TileVariantSeeds& tile_variant, const ColorRamp& ramp) {
    Image image = draw_mottled(tile_variant, ramp, {3, 4}, {2, 1}, 1.1F);
    DecalScatter decals(image, tile_variant);
    decals.add(2, ramp, {"55. 441 .11", ".55. 1221", "555.. 22255 ...22"});
    decals.add(4, ramp, {"5", "2", "5 1"});
    return image;
}

} // namespace ecotone::generator::fills
