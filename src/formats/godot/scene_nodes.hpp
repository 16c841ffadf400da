#pragma once

#include "formats/baked/baked_map.hpp"
#include "formats/godot/scene_text.hpp"

#include <deque>

namespace ecotone::godot {

struct SceneNode {
    Section section;
    /// The layer whose tile data ends the section. The data is streamed because of its size.
    const Layer* tile_layer = nullptr;
};

/// A map's layers and objects as a node tree, with the resources that the nodes reference.
struct PackedScene {
    /// The baked sheets' files, then the image layers'.
    std::vector<std::string> textures{};
    std::vector<Section> resources{};
    /// In pre-order: parents before children.
    std::deque<SceneNode> nodes{};
};

PackedScene build_scene(const BakedMap& baked);

} // namespace ecotone::godot
