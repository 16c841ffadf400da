#pragma once

#include "formats/baked/baked_map.hpp"
#include "formats/tiled/gid.hpp"
#include "formats/tiled/write/tree.hpp"

namespace ecotone::tiled {

/// Builds the Tiled document for a map, in the most widely supported form: finite, with embedded
/// tilesets and explicit defaults.
class DocumentBuilder {
public:
    DocumentBuilder(const BakedMap& baked, Dialect dialect);

    Record build_map() const;
    Gid get_gid(const BakedTileRef& tile_ref) const;

private:
    // build_map.cpp
    void add_layers(Record& parent, std::span<const Layer> layers) const;
    Node build_layer(const Layer& layer) const;
    void add_tiles(Record& layer) const;
    void add_objects(Record& layer, const ObjectLayer& objects) const;
    Record build_object(const Object& object,
                        const std::optional<BakedTileRef>& tile_ref = {}) const;
    void add_outline(Record& object, const Shape& shape) const;
    void add_text(Record& object, const Text& text) const;

    // build_tilesets.cpp
    Record build_tileset(int sheet_index) const;
    Record build_tile(BakedTileIndex tile_index, const BakedTileInfo& info) const;
    Record build_collision_group(const Colliders& colliders) const;
    Record build_wang_set(const BakedSheet& sheet) const;

    // build_values.cpp
    void add_properties(Record& parent, const Properties& properties) const;
    Record build_typed_property(const Property& property) const;
    Node build_untyped_property(const Property& property) const;
    void add_color(Record& parent, std::string key, Color color) const;
    void add_image(Record& parent, const std::string& file, Size size) const;
    /// For lists that have a wrapper element in TMX.
    void add_wrapped_list(Record& parent, std::string key, List list) const;

    const BakedMap& baked_;
    Dialect dialect_;
    std::vector<Gid> first_gids_;
};

} // namespace ecotone::tiled
