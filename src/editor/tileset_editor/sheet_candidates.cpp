#include "editor/tileset_editor/sheet_candidates.hpp"

#include <ranges>

namespace ecotone {

TilesetCandidate make_tileset_candidate(const SourceArt& art, SheetCandidate sheet_candidate) {
    PackSheetImport result = import_pack_sheet(art, sheet_candidate);
    for (const PlacedBlock& block : result.skipped_blocks) {
        std::erase(sheet_candidate.blocks, block);
    }
    return {std::move(sheet_candidate), std::move(result.tilesets)};
}

std::vector<TilesetCandidate> make_tileset_candidates(const PackSheet& sheet) {
    const auto& [sheet_candidates, is_confident] = sheet.detection;
    std::vector<TilesetCandidate> candidates;
    for (const SheetCandidate& candidate :
         std::views::take(sheet_candidates, is_confident ? 1 : 3)) {
        candidates.push_back(make_tileset_candidate(sheet.art, candidate));
    }
    if (!is_confident) {
        candidates.push_back(make_tileset_candidate(sheet.art, sheet.plain_candidate));
    }
    return candidates;
}

void place_block(SheetCandidate& sheet_candidate, PlacedBlock block) {
    std::erase_if(sheet_candidate.blocks, [&](const PlacedBlock& existing) {
        return !(existing.get_cell_rect() & block.get_cell_rect()).empty();
    });
    sheet_candidate.blocks.push_back(std::move(block));
    std::ranges::sort(sheet_candidate.blocks, {}, &PlacedBlock::origin);
}

} // namespace ecotone
