#include "generate/tileset/trees.hpp"

#include "generate/tileset/palette.hpp"

namespace ecotone::generator {
namespace {

/// Brightness of a sphere in [-1, 1]. `position` is relative to its center, in radii.
double compute_sphere_light(Vec position) {
    return -dot(position, {0.5, 0.72}) +
           0.48 * std::sqrt(std::max(1 - dot(position, position), 0.0));
}

struct LeafCluster {
    /// In units of the crown's radius.
    Vec center;
    double radius;
};

/// Returns rings of leaf clusters, outermost first, each sorted from bottom to top.
std::vector<LeafCluster> make_leaf_clusters(int width, Rng& rng) {
    const int ring_count = width < 27 ? 1 : 2;
    const double radius = ring_count == 1 ? 0.42 : 0.3;
    std::vector<LeafCluster> clusters{{{0, 0.1}, 0.75}};
    for (int ring = ring_count; ring > 0; --ring) {
        // Cosine and sine of about 1/7 or 1/11 of a full turn.
        const Vec rotation = ring == 1 ? Vec{0.62, 0.785} : Vec{0.84, 0.543};
        Vec direction{rng.next_in_range(-1, 1), -1};
        const auto start_index = std::ssize(clusters);
        for (int i = 0; i < 3 + 4 * ring; ++i) {
            direction = Vec{dot(direction, {rotation.x, -rotation.y}),
                            dot(direction, {rotation.y, rotation.x})} /
                        compute_length(direction);
            const double size = radius * rng.next_in_range(0.78, 1.1);
            clusters.push_back(
                {direction * ((1 - size) * rng.next_in_range(0.86, 1.04) * ring / ring_count),
                 size});
        }
        std::stable_sort(clusters.begin() + start_index, clusters.end(),
                         [](LeafCluster a, LeafCluster b) { return a.center.y > b.center.y; });
    }
    clusters.push_back(
        {{rng.next_in_range(-0.2, 0.05), rng.next_in_range(-0.22, -0.05)}, radius * 1.1});
    return clusters;
}

Image draw_trunk(Size tree_size) {
    Image image(tree_size);
    const int width = std::max(tree_size.width / 6, 1);
    const Rect stem{(tree_size.width - width) / 2, tree_size.height / 2, width,
                    tree_size.height - tree_size.height / 2};
    for_each_point(
        (stem | Rect{stem.x - 1, stem.y, width + 2, 1}) & image.get_bounds(), [&](Point p) {
            const bool is_root = p.y >= tree_size.height - width / 2;
            if (stem.contains(p) || is_root) {
                const double shade_offset = p.y < tree_size.height * 0.86 ? 1 : 0;
                image[p] =
                    palette::timber.get_nearest(3.2 - 2.6 * (p.x - stem.x) / width - shade_offset);
            }
        });
    return image;
}

struct Tree {
    Image image;
    Point position;

    int get_base_y() const { return position.y + image.get_height(); }
};

/// Position and diameter of a tree, as fractions of a tile.
struct TreeSite {
    Vec center{};
    double diameter = 0;
    bool crosses_west = false;
    bool crosses_north = false;

