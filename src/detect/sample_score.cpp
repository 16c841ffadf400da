#include "detect/sample_score.hpp"

#include "detect/edges.hpp"
#include "detect/keyed_cells.hpp"
#include "detect/quarter_classifier.hpp"
#include "tileset/tile_picker.hpp"

#include <set>

namespace ecotone {
namespace {

using SampleMask = std::array<std::string_view, 8>;

// "#" is the base terrain, and "o" the alias, if there is one. A raised sample has a straight
// south edge, because a face continues behind a step, which would count as a seam.
// clang-format off
constexpr SampleMask plain_sample_mask{"............",
                                       ".#####....#.",
                                       ".#######..#.",
                                       ".##..###..#.",
                                       ".#######....",
                                       "..######.##.",
                                       "..######.##.",
                                       "............"};
constexpr SampleMask raised_sample_mask{"............",
                                        "..#####.....",
                                        ".#########..",
                                        ".##########.",
                                        ".##########.",
                                        ".##ooo##o##.",
                                        "............"};
constexpr SampleMask slope_sample_mask{"............",
                                       ".....ooo....",
                                       "...oooooo...",
                                       ".ooooooooo..",
                                       ".oooooooooo.",
                                       "..oooooooo..",
                                       "....ooooo...",
                                       "............"};
// clang-format on

/// Beyond this, two colors are simply different.
constexpr int max_seam_difference = 96;

/// The two outermost pixel lines of one side of an area.
struct SideProfile {
    using Line = std::array<Color, 8>;
    Line outer;
    Line inner;

    SideProfile(const Image& image, Rect area, Direction side) {
        const Point normal = to_offset(side);
        sample_edge(image, area, side, outer);
        sample_edge(image, area.get_translated({-normal.x, -normal.y}), side, inner);
    }
};

int measure_capped_difference(Color a, Color b) {
    return std::min(compute_color_difference(a, b), max_seam_difference);
}

/// How much more the art changes across the seam than beside it, in color levels.
double measure_seam_excess(const SideProfile& a, const SideProfile& b) {
    int sum = 0;
    for (std::size_t i = 0; i < a.outer.size(); ++i) {
        sum += std::max(measure_capped_difference(a.outer[i], b.outer[i]) -
                            (measure_capped_difference(a.outer[i], a.inner[i]) +
                             measure_capped_difference(b.outer[i], b.inner[i])) /
                                2,
                        0);
    }
    return sum / double(a.outer.size());
}

class SampleScorer {
public:
    SampleScorer(const TilesetPtr& tileset, Terrain terrain)
        : terrain_(terrain), layer_(paint_terrain_sample(tileset, terrain)),
          atlas_(std::make_shared<Atlas>(tileset, tileset->scheme)) {}

    /// The weighted mean over the distinct pairs of adjacent tiles, and the seams inside tiles.
    double measure_seams() {
        const Rect area = Rect::from_size(layer_.field.get_size_in_tiles());
        std::vector<TileId> tiles(area.size().get_area());
        TilePicker(atlas_).pick_area(layer_, area, make_grid_view(tiles, area.size()));
        std::set<std::tuple<TileId, Direction, TileId>> pairs;
        for_each_point({0, 0, area.width - 1, area.height - 1}, [&](Point cell) {
            const int index = cell.y * area.width + cell.x;
            pairs.emplace(tiles[index], east, tiles[index + 1]);
            pairs.emplace(tiles[index], south, tiles[index + area.width]);
        });
        double sum = 0;
        double weight_sum = 1e-9;
        for (const auto& [first, side, second] : pairs) {
            if (first == blank_tile || second == blank_tile) {
                continue;
            }
            // Assembled tiles are imperfect under any reading.
            constexpr double assembled_weight = 0.25;
            const bool is_drawn =
                std::max(atlas_->get_tile(first).variant.origin,
                         atlas_->get_tile(second).variant.origin) == TileOrigin::drawn;
            const double weight = is_drawn ? 1 : assembled_weight;
            const Image& image = get_image(first);
            const Point normal = to_offset(side);
            const Point middle{-normal.x * image.get_width() / 2,
                               -normal.y * image.get_height() / 2};
            const Rect bounds = image.get_bounds();
            double excess = measure_seam_excess({image, bounds, side},
                                                {get_image(second), bounds, get_opposite(side)});
            if (atlas_->get_tile(first).variant.origin == TileOrigin::flat) {
                excess = max_seam_difference;
            } else if (std::ranges::any_of(
                           atlas_->get_tile(first).variant.recipe,
                           [](const Piece& piece) { return piece.region.has_value(); })) {
                const Rect half = bounds & bounds.get_translated(middle);
                excess += measure_seam_excess(
                    {image, half, side},
                    {image, half.get_translated(Point{} - middle), get_opposite(side)});
            }
            sum += weight * excess;
            weight_sum += weight;
        }
        return sum / weight_sum;
    }

