#pragma once

#include "editor/edits/paint_mask.hpp"
#include "editor/edits/stamp.hpp"
#include "grid/rasterize.hpp"
#include "tileset/ground_terrains.hpp"

namespace ecotone {

enum class Tool {
    brush,
    eraser,
    line,
    rectangle,
    ellipse,
    fill,
    replace,
    roughen,
    smooth,
    variant,
    picker,
    select,
    wand,
    stamp,
    object_select,
    prop,
    scatter,
    tile_object,
    point_object,
    rectangle_object,
    ellipse_object,
    polyline_object,
    polygon_object,
};

inline constexpr std::size_t tool_count = std::size_t(Tool::polygon_object) + 1;

/// The active tool and its settings, shared by all open maps.
struct Toolbox {
    Tool tool = Tool::brush;
    /// Two for each tool. See `get_brush`.
    std::vector<Brush> wide_brushes = std::vector(tool_count, Brush{.size = 3});
    std::vector<Brush> narrow_brushes = std::vector(tool_count, Brush{});
    PaintConstraints constraints{};
    /// Stored by name, so that it applies across layers and maps.
    std::string terrain{};
    /// If false, rectangles and ellipses are outlines with the brush's thickness.
    bool filled = true;
    /// Used by the stamp and tile object tools, and by the paint tools on tile layers. Each use
    /// chooses one at random.
    std::vector<StampPtr> stamps{};
    /// See `TilePattern::has_random_tiles`.
    bool has_random_tiles = false;
    /// The scatter tool picks from these at random; the prop tool places the first.
    std::vector<PropArt> props{};
    /// The orientation in which the prop tool places it.
    Flips prop_flips{};
    /// The fraction of tiles on which the scatter tool attempts to place a prop.
    double density = 0.3;
    /// Snap objects to tile corners and centers.
    bool snap = false;
    /// The tileset versions that the terrain names refer to. See `follow_renamed_terrains`.
    std::vector<TilesetPtr> known_tilesets{};

    /// The brush of `tool` on the active layer of `state`.
    auto& get_brush(this auto& self, const EditState& state) {
        return (self.paints_areas(state) ? self.wide_brushes
                                         : self.narrow_brushes)[std::size_t(self.tool)];
    }
    /// False for what is usually one tile wide: tiles, paths, ladders, thin platforms and openings.
    bool paints_areas(const EditState& state) const {
        const auto* layer = state.get_active<TerrainLayer>();
        if (tool == Tool::scatter || layer == nullptr || layer->is_path_layer()) {
            return tool == Tool::scatter;
        }
        const TerrainDefinition& definition = layer->tileset->terrains[resolve_terrain(*layer)];
        const bool is_thin = definition.collision == Collision::ladder ||
                             definition.collision == Collision::one_way ||
                             definition.role == TerrainRole::opening;
        return !is_thin || tool == Tool::eraser || tool == Tool::roughen || tool == Tool::smooth;
    }
    /// Gives every tool `size` on every layer.
    void set_brush_sizes(int size) {
        for (auto* brushes : {&wide_brushes, &narrow_brushes}) {
            for (Brush& brush : *brushes) {
                brush.size = size;
            }
        }
    }
    /// True if there are stamps, and each has one tile layer and nothing else.
    bool has_tile_stamps() const {
        return !stamps.empty() && std::ranges::all_of(stamps, [](const StampPtr& stamp) {
            return stamp->get_only_layer<TileLayer>() != nullptr;
        });
    }
    /// The selected terrain or, if `layer` has none of that name, a non-background default.
    Terrain resolve_terrain(const TerrainLayer& layer) const {
        const Terrain last_terrain = list_ground_terrains(*layer.tileset).back();
        return layer.tileset->find_terrain(terrain).value_or(
            layer.tileset->has_empty_terrain() ? std::min<Terrain>(1, last_terrain) : last_terrain);
    }

    friend bool operator==(const Toolbox&, const Toolbox&) = default;
};

} // namespace ecotone
