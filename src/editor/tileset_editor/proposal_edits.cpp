#include "editor/tileset_editor/proposal_edits.hpp"

#include "core/error.hpp"
#include "detect/material_names.hpp"
#include "detect/sample_score.hpp"
#include "detect/selection_labels.hpp"
#include "editor/tileset_editor/feature_edits.hpp"
#include "editor/tileset_editor/terrain_edits.hpp"
#include "editor/tileset_editor/tile_labels.hpp"

#include <format>

namespace ecotone {
namespace {

/// Returns the terrain that it adds or changes.
using TerrainEdit = std::function<Terrain(TilesetTransaction&)>;

Terrain add_background_terrain(TilesetTransaction& transaction, SheetTile fill) {
    Tileset& tileset = transaction.tileset;
    // With no other terrain, the background becomes the ground of the whole map.
    const Terrain terrain = tileset.terrains.size() == 1 && tileset.has_empty_terrain()
                                ? 0
                                : add_terrain(transaction, "ground", 0);
    TerrainDefinition& definition = tileset.terrains[terrain];
    definition.name = terrain == 0 ? "ground" : definition.name;
    definition.fills = {fill};
    definition.color = tileset.get_tile_image(fill).compute_mean_color();
    definition.name = suggest_terrain_name(tileset, terrain);
    return terrain;
}

Terrain get_or_add_slope_terrain(TilesetTransaction& transaction, Terrain base) {
    const std::vector<TerrainDefinition>& terrains = transaction.tileset.terrains;
    const auto slope = std::ranges::find_if(terrains, [=](const TerrainDefinition& definition) {
        return definition.role == TerrainRole::slope && definition.junior == base;
    });
    return slope != terrains.end() ? Terrain(slope - terrains.begin())
                                   : add_alias(transaction, base, TerrainRole::slope);
}

/// Without such art, nothing in `tileset` depends on its scheme.
bool has_border_art(const Tileset& tileset) {
    return std::ranges::any_of(tileset.terrains,
                               [](const TerrainDefinition& definition) {
                                   return !definition.blocks.empty() ||
                                          definition.role != TerrainRole::plain;
                               }) ||
           std::ranges::any_of(tileset.sheets, [](const Sheet& sheet) {
               return std::ranges::any_of(sheet.tile_metadata, [](const auto& entry) {
                   return entry.second.pattern.has_value();
               });
           });
}

class ReadingCollector {
public:
    ReadingCollector(const Tileset& tileset, int sheet_index, Rect area, Terrain selected_terrain)
        : tileset_(tileset), sheet_index_(sheet_index), area_(area),
          base_(tileset.get_rules().resolve_alias(selected_terrain)),
          cells_(list_visible_cells(tileset.sheets.at(sheet_index), area)) {}

    std::vector<SelectionReading> collect() && {
        for (const TerrainProposal& proposal :
             propose_terrains(tileset_, sheet_index_, area_, !has_border_art(tileset_))) {
            const std::optional<Terrain> target = find_target(proposal);
            add_reading(proposal.description, proposal.score, [=](TilesetTransaction& transaction) {
                return apply_proposal(transaction, proposal, target);
            });
        }
        const TerrainDefinition& base = tileset_.terrains[base_];
        if (base_ != 0 && !cells_.empty() && !base.is_orphaned && has_art(base)) {
            add_feature_readings();
        }
        std::ranges::stable_sort(readings_, std::greater{}, &SelectionReading::score);
        return std::move(readings_);
    }

private:
    static bool has_art(const TerrainDefinition& definition) {
        return !definition.blocks.empty() || !definition.fills.empty();
    }

