#include "editor/tileset_editor/tileset_document_io.hpp"

#include "editor/active_tool.hpp"
#include "editor/document_io.hpp"
#include "formats/tiled/read/import.hpp"
#include "generate/sample_map.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"

#include <ranges>

namespace ecotone {
namespace {

/// True if `edited_map` has other terrain than `map`, beyond what renumbering explains.
bool were_borders_repaired(Map map, const TilesetPtr& tileset, const Map& edited_map,
                           const TilesetPtr& edited_tileset) {
    if (tileset->scheme != edited_tileset->scheme ||
        tileset->terrains.size() != edited_tileset->terrains.size() ||
        tileset->get_rules() == edited_tileset->get_rules()) {
        return false;
    }
    rebind_tileset(map, tileset, edited_tileset);
    return !std::ranges::equal(map.flatten_layers(), edited_map.flatten_layers(),
                               [](const ResolvedLayer& a, const ResolvedLayer& b) {
                                   const auto* layer = a.layer->as<TerrainLayer>();
                                   return layer == nullptr ||
                                          layer->field == b.layer->as<TerrainLayer>()->field;
                               });
}

} // namespace

bool is_tileset_editor_shown(const Editor& editor) {
    const Document* document = editor.get_current_document();
    return document != nullptr && (document->in_tileset_editor || document->is_tileset_document());
}

Map load_document(const Path& file) {
    return get_extension(file) == tileset_extension ? make_island_map(load_tileset(file), {28, 20})
                                                    : load_map(file);
}

void open_tiled_tilesets(Editor& editor, const Path& file) {
    const std::string name = to_utf8(file.filename());
    editor.start_job(
        "Importing " + name, [&editor, file, name](const Progress&) -> Job::Completion {
            return [&editor, name, imported = tiled::import_tilesets(file)] {
                open_map_for_tileset(editor, imported.tilesets.at(0));
                editor.get_document().edit("Add Layers", [&](EditState& state) {
                    for (const Tileset& tileset : std::span(imported.tilesets).subspan(1)) {
                        state.map
                            .add_layer(tileset.name,
                                       TerrainLayer::make_filled(make_shared_tileset(tileset),
                                                                 state.map.size))
                            .style.visible = tileset.has_empty_terrain();
                    }
                });
                if (!imported.messages.empty()) {
                    editor.reports.push_back({"Imported " + name, imported.messages});
                }
            };
        });
}

void open_map_for_tileset(Editor& editor, Tileset tileset) {
    Document& document =
        open_new_document(editor, create_map({48, 32}, make_shared_tileset(std::move(tileset))));
    const TilesetReference reference = document.get_tileset_references().front();
    if (reference.instance->location.kind == ResourceLocation::Kind::embedded) {
        reference.handle->mark_unsaved(document);
    }
    editor.toolbox.tool = Tool::brush;
    select_terrain(editor, {reference.instance}, reference.instance->terrains.size() > 1 ? 1 : 0);
}

void edit_tileset_async(Editor& editor, const std::string& name, int tileset_index,
                        TilesetEdit edit) {
    Document& document = editor.get_document();
    editor.start_job(
        name,
        [&editor, &document, name, tileset_index, edit = std::move(edit),
         state = document.get_state()](const Progress& progress) mutable -> Job::Completion {
            const Map map = state.map;
            const TilesetPtr tileset = map.get_tilesets().at(tileset_index);
            const TilesetPtr edited_tileset = edit_tileset(state, tileset, edit);
            const bool is_repaired = were_borders_repaired(map, tileset, state.map, edited_tileset);
            progress.report(1);
            return [&editor, &document, name, is_repaired, state = std::move(state)]() mutable {
                document.commit(name, std::move(state));
                if (is_repaired && !document.is_tileset_document()) {
                    editor.notice =
                        "The map's borders were repainted to suit. Undo takes that back.";
                }
            };
        });
}

} // namespace ecotone
