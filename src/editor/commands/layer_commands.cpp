#include "core/hash.hpp"
#include "detect/level_learning.hpp"
#include "editor/active_tool.hpp"
#include "editor/commands/command.hpp"
#include "editor/edits/map_transform.hpp"

namespace ecotone {
namespace {

void clear_pins(EditState& state) {
    state.check_editable();
    TileGrid& pins = state.get_active<TerrainLayer>()->pins;
    if (state.selection->empty()) {
        pins = TileGrid(pins.size());
    } else {
        pins.fill(*state.selection, {});
    }
}

void reseed_variants(EditState& state) {
    state.check_editable();
    std::uint32_t& seed = state.get_active<TerrainLayer>()->seed;
    seed = hash_position(seed, 1, 1);
}

void settle_all_layers(EditState& state) {
    state.map.for_each_layer([](Layer& layer) {
        if (auto* terrain = layer.as<TerrainLayer>()) {
            terrain->repair_borders();
        }
    });
}

void learn_map_terrains(EditState& state) {
    learn_terrains(state.map);
    if (state.get_active<TerrainLayer>() == nullptr) {
        state.activate_layer(EditState::from_map(state.map).active_layer_id);
    }
}

void crop_to_selection(EditState& state) {
    resize_map(state.map, state.selection->get_bounds());
    state.select_tiles({});
}

Document::Edit make_style_toggle(bool LayerStyle::* flag) {
    return [flag](EditState& state) {
        LayerStyle& style = state.map.find_layer(state.active_layer_id)->style;
        style.*flag = !(style.*flag);
    };
}

void cycle_active_layer(Editor& editor, int direction) {
    const EditState& state = editor.get_document().get_state();
    const std::vector<ResolvedLayer> layers = state.map.flatten_layers();
    const auto active = std::ranges::find(layers, state.map.find_layer(state.active_layer_id),
                                          &ResolvedLayer::layer);
    select_layer(
        editor,
        layers[(active - layers.begin() + direction + layers.size()) % layers.size()].layer->id);
}

} // namespace

Commands make_layer_commands(Editor& editor) {
    const Command::Predicate is_open = make_document_predicate(editor);
    const Command::Predicate has_layer = make_document_predicate(
        editor, [](const EditState& state) { return state.active_layer_id != 0; });
    const Command::Predicate is_terrain_layer = make_layer_predicate<TerrainLayer>(editor);
    const auto make_edit_command = [&editor](std::string menu, int section, const std::string& name,
                                             std::vector<std::string> shortcuts,
                                             const Document::Edit& change,
                                             Command::Predicate enabled) -> Command {
        const auto run = [&editor, name, change] {
            editor.edit_async(name, [change](EditState& state, const Progress&) { change(state); });
        };
        return {std::move(menu), section, name, std::move(shortcuts), run, std::move(enabled)};
    };
    return {
        make_edit_command("Layer", 10, "Duplicate Layer", {"Ctrl+Shift+D"}, duplicate_layer,
                          has_layer),
        make_edit_command("Layer", 10, "Delete Layer", {}, remove_layer, has_layer),
        make_edit_command(
            "Layer", 20, "Raise Layer", {"Ctrl+Up"},
            [](EditState& state) { shift_layer(state, true); }, has_layer),
        make_edit_command(
            "Layer", 20, "Lower Layer", {"Ctrl+Down"},
            [](EditState& state) { shift_layer(state, false); }, has_layer),
        make_edit_command("Layer", 20, "Group Layer", {}, group_layer, has_layer),
        make_edit_command("Layer", 20, "Ungroup", {}, ungroup_layer,
                          make_layer_predicate<Group>(editor)),
        make_edit_command("Layer", 30, "Show or Hide Layer", {"Ctrl+H"},
                          make_style_toggle(&LayerStyle::visible), has_layer),
        make_edit_command("Layer", 30, "Lock or Unlock Layer", {"Ctrl+L"},
                          make_style_toggle(&LayerStyle::locked), has_layer),
        make_edit_command("Layer", 40, "Reshuffle Variants", {}, reseed_variants, is_terrain_layer),
        make_edit_command("Layer", 40, "Clear Pins", {}, clear_pins, is_terrain_layer),
        {"", 0, "Layer Above", {"PageUp"}, [&editor] { cycle_active_layer(editor, 1); }, has_layer},
        {"",
         0,
         "Layer Below",
         {"PageDown"},
         [&editor] { cycle_active_layer(editor, -1); },
         has_layer},
        make_edit_command(
            "Map", 10, "Crop to Selection", {}, crop_to_selection,
            make_document_predicate(
                editor, [](const EditState& state) { return !state.selection->empty(); })),
        make_edit_command("Map", 30, "Settle Borders", {}, settle_all_layers, is_open),
        make_edit_command("Map", 30, "Learn Terrains from Tiles", {}, learn_map_terrains, is_open),
    };
}

} // namespace ecotone
