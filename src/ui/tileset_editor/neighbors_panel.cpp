#include "ui/tileset_editor/panels.hpp"

#include "core/text.hpp"
#include "editor/tileset_editor/terrain_edits.hpp"

#include <format>

namespace ecotone::ui {
namespace {

/// Formats `key` as a sum of terms, such as "E 2 + S 4".
std::string format_key_sum(Scheme scheme, const Pattern& pattern, Key key, int terrain_count) {
    std::vector<std::string> terms;
    if (scheme == Scheme::base_n) {
        int digit_weight = 1;
        for (const Direction side : sides) {
            terms.push_back(
                std::format("{} {}×{}", direction_names[side], pattern[side], digit_weight));
            digit_weight *= terrain_count;
        }
        terms.push_back(std::format("middle {}×{}", pattern.center, digit_weight));
    }
    for (const Direction direction : directions) {
        if (const Key contribution = get_key_contribution(scheme, key, direction);
            contribution != 0) {
            terms.push_back(std::format("{} {}", direction_names[direction], contribution));
        }
    }
    return terms.empty() ? "No neighbour counts" : join(terms, " + ");
}

/// With tree rules, toggles between the selected terrain and its junior; otherwise cycles through
/// all plain terrains.
Terrain get_next_terrain(const TilesetEditorState& state, Terrain current_terrain) {
    const TerrainRules& rules = state.atlas->get_rules();
    const Terrain base = rules.resolve_alias(state.terrain);
    if (state.tileset->scheme == Scheme::base_n || !rules.is_tree() || base == 0) {
        const std::vector<Terrain> terrains = list_plain_terrains(*state.tileset);
        const auto next = std::ranges::upper_bound(terrains, current_terrain);
        return next == terrains.end() ? 0 : *next;
    }
    return current_terrain == base ? rules.get_junior(base) : base;
}

std::string_view describe_tile_origin(TileOrigin origin) {
    constexpr auto descriptions = std::to_array<std::string_view>({
        "Drawn on the sheet.",
        "Not drawn: transparent tiles are stacked for it.",
        "Not drawn: it is assembled from other tiles.",
        "There is no art for it, so a plain colour stands in.",
    });
    return descriptions[std::size_t(origin)];
}

void draw_variants(Ui& ui, TilesetEditorState& state, const Pattern& pattern) {
    const std::vector<TileId> variants = state.atlas->get_variants(pattern);
    const float tile_side = em(2.5F);
    const int column_count =
        std::max(int(ImGui::GetContentRegionAvail().x / (tile_side + em(0.25F))), 1);
    draw_section_heading(variants.size() == 1 ? "Its tile"
                                              : std::format("Its {} variants", variants.size()));
    for (int index = 0; const TileId tile : variants) {
        const ScopeGuard id = push_id(index);
        if (index++ % column_count != 0) {
            ImGui::SameLine(0, em(0.25F));
        }
        const bool clicked = ImGui::InvisibleButton("variant", {tile_side, tile_side});
        draw_atlas_tile(ui, state, tile, get_item_rect());
        if (ImGui::IsItemHovered()) {
            draw_highlight(get_item_rect(), white);
            state.highlighted_tiles = get_source_tiles(*state.atlas, tile);
            if (clicked && !state.highlighted_tiles.empty()) {
                state.select_tile(state.highlighted_tiles.back());
            }
        }
    }
}

} // namespace

void draw_neighbors_panel(Ui& ui, TilesetEditorState& state) {
    const Scheme scheme = state.tileset->scheme;
    const TerrainRules& rules = state.atlas->get_rules();
    const Pattern pattern = normalize_pattern(scheme, rules, state.neighborhood);
    const Key key = compute_key(scheme, rules, state.neighborhood);
    const TileId tile = state.atlas->get_dominant_variant(pattern);

    draw_paragraph("Click the neighbours, and see which tile they call for.", colors::dim);
    const auto click = draw_neighbor_buttons(ui, state, state.neighborhood, key, false);
    ImGui::SameLine();
    draw_atlas_tile(ui, state, tile, reserve_rect({0, float(get_item_rect().height)}));
    if (state.highlighted_tiles.empty()) {
        state.highlighted_tiles = get_source_tiles(*state.atlas, tile);
    }

    draw_section_heading(std::format("Key {}", key));
    draw_paragraph(format_key_sum(scheme, pattern, key, rules.get_terrain_count()));
    if (scheme != Scheme::base_n) {
        draw_text(std::format("In bits, {:0{}b}", key,
                              get_transition_keys(scheme).back() > side_bits ? 8 : 4),
                  colors::dim);
    }
    if (is_pattern_possible(scheme, rules,
                            scheme == Scheme::corners ? pattern : state.neighborhood)) {
        draw_paragraph(describe_tile_origin(state.atlas->get_tile(tile).variant.origin),
                       colors::dim);
    } else {
        draw_paragraph("No map holds this: some of these terrains may not touch.", colors::warning);
    }
    draw_variants(ui, state, pattern);
    if (click) {
        Terrain& terrain = click->get_terrain(state.neighborhood);
        terrain = get_next_terrain(state, terrain);
    }
}

} // namespace ecotone::ui
