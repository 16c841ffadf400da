#include "ui/tileset_editor/shared_widgets.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/layout_file.hpp"
#include "ui/tileset_editor/viewport.hpp"

#include <format>

namespace ecotone::ui {
namespace {

bool is_direction_used(Scheme scheme, std::optional<Direction> direction) {
    const bool is_corner = direction && *direction >= north_east;
    return scheme == Scheme::corners ? is_corner : !is_corner || !ignores_corners(scheme);
}

} // namespace

void draw_section_heading(std::string_view name) {
    ImGui::Dummy({0, em(0.25F)});
    draw_heading(name);
}

bool draw_wide_button(const char* name) {
    return ImGui::Button(name, {ImGui::GetContentRegionAvail().x, 0});
}

bool draw_segmented_control(std::span<const std::string_view> names, int& selected_index) {
    const float gap = em(0.125F);
    const float width =
        std::floor((ImGui::GetContentRegionAvail().x + gap) / float(names.size()) - gap);
    const ScopeGuard padding =
        push_style(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const int previous_index = selected_index;
    for (int index = 0; index < std::ssize(names); ++index) {
        if (index > 0) {
            ImGui::SameLine(0, gap);
        }
        const ScopeGuard button_color =
            push_color(ImGuiCol_Button, index == previous_index ? colors::selected : colors::field);
        const ScopeGuard hover_color = push_color(
            ImGuiCol_ButtonHovered, index == previous_index ? colors::selected : colors::hovered);
        selected_index =
            ImGui::Button(std::string(names[index]).c_str(), {width, 0}) ? index : selected_index;
    }
    return selected_index != previous_index;
}

std::optional<std::string>
draw_unique_name_field(std::string name, float label_width, std::string_view item_kind,
                       const std::function<bool(std::string_view)>& is_taken) {
    draw_field_label("Name", label_width);
    const bool changed = draw_text_field("##name", name);
    const std::string trimmed_name(trim_whitespace(name));
    if (is_taken(trimmed_name)) {
        draw_paragraph(std::format("Another {} has that name.", item_kind), colors::warning);
        return std::nullopt;
    }
    return changed && !trimmed_name.empty() ? std::optional(trimmed_name) : std::nullopt;
}

bool draw_point_field(const char* id, Point& value, int minimum, int maximum) {
    Size pair{value.x, value.y};
    const bool changed = draw_size_field(id, pair, minimum, maximum);
    value = changed ? Point{pair.width, pair.height} : value;
    return changed;
}

std::optional<Terrain> draw_terrain_combo(const char* id, const Tileset& tileset,
                                          std::span<const Terrain> candidates,
                                          Terrain selected_terrain) {
    std::vector<std::string> names;
    for (const Terrain terrain : candidates) {
        names.push_back(tileset.terrains[terrain].name);
    }
    int index = int(std::ranges::find(candidates, selected_terrain) - candidates.begin());
    return draw_combo_box(id, index, names) ? std::optional(candidates[index]) : std::nullopt;
}

std::optional<Layout> draw_layout_combo(const char* id, std::span<const Layout> layouts,
                                        std::string_view selected_name) {
    std::vector<std::string> names(layouts.size());
    std::ranges::transform(layouts, names.begin(), &Layout::name);
    int index = int(std::ranges::find(names, selected_name) - names.begin());
    return draw_combo_box(id, index, names) ? std::optional(layouts[index]) : std::nullopt;
}

std::vector<Layout> get_available_layouts(std::size_t terrain_count) {
    std::vector<Layout> layouts = load_all_layouts();
    if (terrain_count <= limits::max_base_n_terrain_count) {
        layouts.push_back(make_base_n_layout(int(terrain_count)));
    }
    return layouts;
}

bool draw_sheet_grid_fields(SheetGrid& grid, std::optional<Color>& color_key, const Image& image) {
    draw_field_label("Margin");
    bool changed = draw_point_field("##margin", grid.margin, 0, limits::max_sheet_side);
    draw_field_label("Spacing");
    changed |= draw_number_field("##spacing", grid.spacing, 0, limits::max_tile_size);
    draw_field_label("See-through");
    if (bool has_color_key = color_key.has_value(); ImGui::Checkbox("##keyed", &has_color_key)) {
        color_key = has_color_key ? std::optional(image[{}]) : std::nullopt;
        changed = true;
    }
    draw_tooltip("Make one colour of the picture transparent");
    if (color_key) {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
        changed |= draw_color_field("##key", *color_key);
        color_key->a = 255;
    }
    return changed;
}

Rect center_block_on_cell(Point cell, Size block_size, Size sheet_size) {
    const Rect valid_origins{0, 0, std::max(sheet_size.width - block_size.width + 1, 1),
                             std::max(sheet_size.height - block_size.height + 1, 1)};
    return Rect::from_origin_size(
        valid_origins.clamp_point(cell - Point{block_size.width / 2, block_size.height / 2}),
        block_size);
}

std::optional<NeighborClick> draw_neighbor_buttons(Ui& ui, const TilesetEditorState& state,
                                                   const Pattern& pattern, Key key,
                                                   bool is_tile_pattern) {
    const Scheme scheme = state.tileset->scheme;
    const int pitch = int(em(2.75F));
    const Point origin = to_vec(ImGui::GetCursorScreenPos()).round_to_point();
    std::optional<NeighborClick> click;
    ImGui::BeginGroup();
    const ScopeGuard group(ImGui::EndGroup);
    for_each_point({-1, -1, 3, 3}, [&](Point offset) {
        const auto* it = std::ranges::find(directions, offset, to_offset);
        const auto direction = it != directions.end() ? std::optional(*it) : std::nullopt;
        const Rect box = Rect{origin.x + (offset.x + 1) * pitch, origin.y + (offset.y + 1) * pitch,
                              pitch - 2, pitch - 2};
        const ScopeGuard id = push_id(offset.y * 3 + offset.x);
        ImGui::SetCursorScreenPos(get_top_left(box));
        const bool clicked =
            ImGui::InvisibleButton("neighbour", to_imvec2(Vec::from_size(box.size())));
        if (!is_direction_used(is_tile_pattern && has_corner_tiles(scheme) ? Scheme::corners
                                                                           : scheme,
                               direction)) {
            fill_rect(box, colors::bar);
            return;
        }
        const Terrain terrain = direction ? pattern[*direction] : pattern.center;
        fill_rect(box, colors::field);
        ui.thumbnails.draw_terrain({state.tileset}, terrain, box);
        if (const Key contribution = direction ? get_key_contribution(scheme, key, *direction) : 0;
            contribution != 0) {
            draw_badge(box.get_origin(), std::to_string(contribution));
        }
        if (ImGui::IsItemHovered()) {
            draw_highlight(box, white);
        }
        draw_tooltip(state.tileset->terrains[terrain].name, {}, "Click to change it.");
        click = clicked ? std::optional(NeighborClick{direction}) : click;
    });
    return click;
}

Key get_key_contribution(Scheme scheme, Key key, Direction direction) {
    return scheme == Scheme::base_n ? 0
                                    : key & to_bit(direction) >> (has_corner_tiles(scheme) ? 4 : 0);
}

void draw_atlas_tile(Ui& ui, const TilesetEditorState& state, TileId tile, Rect screen_rect) {
    const Vec ratio = Vec::from_size(screen_rect.size()) / Vec::from_size(state.tileset->tile_size);
    const Point extent =
        (Vec::from_size(state.tileset->tile_size) * std::min(ratio.x, ratio.y)).round_to_point();
    const Rect fitted_rect{screen_rect.x + (screen_rect.width - extent.x) / 2,
                           screen_rect.y + (screen_rect.height - extent.y) / 2, extent.x, extent.y};
    fill_rect(fitted_rect, colors::field);
    ui.thumbnails.draw(state.tileset, std::format("tile {}", tile), fitted_rect,
                       [&] { return state.atlas->render_tile(tile); });
}

} // namespace ecotone::ui
