#include "core/text.hpp"
#include "editor/tileset_editor/terrain_edits.hpp"
#include "ui/base/property_editor.hpp"
#include "ui/tileset_editor/panels.hpp"

#include <format>

namespace ecotone::ui {
namespace {

constexpr float label_width = 5;

template <class Value>
void set_terrain_member(Ui& ui, const TilesetEditorState& state, const char* name,
                        Value TerrainDefinition::* member, Value value) {
    state.apply_merged_edit(ui, name,
                            [terrain = state.terrain, member,
                             value = std::move(value)](TilesetTransaction& transaction) {
                                transaction.tileset.terrains[terrain].*member = value;
                            });
}

void draw_terrain_name(Ui& ui, TilesetEditorState& state) {
    const auto is_taken = [&](std::string_view text) {
        return state.tileset->find_terrain(text).value_or(state.terrain) != state.terrain;
    };
    if (const auto name = draw_unique_name_field(state.get_terrain_definition().name, label_width,
                                                 "terrain", is_taken)) {
        if (std::string& active_terrain = ui.editor.toolbox.terrain;
            active_terrain == state.get_terrain_definition().name) {
            active_terrain = *name;
        }
        set_terrain_member(ui, state, "Rename Terrain", &TerrainDefinition::name, *name);
    }
}

void draw_junior(Ui& ui, const TilesetEditorState& state) {
    std::vector<Terrain> candidates = list_plain_terrains(*state.tileset);
    std::erase_if(candidates, [&](Terrain other) {
        return !can_set_junior(*state.tileset, state.rules, state.terrain, other);
    });
    const TerrainDefinition& definition = state.get_terrain_definition();
    draw_field_label(definition.role == TerrainRole::plain ? "Lies over" : "Part of", label_width);
    if (const auto junior =
            draw_terrain_combo("##junior", *state.tileset, candidates, definition.junior)) {
        state.apply_edit(ui, "Change Terrain Beneath",
                         [terrain = state.terrain, junior](TilesetTransaction& transaction) {
                             set_junior(transaction, terrain, *junior);
                         });
    }
}

void draw_collision(Ui& ui, const TilesetEditorState& state) {
    constexpr auto names = std::to_array<std::string_view>(
        {"None", "Solid", "One-way", "Edge only", "Ladder", "Passage"});
    draw_field_label("Collision", label_width);
    if (Collision collision = state.get_terrain_definition().collision;
        draw_combo_box("##collision", collision, names)) {
        state.apply_edit(ui, "Change Collision",
                         [terrain = state.terrain, collision](TilesetTransaction& transaction) {
                             transaction.tileset.terrains[terrain].collision = collision;
                         });
    }
    if (state.terrain == 0 || state.get_terrain_definition().role != TerrainRole::plain) {
        return;
    }
    if (state.get_terrain_definition().collision != Collision::none) {
        draw_field_label("", label_width);
        if (bool has_outline = state.get_terrain_definition().has_outline_collision;
            ImGui::Checkbox("Follows the art", &has_outline)) {
            set_terrain_member(ui, state, "Change Collision",
                               &TerrainDefinition::has_outline_collision, has_outline);
        }
        draw_tooltip("Collide along the drawn outline, instead of with boxes");
    }
    if (has_corner_tiles(state.tileset->scheme)) {
        return;
    }
    const int tile_side = std::min(state.tileset->tile_size.width, state.tileset->tile_size.height);
    double inset = state.get_terrain_definition().border_inset.value_or(tile_side / 4);
    draw_field_label("Edge at", label_width);
    if (draw_slider("##inset", inset, 0, std::floor(tile_side / 2.0), "%.0f px")) {
        set_terrain_member(ui, state, "Move Terrain Edge", &TerrainDefinition::border_inset,
                           std::optional(int(std::lround(inset))));
    }
    draw_tooltip("How far in from a tile's side the art draws the border", {},
                 "Collision follows it.");
}

/// Prefers a layout that the tileset's blocks already use, then one with the tileset's scheme.
Layout get_default_layout(const TilesetEditorState& state) {
    const Tileset& tileset = *state.tileset;
    return std::ranges::max(state.layouts, {}, [&](const Layout& layout) {
        const bool is_used =
            std::ranges::any_of(tileset.terrains, [&](const TerrainDefinition& definition) {
                return !definition.blocks.empty() &&
                       definition.blocks.front().layout.name == layout.name;
            });
        return std::pair(is_used, layout.scheme == tileset.scheme);
    });
}

void draw_blocks(Ui& ui, TilesetEditorState& state) {
    draw_section_heading("Art");
    const Terrain owner = state.tileset->scheme == Scheme::base_n ? 0 : state.terrain;
    for (int index = 0; const Block& block : state.tileset->terrains[owner].blocks) {
        const ScopeGuard id = push_id(index);
        if (draw_icon_button(icon.close, "Take this block away")) {
            state.apply_edit(ui, "Remove Block", [=](TilesetTransaction& transaction) {
                std::vector<Block>& blocks = transaction.tileset.terrains[owner].blocks;
                blocks.erase(blocks.begin() + index);
            });
        }
        ImGui::SameLine();
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.25F));
        if (draw_list_item(block.layout.name, false,
                           std::format("{}, {}", block.origin.x, block.origin.y))) {
            state.focus_cells(block.sheet, Rect::from_origin_size(block.origin, block.layout.size));
        }
        if (owner != 0 && state.tileset->terrains.size() > 2) {
            draw_field_label("Against", label_width);
            draw_block_neighbor(ui, state, index);
        }
        ++index;
    }
    if (state.terrain == 0 && state.tileset->scheme != Scheme::base_n) {
        draw_paragraph(
            state.tileset->has_empty_terrain()
                ? "A first terrain called \"empty\" has no tile. Rename it to give it one."
                : "The first terrain needs only a plain tile. Click one on the sheet, then "
                  "choose Plain.",
            colors::dim);
        return;
    }
    const ScopeGuard enabled = push_enabled(state.atlas && !state.tileset->sheets.empty());
    if (draw_wide_button("Give It a Block of the Sheet")) {
        state.placement_layout = get_default_layout(state);
    }
}

