#include "editor/registry/document_state.hpp"

#include "core/error.hpp"
#include "editor/registry/tileset_registry.hpp"
#include "map/map_resources.hpp"
#include "map/retarget.hpp"

namespace ecotone {
namespace {

bool is_current_version(const TilesetReference& reference) {
    return reference.version == reference.handle->get_current();
}

/// Returns the tileset that the layers point to afterwards.
TilesetPtr bind_tileset(Map& map, const TilesetPtr& instance, TilesetPtr version) {
    if (version == instance || !version->load_error.empty()) {
        return instance;
    }
    if (instance->location.kind == ResourceLocation::Kind::file &&
        instance->location != version->location) {
        // Each map keeps its own path to the file, which may lead through a symbolic link.
        Tileset relocated = *version;
        relocated.location = instance->location;
        version = make_shared_tileset(std::move(relocated));
    }
    try {
        return rebind_tileset(map, instance, version);
    } catch (const Error& error) {
        // The map keeps the old art, which cannot be edited, until the user converts it.
        Tileset outdated = *instance;
        outdated.load_error = error.what();
        TilesetPtr result = make_shared_tileset(std::move(outdated));
        transform_tilesets(
            map, [&](const TilesetPtr& tileset) { return tileset == instance ? result : tileset; });
        return result;
    }
}

} // namespace

std::size_t count_unshared_bytes(const DocumentState& previous, const DocumentState& next) {
    return count_unshared_bytes(previous.edit_state, next.edit_state);
}

void bind_state(DocumentState& state, TilesetRegistry& registry) {
    Map& map = state.edit_state.map;
    for (TilesetReference& reference : state.tilesets) {
        if (!is_current_version(reference)) {
            reference.version = reference.handle->get_current();
            reference.instance = bind_tileset(map, reference.instance, reference.version);
        }
    }
    map.for_each_layer([&](Layer& layer) {
        if (auto* image_layer = layer.as<ImageLayer>()) {
            image_layer->image = registry.intern_image(image_layer->image);
        }
    });
    state.image_revision = registry.get_image_revision();
}

const DocumentState& BoundStateCache::get_bound(const DocumentState& stored,
                                                TilesetRegistry& registry) {
    const DocumentState& cached = bound ? *bound : stored;
    if (cached.image_revision == registry.get_image_revision() &&
        std::ranges::all_of(cached.tilesets, is_current_version)) {
        return cached;
    }
    DocumentState state = stored;
    bind_state(state, registry);
    return *(bound = std::move(state));
}

} // namespace ecotone
