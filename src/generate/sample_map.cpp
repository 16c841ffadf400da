#include "generate/sample_map.hpp"

#include "grid/topology.hpp"
#include "terrain/paint.hpp"
#include "tileset/coverage.hpp"

#include <numbers>

namespace ecotone {
namespace {

using CoverageMask = std::vector<std::string_view>;

/// Returns a mask in which every key of one set occurs. The mask for `sides` has every key both
/// inside and outside the shape, as `base-n` requires.
CoverageMask get_coverage_mask(Scheme scheme) {
    // clang-format off
    switch (scheme) {
    case Scheme::blob:
        return {"....#.....#....",
                "....##.#.##....",
                ".#####...#####.",
                "##.#########.##",
                "######.#.######",
                ".#############.",
                "##.#.#.#.#.#.##",
                ".#############.",
                "######.#.######",
                "##.#########.##",
                ".#####...#####.",
                "....##.#.##....",
                "....#.....#...."};
    case Scheme::overlay:
        return {"###.#.....#.###",
                "##.....#.....##",
                "#...##...##...#",
                "#..####.####..#",
                "..###########..",
                "#.###########.#",
                "...####.####...",
                "#.###########.#",
                "..###########..",
                "#..####.####..#",
                "#...##...##...#",
                "##.....#.....##",
                "###.#.....#.###"};
    case Scheme::reduced:
        return {"..##.##..",
                "..#####..",
                "...###...",
                "#..###..#",
                "...###...",
                "..#####..",
                "..##.##.."};
    case Scheme::corners:
        return {".#####.",
                ".#####.",
                ".#####.",
                "#.###.#",
                ".#####.",
                ".#####.",
                ".#####."};
    default:
        return {"..#..#..#..",
                ".###...###.",
                ".#########.",
                "#####.#####",
                ".##.#.#.##.",
                "#####.#####",
                ".#########.",
                ".###...###.",
                "..#..#..#.."};
    }
    // clang-format on
}

/// A legal map fragment whose perimeter is entirely `background`.
struct MapFragment {
    Terrain background = 0;
    TerrainGrid points;
};

MapFragment make_border_fragment(Scheme scheme, Border border) {
    // In schemes where junior tiles show the border, those tiles also need junior neighbors on all
    // sides.
    const int margin = scheme == Scheme::blob || scheme == Scheme::sides ? 1 : 2;
    const CoverageMask mask = get_coverage_mask(scheme);
    const Rect mask_rect{margin, margin, int(mask.front().size()), int(mask.size())};
    MapFragment fragment{border.junior,
                         TerrainGrid(mask_rect.get_expanded(margin).size(), border.junior)};
    for_each_point(mask_rect, [&](Point p) {
        fragment.points.set(p, mask[p.y - margin][p.x - margin] == '#' ? border.senior
                                                                       : border.junior);
    });
    return fragment;
}

/// Arranges items in a grid that is square or slightly wider than tall.
class GridArrangement {
public:
    explicit GridArrangement(std::size_t count)
        : count_(int(count)), column_count_(int(std::ceil(std::sqrt(double(count))))) {}

