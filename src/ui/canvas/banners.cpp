#include "ui/canvas/banners.hpp"

#include "formats/image/image_file.hpp"
#include "io/tileset_file.hpp"
#include "map/retarget.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/tileset_chooser.hpp"

#include <format>

namespace ecotone::ui {
namespace {

struct Banner {
    std::string message;
    const char* button_label;
    std::function<void()> on_click;
};

void show_locate_tileset_dialog(Ui& ui, const TilesetPtr& missing_tileset) {
    show_file_dialog(ui, {"Find " + missing_tileset->name, {tileset_extension}},
                     [&ui, missing_tileset](const Path& file) {
                         const TilesetPtr replacement = load_tileset(file);
                         ui.editor.get_document().edit("Find Tileset", [&](EditState& state) {
                             rebind_tileset(state.map, missing_tileset, replacement);
                         });
                     });
}

void show_locate_image_dialog(Ui& ui, const LazyImage& missing_image) {
    const std::string name = to_utf8(path_from_utf8(missing_image.get_location().name).filename());
    show_image_file_dialog(ui, "Find " + name, [&ui, missing_image](const Path& file) {
        ui.editor.get_document().edit(
            "Find Picture", [&, replacement = open_or_decode_image(file)](EditState& state) {
                relink_image(state, missing_image, replacement);
            });
    });
}

std::vector<Banner> make_tileset_banners(Ui& ui) {
    std::vector<Banner> banners;
    const auto switch_tileset = [&ui] { ui.defer_command("Switch Tileset…"); };
    for (const TilesetPtr& tileset : ui.editor.get_document().get_map().get_tilesets()) {
        if (!tileset->load_error.empty()) {
            banners.push_back({tileset->load_error, "Find It…",
                               [&ui, tileset] { show_locate_tileset_dialog(ui, tileset); }});
        } else if (is_incomplete(*tileset)) {
            const TerrainDefinition& terrain = tileset->terrains.back();
            banners.push_back(
                {std::format(R"(The tileset "{}" has lost {}.)", tileset->name,
                             terrain.is_orphaned ? std::format(R"(the terrain "{}")", terrain.name)
                                                 : "a sheet that the map uses"),
                 "Replace It…", switch_tileset});
        }
    }
    return banners;
}

} // namespace

bool draw_banners(Ui& ui, Rect canvas_rect, const MapView& view, bool has_illegal_borders) {
    std::vector<Banner> banners = make_tileset_banners(ui);
    if (const auto& errors = view.get_missing_art().get_failures(); !errors.empty()) {
        banners.push_back({errors.front().message, "Find It…", [&ui, image = errors.front().image] {
                               show_locate_image_dialog(ui, image);
                           }});
    }
    if (!view.get_error_message().empty()) {
        banners.push_back({view.get_error_message(), "Switch Tileset…",
                           [&ui] { ui.defer_command("Switch Tileset…"); }});
    }
    if (has_illegal_borders) {
        banners.push_back({"Terrains that may not touch do so here. They are marked in red.",
                           "Settle Borders", [&ui] { ui.defer_command("Settle Borders"); }});
    }
    const int margin = int(em(0.5F));
    Rect banner_rect{canvas_rect.x, canvas_rect.y, canvas_rect.width,
                     int(ImGui::GetFrameHeight()) + margin};
    for (const Banner& banner : banners) {
        const ScopeGuard id = push_id(banner_rect.y);
        const int button_width = int(measure_text_width(banner.button_label) + em(1.5F));
        fill_rect(banner_rect, blend_over(with_alpha(colors::warning, 50), colors::bar));
        ImGui::SetCursorScreenPos(
            to_imvec2(Vec::from_point(banner_rect.get_origin() + Point{margin, margin / 2})));
        const Rect text_rect = reserve_rect(
            {float(banner_rect.width - button_width - 3 * margin), ImGui::GetFrameHeight()});
        draw_text_in_rect(text_rect, icon.alert.make_label(banner.message));
        draw_tooltip(banner.message);
        ImGui::SameLine();
        if (ImGui::Button(banner.button_label, {float(button_width), 0})) {
            ui.defer_action(banner.on_click);
        }
        banner_rect.y += banner_rect.height;
    }
    return ImGui::GetMousePos().y < float(banner_rect.y);
}

} // namespace ecotone::ui
