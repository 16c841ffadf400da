#include "core/text.hpp"
#include "editor/tileset_editor/pack_layers.hpp"
#include "editor/tileset_editor/terrain_edits.hpp"
#include "generate/sample_map.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/tileset_editor/dialogs.hpp"
#include "ui/tileset_editor/shared_widgets.hpp"
#include "ui/tileset_editor/sheet_block_editor.hpp"

#include <format>

namespace ecotone::ui {
namespace {

/// One sheet of the pack, with the user's choices.
struct SheetChoice {
    PackSheet sheet;
    std::vector<TilesetCandidate> candidates;
    int selected_index = 0;
    bool is_included = true;

    auto& get_candidate(this auto& self) { return self.candidates[self.selected_index]; }
};

/// What a candidate looks like in use: a sample map, or else its props.
class CandidatePreview {
public:
    explicit CandidatePreview(const TilesetCandidate& candidate) {
        if (candidate.tilesets.empty()) {
            return;
        }
        tileset_ = make_shared_tileset(candidate.tilesets.front());
        if (has_terrain_art(*tileset_)) {
            sample_.set_map(make_island_map(
                tileset_, tileset_->terrains.size() <= 4 ? Size{18, 13} : Size{32, 23}));
        }
        std::int64_t terrain_count = 0;
        for (const Tileset& tileset : candidate.tilesets) {
            terrain_count +=
                std::ssize(list_plain_terrains(tileset)) - (tileset.has_empty_terrain() ? 1 : 0);
        }
        caption_ = std::format(
            "{}, {}{} px", terrain_count > 0 ? format_count(terrain_count, "terrain") : "Tiles",
            tileset_->props.empty() ? "" : format_count(std::ssize(tileset_->props), "prop") + ", ",
            tileset_->tile_size.width == tileset_->tile_size.height
                ? std::to_string(tileset_->tile_size.width)
                : std::format("{} × {}", tileset_->tile_size.width, tileset_->tile_size.height));
    }

    void draw(Ui& ui, Rect card) {
        const Rect image_rect =
            Rect{card.x, card.y, card.width, card.height - int(em(1.25F))}.get_expanded(
                -int(em(0.25F)));
        if (tileset_ && has_terrain_art(*tileset_)) {
            sample_.draw_fitted(ui.window, image_rect);
        } else if (tileset_) {
            draw_props(ui, image_rect);
        }
        draw_text_in_rect({image_rect.x, image_rect.get_bottom(), image_rect.width,
                           card.get_bottom() - image_rect.get_bottom()},
                          caption_, colors::text, 0.5F);
    }

private:
    void draw_props(Ui& ui, Rect area) const {
        if (tileset_->props.empty()) {
            draw_text_in_rect(area, "Stamp them by hand", colors::dim, 0.5F);
        }
        const int side = int(em(2.75F));
        const int column_count = std::max(area.width / side, 1);
        const int count =
            std::min(int(tileset_->props.size()), column_count * (area.height / side));
        for (int index = 0; index < count; ++index) {
            const Rect cell{area.x + index % column_count * side,
                            area.y + index / column_count * side, side, side};
            ui.thumbnails.draw_prop(tileset_, tileset_->props[index], cell.get_expanded(-2));
        }
    }

    /// Null if the candidate is invalid.
    TilesetPtr tileset_;
    MapView sample_;
    std::string caption_ = "No terrain yet";
};

class SheetDialog : public Dialog {
public:
    SheetDialog(const std::string& name, std::vector<SheetChoice> choices,
                std::vector<std::string> messages, SheetPurpose purpose)
        : Dialog("Paint with " + name, 68), name_(name), choices_(std::move(choices)),
          messages_(std::move(messages)), purpose_(purpose) {
        for (const SheetChoice& choice : choices_) {
            sheet_names_.push_back(std::format("{} of {}: {}", sheet_names_.size() + 1,
                                               choices_.size(), choice.sheet.get_name()));
        }
        show_selected_sheet();
    }

    void draw(Ui& ui) override {
        draw_paragraph(get_summary(), colors::dim);
        const float height = std::min(em(32), ImGui::GetIO().DisplaySize.y - em(11));
        {
            const ScopeGuard sheet_pane = begin_child("sheet", {-em(25), height});
            apply_edit(block_editor_->draw_sheet(ui, get_choice().get_candidate()));
        }
        ImGui::SameLine(0, em());
        {
            const ScopeGuard preview_pane = begin_child("offers", {0, height});
            draw_sheet_selector();
            draw_previews(ui);
            draw_manual_controls(ui);
            draw_messages();
        }
        draw_confirm_buttons(ui);
    }

private:
    SheetChoice& get_choice() { return choices_[sheet_index_]; }

