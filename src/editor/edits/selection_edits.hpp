#pragma once

#include "editor/edits/paint_mask.hpp"
#include "editor/edits/stamp.hpp"

/// The *selection* is the selected objects or, if there are none, the content of the selected tiles
/// on the layers of `get_selection_layer_ids`, including the objects that stand on those tiles.
namespace ecotone {

/// The active layer or, with `selects_all_layers`, each unlocked layer that has its parallax.
/// Hidden layers count: a hidden roof or collision layer belongs to its house.
std::vector<LayerId> get_selection_layer_ids(const EditState& state,
                                             const PaintConstraints& constraints);
std::vector<ObjectId> find_selection_object_ids(const EditState& state,
                                                const PaintConstraints& constraints);
/// Null if the selection has no content.
std::optional<Stamp> capture_selection(const EditState& state, const PaintConstraints& constraints);

/// Deletes the selection. Terrain is replaced by the most common surrounding terrain, and no point
/// outside the selection changes.
void clear_selected(EditState& state, const PaintConstraints& constraints,
                    const Progress& progress = {});
/// Moves the selection by `offset` tiles, and flips it about its center. Consecutive calls compose:
/// the result is that of one call with the combined transform.
void transform_selected(EditState& state, Point offset, Flips flips, PaintConstraints constraints,
                        const Progress& progress = {});

} // namespace ecotone
