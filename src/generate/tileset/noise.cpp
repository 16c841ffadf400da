#include "generate/tileset/noise.hpp"

#include <array>

namespace ecotone::generator {
namespace {

Point wrap_lattice_point(Point lattice_point, Size cells) {
    return {(lattice_point.x + cells.width) % cells.width,
            (lattice_point.y + cells.height) % cells.height};
}

bool is_on_tile_edge(Point lattice_point) {
    return lattice_point.x == 0 || lattice_point.y == 0;
}

void add_octave(ScalarField& field, const TileVariantSeeds& tile_variant, Octave octave) {
    const Size cells{std::clamp(octave.cells.width, 1, tile_variant.size.width),
                     std::clamp(octave.cells.height, 1, tile_variant.size.height)};
    ScalarField lattice({cells.width + 1, cells.height + 1});
    for_each_point(Rect::from_size(lattice.size()), [&](Point p) {
        const Point lattice_point = wrap_lattice_point(p, cells);
        // Lattice points this close to a side affect the outermost pixels, so they use the shared
        // seed.
        const Vec pixel = Vec::from_point(lattice_point) / Vec::from_size(cells) *
                          Vec::from_size(tile_variant.size);
        const bool is_shared = std::min({pixel.x, pixel.y, tile_variant.size.width - pixel.x,
                                         tile_variant.size.height - pixel.y}) < 1.5;
        lattice[p] = octave.amplitude *
                     (is_shared ? sample_white_noise(tile_variant.shared_seed, lattice_point) *
                                      octave.edge_factor
                                : sample_white_noise(tile_variant.variant_seed, lattice_point));
    });
    const Vec pitch = Vec::from_size(cells) / Vec::from_size(tile_variant.size);
    for_each_point(Rect::from_size(tile_variant.size), [&](Point p) {
        const Vec position = get_pixel_center(p) * pitch;
        const Point lattice_point{int(position.x), int(position.y)};
        const double x_weight = smoothstep(position.x - lattice_point.x);
        const auto interpolate_row = [&](int y) {
            return lattice[{lattice_point.x, y}] * (1 - x_weight) +
                   lattice[{lattice_point.x + 1, y}] * x_weight;
        };
        const double y_weight = smoothstep(position.y - lattice_point.y);
        field[p] += float(interpolate_row(lattice_point.y) * (1 - y_weight) +
                          interpolate_row(lattice_point.y + 1) * y_weight);
    });
}

} // namespace

ScalarField make_value_noise(const TileVariantSeeds& tile_variant,
                             std::initializer_list<Octave> octaves) {
    ScalarField field(tile_variant.size);
    for (int salt = 0; const Octave octave : octaves) {
        add_octave(field, tile_variant.with_salt(++salt), octave);
    }
    return field;
}

VoronoiSample sample_voronoi(const TileVariantSeeds& tile_variant, Size cell_counts, Point p) {
    struct VoronoiSite {
        Vec offset;
        float tint;
    };
    const Vec pitch = Vec::from_size(tile_variant.size) / Vec::from_size(cell_counts);
    const Point nearest_cell = (get_pixel_center(p) / pitch).round_to_point();
    const Vec edge_distances{double(std::min(p.x, tile_variant.size.width - 1 - p.x)),
                             double(std::min(p.y, tile_variant.size.height - 1 - p.y))};
    // Toward the tile's sides, the variant's sites blend into the shared sites.
    const double variant_weight =
        smoothstep(2 * std::min(edge_distances.x / pitch.x, edge_distances.y / pitch.y));
    std::array<VoronoiSite, 9> sites{};
    for_each_point({0, 0, 3, 3}, [&](Point n) {
        const Point cell = nearest_cell + n - Point{1, 1};
        const Point lattice_point = wrap_lattice_point(cell, cell_counts);
        const auto sample_random = [&](int salt) {
            const double shared_value =
                sample_white_noise(tile_variant.shared_seed + salt, lattice_point);
            return is_on_tile_edge(lattice_point)
                       ? shared_value
                       : shared_value +
                             (sample_white_noise(tile_variant.variant_seed + salt, lattice_point) -
                              shared_value) *
                                 variant_weight;
        };
        // Sites on the tile's sides have less jitter, so that interior cells do not reach the
        // sides.
        const Vec jitter{sample_random(0) * (lattice_point.x == 0 ? 0.2 : 0.36),
                         sample_random(1) * (lattice_point.y == 0 ? 0.2 : 0.36)};
        sites[n.y * 3 + n.x] = {get_pixel_center(p) - (Vec::from_point(cell) + jitter) * pitch,
                                float(sample_random(2)) *
                                    (is_on_tile_edge(lattice_point) ? 0.4F : 1.0F)};
    });
    const VoronoiSite& nearest_site =
        *std::ranges::min_element(sites, {}, [](VoronoiSite s) { return dot(s.offset, s.offset); });
    VoronoiSample result{.offset = nearest_site.offset / pitch,
                         .edge_distance = double(tile_variant.get_shorter_side()),
                         .tint = nearest_site.tint};
    for (const VoronoiSite& site : sites) {
        if (&site == &nearest_site) {
            continue;
        }
        const Vec normal =
            (nearest_site.offset - site.offset) / compute_length(nearest_site.offset - site.offset);
        if (const double edge_distance = -dot(nearest_site.offset + site.offset, normal) / 2;
            edge_distance < result.edge_distance) {
            result.edge_distance = edge_distance;
            result.edge_normal = normal;
        }
    }
    return result;
}

} // namespace ecotone::generator
