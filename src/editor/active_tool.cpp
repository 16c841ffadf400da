#include "editor/active_tool.hpp"

#include "editor/edits/objects.hpp"
#include "editor/edits/regions.hpp"
#include "io/tileset_file.hpp"
#include "map/feature_painting.hpp"
#include "map/retarget.hpp"

#include <ranges>

namespace ecotone {
namespace {

bool is_paint_tool(Tool tool) {
    using enum Tool;
    return std::ranges::contains(std::array{brush, line, rectangle, ellipse, fill, replace}, tool);
}

bool is_tool_compatible(const Editor& editor) {
    const EditState& state = editor.get_document().get_state();
    const Layer* layer = state.map.find_layer(state.active_layer_id);
    return layer != nullptr && get_tool_info(editor.toolbox.tool).supports_layer(*layer);
}

void ensure_paint_tool(Editor& editor) {
    if (!is_paint_tool(editor.toolbox.tool) || !is_tool_compatible(editor)) {
        editor.toolbox.tool = Tool::brush;
    }
}

void ensure_active_layer(Editor& editor, LayerKind kind, const TilesetPtr& tileset) {
    editor.get_document().edit("Add Layer",
                               [&](EditState& state) { find_or_add_layer(state, kind, tileset); });
}

void set_tile_stamp(Editor& editor, Stamp stamp, bool additive) {
    Toolbox& toolbox = editor.toolbox;
    if (!additive || !toolbox.has_tile_stamps()) {
        toolbox.stamps.clear();
        for (std::size_t index = 0; index < tool_count; ++index) {
            if (is_paint_tool(Tool(index))) {
                toolbox.narrow_brushes[index].size = 1;
            }
        }
    }
    stamp.source_map_key = editor.get_document().get_state().map_key;
    toolbox.stamps.push_back(std::make_shared<Stamp>(std::move(stamp)));
}

bool pick_from_object(Editor& editor, const ObjectLayer& layer, const Object& object) {
    if (const auto* art = std::get_if<PropArt>(&object.art)) {
        editor.toolbox.props = {*art};
        editor.toolbox.prop_flips = {};
        editor.toolbox.tool = Tool::prop;
    } else if (const auto* tile = std::get_if<SheetTile>(&object.art)) {
        set_tile_stamp(editor,
                       make_stamp_from_sheet(layer.tileset, tile->sheet,
                                             Rect::from_origin_size(tile->get_cell(), {1, 1}))
                           .get_flipped(tile->get_flips()),
                       false);
        editor.toolbox.tool = Tool::tile_object;
    }
    return object.has_image();
}

/// Returns false if `layer` is empty at `position`.
bool pick_from_layer(Editor& editor, const Layer& layer, Vec position) {
    Document& document = editor.get_document();
    const Vec tile_position = document.get_map().get_projection().to_cells(position);
    const Point tile = tile_position.floor_to_point();
    if (const auto* object_layer = layer.as<ObjectLayer>()) {
        const Object* object = find_object_at(*object_layer, position, 0);
        return object != nullptr && pick_from_object(editor, *object_layer, *object);
    }
    if (!Rect::from_size(document.get_map().size).contains(tile)) {
        return false;
    }
    if (const auto* terrain = layer.as<TerrainLayer>()) {
        const Terrain picked_terrain = get_terrain_at(*terrain, tile_position);
        if (picked_terrain == 0 &&
            (terrain->is_path_layer() || terrain->tileset->has_empty_terrain())) {
            return false;
        }
        editor.toolbox.terrain = terrain->tileset->terrains[picked_terrain].name;
        return true;
    }
    const auto* tile_layer = layer.as<TileLayer>();
    if (tile_layer == nullptr || !tile_layer->tiles.at(tile).is_set()) {
        return false;
    }
    set_tile_stamp(editor, *capture_tiles({document.get_map(), layer.id}, PointSet(tile)), false);
    return true;
}

} // namespace

std::vector<Terrain> TerrainPalette::get_terrains() const {
    std::vector<Terrain> result;
    for (std::size_t terrain = kind == LayerKind::path ? 1 : 0; terrain < tileset->terrains.size();
         ++terrain) {
        result.push_back(Terrain(terrain));
    }
    return result;
}

std::vector<TerrainPalette> get_palettes(const Map& map) {
    std::vector<TerrainPalette> palettes;
    const auto add_palette = [&](const TilesetPtr& tileset, LayerKind kind) {
        if (std::ranges::none_of(palettes, [&](const TerrainPalette& existing) {
                return existing.kind == kind && is_same_tileset(existing.tileset, tileset);
            })) {
            palettes.push_back({tileset, kind});
        }
    };
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        if (const auto* terrain = resolved.layer->as<TerrainLayer>()) {
            add_palette(terrain->tileset, get_layer_kind(resolved.layer->content));
        }
    }
    if (std::ranges::any_of(palettes, [](const TerrainPalette& palette) {
            const ResourceLocation& location = palette.tileset->location;
            return location.kind == ResourceLocation::Kind::built_in &&
                   location.name.starts_with(default_tileset);
        })) {
        static const TilesetPtr meadow_paths = load_tileset_by_name(default_path_tileset);
        add_palette(meadow_paths, LayerKind::path);
    }
    return palettes;
}

