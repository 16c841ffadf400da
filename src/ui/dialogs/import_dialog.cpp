#include "editor/document_io.hpp"
#include "formats/image/image_file.hpp"
#include "ui/base/map_view.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/tileset_chooser.hpp"

namespace ecotone::ui {
namespace {

constexpr std::array<std::string_view, 2> image_mode_names{"The nearest terrain colour",
                                                           "Height: darkest is the first terrain"};

/// Downscales `image` so that the preview updates interactively.
Image make_preview_image(const Image& image) {
    constexpr double max_side = 200;
    const double zoom = std::min(max_side / std::max(image.get_width(), image.get_height()), 1.0);
    const Point size = (Vec::from_size(image.size()) * zoom).round_to_point();
    return image.get_resized({std::max(size.x, 2), std::max(size.y, 2)});
}

class ImportDialog : public Dialog {
public:
    ImportDialog(const Editor& editor, Path file)
        : Dialog("Import " + to_utf8(file.filename()), 28), file_(std::move(file)),
          tileset_chooser_(editor) {
        if (is_image_file(file_)) {
            preview_image_ = make_preview_image(load_image(file_));
        }
    }

    void draw(Ui& ui) override {
        tileset_chooser_.draw(ui);
        if (preview_image_) {
            draw_field_label("A pixel gives");
            const bool changed = draw_combo_box("##reading", options_.image_mode, image_mode_names);
            if (std::exchange(options_.tileset, tileset_chooser_.get_selected_tileset()) !=
                    tileset_chooser_.get_selected_tileset() ||
                changed) {
                view_.set_map(
                    import_points(convert_image_to_terrain(*preview_image_, *options_.tileset,
                                                           options_.image_mode),
                                  options_.tileset)
                        .map);
            }
            view_.draw_fitted(ui.window, reserve_rect({0, em(14)}));
        }
        if (draw_footer(ui, "Import")) {
            options_.tileset = tileset_chooser_.get_selected_tileset();
            ui.defer_action([&ui, file = file_, options = options_] {
                import_document(ui.editor, file, options);
            });
            close();
        }
    }

private:
    Path file_;
    TilesetChooser tileset_chooser_;
    ImportOptions options_;
    std::optional<Image> preview_image_;
    MapView view_;
};

} // namespace

void show_import_dialog(Ui& ui, const Path& file) {
    ui.open_dialog<ImportDialog>(ui.editor, file);
}

} // namespace ecotone::ui
