#include "core/error.hpp"
#include "core/limits.hpp"
#include "editor/tileset_editor/tile_edits.hpp"
#include "ui/base/property_editor.hpp"
#include "ui/tileset_editor/panels.hpp"

#include <format>
#include <ranges>

namespace ecotone::ui {
namespace {

using TileSelection = std::span<const TileMetadata* const>;

/// Applies `change` to the metadata of every selected tile.
void edit_selected_tiles(Ui& ui, const TilesetEditorState& state, const char* name,
                         std::function<void(TileMetadata&)> change) {
    state.apply_merged_edit(ui, name,
                            [sheet = state.sheet_index, cells = state.selected_cells,
                             change = std::move(change)](TilesetTransaction& transaction) {
                                for_each_point(cells, [&](Point cell) {
                                    edit_tile_metadata(transaction.tileset,
                                                       SheetTile::from_cell(sheet, cell), change);
                                });
                            });
}

/// Switches between the selected terrain and its junior.
Terrain toggle_terrain(const TilesetEditorState& state, Terrain current_terrain) {
    const Terrain terrain = state.rules.resolve_alias(state.terrain);
    return current_terrain == terrain ? state.rules.get_junior(terrain) : terrain;
}

void draw_slot(Ui& ui, const TilesetEditorState& state, SlotRef location) {
    const Tileset& tileset = *state.tileset;
    const Layout& layout = get_block(tileset, location).layout;
    if (layout.uses_only_quarters(tileset.scheme)) {
        draw_paragraph(std::format("The tiles of {} are made of quarters from this block.",
                                   tileset.terrains[location.terrain].name),
                       colors::dim);
        return;
    }
    const auto apply_slot = [&](Slot slot) {
        state.apply_edit(ui, "Change Slot", [=](TilesetTransaction& transaction) {
            set_slot(transaction.tileset, location, slot);
        });
    };
    const Slot slot = layout.at(location.cell);
    int role = int(slot.role);
    if (draw_segmented_control(
            std::to_array<std::string_view>({"Not used", "Border", "Background"}), role)) {
        apply_slot({Slot::Role(role)});
    }
    if (slot.role != Slot::Role::keyed) {
        return;
    }
    const bool is_base_n = layout.scheme == Scheme::base_n;
    Pattern pattern = is_base_n
                          ? make_base_n_pattern(get_base_n_terrain_count(layout), slot.key)
                          : make_transition_pattern(
                                tileset.scheme, location.terrain,
                                get_block(tileset, location)
                                    .against.value_or(tileset.terrains[location.terrain].junior),
                                slot.key);
    if (pattern.get_terrains().back() >= tileset.terrains.size()) {
        return;
    }
    const auto click = draw_neighbor_buttons(ui, state, pattern, slot.key, true);
    ImGui::SameLine();
    draw_paragraph("The neighbours that it is drawn for. Click to fix them.", colors::dim);
    if (click && is_base_n) {
        click->get_terrain(pattern) = std::min(toggle_terrain(state, click->get_terrain(pattern)),
                                               Terrain(get_base_n_terrain_count(layout) - 1));
        apply_slot(Slot::from_key(compute_key(
            Scheme::base_n, TerrainRules::make_chain(get_base_n_terrain_count(layout)), pattern)));
    } else if (click && click->direction) {
        apply_slot(
            Slot::from_key(toggle_key_direction(layout.scheme, slot.key, *click->direction)));
    }
}

void draw_exact_pattern(Ui& ui, const TilesetEditorState& state, Pattern pattern) {
    const auto click = draw_neighbor_buttons(ui, state, pattern, 0, true);
    ImGui::SameLine();
    const Terrain terrain = state.rules.resolve_alias(state.terrain);
    draw_paragraph(
        std::format("It is laid as it is wherever a map has these terrains. Click to put {} there.",
                    state.tileset->terrains[terrain].name),
        colors::dim);
    if (click) {
        click->get_terrain(pattern) = toggle_terrain(state, click->get_terrain(pattern));
        const Scheme scheme = state.tileset->scheme;
        edit_selected_tiles(
            ui, state, "Change Tile's Terrains",
            [next_pattern = normalize_pattern(has_corner_tiles(scheme) ? Scheme::corners : scheme,
                                              state.rules, pattern)](TileMetadata& metadata) {
                metadata.pattern = next_pattern;
            });
    }
}

enum TileUsage : int { unused_tile, plain_tile, border_tile };

/// Null unless `tile` is a plain tile of a terrain.
const TerrainDefinition* find_fill_owner(const Tileset& tileset, SheetTile tile) {
    const auto owner =
        std::ranges::find_if(tileset.terrains, [&](const TerrainDefinition& definition) {
            return std::ranges::contains(definition.fills, tile);
        });
    return owner != tileset.terrains.end() ? &*owner : nullptr;
}

int get_tile_usage(const Tileset& tileset, SheetTile tile) {
    return tileset.get_tile_metadata(tile).pattern ? border_tile
           : find_fill_owner(tileset, tile)        ? plain_tile
                                                   : unused_tile;
}

/// For the selected tiles that are outside every block.
void draw_standalone_tiles(Ui& ui, const TilesetEditorState& state, std::vector<SheetTile> tiles) {
    const Tileset& tileset = *state.tileset;
    const auto get_usage = [&](SheetTile tile) { return get_tile_usage(tileset, tile); };
    const bool is_usage_mixed = is_mixed(tiles, get_usage);
    if (int usage = is_usage_mixed ? -1 : get_usage(tiles.front()); draw_segmented_control(
            std::to_array<std::string_view>({"Not used", "Plain", "Border"}), usage)) {
        const Pattern pattern =
            normalize_pattern(tileset.scheme, state.atlas->get_rules(), state.neighborhood);
        state.apply_edit(
            ui, "Change Tile's Use", [=, terrain = state.terrain](TilesetTransaction& transaction) {
                for (const SheetTile tile : tiles) {
                    if (get_tile_usage(transaction.tileset, tile) == usage) {
                        continue;
                    }
                    set_fill(transaction.tileset, tile,
                             usage == plain_tile ? std::optional(terrain) : std::nullopt);
                    edit_tile_metadata(transaction.tileset, tile, [&](TileMetadata& metadata) {
                        metadata.pattern =
                            usage == border_tile ? std::optional(pattern) : std::nullopt;
                    });
                }
            });
    }
    const auto get_owner = [&](SheetTile tile) { return find_fill_owner(tileset, tile); };
    const std::optional<Pattern>& pattern = tileset.get_tile_metadata(tiles.front()).pattern;
    if (is_usage_mixed || is_mixed(tiles, get_owner)) {
        draw_paragraph("These tiles have mixed uses.", colors::dim);
    } else if (pattern && state.selected_cells.size().get_area() == 1) {
        draw_exact_pattern(ui, state, *pattern);
    } else if (const TerrainDefinition* owner = get_owner(tiles.front())) {
        draw_paragraph(std::format("A plain tile of {}.", owner->name), colors::dim);
    } else {
        draw_paragraph(std::format("Plain makes it a tile of {}.",
                                   tileset.terrains[state.rules.resolve_alias(state.terrain)].name),
                       colors::dim);
    }
}

void draw_animation(Ui& ui, const TilesetEditorState& state, TileSelection tiles) {
    constexpr int max_frame_duration_ms = 60'000;
    std::vector<FrameSequence> sequences =
        tiles |
        std::views::transform([](const TileMetadata* tile) { return get_frame_sequence(*tile); }) |
        std::ranges::to<std::vector>();
    AnimationEdit edit;
    const auto draw_field = [&](const char* id, std::optional<int>& result, auto get_value,
                                int minimum, int maximum) {
        int value = std::invoke(get_value, sequences.front());
        const bool changed = draw_mixed_field(is_mixed(sequences, get_value), [&] {
            return draw_number_field(id, value, minimum, maximum);
        });
        result = changed ? std::optional(value) : std::nullopt;
        return changed;
    };
    draw_field_label("Frames");
    bool changed = draw_field("##frames", edit.frame_count, &FrameSequence::frame_count, 1,
                              limits::max_frame_count);
    draw_tooltip("Animate the chosen tiles", {}, "The frames follow one another on the sheet.");
    std::erase_if(sequences, [](FrameSequence sequence) { return sequence.frame_count < 2; });
    if (!sequences.empty()) {
        draw_field_label("Tiles apart");
        changed |= draw_field_pair("##step", [&](const char* id, bool is_x) {
            return draw_field(
                id, is_x ? edit.step_x : edit.step_y,
                [=](FrameSequence sequence) { return is_x ? sequence.step.x : sequence.step.y; },
                -limits::max_sheet_side, limits::max_sheet_side);
        });
        draw_field_label("Milliseconds");
        changed |= draw_field("##length", edit.duration_ms, &FrameSequence::duration_ms, 1,
                              max_frame_duration_ms);
    }
    if (!changed) {
        return;
    }
    const TilesetEdit change = [sheet = state.sheet_index, cells = state.selected_cells,
                                edit](TilesetTransaction& transaction) {
        edit_animations(transaction.tileset, sheet, cells, edit);
    };
    // A half-typed number may be out of range, which must not open a dialog.
    try {
        TilesetTransaction trial(*state.tileset);
        change(trial);
        state.apply_merged_edit(ui, "Animate Tiles", change);
    } catch (const Error& error) {
        ui.editor.notice = error.what();
    }
}

/// Edits the shapes that all of `tiles` have.
void draw_tile_collision(Ui& ui, const TilesetEditorState& state, TileSelection tiles,
                         ShapeEditor& shape_editor) {
    Colliders shapes = tiles.front()->collision;
    for (const TileMetadata* tile : tiles) {
        std::erase_if(shapes, [&](const Collider& shape) {
            return !std::ranges::contains(tile->collision, shape);
        });
    }
    draw_section_heading("Collision");
    const Sheet& sheet = state.tileset->sheets[state.sheet_index];
    if (const auto collision = draw_full_collision_buttons(
            is_mixed(tiles, &TileMetadata::collision) ? Colliders{} : shapes,
            sheet.grid.tile_size)) {
        edit_selected_tiles(ui, state, "Change Tile Collision",
                            [=](TileMetadata& metadata) { metadata.collision = *collision; });
    }
    if (Prop tile_prop{.region = sheet.grid.get_cell_rect(state.selected_cells.get_origin()),
                       .collision = shapes};
        shape_editor.draw(ui, sheet, tile_prop, false)) {
        edit_selected_tiles(ui, state, "Change Tile Collision", [=](TileMetadata& metadata) {
            apply_shape_edit(metadata.collision, shapes, tile_prop.collision);
        });
    }
    if (is_mixed(tiles, &TileMetadata::collision)) {
        draw_paragraph(
            "Mixed. Only the shapes that all these tiles share are shown; the others stay.",
            colors::dim);
    }
}

void draw_tile_properties(Ui& ui, const TilesetEditorState& state, TileSelection tiles) {
    draw_section_heading("Properties");
    draw_field_label("Class");
    if (std::string name = tiles.front()->class_name;
        draw_mixed_field(is_mixed(tiles, &TileMetadata::class_name),
                         [&] { return draw_text_field("##class", name); })) {
        edit_selected_tiles(ui, state, "Change Tile Class",
                            [=](TileMetadata& metadata) { metadata.class_name = name; });
    }
    const auto properties =
        tiles | std::views::transform([](const TileMetadata* tile) { return &tile->properties; }) |
        std::ranges::to<std::vector>();
    if (const std::optional<PropertyEdit> edit = draw_property_editor(ui, properties)) {
        edit_selected_tiles(ui, state, "Change Tile Properties",
                            [=](TileMetadata& metadata) { edit->apply_to(metadata.properties); });
    }
}

} // namespace

void draw_tile_details(Ui& ui, TilesetEditorState& state, ShapeEditor& shape_editor) {
    if (state.selected_cells.empty()) {
        draw_paragraph("Drag a rectangle round some art on the sheet to make a terrain of it. "
                       "Click a tile to set "
                       "what it is for, how often it shows and what it stops.",
                       colors::dim);
        return;
    }
    const SheetTile first_tile = state.get_selected_tile();
    const ScopeGuard id = push_id(first_tile.row << 16 | first_tile.column);
    std::vector<const TileMetadata*> tiles;
    std::vector<SheetTile> standalone_tiles;
    for_each_point(state.selected_cells, [&](Point cell) {
        const SheetTile tile = SheetTile::from_cell(state.sheet_index, cell);
        tiles.push_back(&state.tileset->get_tile_metadata(tile));
        if (!find_slot(*state.tileset, tile)) {
            standalone_tiles.push_back(tile);
        }
    });
    draw_heading(tiles.size() == 1 ? std::format("Tile {}, {}", first_tile.column, first_tile.row)
                                   : std::format("{} tiles", tiles.size()));
    if (tiles.size() > 1 && draw_wide_button("Make a Terrain of These Tiles")) {
        show_readings(ui, state);
    }
    if (!standalone_tiles.empty()) {
        draw_standalone_tiles(ui, state, std::move(standalone_tiles));
    } else if (tiles.size() == 1) {
        draw_slot(ui, state, *find_slot(*state.tileset, first_tile));
    }

    draw_field_label("Weight");
    if (double weight = tiles.front()->weight;
        draw_mixed_field(is_mixed(tiles, &TileMetadata::weight), [&] {
            return draw_slider("##weight", weight, 0, 10, "%.2f", ImGuiSliderFlags_Logarithmic);
        })) {
        edit_selected_tiles(ui, state, "Change Weight",
                            [=](TileMetadata& metadata) { metadata.weight = weight; });
    }
    draw_tooltip("How often it shows, against its variants", {}, "Ctrl+click to type a number.");
    draw_animation(ui, state, tiles);
    draw_tile_collision(ui, state, tiles, shape_editor);
    draw_tile_properties(ui, state, tiles);
}

} // namespace ecotone::ui
