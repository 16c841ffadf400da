#include "ui/panels/stamp_palette.hpp"

#include "core/text.hpp"
#include "editor/active_tool.hpp"
#include "editor/edits/selection_edits.hpp"
#include "editor/search/object_filter.hpp"
#include "editor/stamp_preview.hpp"
#include "io/platform.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/file_actions.hpp"
#include "ui/panels/swatch.hpp"

#include <format>
#include <ranges>

namespace ecotone::ui {
namespace {

/// The label of the largest object of `stamp` that has an image, or else "Stamp".
std::string suggest_stamp_name(const Stamp& stamp) {
    std::pair<std::int64_t, std::string> best{0, "Stamp"};
    for (const Layer& layer : stamp.map.layers) {
        const auto* content = layer.as<ObjectLayer>();
        for (const Object& object :
             content != nullptr ? content->objects.get_all() : ObjectRefs()) {
            const std::int64_t area =
                get_object_bounds(object, *content->tileset).size().get_area();
            if (object.has_image() && area > best.first) {
                best = {area, get_object_label(object, *content->tileset)};
            }
        }
    }
    return best.second;
}

class SaveStampDialog : public Dialog {
public:
    using SaveFunction = std::function<void(const std::string& name, const Stamp&)>;

    SaveStampDialog(Stamp stamp, SaveFunction save)
        : Dialog("Save as Stamp", 24), stamp_(std::move(stamp)), name_(suggest_stamp_name(stamp_)),
          save_(std::move(save)) {}

    void draw(Ui& ui) override {
        draw_field_label("Name", 3);
        focus_next_field();
        draw_text_field("##name", name_, "", ImGuiInputTextFlags_AutoSelectAll);

        Stamp stamp = stamp_;
        std::erase_if(stamp.map.layers,
                      [&](const Layer& layer) { return omitted_ids_.contains(layer.id); });
        const Rect preview_rect = reserve_rect({em(10), em(10)});
        fill_rect(preview_rect, colors::backdrop);
        ui.thumbnails.draw(nullptr, "new stamp " + join(omitted_ids_, " "), preview_rect,
                           [&] { return render_stamp_preview(stamp, preview_rect.size()); });
        ImGui::SameLine();
        draw_layer_checkboxes();
        if (draw_footer(ui, "Save", !stamp.map.layers.empty())) {
            ui.defer_action([save = save_, name = name_, stamp] { save(name, stamp); });
            close();
        }
    }

private:
    void draw_layer_checkboxes() {
        const ScopeGuard child = begin_child("layers", {0, em(10)});
        draw_text("Layers to keep", colors::dim);
        for (const Layer& layer : stamp_.map.layers | std::views::reverse) {
            const ScopeGuard id = push_id(layer.id);
            if (bool is_kept = !omitted_ids_.contains(layer.id);
                ImGui::Checkbox("##keep", &is_kept) && omitted_ids_.erase(layer.id) == 0) {
                omitted_ids_.insert(layer.id);
            }
            ImGui::SameLine();
            draw_text(layer.name);
        }
    }

    Stamp stamp_;
    std::string name_;
    std::set<LayerId> omitted_ids_;
    SaveFunction save_;
};

} // namespace

StampPalette::StampPalette() : library_(platform::get_config_directory() / "stamps") {}

Command StampPalette::make_save_command(Ui& ui, const std::function<void()>& on_saved) {
    Editor& editor = ui.editor;
    const auto save = [this, &editor, on_saved](const std::string& name, const Stamp& stamp) {
        editor.notice = std::format("Saved the stamp \"{}\"", library_.save_stamp(name, stamp));
        filter_.clear();
        on_saved();
    };
    const auto open_dialog = [&ui, &editor, save] {
        const EditState& state = editor.get_document().get_state();
        if (const std::optional<Stamp> stamp =
                state.has_selection() ? capture_selection(state, editor.toolbox.constraints)
                                      : *editor.toolbox.stamps.front()) {
            ui.open_dialog<SaveStampDialog>(*stamp, save);
        } else {
            editor.notice = "The selection is empty, or its layers are locked.";
        }
    };
    return {"Edit",
            10,
            "Save as Stamp…",
            {"Ctrl+B"},
            open_dialog,
            make_document_predicate(editor, [&editor](const EditState& state) {
                return state.has_selection() || !editor.toolbox.stamps.empty();
            })};
}

void StampPalette::draw(Ui& ui) {
    // Other editors, and the user, may change the directory.
    constexpr Uint64 refresh_interval_ms = 1'000;
    if (const Uint64 now_ms = SDL_GetTicks64(); now_ms >= next_refresh_ms_) {
        next_refresh_ms_ = now_ms + refresh_interval_ms;
        library_.refresh();
    }
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - em(0.25F));
    draw_text_field("##filter", filter_, "Search stamps");
    ImGui::SameLine(0, em(0.25F));
    ui.draw_command_button(icon.bookmark, "Save as Stamp…");

