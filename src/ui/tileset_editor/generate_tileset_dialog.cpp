#include "core/limits.hpp"
#include "core/unique_names.hpp"
#include "editor/tileset_editor/async_value.hpp"
#include "editor/tileset_editor/terrain_edits.hpp"
#include "editor/tileset_editor/tileset_document_io.hpp"
#include "formats/image/image_file.hpp"
#include "generate/sample_map.hpp"
#include "generate/tileset/generate_tileset.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/tileset_editor/dialogs.hpp"
#include "ui/tileset_editor/shared_widgets.hpp"
#include "ui/tileset_editor/viewport.hpp"

namespace ecotone::ui {
namespace {

/// Uses one variant and no props: enough to preview the edges, and fast enough to follow a slider.
Map make_preview_map(TilesetOptions options) {
    options.variants = 1;
    options.props = false;
    options.animated = false;
    return make_island_map(make_shared_tileset(generate_tileset(options)), {20, 17});
}

/// Erases `terrain` from `table` and decrements every greater key.
template <class Value>
void erase_and_reindex(std::map<Terrain, Value>& table, Terrain terrain) {
    std::map<Terrain, Value> reindexed;
    for (auto& [index, value] : table) {
        if (index != terrain) {
            reindexed[index > terrain ? index - 1 : index] = std::move(value);
        }
    }
    table = std::move(reindexed);
}

class GenerateTilesetDialog : public Dialog {
public:
    GenerateTilesetDialog() : Dialog("Generate a Tileset", 68) {}

    void draw(Ui& ui) override {
        const float height = std::min(em(33), ImGui::GetIO().DisplaySize.y - em(9));
        {
            const ScopeGuard form = begin_child("form", {em(30), height});
            draw_terrains(ui);
            draw_edges();
            draw_sheet_options();
        }
        ImGui::SameLine(0, em());
        if (!preview_.update(options_)) {
            ui.request_redraw(15);
        }
        {
            const ScopeGuard preview_pane = begin_child("preview", {0, height});
            if (const std::optional<Map>& map = preview_.get_result()) {
                const ScopeGuard clip = viewport_.begin("island", map->get_pixel_size());
                viewport_.draw(ui, view_, *map);
            } else {
                draw_paragraph(preview_.get_error(), colors::warning);
            }
        }
        if (draw_footer(ui, "Start Painting", preview_.get_error().empty())) {
            ui.defer_action([this, &ui] { start_generation(ui.editor); });
        }
    }

private:
    void start_generation(Editor& editor) {
        editor.start_job(
            "Drawing the tileset",
            [this, &editor, options = options_](const Progress& progress) -> Job::Completion {
                const Tileset tileset = generate_tileset(options);
                progress.report(1);
                return [this, &editor, tileset] {
                    open_map_for_tileset(editor, tileset);
                    editor.get_document().mark_unsaved();
                    close();
                };
            });
    }

    void draw_terrains(Ui& ui) {
        std::vector<TerrainDefinition>& terrains = options_.terrains;
        ImGui::AlignTextToFramePadding();
        draw_heading("Terrains");
        align_right(ImGui::GetFrameHeight());
        if (draw_icon_button(icon.plus, "Add a terrain") &&
            terrains.size() < limits::max_terrain_count) {
            const auto is_name_taken = [&](std::string_view name) {
                return std::ranges::count(terrains, name, &TerrainDefinition::name) != 0;
            };
            terrains.push_back({make_unique_name("rock", is_name_taken),
                                make_distinct_color(int(terrains.size())),
                                Terrain(terrains.size() - 1)});
        }
        for (Terrain terrain = 0; terrain < Terrain(terrains.size()); ++terrain) {
            draw_terrain(ui, terrain);
        }
        ImGui::Checkbox("Any terrain may touch any other", &options_.any_borders);
    }

    void draw_terrain(Ui& ui, Terrain terrain) {
        const ScopeGuard id = push_id(terrain);
        TerrainDefinition& definition = options_.terrains[terrain];
        const float gap = em(0.25F);
        ImGui::SetNextItemWidth(em(5.5F));
        draw_text_field("##name", definition.name, "Name");
        ImGui::SameLine(0, gap);
        ImGui::SetNextItemWidth(em(7));
        draw_material(ui, terrain);
        if (terrain == 0) {
            return;
        }
        std::vector<std::string> junior_labels;
        for (const TerrainDefinition& candidate : std::span(options_.terrains).first(terrain)) {
            junior_labels.push_back("over " + candidate.name);
        }
        ImGui::SameLine(0, gap);
        ImGui::SetNextItemWidth(em(7));
        draw_shape(definition);
        ImGui::SameLine(0, gap);
        ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - gap);
        if (int junior = definition.junior; draw_combo_box("##junior", junior, junior_labels)) {
            definition.junior = Terrain(junior);
        }
        ImGui::SameLine(0, gap);
        const ScopeGuard enabled = push_enabled(options_.terrains.size() > 2);
        if (draw_icon_button(icon.close, "Remove")) {
            erase_terrain(terrain);
        }
    }

