#pragma once

// Synthetic sheets with known detection results, arranged like those from artists and texture
// packers.

#include "detect/detect.hpp"
#include "generate/tileset/generate_tileset.hpp"
#include "support/fixtures.hpp"

namespace ecotone::test {

/// An image and its expected detection result.
struct KnownSheet {
    Image image;
    SheetCandidate expected;
};

/// Uses the whole first sheet of `tileset`, including tiles outside the blocks.
KnownSheet make_known_sheet(const Tileset& tileset);
/// One block for each terrain, with one variant.
TilesetOptions make_basic_options(std::string_view layout, std::string_view terrains,
                                  Size tile_size);
/// Random terrains, tile size and border style.
TilesetOptions make_random_options(RandomGenerator& rng, std::string_view layout);

struct PackingOptions {
    Point margin{};
    int spacing = 0;
    /// Empty columns and rows before the art.
    Point offset{};
    int scale = 1;
    /// Color between and behind the tiles.
    Color background{};
};

PackingOptions make_random_packing(RandomGenerator& rng);
KnownSheet repack_sheet(const KnownSheet& sheet, const PackingOptions& packing);

/// One line per block, such as "godot-12x4 16x16 at 1,18". Positions are in pixels, because a whole
/// tile of margin is equivalent to an origin offset.
std::string format_summary(const SheetCandidate& candidate);
/// Summarizes the best candidate, or returns "nothing".
std::string format_summary(const Detection& detection);

} // namespace ecotone::test