void draw_transforms(Ui& ui, const TilesetEditorState& state) {
    draw_section_heading("Tiles of every terrain may be");
    Transforms transforms = state.tileset->transforms;
    bool changed = ImGui::Checkbox("Mirrored", &transforms.flip_horizontally);
    changed |= ImGui::Checkbox("Upside down", &transforms.flip_vertically);
    changed |= ImGui::Checkbox("Turned", &transforms.rotate);
    if (transforms.flip_horizontally || transforms.flip_vertically || transforms.rotate) {
        changed |= ImGui::Checkbox("Only where one is missing", &transforms.prefer_untransformed);
    }
    if (changed) {
        state.apply_edit(ui, "Change Flips", [=](TilesetTransaction& transaction) {
            transaction.tileset.transforms = transforms;
        });
    }
}

void draw_terrain_basics(Ui& ui, TilesetEditorState& state) {
    const TerrainDefinition& definition = state.get_terrain_definition();
    const bool is_plain = definition.role == TerrainRole::plain;
    draw_terrain_name(ui, state);
    draw_field_label("Colour", label_width);
    if (Color color = definition.color; draw_color_field("##colour", color)) {
        set_terrain_member(ui, state, "Recolour Terrain", &TerrainDefinition::color, color);
    }
    if (state.terrain != 0) {
        draw_junior(ui, state);
    }
    if (is_plain) {
        draw_field_label("May touch", label_width);
        draw_terrain_borders(ui, state);
    }
    // A slope has the collision of its base.
    if (definition.role != TerrainRole::slope) {
        draw_collision(ui, state);
    }
    if (is_plain) {
        draw_blocks(ui, state);
    }
    draw_section_heading("Properties");
    if (Properties properties = definition.properties; edit_properties(ui, properties)) {
        set_terrain_member(ui, state, "Change Terrain Properties", &TerrainDefinition::properties,
                           properties);
    }
    draw_transforms(ui, state);
}

} // namespace

void draw_terrain_details(Ui& ui, TilesetEditorState& state) {
    const ScopeGuard id = push_id(state.terrain);
    if (state.get_terrain_definition().is_orphaned) {
        draw_paragraph("The map holds this terrain, but the tileset no longer does.", colors::dim);
        if (draw_wide_button("Add It to the Tileset")) {
            state.apply_edit(ui, "Restore Terrain",
                             [terrain = state.terrain](TilesetTransaction& transaction) {
                                 restore_terrain(transaction, terrain);
                             });
        }
        return;
    }
    const bool is_alias = state.get_terrain_definition().role != TerrainRole::plain;
    if (is_alias) {
        state.terrain_tab = std::min<int>(state.terrain_tab, TilesetEditorState::face_tab);
        draw_section_tabs(std::to_array<std::string_view>({"Basics", "Art"}), state.terrain_tab);
    } else {
        draw_section_tabs(std::to_array<std::string_view>({"Basics", "Wall", "Slopes"}),
                          state.terrain_tab);
    }
    if (state.terrain_tab == TilesetEditorState::basics_tab) {
        draw_terrain_basics(ui, state);
    } else if (!state.atlas) {
        return;
    } else if (is_alias) {
        draw_alias_art(ui, state);
    } else if (state.terrain_tab == TilesetEditorState::face_tab) {
        draw_face_details(ui, state);
    } else {
        draw_slope_details(ui, state);
    }
}

} // namespace ecotone::ui