    /// The terrain that `proposal` corrects, or else the selected one if it has no art yet.
    std::optional<Terrain> find_target(const TerrainProposal& proposal) const {
        const std::vector<Point> cells = list_terrain_cells(proposal.terrain, sheet_index_);
        for (const Terrain terrain : list_plain_terrains(tileset_)) {
            const std::vector<Point> old_cells =
                list_terrain_cells(tileset_.terrains[terrain], sheet_index_);
            const double overlap = measure_cell_overlap(old_cells, cells);
            if (terrain != 0 &&
                std::max(overlap, overlap > 0.15 ? measure_cell_overlap(cells, old_cells) : 0) >
                    0.6) {
                return terrain;
            }
        }
        const bool is_unlabelled =
            base_ != 0 && !has_art(tileset_.terrains[base_]) &&
            !tileset_.terrains[base_].is_orphaned && tileset_.scheme != Scheme::base_n &&
            std::ranges::none_of(list_tile_labels(tileset_, sheet_index_), [&](const auto& entry) {
                return std::ranges::contains(entry.second.get_terrains(), base_);
            });
        return is_unlabelled ? std::optional(base_) : std::nullopt;
    }

    /// Returns null, and adds nothing, if the tileset does not allow `edit`.
    SelectionReading* add_reading(std::string description, double score, const TerrainEdit& edit) {
        try {
            TilesetTransaction trial(tileset_);
            const Terrain terrain = edit(trial);
            const TilesetPtr result = make_shared_tileset(std::move(trial.tileset));
            const TerrainDefinition& definition = result->terrains[terrain];
            const auto slope =
                std::ranges::find_if(result->terrains, [&](const TerrainDefinition& other) {
                    return other.role == TerrainRole::slope && other.junior == terrain &&
                           !tileset_.find_terrain(other.name);
                });
            const TerrainLayer layer =
                paint_terrain_sample(result, slope == result->terrains.end()
                                                 ? terrain
                                                 : Terrain(slope - result->terrains.begin()));
            Map sample = create_map(layer.field.get_size_in_tiles(), result);
            *sample.layers.front().as<TerrainLayer>() = layer;
            return &readings_.emplace_back(std::move(description), score, edit, definition.name,
                                           list_terrain_cells(definition, sheet_index_),
                                           std::move(sample));
        } catch (const Error&) {
            return nullptr;
        }
    }

    /// Art that lies directly under the base's tiles is its wall, and art that has slope outlines
    /// its slopes. Otherwise the selection says little, so these readings take the third place.
    void add_feature_readings() {
        constexpr double certain_score = 2;
        constexpr int max_wall_height = 4;
        const double fallback_score = readings_.size() < 3 ? 0 : readings_[1].score * 0.99;
        const TerrainDefinition& definition = tileset_.terrains[base_];
        const std::vector<Point> base_cells = list_terrain_cells(definition, sheet_index_);
        const Terrain base = base_;
        const int sheet_index = sheet_index_;
        const Rect area = area_;
        if (measure_cell_overlap(cells_, list_used_cells(tileset_, sheet_index)) < 1) {
            add_tile_reading();
        }
        // Rounded ends and brackets have the outline of a ceiling.
        const double slope_share =
            double(std::ranges::count(label_slopes(tileset_.sheets[sheet_index], 0, cells_), false,
                                      [](SlopeTile entry) { return entry.shape.is_ceiling; })) /
            double(cells_.size());
        add_reading("Slopes of " + definition.name,
                    slope_share > 0.5 ? certain_score : fallback_score * slope_share,
                    [=](TilesetTransaction& transaction) {
                        const Terrain slope = get_or_add_slope_terrain(transaction, base);
                        assign_slopes(transaction.tileset, slope, sheet_index, area);
                        Collision& collision = transaction.tileset.terrains[base].collision;
                        collision = collision == Collision::none ? Collision::solid : collision;
                        return slope;
                    });
        const int height = cells_.back().y - cells_.front().y + 1;
        if (height > max_wall_height || measure_cell_overlap(cells_, base_cells) > 0.5) {
            return;
        }
        const bool is_under_base =
            definition.face.height == 0 &&
            measure_cell_overlap(cells_, list_south_edge_cells(), {0, -1}) * height > 0.9;
        add_reading("Wall of " + definition.name,
                    is_under_base                 ? certain_score
                    : definition.face.height == 0 ? fallback_score
                                                  : 0,
                    [=](TilesetTransaction& transaction) {
                        assign_face(transaction.tileset, base, sheet_index, area);
                        Collision& collision = transaction.tileset.terrains[base].collision;
                        collision = collision == Collision::none ? Collision::edge : collision;
                        return base;
                    });
        const bool has_opening_size = area.width <= 2 || height == definition.face.height;
        add_reading("Stairs or door in " + definition.name,
                    has_opening_size ? certain_score / 2 : fallback_score,
                    [=](TilesetTransaction& transaction) {
                        const Terrain opening = add_alias(transaction, base, TerrainRole::opening);
                        assign_face(transaction.tileset, opening, sheet_index, area);
                        return opening;
                    });
    }