    Size size() const { return {column_count_, (count_ + column_count_ - 1) / column_count_}; }
    Point get_position(std::size_t index) const {
        return {int(index) % column_count_, int(index) / column_count_};
    }

private:
    int count_;
    int column_count_;
};

MapFragment make_neighborhood_fragment(std::span<const Pattern> patterns) {
    constexpr int pitch = 4;
    const Terrain center_terrain = patterns.front().center;
    const GridArrangement arrangement(patterns.size());
    const Size size{arrangement.size().width * pitch + 1, arrangement.size().height * pitch + 1};
    MapFragment fragment{center_terrain, TerrainGrid(size, center_terrain)};
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        const Point center{arrangement.get_position(i).x * pitch + 2,
                           arrangement.get_position(i).y * pitch + 2};
        for (const Direction side : sides) {
            fragment.points.set(center + to_offset(side), patterns[i][side]);
        }
    }
    return fragment;
}

std::vector<Terrain> list_aliases(const Tileset& tileset, Terrain base, TerrainRole role) {
    std::vector<Terrain> aliases;
    for (Terrain terrain = 0; const TerrainDefinition& definition : tileset.terrains) {
        if (definition.role == role && definition.junior == base) {
            aliases.push_back(terrain);
        }
        ++terrain;
    }
    return aliases;
}

/// A plateau with every column of its face, and a wide and a narrow cut of each opening.
MapFragment make_face_fragment(const Tileset& tileset, Terrain terrain) {
    const TerrainDefinition& definition = tileset.terrains[terrain];
    const std::vector<Terrain> openings = list_aliases(tileset, terrain, TerrainRole::opening);
    constexpr int opening_pitch = 6;
    const int width = std::max(opening_pitch * int(openings.size()) + 2, 5);
    MapFragment fragment{definition.junior,
                         TerrainGrid({width + 8, definition.face.height + 9}, definition.junior)};
    for (const Rect area : {Rect{2, 2, width + 1, 3}, {3, 5, width, 1}, {width + 5, 3, 1, 2}}) {
        fragment.points.fill(PointSet(area), terrain);
    }
    for (int x = 4; const Terrain opening : openings) {
        fragment.points.fill(PointSet(Rect{x, 5, 3, 1}) | PointSet(Rect{x + 4, 5, 1, 1}), opening);
        x += opening_pitch;
    }
    return fragment;
}

/// Steep and gentle floors and ceilings, in both directions.
MapFragment make_slope_fragment(const Tileset& tileset, Terrain terrain) {
    constexpr std::array row_insets{6, 4, 2, 1, 0, 0, 0, 1, 2, 4, 6};
    constexpr int width = 15;
    const Terrain background = tileset.terrains[tileset.terrains[terrain].junior].junior;
    MapFragment fragment{background,
                         TerrainGrid({width + 2, int(row_insets.size()) + 2}, background)};
    for (int y = 1; const int inset : row_insets) {
        fragment.points.fill(PointSet(Rect{1 + inset, y++, width - 2 * inset, 1}), terrain);
    }
    return fragment;
}

std::vector<MapFragment> make_fragments(const Tileset& tileset, const TerrainRules& rules) {
    const Scheme scheme = tileset.scheme;
    const std::vector<Border> borders = list_borders(rules);
    std::vector<MapFragment> fragments;
    fragments.reserve(borders.size());
    for (const Border border : borders) {
        fragments.push_back(make_border_fragment(scheme, border));
    }
    if (scheme == Scheme::base_n) {
        std::map<Terrain, std::vector<Pattern>> uncovered_patterns;
        for (const Pattern& pattern : get_standard_patterns(scheme, rules)) {
            const std::vector<Terrain> pattern_terrains = pattern.get_terrains();
            const bool is_listed =
                std::ranges::count(borders,
                                   Border{pattern_terrains.back(), pattern_terrains.front()}) != 0;
            if (pattern_terrains.size() > 2 || (pattern_terrains.size() == 2 && !is_listed)) {
                uncovered_patterns[pattern.center].push_back(pattern);
            }
        }
        for (const auto& [center_terrain, patterns] : uncovered_patterns) {
            fragments.push_back(make_neighborhood_fragment(patterns));
        }
    }
    for (Terrain terrain = 0; const TerrainDefinition& definition : tileset.terrains) {
        if (definition.role == TerrainRole::slope) {
            fragments.push_back(make_slope_fragment(tileset, terrain));
        } else if (terrain != 0 && definition.role == TerrainRole::plain &&
                   (definition.face.height > 0 ||
                    !list_aliases(tileset, terrain, TerrainRole::opening).empty())) {
            fragments.push_back(make_face_fragment(tileset, terrain));
        }
        ++terrain;
    }
    return fragments;
}

/// Returns the gap needed for the transition rings between the backgrounds of adjacent fragments.
int compute_fragment_gap(std::span<const MapFragment> fragments, const GridArrangement& arrangement,
                         const TerrainRules& tree_rules) {
    int step_count = 1;
    for (std::size_t a = 0; a < fragments.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (Rect{-1, -1, 3, 3}.contains(arrangement.get_position(a) -
                                            arrangement.get_position(b))) {
                step_count = std::max(step_count, tree_rules.get_distance(fragments[a].background,
                                                                          fragments[b].background));
            }
        }
    }
    return step_count - 1;
}

/// Drops the further borders. Painting with only the tree never fails, and is legal under the full
/// rules.
TerrainRules make_tree_rules(const TerrainRules& rules) {
    return TerrainRules({rules.get_juniors().begin(), rules.get_juniors().end()});
}

/// Returns an ellipse with a perturbed outline. `scale` is its size relative to `area`.
PointSet make_blob_region(Rect area, double scale, double phase) {
    const Vec radius = Vec::from_size(area.size()) / 2;
    return PointSet(area).filter([&](Point p) {
        const Vec offset =
            (Vec::from_point(p - area.get_origin()) + Vec{0.5, 0.5} - radius) / radius;
        const double angle = std::atan2(offset.y, offset.x);
        const double shore_radius =
            0.84 + 0.1 * std::sin(3 * angle + phase) + 0.06 * std::cos(5 * angle);
        return offset.get_length() < shore_radius * scale;
    });
}

/// Cuts each opening into the south rim of its base, and turns the base's upper half into slopes.
void paint_aliases(TerrainGrid& points, const Tileset& tileset, Terrain base, Rect area) {
    const PointSet base_points =
        points.find_points(PointSet(area), [=](Terrain t) { return t == base; });
    Rect upper_half = base_points.get_bounds();
    upper_half.height /= 2;
    for (const Terrain slope : list_aliases(tileset, base, TerrainRole::slope)) {
        points.fill(base_points.get_clipped(upper_half), slope);
    }
    const Rect south_rim =
        base_points.get_clipped({area.x, base_points.get_bounds().get_bottom() - 1, area.width, 1})
            .get_bounds();
    const std::vector<Terrain> openings = list_aliases(tileset, base, TerrainRole::opening);
    for (int index = 1; const Terrain opening : openings) {
        const int x = south_rim.x + south_rim.width * index++ / (int(openings.size()) + 1);
        points.fill(base_points.get_clipped({x, south_rim.y, 1, 1}), opening);
    }
}

