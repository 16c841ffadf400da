#pragma once

#include "editor/edits/objects.hpp"

#include <map>

namespace ecotone {

/// The name of the object's prop, or "tile", "text" or the kind of its shape.
std::string get_object_kind_name(const Object& object, const Tileset& tileset);
/// The object's name, or else its class, or else its kind.
std::string get_object_label(const Object& object, const Tileset& tileset);

/// The objects of a map that match a query, from the top layer down and then by id.
class ObjectFilter {
public:
    /// Each word of `query` must occur in an object's name, class, kind, id, properties or layer
    /// name, in any case. With the same query, it tests only the objects that have changed.
    void update(const Map& map, std::string_view query);

    std::size_t size() const;
    ObjectId get_id(std::size_t index) const;
    std::optional<std::size_t> find_index(ObjectId id) const;
    std::vector<ObjectId> get_ids() const;
    /// The number of objects that all calls of `update` have tested.
    std::size_t get_tested_count() const { return tested_count_; }

private:
    struct LayerEntry {
        /// The version that `ids` describes.
        Layer layer;
        std::vector<ObjectId> ids;
    };

    void update_layer(LayerEntry& entry, const Layer& layer);
    bool matches_query(const Object& object, const Layer& layer) const;

    std::string query_;
    /// Case-folded.
    std::vector<std::string> words_;
    std::vector<LayerEntry> layers_;
    std::size_t tested_count_ = 0;
};

} // namespace ecotone