void select_tool(Editor& editor, Tool tool) {
    if (std::exchange(editor.toolbox.tool, tool) != tool &&
        editor.get_current_document() != nullptr) {
        editor.get_document().stroke.reset();
        editor.get_document().reference_picker = nullptr;
    }
    if (editor.get_current_document() == nullptr || is_tool_compatible(editor) ||
        tool == Tool::stamp) {
        return;
    }
    // Prefer a compatible layer that has the selected terrain; otherwise use the topmost compatible
    // layer.
    LayerId best_layer_id = 0;
    bool best_has_terrain = false;
    for (const auto& [layer, style, depth] : editor.get_document().get_map().flatten_layers()) {
        const auto* terrain = layer->as<TerrainLayer>();
        const bool has_terrain =
            terrain != nullptr &&
            (editor.toolbox.terrain.empty()
                 ? !terrain->is_path_layer()
                 : terrain->tileset->find_terrain(editor.toolbox.terrain).has_value());
        if (get_tool_info(tool).supports_layer(*layer) && style.visible && !style.locked &&
            (has_terrain || !best_has_terrain)) {
            best_layer_id = layer->id;
            best_has_terrain = has_terrain;
        }
    }
    if (best_layer_id != 0) {
        editor.get_document().edit_selection(
            [=](EditState& state) { state.activate_layer(best_layer_id); });
    }
}

void select_layer(Editor& editor, LayerId layer) {
    editor.get_document().edit_selection([=](EditState& state) { state.activate_layer(layer); });
    if (!is_tool_compatible(editor)) {
        const bool is_object_layer =
            editor.get_document().get_state().get_active<ObjectLayer>() != nullptr;
        editor.toolbox.tool = is_object_layer ? Tool::object_select : Tool::brush;
    }
}

void add_and_select_layer(Editor& editor, const Layer::Content& content, const std::string& name) {
    editor.get_document().edit("Add Layer",
                               [&](EditState& state) { add_layer(state, content, name); });
    select_layer(editor, editor.get_document().get_state().active_layer_id);
}

void select_terrain(Editor& editor, const TerrainPalette& palette, Terrain terrain) {
    ensure_active_layer(editor, palette.kind, palette.tileset);
    editor.toolbox.terrain = palette.tileset->terrains[terrain].name;
    ensure_paint_tool(editor);
}

void select_prop(Editor& editor, const TilesetPtr& tileset, const std::string& prop_id,
                 bool additive) {
    ensure_active_layer(editor, LayerKind::object, tileset);
    std::vector<PropArt>& props = editor.toolbox.props;
    if (!additive) {
        props.clear();
        editor.toolbox.prop_flips = {};
    }
    if (std::erase_if(props, [&](const PropArt& art) { return art.prop_id == prop_id; }) == 0) {
        props.push_back({prop_id});
    }
    if (editor.toolbox.tool != Tool::scatter) {
        editor.toolbox.tool = props.size() > 1 ? Tool::scatter : Tool::prop;
    }
}

void select_stamp(Editor& editor, Stamp stamp, bool additive) {
    if (stamp.get_only_layer<TileLayer>() == nullptr) {
        editor.toolbox.stamps = {std::make_shared<Stamp>(std::move(stamp))};
        editor.toolbox.tool = Tool::stamp;
        return;
    }
    const TilesetPtr tileset = stamp.get_only_layer<TileLayer>()->tileset;
    set_tile_stamp(editor, std::move(stamp), additive);
    if (editor.toolbox.tool != Tool::tile_object) {
        ensure_active_layer(editor, LayerKind::tile, tileset);
        ensure_paint_tool(editor);
    }
}