    /// From 0, if no side's edge tile differs from the fill at the rim, to 1.
    double measure_rim_contrast() {
        constexpr double full_contrast = 24;
        const Scheme scheme = atlas_->get_scheme();
        const auto get_profile = [&](Key blob_key, Direction side) {
            const Image& image = get_image(atlas_->get_dominant_variant(
                make_transition_pattern(scheme, terrain_, atlas_->get_rules().get_junior(terrain_),
                                        *convert_blob_key(blob_key, scheme))));
            return SideProfile(image, image.get_bounds(), side);
        };
        if (!convert_blob_key(blob_fill_key, scheme)) {
            return 1;
        }
        double sum = 0;
        for (const Direction side : sides) {
            const SideProfile rim = get_profile(make_border_key(side), side);
            const SideProfile fill = get_profile(blob_fill_key, side);
            double outer_sum = 0;
            double inner_sum = 0;
            for (std::size_t i = 0; i < rim.outer.size(); ++i) {
                outer_sum += measure_capped_difference(rim.outer[i], fill.outer[i]);
                inner_sum += measure_capped_difference(rim.inner[i], fill.inner[i]);
            }
            sum += std::min(
                std::max(outer_sum, inner_sum) / double(rim.outer.size()) / full_contrast, 1.0);
        }
        return sum / double(sides.size());
    }

private:
    const Image& get_image(TileId tile) {
        const auto [entry, is_new] = images_.try_emplace(tile);
        if (is_new) {
            entry->second = atlas_->render_tile(tile);
        }
        return entry->second;
    }

    Terrain terrain_;
    TerrainLayer layer_;
    std::shared_ptr<Atlas> atlas_;
    std::map<TileId, Image> images_;
};

} // namespace

TerrainLayer paint_terrain_sample(const TilesetPtr& tileset, Terrain terrain) {
    const TerrainDefinition& definition = tileset->terrains[terrain];
    const Terrain base = definition.role == TerrainRole::plain ? terrain : definition.junior;
    const int face_height = tileset->terrains[base].face.height;
    const SampleMask& mask = definition.role == TerrainRole::slope ? slope_sample_mask
                             : face_height > 0                     ? raised_sample_mask
                                                                   : plain_sample_mask;
    const auto row_count = int(std::ranges::find(mask, std::string_view{}) - mask.begin());
    TerrainLayer layer =
        TerrainLayer::make_filled(tileset, {int(mask.front().size()), row_count + face_height},
                                  tileset->terrains[base].junior);
    for_each_point({0, 0, int(mask.front().size()), row_count}, [&](Point p) {
        if (mask[p.y][p.x] != '.') {
            layer.field.points.set(p, mask[p.y][p.x] == 'o' ? terrain : base);
        }
    });
    return layer;
}

double compute_sample_score(const TilesetPtr& tileset, Terrain terrain) {
    constexpr double half_score_seam_excess = 4;
    constexpr double borderless_score = 0.3;
    SampleScorer scorer(tileset, terrain);
    return std::lerp(borderless_score, 1.0, scorer.measure_rim_contrast()) /
           (1 + scorer.measure_seams() / half_score_seam_excess);
}

} // namespace ecotone