void paint_island(TerrainGrid& points, const Tileset& tileset, Rect area) {
    const TerrainRules rules = tileset.get_rules();
    std::vector<Terrain> terrains;
    std::vector<Terrain> juniors;
    for (const Border border : list_borders(make_tree_rules(rules))) {
        if (rules.resolve_alias(border.senior) == border.senior) {
            terrains.push_back(border.senior);
            juniors.push_back(border.junior);
        }
    }
    std::vector<int> levels(tileset.terrains.size());
    for (const Terrain terrain : terrains) {
        levels[terrain] = levels[rules.get_junior(terrain)] + 1;
    }
    const int level_count = std::ranges::max(levels);
    for (int index = 0; const Terrain terrain : terrains) {
        const Terrain junior = rules.get_junior(terrain);
        const auto sibling_count = int(std::ranges::count(juniors, junior));
        const auto sibling_index =
            int(std::count(juniors.begin(), juniors.begin() + index++, junior));
        // Siblings divide their junior's bounds into equal columns.
        const Rect junior_bounds =
            points.find_points(PointSet(area), [=](Terrain t) { return t == junior; }).get_bounds();
        // A raised terrain leaves room for its face.
        const Rect target_rect{junior_bounds.x +
                                   junior_bounds.width * sibling_index / sibling_count,
                               junior_bounds.y, junior_bounds.width / sibling_count,
                               junior_bounds.height - tileset.terrains[terrain].face.height};
        const int level = levels[terrain];
        const double scale = level == 1 ? 1 : 1 - 0.4 / (level_count - level + 1);
        if (!target_rect.empty()) {
            const PointSet junior_points =
                points.find_points([=](Terrain t) { return t == junior; });
            points.fill(make_blob_region(target_rect, scale, terrain * std::numbers::phi) &
                            Topology().erode(junior_points),
                        terrain);
        }
    }
    for (const Terrain terrain : terrains) {
        paint_aliases(points, tileset, terrain, area);
    }
}

Map make_map_from_grid(const TilesetPtr& tileset, TerrainGrid points) {
    Map map = create_map(to_tile_grid_size(tileset->scheme, points.size()), tileset);
    map.layers.front().as<TerrainLayer>()->field.points = std::move(points);
    return map;
}

} // namespace

Map make_sample_map(const TilesetPtr& tileset) {
    const TerrainRules rules = tileset->get_rules();
    const std::vector<MapFragment> fragments = make_fragments(*tileset, rules);
    if (fragments.empty()) {
        return create_map({12, 8}, tileset);
    }
    const TerrainRules tree_rules = make_tree_rules(rules);
    const GridArrangement arrangement(fragments.size());
    const int gap = compute_fragment_gap(fragments, arrangement, tree_rules);
    Rect max_fragment_bounds;
    for (const MapFragment& fragment : fragments) {
        max_fragment_bounds = max_fragment_bounds | fragment.points.get_bounds();
    }
    const Size pitch{max_fragment_bounds.width + gap, max_fragment_bounds.height + gap};
    const auto get_fragment_rect = [&](std::size_t index) {
        return max_fragment_bounds.get_translated(
            {arrangement.get_position(index).x * pitch.width,
             arrangement.get_position(index).y * pitch.height});
    };

    TerrainGrid points({arrangement.size().width * pitch.width - gap,
                        arrangement.size().height * pitch.height - gap});
    if (std::ssize(fragments) < arrangement.size().get_area()) {
        paint_island(points, *tileset, get_fragment_rect(fragments.size()));
    }
    for (std::size_t i = 0; i < fragments.size(); ++i) {
        paint_terrain(points, tree_rules, fragments[i].background, PointSet(get_fragment_rect(i)));
    }
    for (std::size_t i = 0; i < fragments.size(); ++i) {
        const TerrainGrid& fragment = fragments[i].points;
        const Point origin = get_fragment_rect(i).get_origin() +
                             Point{(max_fragment_bounds.width - fragment.size().width) / 2,
                                   (max_fragment_bounds.height - fragment.size().height) / 2};
        for_each_point(fragment.get_bounds(),
                       [&](Point p) { points.set(origin + p, fragment.at(p)); });
    }
    return make_map_from_grid(tileset, std::move(points));
}

Map make_island_map(const TilesetPtr& tileset, Size size) {
    TerrainGrid points(to_point_grid_size(tileset->scheme, size));
    paint_island(points, *tileset, points.get_bounds());
    return make_map_from_grid(tileset, std::move(points));
}

} // namespace ecotone
