#include "ui/panels/find_panel.hpp"

#include "core/text.hpp"
#include "editor/active_tool.hpp"
#include "ui/canvas/overlay_painter.hpp"
#include "ui/panels/object_list.hpp"

#include <format>
#include <ranges>

namespace ecotone::ui {
namespace {

/// In the order of `SearchKind`.
constexpr std::array<std::string_view, 8> search_kind_names{
    "Any text",        "Names", "Classes",  "Property names",
    "Property values", "Tiles", "Terrains", "Props"};

/// The distinct names of the map's terrains, or of its props.
std::vector<std::string> list_term_names(const Map& map, SearchKind kind) {
    std::vector<std::string> names;
    const auto add_name = [&](const std::string& name) {
        if (!std::ranges::contains(names, name)) {
            names.push_back(name);
        }
    };
    for (const TilesetPtr& tileset : map.get_tilesets()) {
        if (kind == SearchKind::terrain) {
            std::ranges::for_each(tileset->terrains, add_name, &TerrainDefinition::name);
        } else {
            std::ranges::for_each(tileset->props, add_name, &Prop::name);
        }
    }
    return names;
}

} // namespace

bool FindPanel::update_results(const Map& map) {
    const auto is_current = [&] { return results_->query == query_ && results_->map == map; };
    if (!task_ && !is_current()) {
        task_ = queue_.submit([map, query = query_](const Progress&) -> ResultsPtr {
            Results results{map, query, find_matches(map, query)};
            std::map<LayerId, PointSet::Builder> builders;
            for (const SearchMatch& match : results.matches) {
                for (const Strip& strip : match.tiles.get_strips()) {
                    builders[match.layer_id].add(strip);
                }
            }
            for (auto& [layer_id, builder] : builders) {
                results.tiles[layer_id] = std::move(builder).build();
            }
            return std::make_shared<Results>(std::move(results));
        });
    }
    if (task_ && task_->wait_for(std::chrono::milliseconds(4))) {
        queue_.release_in_background(
            std::exchange(results_, (*std::exchange(task_, std::nullopt)).take_result()));
        current_index_ = current_index_ < results_->matches.size() ? current_index_ : std::nullopt;
    }
    return !task_ && is_current();
}

void FindPanel::draw(Ui& ui) {
    const SearchQuery previous_query = query_;
    ImGui::SetNextItemWidth(is_text_search(query_.kind) ? -em(4.5F) : -FLT_MIN);
    if (draw_combo_box("##kind", query_.kind, search_kind_names)) {
        if (!is_text_search(query_.kind) || !is_text_search(previous_query.kind)) {
            query_.term = replacement_ = {};
        }
        pending_tile_term_ = &query_.term;
        last_stamp_ = nullptr;
        needs_focus_ = true;
    }
    if (is_text_search(query_.kind)) {
        ImGui::SameLine();
        ImGui::Checkbox("Exact", &query_.is_exact);
        draw_tooltip("Match only whole values, in the same case");
    }
    if (std::exchange(needs_focus_, false) && is_text_search(query_.kind)) {
        ImGui::SetKeyboardFocusHere();
    }
    draw_term(ui, query_.term, "Find");
    const bool is_confirmed = ImGui::IsItemDeactivated() && ui.is_enter_pressed();
    draw_term(ui, replacement_, "Replace with");
    current_index_ = query_ == previous_query ? current_index_ : std::nullopt;

    const bool is_current = update_results(ui.editor.get_document().get_map());
    if (!is_current) {
        ui.request_redraw(0);
    }
    if (is_confirmed && is_current && !results_->matches.empty()) {
        reveal_match(ui, current_index_ ? (*current_index_ + 1) % results_->matches.size() : 0);
        needs_focus_ = true;
    }
    const ScopeGuard enabled = push_enabled(is_current);
    draw_actions(ui);
    draw_matches(ui);
}

void FindPanel::draw_term(Ui& ui, SearchTerm& term, const char* hint) {
    const ScopeGuard id = push_id(hint);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (is_text_search(query_.kind)) {
        draw_text_field("##text", term.text, hint, ImGuiInputTextFlags_AutoSelectAll);
    } else if (query_.kind == SearchKind::tile) {
        draw_tile_term(ui, term);
        ImGui::SameLine();
        draw_paragraph(pending_tile_term_ == &term
                           ? std::format("{}: choose a tile, or right-click one on the map.", hint)
                           : hint,
                       colors::dim);
    } else {
        draw_custom_combo_box(
            "##name", term.text.empty() ? std::format("{}…", hint) : term.text, [&] {
                for (const std::string& name :
                     list_term_names(ui.editor.get_document().get_map(), query_.kind)) {
                    term.text = draw_list_item(name, name == term.text) ? name : term.text;
                }
            });
    }
}

void FindPanel::draw_tile_term(Ui& ui, SearchTerm& term) {
    const Toolbox& toolbox = ui.editor.toolbox;
    if (const StampPtr stamp = toolbox.has_tile_stamps() ? toolbox.stamps.back() : nullptr;
        pending_tile_term_ == &term && std::exchange(last_stamp_, stamp) != stamp && stamp) {
        const TileLayer& layer = *stamp->get_only_layer<TileLayer>();
        term = {.tileset = layer.tileset, .tile = layer.tiles.at({})};
    }
    if (ImGui::InvisibleButton("tile", {em(2.5F), em(2.5F)})) {
        pending_tile_term_ = &term;
    }
    const Rect slot = get_item_rect();
    fill_rect(slot,
              pending_tile_term_ == &term ? colors::accent
              : ImGui::IsItemHovered()    ? colors::dim
                                          : colors::hovered,
              em(0.25F));
    const Rect image_rect = slot.get_expanded(-int(em(0.1875F)));
    fill_rect(image_rect, colors::field);
    if (const SheetTile tile = term.tile; tile.has_art()) {
        ui.thumbnails.draw(term.tileset,
                           std::format("tile {} {} {}", tile.sheet, tile.column, tile.row),
                           image_rect, [&] {
                               return term.tileset->get_tile_image(
                                   SheetTile::from_cell(tile.sheet, tile.get_cell()));
                           });
    }
}

void FindPanel::draw_actions(Ui& ui) {
    const std::vector<SearchMatch>& matches = results_->matches;
    const ImVec2 size{
        std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2), 0};
    const bool can_replace =
        !matches.empty() && (is_text_search(query_.kind) || replacement_ != SearchTerm{});
    if (const ScopeGuard enabled = push_enabled(can_replace && current_index_);
        ImGui::Button("Replace", size)) {
        start_replacement(ui, std::span(matches).subspan(*current_index_, 1));
    }
    ImGui::SameLine();
    if (const ScopeGuard enabled = push_enabled(can_replace); ImGui::Button("Replace All", size)) {
        start_replacement(ui, matches);
    }
    draw_label(query_.term == SearchTerm{} ? "" : std::format("{} found", matches.size()));
    align_right(size.x);
    if (const ScopeGuard enabled = push_enabled(!matches.empty());
        ImGui::Button("Select All", size)) {
        ui.defer_action([&editor = ui.editor, results = results_] {
            std::vector<ObjectId> ids(
                std::from_range, results->matches | std::views::transform(&SearchMatch::object_id));
            std::erase(ids, 0);
            if (!ids.empty()) {
                select_objects(editor, std::move(ids));
                return;
            }
            editor.get_document().edit_selection([&](EditState& state) {
                state.clear_selection();
                state.select_tiles(std::ranges::fold_left(results->tiles | std::views::values,
                                                          PointSet(), std::bit_or()));
            });
        });
    }
}