    bool is_shared() const { return crosses_west || crosses_north; }
};

/// Sites shared by all variants. Their trees are low and dark, which hides the repetition.
constexpr std::array<TreeSite, 3> edge_sites{{{{-0.04, 0.06}, 0.6, true, true},
                                              {{0.47, -0.14}, 0.56, false, true},
                                              {{0.02, 0.6}, 0.58, true, false}}};

constexpr std::array<std::array<TreeSite, 3>, 7> interior_site_layouts{{
    {{{{0.3, 0.3}, 0.62}, {{0.68, 0.6}, 0.66}}},
    {{{{0.72, 0.3}, 0.6}, {{0.36, 0.6}, 0.7}}},
    {{{{0.25, 0.28}, 0.5}, {{0.74, 0.3}, 0.54}, {{0.5, 0.68}, 0.58}}},
    {{{{0.24, 0.25}, 0.46}, {{0.6, 0.5}, 0.8}}},
    {{{{0.46, 0.3}, 0.66}, {{0.26, 0.7}, 0.48}, {{0.76, 0.68}, 0.5}}},
    {{{{0.38, 0.38}, 0.76}, {{0.76, 0.7}, 0.48}}},
    {{{{0.66, 0.36}, 0.7}, {{0.3, 0.66}, 0.54}}},
}};

Tree make_tree(const TreeSite& site, const TileVariantSeeds& tile_variant, const ColorRamp& ramp) {
    Rng rng(site.is_shared() ? tile_variant.shared_seed : tile_variant.variant_seed);
    const bool is_conifer = !site.is_shared() && site.diameter < 0.7 && rng.next_index(4) == 0;
    const Vec tile_size = Vec::from_size(tile_variant.size);
    const Point extent =
        (tile_size * (is_conifer ? Vec{site.diameter * 0.9, site.diameter * 1.25 + 0.06}
                                 : Vec{site.diameter, site.diameter + 0.08}))
            .round_to_point();
    // Interior trees and their shadows must not touch the tile's outermost pixels.
    const Size max_size{std::max(tile_variant.size.width - 2, 1),
                        std::max(tile_variant.size.height - 4, 1)};
    const Size size{std::min(extent.x, max_size.width), std::min(extent.y, max_size.height)};
    const Vec jitter{rng.next_in_range(-0.05, 0.05), rng.next_in_range(-0.05, 0.05)};
    Point position =
        ((site.center + jitter * (site.is_shared() ? 0 : 1)) * tile_size - Vec::from_size(size) / 2)
            .round_to_point();
    position.x =
        site.crosses_west ? position.x : std::clamp(position.x, 1, 1 + max_size.width - size.width);
    position.y = site.crosses_north ? position.y
                                    : std::clamp(position.y, 1, 1 + max_size.height - size.height);

    constexpr std::array tints{Color::from_rgb(0x0C3430, 56),
                               Color{},
                               Color{},
                               Color::from_rgb(0x30A070, 24),
                               Color::from_rgb(0xC4CC30, 22),
                               Color::from_rgb(0xC4CC30, 36),
                               Color::from_rgb(0xD0C028, 54)};
    const ColorRamp leaves =
        ramp.with_tint(tints[site.is_shared() ? 0 : rng.next_index(tints.size())]);
    const std::uint32_t seed = rng.next_uint32();
    return {is_conifer ? draw_conifer(size, palette::needles, seed)
                       : draw_broadleaf(size, leaves, seed),
            position};
}

/// A tree that crosses tile or quarter boundaries is tested at a point on all of them, so that both
/// sides of each boundary get the same result.
bool can_place_tree(const Tree& tree, const TileDrawContext& context) {
    bool is_cut = false;
    const auto find_test_coordinate = [&](int start, int length, int tile_length) {
        for (const int cut :
             {0, tile_length, context.geometry.is_quartered ? tile_length / 2 : 0}) {
            if (start < cut && start + length > cut) {
                is_cut = true;
                return cut;
            }
        }
        return start + length / 2;
    };
    const Point position{find_test_coordinate(tree.position.x, tree.image.get_width(),
                                              context.tile_variant.size.width),
                         find_test_coordinate(tree.position.y, tree.image.get_height() + 2,
                                              context.tile_variant.size.height)};
    return is_cut ? context.border.is_inside_on_cut(position) : context.border.is_inside(position);
}

} // namespace

Image draw_crown(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    Rng rng(seed);

    const Vec half_size = Vec::from_size(size) / 2;
    Image image(size);
    for (const LeafCluster& cluster : make_leaf_clusters(size.width, rng)) {
        const Vec radii{cluster.radius, cluster.radius};
        const Rect area =
            Rect::from_corners(((cluster.center - radii) * half_size + half_size).floor_to_point(),
                               ((cluster.center + radii) * half_size + half_size).floor_to_point());
        for_each_point(area & image.get_bounds(), [&](Point p) {
            const Vec crown_offset = (get_pixel_center(p) - half_size) / half_size;
            const Vec cluster_offset = (crown_offset - cluster.center) / cluster.radius;
            const double leaf_noise = sample_white_noise(seed, {(p.x + p.y) / 2, p.y});
            if (dot(cluster_offset, cluster_offset) < 1 + 0.2 * leaf_noise) {
                image[p] = ramp.get_nearest(
                    std::max(2.35 + 1.5 * compute_sphere_light(crown_offset) +
                                 1.75 * compute_sphere_light(cluster_offset) + 0.6 * leaf_noise,
                             1.0));
            }
        });
    }
    // A full-strength outline would dominate a small crown.
    const double weight = std::min(size.width / 16.0, 1.0);
    draw_outline(image, scale_alpha(ramp[1], 0.6 * weight), scale_alpha(ramp[0], 0.85 * weight));
    return image;
}

Image draw_broadleaf(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    Image image = draw_trunk(size);
    image.draw(draw_crown({size.width, std::min(size.width, size.height * 5 / 6 + 1)}, ramp, seed),
               {});
    return image;
}

Image draw_conifer(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    const int tier_count = std::clamp(size.height / 9 + 1, 2, 5);
    const double height = size.height * 0.88;
    Image branches(size);
    for (int tier = tier_count; tier > 0; --tier) {
        const double tier_bottom = height * (tier + 0.4) / (tier_count + 0.4);
        const double tier_top = std::max(tier_bottom - height * 1.9 / tier_count, 0.0);
        const double half_width = size.width * 0.56 * (tier + 0.7) / (tier_count + 0.7);
        for_each_point(branches.get_bounds(), [&](Point p) {
            const double normalized_x = (p.x + 0.5 - size.width / 2.0) / half_width;
            const double edge_noise = sample_white_noise(seed, {p.x, tier});
            const double y_fraction = (p.y + 0.5 - tier_top) / (tier_bottom - tier_top);
            const double distance_below_tier = p.y + 0.5 - tier_bottom +
                                               normalized_x * normalized_x * half_width * 0.3 +
                                               edge_noise * 0.9;
            if (std::abs(normalized_x) > y_fraction + 0.04) {
                return;
            }
            if (distance_below_tier < 0) {
                branches[p] =
                    ramp.get_nearest(1.7 + 2.1 * y_fraction -
                                     1.9 * normalized_x / (y_fraction + 0.1) + 0.5 * edge_noise);
            } else if (distance_below_tier < 1.4 && branches[p].a != 0) {
                branches[p] = ramp[1];
            }
        });
    }
    draw_outline(branches, scale_alpha(ramp[1], 0.7), ramp[0]);
    Image image = draw_trunk(size);
    image.draw(branches, {});
    return image;
}

void draw_forest(const TileDrawContext& context, const ColorRamp& ramp) {
    const Size tile_size = context.tile_variant.size;
    std::vector<Tree> trees;
    std::vector<TreeSite> sites(edge_sites.begin(), edge_sites.end());
    if (context.geometry.has_ambiguous_corners) {
        // The corner tree is clipped where adjacent tiles disagree, so it is kept small.
        sites.front() = {{0, 0}, 0.42, true, true};
    }
    std::ranges::copy_if(interior_site_layouts[Rng(context.tile_variant.variant_seed)
                                                   .next_index(interior_site_layouts.size())],
                         std::back_inserter(sites),
                         [](const TreeSite& site) { return site.diameter > 0; });
    for (int salt = 0; const TreeSite& site : sites) {
        const Tree tree = make_tree(site, context.tile_variant.with_salt(++salt), ramp);
        for_each_point({0, 0, site.crosses_west ? 2 : 1, site.crosses_north ? 2 : 1}, [&](Point p) {
            Tree copy{tree.image,
                      tree.position + Point{p.x * tile_size.width, p.y * tile_size.height}};
            if (can_place_tree(copy, context)) {
                trees.push_back(std::move(copy));
            }
        });
    }
    std::ranges::stable_sort(trees, {}, &Tree::get_base_y);

    Image shadows(tile_size);
    for (const Tree& tree : trees) {
        const Vec radii = Vec{0.44, 0.24} * tree.image.get_width();
        fill_ellipse(
            shadows,
            {tree.position.x + tree.image.get_width() - radii.x, tree.get_base_y() + 2 - radii.y},
            radii, make_shadow_color(context.style.shadow * 1.2));
    }
    context.image.draw(shadows, {});
    for (const Tree& tree : trees) {
        context.image.draw(tree.image, tree.position);
    }
}

} // namespace ecotone::generator
