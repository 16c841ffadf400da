#pragma once

#include "pack/pack_import.hpp"

namespace ecotone {

/// One interpretation of a sheet: a set of blocks and the tilesets built from them.
struct TilesetCandidate {
    /// Contains only the blocks that `tilesets` use.
    SheetCandidate sheet_candidate;
    /// Empty if the blocks are invalid.
    std::vector<Tileset> tilesets{};
};

/// Throws if the blocks do not form a tileset.
TilesetCandidate make_tileset_candidate(const SourceArt& art, SheetCandidate sheet_candidate);

/// Best first, and never empty. Unless detection is confident, the last one has no terrain.
std::vector<TilesetCandidate> make_tileset_candidates(const PackSheet& sheet);

/// Adds a manually placed block, removing the blocks that overlap it.
void place_block(SheetCandidate& sheet_candidate, PlacedBlock block);

} // namespace ecotone
