#include "editor/document_io.hpp"
#include "formats/map_format.hpp"
#include "ui/dialogs/dialogs.hpp"

#include <format>

namespace ecotone::ui {
namespace {

class ExportDialog : public Dialog {
public:
    ExportDialog(const Editor& editor, const ExportPreset* previous_preset)
        : Dialog("Export", 28), map_(editor.get_document().get_map()),
          preset_(previous_preset != nullptr ? *previous_preset : ExportPreset{}) {
        const MapFormat* format = find_export_format(
            previous_preset != nullptr ? preset_.file
                                       : path_from_utf8("map" + editor.settings.export_extension));
        format_index_ =
            int((std::ranges::find(formats_, format) - formats_.begin()) % std::ssize(formats_));
    }

    void draw(Ui& ui) override {
        std::vector<std::string> names;
        names.reserve(formats_.size());
        for (const MapFormat* format : formats_) {
            names.push_back(std::format("{}  ({})", format->name, format->get_export_extension()));
        }
        draw_field_label("Format");
        draw_combo_box("##format", format_index_, names);
        draw_layer_selector();
        const MapFormat& format = *formats_[format_index_];
        const std::string_view extension = format.get_export_extension();
        draw_format_options(format.capabilities);
        draw_field_label("");
        ImGui::Checkbox("Export again on every save", &preset_.on_save);
        if (draw_footer(ui, "Export…")) {
            ExportPreset preset = preset_;
            preset.options = format.filter_options(preset.options);
            ui.defer_action([&ui, preset, extension] {
                const Path initial_path =
                    suggest_export_file(ui.editor, ui.editor.get_document(), extension);
                show_file_dialog(ui, {"Export", {extension}, true, initial_path},
                                 [&ui, preset, extension](const Path& file) {
                                     ui.editor.settings.export_extension = extension;
                                     run_export(ui.editor, ui.editor.get_document(),
                                                {file, preset.options, preset.on_save});
                                 });
            });
            close();
        }
    }

private:
    void draw_layer_selector() {
        std::vector<std::string> names{"The whole map"};
        std::vector<std::optional<LayerId>> ids{std::nullopt};
        for (const ResolvedLayer& resolved : map_.flatten_layers()) {
            names.push_back(std::string(2 * std::size_t(resolved.depth), ' ') +
                            resolved.layer->name);
            ids.emplace_back(resolved.layer->id);
        }
        int selected_index =
            int((std::ranges::find(ids, preset_.options.layer) - ids.begin()) % std::ssize(ids));
        draw_field_label("Layers");
        draw_combo_box("##layers", selected_index, names);
        preset_.options.layer = ids[selected_index];
    }

    void draw_format_options(MapFormat::Capabilities capabilities) {
        ExportOptions& options = preset_.options;
        if (capabilities.supports_scale) {
            draw_field_label("Scale");
            ImGui::SetNextItemWidth(em(5));
            draw_number_field("##scale", options.scale);
            const Vec size = Vec::from_size(map_.get_pixel_size()) * options.scale;
            ImGui::SameLine();
            draw_label(std::format("{:.0f} × {:.0f} pixels", size.x, size.y));
        }
        if (capabilities.supports_keys) {
            draw_field_label("");
            ImGui::Checkbox("Each tile's key, rather than its terrain", &options.keys);
        }
        if (capabilities.supports_extrusion) {
            draw_field_label("Extrusion");
            ImGui::SliderInt("##extrusion", &options.extrusion, 0, ExportOptions::max_extrusion,
                             "%d px", ImGuiSliderFlags_AlwaysClamp);
            draw_tooltip("Repeats each tile's edge in the atlas", {},
                         "Use 1 or 2 if the game shows lines between tiles.");
        }
    }

    Map map_;
    ExportPreset preset_;
    std::vector<const MapFormat*> formats_ = get_export_formats();
    int format_index_ = 0;
};

} // namespace

void show_export_dialog(Ui& ui) {
    ui.open_dialog<ExportDialog>(ui.editor, find_last_export(ui.editor, ui.editor.get_document()));
}

} // namespace ecotone::ui
