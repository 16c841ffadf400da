#include "detect/terrain_proposals.hpp"

#include "detect/proposal_border.hpp"
#include "detect/quarter_classifier.hpp"
#include "detect/sample_score.hpp"
#include "detect/selection_labels.hpp"

#include <ranges>
#include <set>

namespace ecotone {
namespace {

struct ScoredLabels {
    SelectionLabels labels;
    double score = 0;
};

bool is_inner_corner_key(Key key) {
    return std::popcount(key) == 7;
}

/// The cells that `labels` gives a role.
std::set<Point> list_labelled_cells(const SelectionLabels& labels) {
    std::set<Point> cells(std::from_range, labels.cells | std::views::keys);
    if (labels.block) {
        for_each_point(labels.block->get_cell_rect(), [&](Point cell) { cells.insert(cell); });
    }
    for (const SheetTile tile : labels.fills) {
        cells.insert(tile.get_cell());
    }
    for (const FaceTile& entry : labels.face.tiles) {
        cells.insert(entry.tile.get_cell());
    }
    for (const SlopeTile& entry : labels.slope_tiles) {
        cells.insert(entry.tile.get_cell());
    }
    return cells;
}

/// The blocks of `labels` in `scheme`. There are none if the scheme cannot use them.
std::vector<Block> make_labelled_blocks(const SelectionLabels& labels, Scheme scheme) {
    if (labels.block && labels.block->layout.supports_scheme(scheme)) {
        return {{0, labels.block->origin, labels.block->layout}};
    }
    const bool is_convertible =
        labels.block && !labels.block->layout.uses_only_quarters(labels.block->layout.scheme) &&
        (labels.block->layout.scheme == Scheme::blob ||
         labels.block->layout.scheme == Scheme::corners);
    std::vector<Block> blocks;
    // A block has one key per tile, so each further use of a tile needs another block.
    const auto add_block = [&](Key cleared_sides) {
        KeyedCells cells;
        for (const auto& [cell, blob_key] :
             is_convertible ? get_blob_cells(*labels.block) : labels.cells) {
            const auto key = convert_blob_key(to_blob_key(blob_key & ~cleared_sides), scheme);
            if (key && (cleared_sides == 0 || blob_key != blob_fill_key)) {
                cells[cell] = *key;
            }
        }
        if (!cells.empty()) {
            const PlacedBlock block = make_gathered_block(cells, scheme);
            blocks.push_back({0, block.origin, block.layout});
        }
    };
    add_block(0);
    if (labels.repeats_tiles && !has_corner_tiles(scheme)) {
        add_block(to_bit(west));
        add_block(to_bit(east));
    }
    return blocks;
}

class TerrainProposer {
public:
    TerrainProposer(const Tileset& tileset, int sheet_index, Rect cells, bool is_scheme_free)
        : tileset_(tileset), sheet_index_(sheet_index), sheet_(tileset.sheets.at(sheet_index)),
          area_(cells), visible_cells_(list_visible_cells(sheet_, cells)),
          is_scheme_free_(is_scheme_free) {}

