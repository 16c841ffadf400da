#include "ui/tileset_editor/panels.hpp"

#include <format>

namespace ecotone::ui {
namespace {

void draw_seams(TilesetEditorState& state) {
    const std::vector<Seam>& seams = state.validation->seams;
    draw_heading("Seams");
    if (seams.empty()) {
        draw_paragraph("Every edge meets its neighbours.", colors::dim);
        return;
    }
    draw_paragraph(
        "These edges do not meet the tiles that can lie beside them. They are red on the sheet.",
        colors::dim);
    constexpr auto edge_names = std::to_array<std::string_view>({"top", "right", "bottom", "left"});
    const ScopeGuard list =
        begin_child("seams", {0, (em(1.125F) + ImGui::GetStyle().ItemSpacing.y) *
                                     std::min(float(seams.size()), 6.5F)});
    ImGuiListClipper clipper;
    clipper.Begin(int(seams.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Seam& seam = seams[index];
            const ScopeGuard id = push_id(index);
            if (draw_list_item(std::format("Tile {}, {}", seam.tile.column, seam.tile.row),
                               seam.tile == state.get_selected_tile(),
                               std::format("{} edge", edge_names[seam.side]))) {
                state.select_tile(seam.tile);
            }
        }
    }
}

void draw_key_coverage(Ui& ui, TilesetEditorState& state, const KeyCoverage& key_coverage,
                       float tile_side) {
    const ScopeGuard id = push_id(int(key_coverage.key));
    const bool clicked = ImGui::InvisibleButton("key", {tile_side, tile_side});
    if (!ImGui::IsItemVisible()) {
        return;
    }
    const Rect box = get_item_rect();
    if (key_coverage.status == CoverageStatus::impossible) {
        fill_rect(box, colors::bar);
    } else {
        const TileId tile = state.atlas->get_dominant_variant(key_coverage.pattern);
        draw_atlas_tile(ui, state, tile, box);
        state.highlighted_tiles =
            ImGui::IsItemHovered() ? get_source_tiles(*state.atlas, tile) : state.highlighted_tiles;
    }
    if (key_coverage.status == CoverageStatus::assembled ||
        key_coverage.status == CoverageStatus::missing) {
        stroke_rect(
            box, key_coverage.status == CoverageStatus::missing ? colors::error : colors::warning,
            int(em(0.125F)));
    }
    draw_tooltip(std::format("Key {}: {}", key_coverage.key, get_name(key_coverage.status)));
    if (clicked) {
        state.neighborhood = key_coverage.pattern;
        state.inspector_tab = TilesetEditorState::neighbors_tab;
    }
}

void draw_set_coverage(Ui& ui, TilesetEditorState& state, const SetCoverage& set) {
    constexpr int column_count = 10;
    const float gap = em(0.125F);
    const float tile_side = std::floor(ImGui::GetContentRegionAvail().x / column_count - gap);
    const ScopeGuard id = push_id(set.border.senior << 8 | set.border.junior);
    draw_text(format_border(set.border, *state.tileset));
    const std::string summary =
        std::format("{} of {} drawn", set.count_keys(CoverageStatus::drawn),
                    std::ssize(set.keys) - set.count_keys(CoverageStatus::impossible));
    align_right(measure_text_width(summary));
    draw_text(summary, colors::dim);
    const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {gap, gap});
    for (int index = 0; const KeyCoverage& key : set.keys) {
        if (index++ % column_count != 0) {
            ImGui::SameLine();
        }
        draw_key_coverage(ui, state, key, tile_side);
    }
    ImGui::Dummy({0, em(0.4F)});
}

} // namespace

void draw_checks_panel(Ui& ui, TilesetEditorState& state) {
    if (state.validation == nullptr) {
        draw_text("Checking…", colors::dim);
        return;
    }
    draw_seams(state);
    draw_section_heading("Coverage");
    const Coverage& coverage = state.validation->coverage;
    const auto draw_count = [&](CoverageStatus cover, std::string_view description, Color color) {
        if (coverage.count_keys(cover) > 0) {
            draw_paragraph(std::format("{} {}", coverage.count_keys(cover), description), color);
        }
    };
    draw_count(CoverageStatus::drawn, "drawn", colors::dim);
    draw_count(CoverageStatus::assembled, "assembled from other tiles", colors::warning);
    draw_count(CoverageStatus::missing, "with no art at all", colors::error);
    draw_count(CoverageStatus::impossible, "impossible under these borders", colors::dim);
    for (const TerrainDefinition& definition : state.tileset->terrains) {
        const bool is_opening = definition.role == TerrainRole::opening;
        if ((is_opening || definition.face.height > 0) && definition.face.tiles.empty()) {
            draw_paragraph(
                std::format("{}{} has no art.", is_opening ? "" : "The wall of ", definition.name),
                colors::error);
        }
    }
    for (const SetCoverage& set : coverage.sets) {
        draw_set_coverage(ui, state, set);
    }
}

} // namespace ecotone::ui
