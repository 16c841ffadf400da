#pragma once

#include "map/ids.hpp"
#include "map/map.hpp"

namespace ecotone {

struct FloatingSelection;

/// A map with its active layer and selection: the state that undo restores.
struct EditState {
    Map map{};
    /// 0 if the map has no layers.
    LayerId active_layer_id = 0;
    /// In tiles. If empty, the whole map is paintable.
    CopyOnWrite<PointSet> selection{};
    /// They may be on any layers.
    std::vector<ObjectId> selected_object_ids{};
    /// See `transform_selected`.
    std::shared_ptr<const FloatingSelection> floating_selection{};
    /// Where the search for an unused object id starts. Undo does not restore it.
    ObjectId next_object_id = 1;
    /// Identifies the open map in all its versions. It is random and not saved.
    int map_key = 0;
    /// Maps each result of `edit_tileset` to the tileset that it replaces. A commit empties it.
    std::map<TilesetPtr, TilesetPtr> edited_tilesets{};

    /// Activates the bottom editable terrain layer.
    static EditState from_map(Map map);

    /// The active layer's content, or null if it is not a `Kind`.
    template <class Kind>
    const Kind* get_active() const {
        const Layer* active_layer = map.find_layer(active_layer_id);
        return active_layer != nullptr ? active_layer->as<Kind>() : nullptr;
    }
    template <class Kind>
    Kind* get_active() {
        return const_cast<Kind*>(std::as_const(*this).get_active<Kind>());
    }
    /// A layer's style, combined with that of its ancestor groups.
    LayerStyle get_layer_style(LayerId id) const;
    LayerStyle get_active_style() const { return get_layer_style(active_layer_id); }
    bool has_selection() const { return !selected_object_ids.empty() || !selection->empty(); }
    /// Throws `Error` if the active layer is missing, locked or hidden.
    void check_editable() const;

    void activate_layer(LayerId id);
    void select_tiles(const PointSet& tiles);
    void clear_selection();
};

/// The size of the storage in `previous` that is not shared with `next`. It includes tilesets,
/// and images that have no file.
std::size_t count_unshared_bytes(const EditState& previous, const EditState& next);

} // namespace ecotone