    std::vector<TerrainProposal> propose() const {
        constexpr int max_extended_count = 10;
        constexpr std::size_t max_proposal_count = 8;
        constexpr int max_count_per_description = 2;
        std::vector<ScoredLabels> candidates;
        for (SelectionLabels& labels : enumerate_selection_labels(sheet_, area_)) {
            candidates.push_back({labels, compute_quality(labels)});
        }
        // The best labels for part of the selection are extended to the rest of it.
        std::ranges::stable_sort(candidates, std::greater{}, &ScoredLabels::score);
        std::vector<ScoredLabels> extensions;
        for (int count = 0; ScoredLabels& candidate : candidates) {
            if (candidate.score > 0 && !candidate.labels.cells.empty() &&
                count++ < max_extended_count) {
                extensions.append_range(list_extensions(candidate.labels));
                add_nearby_inner_corners(candidate.labels);
            }
        }
        candidates.append_range(extensions);
        for (ScoredLabels& candidate : candidates) {
            candidate.score *= compute_coverage(candidate.labels);
        }
        std::ranges::stable_sort(candidates, std::greater{}, &ScoredLabels::score);

        std::vector<TerrainProposal> proposals;
        for (const auto& [labels, score] : candidates) {
            if (score == 0 || proposals.size() == max_proposal_count ||
                std::ranges::count(proposals, labels.description, &TerrainProposal::description) ==
                    max_count_per_description) {
                continue;
            }
            if (TerrainProposal proposal = make_proposal(labels, score);
                std::ranges::none_of(proposals, [&](const TerrainProposal& other) {
                    return other.terrain.blocks == proposal.terrain.blocks &&
                           other.terrain.face == proposal.terrain.face &&
                           other.terrain.slope_tiles == proposal.terrain.slope_tiles;
                })) {
                proposals.push_back(std::move(proposal));
            }
        }
        return proposals;
    }

private:
    Scheme get_scheme(const SelectionLabels& labels) const {
        return !is_scheme_free_ ? tileset_.scheme
               : labels.block   ? labels.block->layout.scheme
                                : Scheme::blob;
    }

    /// The sample's score, or 0 if the tileset's scheme cannot use `labels`.
    double compute_quality(const SelectionLabels& labels) const {
        Tileset sample{
            .scheme = get_scheme(labels),
            .tile_size = sheet_.grid.tile_size,
            .sheets = {{.image = sheet_.image, .grid = sheet_.grid, .color_key = sheet_.color_key}},
            .transforms = {.flip_horizontally = labels.needs_mirroring}};
        sample.terrains.push_back({.name = "sample",
                                   .blocks = make_labelled_blocks(labels, sample.scheme),
                                   .fills = labels.fills,
                                   .face = labels.face});
        if (sample.terrains.back().blocks.empty() && labels.fills.empty()) {
            return 0;
        }
        return labels.prior *
               compute_sample_score(std::make_shared<const Tileset>(std::move(sample)), 1);
    }

    double compute_coverage(const SelectionLabels& labels) const {
        const std::set<Point> cells = list_labelled_cells(labels);
        return double(std::ranges::count_if(visible_cells_,
                                            [&](Point cell) { return cells.contains(cell); })) /
               double(visible_cells_.size());
    }

    std::vector<Point> list_remaining_cells(const SelectionLabels& labels) const {
        std::vector<Point> cells;
        std::ranges::set_difference(visible_cells_, list_labelled_cells(labels),
                                    std::back_inserter(cells));
        return cells;
    }

    /// Labels more of the selection: its inner corners, all of it, and all of it with slopes.
    std::vector<ScoredLabels> list_extensions(const SelectionLabels& seed) const {
        const Scheme scheme = get_scheme(seed);
        const QuarterClassifier classifier(sheet_, seed.cells, scheme);
        std::vector<ScoredLabels> extensions;
        const auto add_extension = [&](SelectionLabels labels, const KeyedCells& cells) {
            if (!cells.empty() || labels.slope_tiles != seed.slope_tiles) {
                labels.cells.insert_range(cells);
                const double quality = compute_quality(labels);
                add_nearby_inner_corners(labels);
                extensions.push_back({std::move(labels), quality});
            }
        };
        const std::vector<Point> remaining_cells = list_remaining_cells(seed);
        KeyedCells cells = classifier.classify_selected(remaining_cells);
        add_extension(seed, cells);
        if (std::erase_if(
                cells, [](const auto& entry) { return !is_inner_corner_key(entry.second); }) > 0) {
            add_extension(seed, cells);
        }
        SelectionLabels sloped = seed;
        sloped.slope_tiles.append_range(label_slopes(sheet_, 0, remaining_cells));
        if (seed.face.height == 0 && has_cell_tiles(scheme) &&
            sloped.slope_tiles != seed.slope_tiles) {
            // Round corners have the outline of a slope too, so they win a tie.
            sloped.prior *= 0.9;
            add_extension(sloped, classifier.classify_selected(list_remaining_cells(sloped)));
        }
        return extensions;
    }