void take_up_stamp(Editor& editor, const StampPtr& stamp, bool additive) {
    // Selected tiles would confine the stamp.
    editor.get_document().edit_selection([](EditState& state) { state.select_tiles({}); });
    std::vector<StampPtr>& stamps = editor.toolbox.stamps;
    if (!additive || editor.toolbox.tool != Tool::stamp) {
        stamps.clear();
    }
    if (std::erase(stamps, stamp) == 0) {
        stamps.push_back(stamp);
    }
    editor.toolbox.tool = Tool::stamp;
}

void select_objects(Editor& editor, std::vector<ObjectId> ids) {
    editor.get_document().edit_selection([&](EditState& state) {
        for (const LocatedObject& located :
             locate_objects(state.map, std::span(ids).first(ids.empty() ? 0 : 1))) {
            state.activate_layer(located.layer->id);
        }
        state.selected_object_ids = std::move(ids);
    });
    select_tool(editor, Tool::object_select);
}

void follow_renamed_terrains(Editor& editor) {
    std::vector<TilesetPtr> tilesets;
    for (const Document& document : editor.get_documents()) {
        tilesets.append_range(document.get_map().get_tilesets());
    }
    Toolbox& toolbox = editor.toolbox;
    std::map<std::string, std::string> new_names;
    for (const TilesetPtr& old_version : std::exchange(toolbox.known_tilesets, tilesets)) {
        const TilesetPtr new_version = find_tileset_version(tilesets, old_version);
        if (!new_version || new_version == old_version) {
            continue;
        }
        for (const auto& [terrain, match] : std::views::zip(
                 old_version->terrains, match_terrains_by_id(*old_version, *new_version))) {
            if (match && new_version->terrains[*match].name != terrain.name) {
                new_names[terrain.name] = new_version->terrains[*match].name;
            }
        }
    }
    if (!new_names.empty()) {
        const auto get_new_name = [&](const std::string& name) {
            return new_names.contains(name) ? new_names[name] : name;
        };
        PaintConstraints& constraints = toolbox.constraints;
        toolbox.terrain = get_new_name(toolbox.terrain);
        constraints.target_terrain = get_new_name(constraints.target_terrain);
        constraints.locked_terrains = constraints.locked_terrains |
                                      std::views::transform(get_new_name) |
                                      std::ranges::to<std::set>();
    }
}

Terrain get_terrain_at(const TerrainLayer& layer, Vec tile_position) {
    if (layer.is_path_layer()) {
        return get_path_terrain(layer.field, tile_position.floor_to_point());
    }
    const CellFeatures features = find_cell_features(layer, tile_position.floor_to_point());
    if (features.wall) {
        return features.opening ? features.opening.terrain : features.wall.terrain;
    }
    return layer.field.at(get_point_at(layer.field.scheme, tile_position));
}

void pick_at(Editor& editor, Vec position) {
    const Map map = editor.get_document().get_map();
    const EditState& state = editor.get_document().get_state();
    const Point cell = map.get_projection().get_cell_at(
        position - editor.get_document().camera.get_layer_origin(state.get_active_style()));
    // The picker tool looks through an empty cell; a right click takes the eraser.
    const bool can_take_eraser =
        editor.toolbox.tool != Tool::picker && Rect::from_size(map.size).contains(cell);
    if (const auto* layer = state.get_active<TileLayer>();
        can_take_eraser && layer != nullptr && !layer->tiles.at(cell).is_set()) {
        select_tool(editor, Tool::eraser);
        return;
    }
    const std::vector<ResolvedLayer> layers = map.flatten_layers();
    for (const auto& [layer, style, depth] : std::views::reverse(layers)) {
        if (style.visible && !style.locked &&
            pick_from_layer(editor, *layer,
                            position - editor.get_document().camera.get_layer_origin(style))) {
            editor.get_document().edit_selection(
                [id = layer->id](EditState& state) { state.activate_layer(id); });
            if (layer->as<ObjectLayer>() == nullptr) {
                ensure_paint_tool(editor);
            }
            return;
        }
    }
    if (can_take_eraser) {
        select_tool(editor, Tool::eraser);
    } else {
        editor.notice = "There is nothing to pick there.";
    }
}

} // namespace ecotone
