#pragma once

#include "detect/terrain_proposals.hpp"

namespace ecotone {

/// Sets the color, the border inset, the collision and the junior or background of `proposal` from
/// the pixels of its first block, which must exist.
void analyze_proposal_border(const Tileset& tileset, TerrainProposal& proposal);

} // namespace ecotone