    static void draw_shape(TerrainDefinition& definition) {
        // The roles in the order of `TerrainRole`, then the face heights from 1.
        const std::vector<std::string> labels{"Flat",          "Opening",       "Slope",
                                              "Cliff, 1 high", "Cliff, 2 high", "Cliff, 3 high",
                                              "Cliff, 4 high"};
        constexpr int last_role = int(terrain_role_names.size()) - 1;
        if (int index = definition.face.height > 0 ? last_role + definition.face.height
                                                   : int(definition.role);
            draw_combo_box("##shape", index, labels)) {
            definition.role = index <= last_role ? TerrainRole(index) : TerrainRole::plain;
            definition.face.height = std::max(index - last_role, 0);
        }
    }

    void draw_material(Ui& ui, Terrain terrain) {
        std::vector<std::string> names{"As its name", "My picture…"};
        constexpr int custom_texture_index = 1;
        std::ranges::transform(get_material_names(), std::back_inserter(names),
                               [](std::string_view name) { return std::string(name); });
        const auto material = options_.materials.find(terrain);
        int index = options_.textures.contains(terrain) ? custom_texture_index
                    : material != options_.materials.end()
                        ? int(std::ranges::find(names, material->second) - names.begin())
                        : 0;
        if (!draw_combo_box("##material", index, names)) {
            return;
        }
        if (index == custom_texture_index) {
            ui.defer_action([this, &ui, terrain] {
                show_image_file_dialog(ui, "Choose a Texture", [this, terrain](const Path& file) {
                    options_.textures[terrain] = load_image(file);
                });
            });
            return;
        }
        options_.textures.erase(terrain);
        options_.materials.erase(terrain);
        if (index > custom_texture_index) {
            options_.materials[terrain] = names[index];
        }
    }

    void erase_terrain(Terrain terrain) {
        TilesetTransaction transaction({.terrains = options_.terrains});
        remove_terrain(transaction, terrain);
        options_.terrains = transaction.tileset.terrains;
        erase_and_reindex(options_.materials, terrain);
        erase_and_reindex(options_.textures, terrain);
    }

    void draw_edges() {
        draw_section_heading("Edges");
        EdgeStyle& edges = options_.edges;
        for (const auto& [name, value] : {std::pair("Roughness", &edges.roughness),
                                          {"Rounding", &edges.rounding},
                                          {"Outline", &edges.outline},
                                          {"Shadow", &edges.shadow}}) {
            const ScopeGuard id = push_id(name);
            draw_field_label(name);
            draw_slider("##edge", *value, 0, 1, "%.2f");
        }
        draw_field_label("Seed");
        draw_seed_field(options_.seed);
    }

    void draw_sheet_options() {
        draw_section_heading("Sheet");
        draw_field_label("Layout");
        if (std::optional<Layout> selected_layout =
                draw_layout_combo("##layout", layouts_, options_.layout.name)) {
            options_.layout = std::move(*selected_layout);
        }
        draw_field_label("Tile size");
        draw_size_field("##tile", options_.tile_size, limits::min_tile_size, limits::max_tile_size);
        draw_field_label("Variants");
        ImGui::SetNextItemWidth(em(3));
        draw_number_field("##variants", options_.variants, 1, max_generated_variants);
        ImGui::SameLine(0, em());
        ImGui::Checkbox("Add props", &options_.props);
        ImGui::SameLine(0, em());
        ImGui::Checkbox("Moving water", &options_.animated);
    }

    TilesetOptions options_;
    std::vector<Layout> layouts_ = get_available_layouts(2);
    AsyncValue<TilesetOptions, Map> preview_{make_preview_map};
    Viewport viewport_;
    MapView view_;
};

} // namespace

void open_generate_tileset_dialog(Ui& ui) {
    ui.open_dialog<GenerateTilesetDialog>();
}

} // namespace ecotone::ui
