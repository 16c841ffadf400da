#include "core/limits.hpp"
#include "editor/tileset_editor/pack_layers.hpp"
#include "pack/tileset_merge.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/tileset_chooser.hpp"

namespace ecotone::ui {
namespace {

class NewMapDialog : public Dialog {
public:
    explicit NewMapDialog(const Editor& editor) : Dialog("New Map", 25), tileset_chooser_(editor) {
        tileset_chooser_.allow_none();
    }

    void draw(Ui& ui) override {
        draw_field_label("Size in tiles");
        focus_next_field();
        draw_size_field("size", size_, 1, limits::max_map_side);
        tileset_chooser_.draw(ui, "Tileset", &fill_terrain_);
        const TilesetPtr& tileset = tileset_chooser_.get_selected_tileset();
        if (std::exchange(previous_tileset_, tileset) != tileset && tileset) {
            tile_size_ = tileset->tile_size;
        }
        draw_field_label("Tile size");
        draw_size_field("tile size", tile_size_, limits::min_tile_size, limits::max_tile_size);
        const bool has_terrain = tileset && has_terrain_art(*tileset);
        if (has_terrain) {
            draw_terrain_fields(*tileset);
        }
        if (draw_footer(ui, "Create")) {
            ui.defer_action([&ui, size = size_, tile_size = tile_size_, tileset,
                             fill_terrain = Terrain(fill_terrain_),
                             should_generate = should_generate_ && has_terrain] {
                open_blank_map(ui.editor, size, tile_size, tileset, fill_terrain);
                if (should_generate) {
                    show_generate_dialog(ui);
                }
            });
            close();
        }
    }

private:
    void draw_terrain_fields(const Tileset& tileset) {
        const std::vector<std::string> names = get_terrain_names(tileset);
        fill_terrain_ = fill_terrain_ < std::ssize(names) ? fill_terrain_ : 0;
        draw_field_label("Fill with");
        draw_combo_box("##fill", fill_terrain_, names);
        draw_field_label("");
        ImGui::Checkbox("Then generate a landscape", &should_generate_);
    }

    Size size_{48, 32};
    Size tile_size_{32, 32};
    TilesetChooser tileset_chooser_;
    TilesetPtr previous_tileset_;
    int fill_terrain_ = 0;
    bool should_generate_ = false;
};

} // namespace

void show_new_map_dialog(Ui& ui) {
    ui.open_dialog<NewMapDialog>(ui.editor);
}

} // namespace ecotone::ui
