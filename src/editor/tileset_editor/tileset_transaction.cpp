#include "editor/tileset_editor/tileset_transaction.hpp"

#include "core/error.hpp"

namespace ecotone {

TilesetPtr edit_tileset(EditState& state, TilesetPtr tileset, const TilesetEdit& edit) {
    if (!tileset->load_error.empty()) {
        throw Error("this tileset could not be read, so it cannot be edited: " +
                    tileset->load_error);
    }
    TilesetTransaction transaction(*tileset);
    edit(transaction);
    if (transaction.tileset == *tileset) {
        return tileset;
    }
    if (transaction.tileset.location.kind == ResourceLocation::Kind::built_in) {
        transaction.tileset.location = {};
    }
    TilesetPtr result =
        apply_tileset_edit(state.map, tileset, make_shared_tileset(std::move(transaction.tileset)),
                           std::move(transaction.matches));
    const auto earlier_edit = state.edited_tilesets.extract(tileset);
    state.edited_tilesets[result] = earlier_edit ? earlier_edit.mapped() : std::move(tileset);
    return result;
}

} // namespace ecotone