    bool has_blocks() { return !get_choice().get_candidate().sheet_candidate.blocks.empty(); }

    void show_selected_sheet() {
        const SheetChoice& choice = get_choice();
        block_editor_.emplace(choice.sheet.art.frames.front(),
                              choice.get_candidate().sheet_candidate);
        previews_.clear();
        for (const TilesetCandidate& candidate : choice.candidates) {
            previews_.push_back(std::make_unique<CandidatePreview>(candidate));
        }
        error_message_.clear();
    }

    std::string_view get_summary() {
        return previews_.size() > 1 ? "This sheet can be read in more than one way. Choose the "
                                      "sample that looks right."
               : has_blocks()
                   ? "The coloured outlines show the terrain that was found, and the white ones "
                     "the "
                     "props. Drag over a patch to add another terrain."
                   : "Every tile on the grid can be stamped, and the outlines show the props. If "
                     "there is terrain here, drag over a patch of it.";
    }

    void apply_edit(const std::optional<SheetCandidate>& edited_candidate) {
        if (!edited_candidate) {
            return;
        }
        SheetChoice& choice = get_choice();
        error_message_.clear();
        try {
            choice.get_candidate() = make_tileset_candidate(choice.sheet.art, *edited_candidate);
        } catch (const Error& error) {
            choice.get_candidate() = {*edited_candidate};
            error_message_ = error.what();
        }
        retired_preview_ =
            std::exchange(previews_[choice.selected_index],
                          std::make_unique<CandidatePreview>(choice.get_candidate()));
    }

    void draw_sheet_selector() {
        if (choices_.size() == 1) {
            return;
        }
        ImGui::SetNextItemWidth(-em(5.5F));
        draw_combo_box("##sheet", requested_sheet_index_, sheet_names_);
        ImGui::SameLine();
        ImGui::Checkbox("Use it", &get_choice().is_included);
    }

    void draw_previews(Ui& ui) {
        const int column_count = previews_.size() > 1 ? 2 : 1;
        const float gap = em(0.25F);
        const float width =
            std::floor((ImGui::GetContentRegionAvail().x + gap) / float(column_count) - gap);
        int& selected_index = get_choice().selected_index;
        for (int index = 0; index < std::ssize(previews_); ++index) {
            const ScopeGuard id = push_id(index);
            if (index % column_count != 0) {
                ImGui::SameLine(0, gap);
            }
            if (ImGui::InvisibleButton(
                    "offer", {width, std::min(std::floor(width * 0.72F), em(14)) + em(1.5F)})) {
                selected_index = index;
            }
            const Rect card = get_item_rect();
            fill_rect(card,
                      column_count == 1         ? colors::bar
                      : index == selected_index ? colors::selected
                      : ImGui::IsItemHovered()  ? colors::hovered
                                                : colors::bar,
                      gap);
            previews_[index]->draw(ui, card);
        }
        for (const std::string_view message :
             {std::string_view(error_message_), block_editor_->get_error_message()}) {
            if (!message.empty()) {
                draw_paragraph(message, colors::warning);
            }
        }
    }

    void draw_manual_controls(Ui& ui) {
        if (is_manual_mode_ || !has_blocks()) {
            apply_edit(
                block_editor_->draw_grid_controls(get_choice().get_candidate().sheet_candidate));
        }
        if (is_manual_mode_) {
            block_editor_->draw_layout_controls();
        } else {
            is_manual_mode_ = draw_wide_button("Add or Correct Outlines");
        }
        if (draw_wide_button("Label It by Hand") && can_confirm()) {
            confirm(ui, is_for_current_map(ui), true);
        }
        const SourceArt& art = get_choice().sheet.art;
        if (!has_blocks() && choices_.size() == 1 && !art.source.is_directory() &&
            draw_wide_button("Import It as a Map Instead…")) {
            ui.defer_action([&ui, file = art.path] { show_import_dialog(ui, file); });
            close();
        }
    }