    const ScopeGuard child = begin_child("stamps");
    if (library_.get_entries().empty()) {
        draw_paragraph("Select part of a map, such as a house with its door and chest, and save it "
                       "as a stamp. It is then here for every map.",
                       colors::dim);
    }
    const std::string filter = fold_case(filter_);
    for (int index = 0; StampLibrary::Entry& entry : library_.get_entries()) {
        if (fold_case(entry.name).contains(filter)) {
            draw_entry(ui, entry, index++);
        }
    }
}

void StampPalette::draw_entry(Ui& ui, StampLibrary::Entry& entry, int index) {
    const ScopeGuard id = push_id(entry.name);
    const bool is_chosen = std::ranges::contains(ui.editor.toolbox.stamps, entry.stamp);
    const Swatch swatch(index, entry.name, is_chosen);
    if (!swatch.is_visible) {
        return;
    }
    if (swatch.is_clicked && !is_chosen) {
        // Its tileset may have changed on disk since the thumbnail was made.
        entry = {entry.name, entry.file, entry.file_stamp};
    }
    if (const StampPtr stamp = StampLibrary::load_stamp(entry)) {
        const Size size = swatch.image_rect.size();
        ui.thumbnails.draw(
            nullptr,
            std::format("stamp {} {} {}", size.width, entry.file_stamp.revision, entry.name),
            swatch.image_rect, [&] { return render_stamp_preview(*stamp, size); });
        draw_tooltip(entry.name,
                     std::format("{} × {}", stamp->map.size.width, stamp->map.size.height),
                     "Shift+click several to lay them at random. Right-click for more.");
        if (swatch.is_clicked) {
            ui.defer_action(
                [&ui, stamp, is_additive = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl] {
                    take_up_stamp(ui.editor, stamp, is_additive);
                });
        }
    } else {
        draw_text_in_rect(swatch.image_rect, icon.alert.to_utf8(), colors::warning, 0.5F);
        draw_tooltip(entry.name, {}, entry.error);
    }
    if (ImGui::BeginPopupContextItem("menu")) {
        const ScopeGuard popup(ImGui::EndPopup);
        draw_entry_menu(ui, entry);
    }
}

void StampPalette::draw_entry_menu(Ui& ui, const StampLibrary::Entry& entry) {
    const std::string& name = entry.name;
    const Path& file = entry.file;
    if (ImGui::MenuItem("Rename…")) {
        ui.defer_action([this, &ui, name, file] {
            show_text_dialog(ui, "Rename Stamp", name, [this, file](const std::string& new_name) {
                library_.rename_stamp(file, new_name);
            });
        });
    }
    if (ImGui::MenuItem("Edit as a Map")) {
        ui.defer_action([&ui, file] { open_file(ui, file); });
    }
    if (ImGui::MenuItem("Delete…")) {
        ui.defer_action([this, &ui, name, file] {
            show_question_dialog(
                ui, "Delete this stamp?",
                std::format("\"{}\" leaves the library for good. The copies in your maps stay.",
                            name),
                {{"Delete", [this, file] { library_.delete_stamp(file); }}});
        });
    }
}

} // namespace ecotone::ui
