#include "detect/proposal_border.hpp"

#include "detect/block_analysis.hpp"
#include "detect/edges.hpp"
#include "detect/keyed_cells.hpp"
#include "tileset/composer.hpp"

namespace ecotone {
namespace {

/// Sets the junior or the background of a terrain whose border is drawn on an opaque surround.
void find_proposal_junior(const Tileset& tileset, TerrainProposal& proposal,
                          const BlockAnalysis& analysis) {
    TileComposer composer(std::make_shared<const Tileset>(tileset), tileset.scheme);
    for (Terrain terrain = 0; terrain < tileset.terrains.size(); ++terrain) {
        const TerrainDefinition& definition = tileset.terrains[terrain];
        if (definition.role != TerrainRole::plain || definition.is_orphaned) {
            continue;
        }
        const Variants fills = composer.compose(Pattern::make_uniform(terrain));
        if (TerrainSample::from_tile_edges(
                render_recipe(tileset, get_dominant_variant(fills).recipe))
                .matches(analysis.surround)) {
            proposal.terrain.junior = terrain;
            return;
        }
    }
    const int sheet_index = proposal.terrain.blocks.front().sheet;
    proposal.background =
        find_background_tile(tileset.sheets[sheet_index], analysis).transform([&](Point cell) {
            return SheetTile::from_cell(sheet_index, cell);
        });
}

} // namespace

void analyze_proposal_border(const Tileset& tileset, TerrainProposal& proposal) {
    TerrainDefinition& terrain = proposal.terrain;
    const Block& block = terrain.blocks.front();
    const Sheet& sheet = tileset.sheets[block.sheet];
    const BlockAnalysis analysis = analyze_block(sheet, {block.layout, block.origin});
    terrain.color = analysis.color;
    terrain.border_inset = analysis.border_inset;
    const KeyedCells cells = get_blob_cells(analysis.block);
    std::map<Direction, TerrainSample> rims;
    for (const Direction side : sides) {
        if (const auto cell = find_cell(cells, make_border_key(side))) {
            rims[side] =
                TerrainSample::from_colors(sample_edge_middle(sheet.get_tile_image(*cell), side));
        }
    }
    // A background shows on all sides, whereas a platformer's ground has grass on top and rock
    // below.
    const auto differs_from_top = [&](Color color) {
        constexpr int min_difference = 40;
        return rims.contains(north) &&
               compute_color_difference(rims.at(north).color, color) > min_difference;
    };
    const bool is_side_view = terrain.face.height == 0 && rims.contains(south) &&
                              !rims[south].is_transparent() && differs_from_top(rims[south].color);
    if (is_side_view && terrain.collision == Collision::none) {
        terrain.collision = Collision::solid;
    }
    if (analysis.surround.is_transparent()) {
        return;
    }
    // A thin dark surround is an outline, even if some fill on the sheet has its color.
    constexpr double max_outline_depth = 0.15;
    constexpr int max_outline_level = 80;
    const Color surround = analysis.surround.color;
    const bool is_outline =
        analysis.border_inset &&
        *analysis.border_inset < max_outline_depth * sheet.grid.tile_size.width &&
        std::max({surround.r, surround.g, surround.b}) < max_outline_level;
    if (!analysis.surround.matches(analysis.fill) && !is_outline && !differs_from_top(surround) &&
        terrain.collision != Collision::solid && terrain.collision != Collision::one_way) {
        find_proposal_junior(tileset, proposal, analysis);
    }
    if (has_cell_tiles(proposal.scheme) && terrain.junior == 0 && !proposal.background &&
        tileset.has_empty_terrain()) {
        terrain.border_inset = 0;
    }
}

} // namespace ecotone