    void draw_messages() const {
        for (const std::string& message : messages_) {
            draw_paragraph(message + ".", colors::dim);
        }
    }

    static const Map* find_current_map(const Ui& ui) {
        const Document* document = ui.editor.get_current_document();
        return document != nullptr && !document->is_tileset_document() ? &document->get_map()
                                                                       : nullptr;
    }

    bool is_for_current_map(const Ui& ui) const {
        const Map* map = find_current_map(ui);
        return map != nullptr && (map->layers.empty() || purpose_ == SheetPurpose::tile_layer);
    }

    bool can_confirm() const {
        return std::ranges::any_of(choices_, &SheetChoice::is_included) &&
               std::ranges::none_of(choices_, [](const SheetChoice& choice) {
                   return choice.is_included && choice.get_candidate().tilesets.empty();
               });
    }

    void draw_confirm_buttons(Ui& ui) {
        ImGui::Dummy({0, em(0.25F)});
        const Map* map = find_current_map(ui);
        if (map != nullptr && !is_for_current_map(ui)) {
            const ScopeGuard enabled_scope = push_enabled(can_confirm());
            if (ImGui::Button("Add to the Open Map")) {
                confirm(ui, true, false);
            }
            if (map->tile_size != get_choice().get_candidate().sheet_candidate.grid.tile_size) {
                ImGui::SameLine();
                draw_label(std::format("Its tiles would be scaled to the map's {} × {} px.",
                                       map->tile_size.width, map->tile_size.height));
            }
            ImGui::SameLine();
        }
        if (draw_buttons(ui, "Start Painting", can_confirm())) {
            confirm(ui, is_for_current_map(ui), false);
        }
        if (requested_sheet_index_ != sheet_index_ && !is_closed()) {
            // The textures of the old sheet are in use until the frame ends.
            ui.defer_action([this] {
                sheet_index_ = requested_sheet_index_;
                show_selected_sheet();
            });
        }
    }

    void confirm(Ui& ui, bool adds_to_current_map, bool opens_tileset_editor) {
        std::vector<Tileset> tilesets;
        for (const SheetChoice& choice : choices_) {
            if (choice.is_included) {
                tilesets.append_range(choice.get_candidate().tilesets);
            }
        }
        ui.defer_action([=, &editor = ui.editor, name = name_] {
            (adds_to_current_map ? add_tileset_layers : open_map_for_tilesets)(
                editor, finish_pack_import(tilesets, name));
            editor.get_document().in_tileset_editor = opens_tileset_editor;
        });
        close();
    }

    std::string name_;
    std::vector<SheetChoice> choices_;
    std::vector<std::string> sheet_names_;
    std::vector<std::string> messages_;
    SheetPurpose purpose_;
    int sheet_index_ = 0;
    int requested_sheet_index_ = 0;

    std::optional<SheetBlockEditor> block_editor_;
    /// One for each candidate of the shown sheet.
    std::vector<std::unique_ptr<CandidatePreview>> previews_;
    /// Its texture may have been drawn in the frame that replaced it.
    std::unique_ptr<CandidatePreview> retired_preview_;
    std::string error_message_;
    bool is_manual_mode_ = false;
};

} // namespace

void open_sheet_dialog(Ui& ui, const std::vector<Path>& paths, SheetPurpose purpose) {
    const std::string name = make_pack_name(paths);
    ui.editor.start_job(
        "Looking at " + name, [=, &ui](const Progress& progress) -> Job::Completion {
            Pack pack = analyze_pack(load_pack_art(paths, {}, progress.make_subrange(0, 0.05)), {},
                                     purpose == SheetPurpose::tile_layer ? TerrainSearch::disabled
                                                                         : TerrainSearch::enabled,
                                     progress.make_subrange(0.05, 0.85));
            std::vector<SheetChoice> choices;
            for (const PackSheet& sheet : pack.sheets) {
                progress.make_subrange(0.85, 1).report(double(choices.size()),
                                                       double(pack.sheets.size()));
                choices.push_back({sheet, run_with_file_context(sheet.art.path, [&] {
                                       return make_tileset_candidates(sheet);
                                   })});
            }
            progress.report(1);
            return [&ui, name, purpose, choices = std::move(choices),
                    messages = std::move(pack.messages)] {
                ui.open_dialog<SheetDialog>(name, choices, messages, purpose);
            };
        });
}

} // namespace ecotone::ui
