#pragma once

#include "editor/edit_state.hpp"
#include "editor/registry/open_tileset.hpp"

namespace ecotone {

/// Relates a tileset that a map's layers point to with the open tileset that it is a version of.
struct TilesetReference {
    /// What the layers point to: `version`, plus the orphans that this map needs.
    TilesetPtr instance;
    TilesetPtr version;
    TilesetHandle handle;
};

/// A tileset edit that is undone and redone together with a map's undo step.
struct LinkedTilesetStep {
    TilesetHandle handle;
    OpenTileset::Step step;
};

/// One undo step of a document. It keeps the tileset versions that it was made with.
struct DocumentState {
    EditState edit_state;
    std::vector<TilesetReference> tilesets{};
    /// The `TilesetRegistry::get_image_revision` that the image layers reflect.
    int image_revision = -1;
    /// The tileset edits that led to this state.
    std::vector<LinkedTilesetStep> linked_steps{};
};

std::size_t count_unshared_bytes(const DocumentState& previous, const DocumentState& next);

/// Switches `state` to the registry's current tilesets and images. It only renumbers terrains and
/// sheets: what a tileset has lost stays as an orphan, and no border is repaired.
void bind_state(DocumentState& state, TilesetRegistry& registry);

/// Caches the result of `bind_state` for one stored state, which it never changes.
class BoundStateCache {
public:
    const DocumentState& get_bound(const DocumentState& stored, TilesetRegistry& registry);

    /// Empty if the stored state needs no binding. Reset it when that state changes.
    std::optional<DocumentState> bound;
};

} // namespace ecotone