    std::vector<Point> list_south_edge_cells() const {
        std::vector<Point> cells;
        for (const auto& [cell, label] : list_tile_labels(tileset_, sheet_index_, base_)) {
            if (label.center == base_ && label[south_east] != base_ && label[south_west] != base_) {
                cells.push_back(cell);
            }
        }
        return cells;
    }

    void add_tile_reading() {
        const TileLabels labels = classify_tiles(tileset_, base_, sheet_index_, cells_);
        if (labels.empty()) {
            return;
        }
        const double coverage = double(labels.size()) / double(cells_.size());
        SelectionReading* reading = add_reading(
            "More tiles of " + tileset_.terrains[base_].name, coverage * coverage,
            [labels, base = base_, sheet_index = sheet_index_](TilesetTransaction& transaction) {
                for (const auto& [cell, label] : labels) {
                    set_tile_label(transaction.tileset, SheetTile::from_cell(sheet_index, cell),
                                   label);
                }
                return base;
            });
        if (reading != nullptr) {
            reading->score *= compute_sample_score(reading->sample.get_tilesets().front(), base_);
        }
    }

    const Tileset& tileset_;
    int sheet_index_;
    Rect area_;
    Terrain base_;
    std::vector<Point> cells_;
    std::vector<SelectionReading> readings_;
};

} // namespace

std::vector<SelectionReading> list_selection_readings(const Tileset& tileset, int sheet_index,
                                                      Rect cells, Terrain selected_terrain) {
    return ReadingCollector(tileset, sheet_index, cells, selected_terrain).collect();
}

Terrain apply_proposal(TilesetTransaction& transaction, const TerrainProposal& proposal,
                       std::optional<Terrain> target) {
    Tileset& tileset = transaction.tileset;
    tileset.scheme = proposal.scheme;
    tileset.transforms.flip_horizontally |= proposal.needs_mirroring;
    const TerrainDefinition& art = proposal.terrain;
    const bool keeps_junior = target && !tileset.terrains[*target].blocks.empty();
    const Terrain junior = proposal.background && !keeps_junior
                               ? add_background_terrain(transaction, *proposal.background)
                               : art.junior;
    Terrain terrain = target ? *target : add_terrain(transaction, "terrain", junior);
    if (target && !keeps_junior && can_set_junior(tileset, tileset.get_rules(), terrain, junior)) {
        terrain = set_junior(transaction, terrain, junior);
    }
    TerrainDefinition& definition = tileset.terrains[terrain];
    std::erase_if(definition.blocks, [](const Block& block) { return !block.against; });
    definition.blocks.insert_range(definition.blocks.begin(), art.blocks);
    definition.fills = art.fills;
    definition.face = art.face;
    definition.color = art.color;
    definition.border_inset = art.border_inset;
    definition.collision = art.collision == Collision::none ? definition.collision : art.collision;
    if (!target) {
        definition.name = suggest_terrain_name(tileset, terrain);
    }
    if (!art.slope_tiles.empty()) {
        const Terrain slope = get_or_add_slope_terrain(transaction, terrain);
        tileset.terrains[slope].slope_tiles = art.slope_tiles;
    }
    if (art.collision == Collision::one_way) {
        for (const Terrain other : list_plain_terrains(tileset)) {
            if (tileset.terrains[other].collision == Collision::solid &&
                tileset.terrains[other].junior == 0 && junior == 0) {
                set_contact(tileset, terrain, other, Contact::joined);
            }
        }
    }
    return terrain;
}

} // namespace ecotone
