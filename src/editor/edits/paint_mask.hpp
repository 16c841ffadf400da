#pragma once

#include "editor/edit_state.hpp"

#include <set>

namespace ecotone {

enum class Mirror { none, horizontal, vertical, both, half_turn };

inline constexpr std::array<std::string_view, 5> mirror_names{
    "No Mirror", "Left and Right", "Top and Bottom", "Four Ways", "Half Turn"};

/// The transforms of the additional copies that `mirror` produces.
std::vector<Flips> get_reflections(Mirror mirror);
PointSet add_reflections(PointSet points, Mirror mirror, Scheme scheme, Size size_in_tiles);

/// User settings that constrain painting. Terrains are identified by name, so they apply to any
/// layer.
struct PaintConstraints {
    Mirror mirror = Mirror::none;
    std::set<std::string> locked_terrains{};
    /// If not empty, all other terrains are treated as locked.
    std::string target_terrain{};
    /// If false, selected tiles refer to the active layer only.
    bool selects_all_layers = true;

    friend bool operator==(const PaintConstraints&, const PaintConstraints&) = default;
};

/// Applies the paint rule for tools: mirrors the points, then shrinks them until no transition ring
/// changes a locked terrain or leaves the selection.
class PaintMask {
public:
    /// Locks are evaluated against `layer` at construction, so the points that a stroke paints
    /// never block it.
    PaintMask(const TerrainLayer& layer, const PaintConstraints& constraints,
              const PointSet& selected_tiles);

    void paint(TerrainLayer& layer, Terrain terrain, const PointSet& points,
               const Progress& progress);
    /// Like `paint`, for a user's stroke. See `resolve_stroke` for `removes_openings` and the
    /// result.
    std::string paint_stroke(TerrainLayer& layer, Terrain terrain, const PointSet& points,
                             std::optional<bool> removes_openings, const Progress& progress);
    /// Paints each point with the terrain from `get_terrain`, in junior-first order.
    void paint_per_point(TerrainLayer& layer, const PointSet& points,
                         const std::function<Terrain(Point)>& get_terrain,
                         const Progress& progress);

    /// True if there is no mirror, lock or selection.
    bool is_unconstrained() const { return mirror_ == Mirror::none && !has_protected_points(); }
    /// True if a lock or the selection has prevented any point from being painted.
    bool was_blocked() const { return was_blocked_; }

private:
    bool has_protected_points() const {
        return !selected_points_->empty() || std::ranges::count(locked_, true) != 0;
    }
    PointSet get_mirrored_points(const TerrainLayer& layer, const PointSet& points) const;
    void paint_unprotected(TerrainLayer& layer, Terrain terrain, const PointSet& points,
                           const Progress& progress);
    PointSet get_protected_points(const PointSet& points) const;

    TerrainRules rules_;
    TerrainGrid initial_points_;
    Mirror mirror_;
    std::array<bool, 256> locked_{};
    CopyOnWrite<PointSet> selected_points_;
    bool was_blocked_ = false;
};

} // namespace ecotone