    /// Adds a square of inner corners from outside the selection, if `labels` has none.
    void add_nearby_inner_corners(SelectionLabels& labels) const {
        if (std::ranges::any_of(labels.cells | std::views::values, is_inner_corner_key)) {
            return;
        }
        KeyedCells cells = QuarterClassifier(sheet_, labels.cells, get_scheme(labels))
                               .classify_nearby([&](Point cell) { return !area_.contains(cell); });
        std::erase_if(cells, [](const auto& entry) { return !is_inner_corner_key(entry.second); });
        if (cells.size() == 4 && compute_bounds(cells).size() == Size{2, 2}) {
            labels.cells.insert_range(cells);
        }
    }

    /// A border that runs mid-tile leaves nothing of a single cell, so such art is painted by
    /// corners.
    bool is_corner_art(const SelectionLabels& labels, int border_inset) const {
        constexpr double min_depth = 0.3;
        return border_inset >= min_depth * sheet_.grid.tile_size.width && !labels.repeats_tiles &&
               labels.slope_tiles.empty() && find_cell(labels.cells, blob_fill_key) &&
               std::ranges::all_of(labels.cells | std::views::values, [](Key key) {
                   return convert_blob_key(key, Scheme::corners).has_value();
               });
    }

    TerrainProposal make_proposal(const SelectionLabels& labels, double score) const {
        const Scheme scheme = get_scheme(labels);
        TerrainProposal proposal{.description = labels.description,
                                 .terrain = {.blocks = make_labelled_blocks(labels, scheme),
                                             .fills = labels.fills,
                                             .collision = labels.collision,
                                             .face = labels.face},
                                 .score = score,
                                 .scheme = scheme,
                                 .needs_mirroring = labels.needs_mirroring};
        TerrainDefinition& terrain = proposal.terrain;
        if (has_cell_tiles(scheme) && !labels.slope_tiles.empty()) {
            proposal.description += " with slopes";
            terrain.slope_tiles = labels.slope_tiles;
            terrain.collision = Collision::solid;
        }
        move_terrain_art(terrain, sheet_index_, {});
        if (terrain.blocks.empty()) {
            terrain.color = sheet_.get_tile_image(visible_cells_.front()).compute_mean_color();
            terrain.color.a = 255;
            terrain.border_inset = 0;
        } else {
            analyze_proposal_border(tileset_, proposal);
        }
        if (is_scheme_free_ && is_corner_art(labels, terrain.border_inset.value_or(0))) {
            proposal.scheme = Scheme::corners;
            terrain.blocks = make_labelled_blocks(labels, Scheme::corners);
            terrain.border_inset.reset();
            move_terrain_art(terrain, sheet_index_, {});
        }
        return proposal;
    }

    const Tileset& tileset_;
    int sheet_index_;
    const Sheet& sheet_;
    Rect area_;
    std::vector<Point> visible_cells_;
    bool is_scheme_free_;
};

} // namespace

void move_terrain_art(TerrainDefinition& definition, int sheet_index, Point offset) {
    const auto move_tile = [=](SheetTile& tile) {
        tile = SheetTile::from_cell(sheet_index, tile.get_cell() + offset, tile.get_flips());
    };
    for (Block& block : definition.blocks) {
        block.sheet = sheet_index;
        block.origin = block.origin + offset;
    }
    std::ranges::for_each(definition.fills, move_tile);
    std::ranges::for_each(definition.face.tiles, move_tile, &FaceTile::tile);
    std::ranges::for_each(definition.slope_tiles, move_tile, &SlopeTile::tile);
}

std::vector<TerrainProposal> propose_terrains(const Tileset& tileset, int sheet_index, Rect cells,
                                              bool is_scheme_free) {
    return TerrainProposer(tileset, sheet_index, cells, is_scheme_free).propose();
}

} // namespace ecotone