void FindPanel::draw_matches(Ui& ui) {
    const ScopeGuard child = begin_child("matches");
    ImGuiListClipper clipper;
    for (clipper.Begin(int(results_->matches.size())); clipper.Step();) {
        for (auto index = std::size_t(clipper.DisplayStart);
             index < std::size_t(clipper.DisplayEnd); ++index) {
            const ScopeGuard id = push_id(int(index));
            const SearchMatch& match = results_->matches[index];
            if (draw_list_item(match.label, index == current_index_, match.detail)) {
                reveal_match(ui, index);
            }
            draw_tooltip(match.label, {}, match.detail);
        }
    }
}

void FindPanel::reveal_match(Ui& ui, std::size_t index) {
    current_index_ = index;
    ui.defer_action([&editor = ui.editor, match = results_->matches[index]] {
        Document& document = editor.get_document();
        if (match.object_id != 0) {
            reveal_object(editor, match.object_id);
            return;
        }
        document.edit_selection([](EditState& state) { state.selected_object_ids.clear(); });
        if (document.get_map().find_layer(match.layer_id) != nullptr) {
            select_layer(editor, match.layer_id);
        }
        if (!match.tiles.empty()) {
            reveal_box(editor, to_box(document.get_map().get_projection().get_pixel_bounds(
                                   match.tiles.get_bounds())));
        }
    });
}

void FindPanel::start_replacement(Ui& ui, std::span<const SearchMatch> matches) {
    // `results` owns `matches`.
    ui.defer_action([&editor = ui.editor, results = results_, matches, replacement = replacement_] {
        if (editor.get_current_document() == nullptr ||
            editor.get_document().get_map() != results->map) {
            return;
        }
        editor.start_job(
            "Replace",
            [=, &editor, state = editor.get_document().get_state()](
                const Progress& progress) mutable -> Job::Completion {
                const std::size_t count =
                    replace_matches(state.map, results->query, replacement, matches, progress);
                return [&editor, count, total_count = matches.size(), state = std::move(state)] {
                    editor.get_document().commit("Find and Replace", state);
                    editor.notice = count == total_count
                                        ? std::format("Replaced {}.", count)
                                        : std::format("Replaced {} of {}. The rest are on layers "
                                                      "that are locked, or whose tileset lacks it.",
                                                      count, total_count);
                };
            });
    });
}

void FindPanel::draw_highlights(const Editor& editor, Rect screen_rect) const {
    constexpr std::size_t max_object_count = 300;
    const Document& document = editor.get_document();
    const EditState& state = document.get_live_state();
    const auto make_painter = [&](LayerId id) {
        return OverlayPainter(document.camera, screen_rect, state.map, state.get_layer_style(id));
    };
    for (const auto& [layer_id, tiles] : results_->tiles) {
        make_painter(layer_id).fill_tiles(tiles, with_alpha(colors::warning, 70));
        make_painter(layer_id).outline_tiles(tiles, colors::warning);
    }
    if (current_index_) {
        const SearchMatch& match = results_->matches[*current_index_];
        make_painter(match.layer_id).outline_tiles(match.tiles, white);
    }
    const std::vector<ObjectId> ids(std::from_range,
                                    results_->matches | std::views::take(max_object_count) |
                                        std::views::transform(&SearchMatch::object_id));
    for (const LocatedObject& located : locate_objects(state.map, ids)) {
        make_painter(located.layer->id)
            .draw_shape(get_object_frame(*located.object, located.get_tileset()), colors::warning,
                        with_alpha(colors::warning, 50));
    }
}

} // namespace ecotone::ui
