#include "editor/tools/apply.hpp"
#include "generate/map/noise.hpp"

namespace ecotone::tools {
namespace {

/// Repaints the points under the brush for which `get_new_terrain` returns a different terrain.
void repaint_under_brush(EditTransaction& transaction, const DragState& drag,
                         const std::function<Terrain(Point)>& get_new_terrain) {
    TerrainLayer& layer = *transaction.state.get_active<TerrainLayer>();
    const TerrainGrid& initial = transaction.base_state.get_active<TerrainLayer>()->field.points;
    transaction.footprint = transaction.get_swept_points(drag);
    transaction.get_paint_mask().paint_per_point(
        layer, transaction.footprint.get_clipped(initial.get_bounds()).filter([&](Point p) {
            return get_new_terrain(p) != initial.at(p);
        }),
        get_new_terrain, transaction.progress);
}

} // namespace

void apply_roughen(EditTransaction& transaction, const DragState& drag) {
    // Domain warp: each point samples the terrain at a small offset, which changes only borders.
    constexpr float amplitude = 2.5F;
    constexpr float wavelength = 9;
    const landscape::Noise noise_x(transaction.seed, wavelength, 0.7F);
    const landscape::Noise noise_y(~transaction.seed, wavelength, 0.7F);
    const TerrainGrid& initial = transaction.base_state.get_active<TerrainLayer>()->field.points;
    repaint_under_brush(transaction, drag, [&](Point point) {
        const auto x = float(point.x);
        const auto y = float(point.y);
        const Vec displacement{noise_x(x, y) * amplitude, noise_y(x, y) * amplitude};
        return initial.at(initial.get_bounds().clamp_point(point + displacement.round_to_point()));
    });
    transaction.no_change_message = "Roughening needs a border under the brush.";
}

void apply_smooth(EditTransaction& transaction, const DragState& drag) {
    constexpr int kernel_size = 5;
    const TerrainLayer& layer = *transaction.base_state.get_active<TerrainLayer>();
    const TerrainField initial{.points = layer.field.points};
    const bool is_chain = layer.get_rules().is_chain();
    repaint_under_brush(transaction, drag, [&](Point point) {
        std::array<Terrain, std::size_t{kernel_size} * kernel_size> samples{};
        initial.read_area(Rect::from_origin_size(point, {1, 1}).get_expanded(kernel_size / 2),
                          samples.data());
        // With chain rules, the median also preserves a thin terrain between its two neighbors.
        const auto median = samples.begin() + samples.size() / 2;
        std::ranges::nth_element(samples, median);
        const bool is_majority = std::ranges::count(samples, *median) > std::ssize(samples) / 2;
        return is_chain || is_majority ? *median : initial.at(point);
    });
    transaction.no_change_message = "There is nothing ragged under the brush.";
}

} // namespace ecotone::tools
