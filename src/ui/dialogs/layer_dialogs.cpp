#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/tileset_chooser.hpp"

namespace ecotone::ui {
namespace {

class NewLayerDialog : public Dialog {
public:
    NewLayerDialog(const Editor& editor, LayerKind kind)
        : Dialog(kind == LayerKind::path ? "New Path Layer" : "New Terrain Layer", 25), kind_(kind),
          tileset_chooser_(editor, kind) {}

    void draw(Ui& ui) override {
        tileset_chooser_.draw(ui);
        const TilesetPtr& tileset = tileset_chooser_.get_selected_tileset();
        if (kind_ == LayerKind::terrain && !tileset->has_empty_terrain()) {
            draw_paragraph("It starts full of " + tileset->terrains.front().name +
                               ", which hides the layers below.",
                           colors::dim);
        }
        if (draw_footer(ui, "Add")) {
            ui.defer_action([&ui, tileset, kind = kind_] {
                add_and_select_layer(
                    ui.editor,
                    make_blank_layer(kind, tileset, ui.editor.get_document().get_map().size));
            });
            close();
        }
    }

private:
    LayerKind kind_;
    TilesetChooser tileset_chooser_;
};

} // namespace

void show_new_layer_dialog(Ui& ui, LayerKind kind) {
    ui.open_dialog<NewLayerDialog>(ui.editor, kind);
}

} // namespace ecotone::ui
