#include "editor/tileset_editor/terrain_edits.hpp"
#include "ui/tileset_editor/panels.hpp"

#include <format>

namespace ecotone::ui {
namespace {

void draw_contact(Ui& ui, const TilesetEditorState& state, Terrain other) {
    const Terrain terrain = state.terrain;
    const auto names =
        std::to_array<std::string_view>({"Draws its own edge", "Joins it",
                                         terrain > other ? "Lies on top of it" : "Lies under it"});
    draw_field_label(state.tileset->terrains[other].name, 7);
    if (Contact contact = get_contact(*state.tileset, terrain, other);
        draw_combo_box("##contact", contact, names)) {
        state.apply_edit(ui, "Change Borders", [=](TilesetTransaction& transaction) {
            set_contact(transaction.tileset, terrain, other, contact);
        });
    }
}

void draw_neighbor_row(Ui& ui, const TilesetEditorState& state, Terrain other) {
    const Terrain terrain = state.terrain;
    const TerrainRules& rules = state.rules;
    const ScopeGuard id = push_id(other);
    const bool is_fixed =
        state.tileset->extra_borders.allow_all || rules.is_direct_senior(terrain, other) ||
        rules.is_direct_senior(other, terrain) || has_block_between(*state.tileset, terrain, other);
    if (!is_fixed && state.tileset->has_empty_terrain() && rules.is_direct_senior(terrain, 0) &&
        rules.is_direct_senior(other, 0)) {
        draw_contact(ui, state, other);
        return;
    }
    const ScopeGuard enabled = push_enabled(!is_fixed);
    if (bool is_allowed = rules.can_touch(terrain, other);
        ImGui::Checkbox("##other", &is_allowed)) {
        state.apply_edit(ui, "Change Borders", [=](TilesetTransaction& transaction) {
            set_extra_border(transaction.tileset, terrain, other, is_allowed);
        });
    }
    ImGui::SameLine();
    draw_text(state.tileset->terrains[other].name);
}

/// The plain terrains of the tileset, except the selected one.
std::vector<Terrain> list_other_terrains(const TilesetEditorState& state) {
    std::vector<Terrain> terrains = list_plain_terrains(*state.tileset);
    std::erase(terrains, state.terrain);
    return terrains;
}

} // namespace

void draw_terrain_borders(Ui& ui, const TilesetEditorState& state) {
    const std::vector<Terrain> others = list_other_terrains(state);
    const auto adjacent_count = std::ranges::count_if(
        others, [&](Terrain other) { return state.rules.can_touch(state.terrain, other); });
    if (draw_wide_button(std::format("{} of {}…###touch", adjacent_count, others.size()).c_str())) {
        ImGui::OpenPopup("touch");
    }
    ImGui::SetNextWindowSize({em(21), 0});
    if (!ImGui::BeginPopup("touch")) {
        return;
    }
    const ScopeGuard popup(ImGui::EndPopup);
    if (bool allow_all = state.tileset->extra_borders.allow_all;
        ImGui::Checkbox("Every terrain may touch every other", &allow_all)) {
        state.apply_edit(ui, "Change Borders", [=](TilesetTransaction& transaction) {
            transaction.tileset.extra_borders.allow_all = allow_all;
        });
    }
    for (const Terrain other : others) {
        draw_neighbor_row(ui, state, other);
    }
}

void draw_block_neighbor(Ui& ui, const TilesetEditorState& state, std::size_t block_index) {
    const TerrainDefinition& definition = state.get_terrain_definition();
    const Terrain neighbor = definition.blocks[block_index].against.value_or(definition.junior);
    if (const auto other =
            draw_terrain_combo("##against", *state.tileset, list_other_terrains(state), neighbor)) {
        state.apply_edit(ui, "Change Block's Border",
                         [=, terrain = state.terrain](TilesetTransaction& transaction) {
                             set_block_neighbor(transaction.tileset, terrain, block_index, *other);
                         });
    }
    draw_tooltip("The terrain that this block shows on the other side of the border");
}

} // namespace ecotone::ui
