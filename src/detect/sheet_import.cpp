#include "detect/sheet_import.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "detect/animation_frames.hpp"
#include "detect/block_art.hpp"
#include "detect/block_tree.hpp"
#include "detect/keyed_cells.hpp"
#include "detect/material_names.hpp"
#include "detect/rpg_maker_sheets.hpp"
#include "detect/terrain_relations.hpp"

#include <format>
#include <ranges>
#include <set>

namespace ecotone {
namespace {

void validate_block_bounds(const Sheet& sheet, const PlacedBlock& block) {
    const Size grid_size = sheet.get_size_in_cells();
    if ((block.get_cell_rect() & Rect::from_size(grid_size)) != block.get_cell_rect()) {
        throw Error(std::format("a {} block is {}x{} tiles, so one at {},{} runs off a sheet of "
                                "{}x{} tiles",
                                block.layout.name, block.layout.size.width,
                                block.layout.size.height, block.origin.x, block.origin.y,
                                grid_size.width, grid_size.height));
    }
}

/// Creates a terrain without blocks for the background of `set`.
TerrainDefinition make_background_terrain(const Sheet& sheet, const BlockSet& set) {
    const BlockAnalysis& analysis = set.get_primary_block();
    TerrainDefinition background{.color = {}};
    // If the background slot does not match the surround, another tile on the sheet may.
    const bool has_matching_slot =
        !analysis.background_cells.empty() && analysis.background.matches(analysis.surround);
    if (const auto background_cell =
            has_matching_slot ? std::nullopt : find_background_tile(sheet, analysis)) {
        background.fills.push_back(SheetTile::from_cell(0, *background_cell));
    } else {
        for (const BlockAnalysis& variant : set.blocks) {
            for (const Point cell : variant.background_cells) {
                background.fills.push_back(SheetTile::from_cell(0, cell));
            }
        }
    }
    if (!background.fills.empty()) {
        background.color =
            sheet.get_tile_image(background.fills.front().get_cell()).compute_mean_color();
    }
    return background;
}

/// The fill of a gathered block may be a decorated tile, such as a ledge or a road marking. A set
/// then lies over the plain tile of that material instead, if the sheet has one.
void unlink_decorated_juniors(const Sheet& sheet, std::span<BlockSet> sets) {
    const auto has_decorated_fill = [&](const PlacedBlock& block) {
        const auto cell = find_cell(get_blob_cells(block), blob_fill_key);
        return block.layout.name == gathered_layout_name && cell &&
               !is_uniform_tile(sheet.get_tile_image(*cell));
    };
    for (BlockSet& set : sets) {
        if (set.junior && has_decorated_fill(sets[*set.junior].get_primary_block().block) &&
            find_background_tile(sheet, set.get_primary_block())) {
            set.junior.reset();
        }
    }
}

/// A background that matches no set's fill.
struct BackgroundTerrain {
    TerrainSample sample;
    TerrainDefinition definition;
    int set_count = 0;
    /// Excludes the sets of doubtful blocks, which may be parts of sprites.
    int confident_set_count = 0;
    /// Block art stands in empty space, so that background must be the first terrain.
    bool is_empty_space = false;
};

/// Sorted by descending number of confident sets over the background, then of all sets.
std::vector<BackgroundTerrain> find_background_terrains(const Sheet& sheet,
                                                        std::span<const BlockSet> sets) {
    constexpr double min_confidence = 0.8;
    std::vector<BackgroundTerrain> backgrounds;
    for (const BlockSet& set : sets) {
        const BlockSet* root = &set;
        while (root->junior) {
            root = &sets[*root->junior];
        }
        const TerrainSample& sample = root->get_primary_block().background;
        auto background = std::ranges::find_if(backgrounds, [&](const BackgroundTerrain& existing) {
            return existing.sample.matches(sample);
        });
        if (background == backgrounds.end()) {
            background =
                backgrounds.insert(background, {sample, make_background_terrain(sheet, *root)});
        }
        ++background->set_count;
        background->confident_set_count +=
            set.get_primary_block().block.confidence >= min_confidence ? 1 : 0;
        background->is_empty_space |= root->get_primary_block().is_block_art &&
                                      !root->get_primary_block().has_transparent_rim &&
                                      sample.is_transparent();
    }
    std::ranges::stable_sort(backgrounds, std::greater{}, [](const BackgroundTerrain& background) {
        return std::pair(background.is_empty_space,
                         background.definition.fills.empty()
                             ? std::pair(0, 0)
                             : std::pair(background.confident_set_count, background.set_count));
    });
    return backgrounds;
}

/// A wall or a platformer's ground is solid, and a floor is not. A plateau can be walked on, and
/// stops at its edge.
Collision choose_collision(const Sheet& sheet, const BlockAnalysis& analysis) {
    const bool is_solid = analysis.is_block_art && analysis.block.layout.scheme == Scheme::blob &&
                          !analysis.has_transparent_rim;
    if (analysis.face.height > 0) {
        return is_solid && analysis.face.height == 1 ? Collision::solid : Collision::edge;
    }
    return is_solid && !is_top_down_floor(sheet, get_blob_cells(analysis.block)) ? Collision::solid
                                                                                 : Collision::none;
}

TerrainDefinition make_set_terrain(const Sheet& sheet, const BlockSet& set) {
    const BlockAnalysis& primary = set.get_primary_block();
    TerrainDefinition definition{.color = primary.color,
                                 .collision = choose_collision(sheet, primary),
                                 .border_inset = primary.border_inset,
                                 .face = primary.face};
    for (const BlockAnalysis& analysis : set.blocks) {
        definition.blocks.push_back({0, analysis.block.origin, analysis.block.layout});
    }
    // A blank slot counts as missing, but the inside of a ring is meant to be blank.
    if (const auto cell = find_cell(get_blob_cells(primary.block), blob_fill_key);
        cell && primary.block.layout.name == gathered_layout_name &&
        sheet.get_tile_image(*cell).is_fully_transparent()) {
        definition.fills.push_back(SheetTile::from_cell(0, *cell));
    }
    return definition;
}

/// Without fills of its own, the first terrain would use any art in a background slot.
void ignore_background_slots(const Sheet& sheet, Block& block) {
    for_each_point(Rect::from_size(block.layout.size), [&](Point cell) {
        Slot& slot = block.layout.at(cell);
        if (slot == Slot::make_background() &&
            !sheet.get_tile_image(block.origin + cell).is_fully_transparent()) {
            slot = {};
        }
    });
}

/// Returns the sets, whose terrains follow the background terrains.
std::vector<BlockSet> add_set_terrains(SheetImportResult& result,
                                       const std::vector<BlockAnalysis>& blocks,
                                       std::size_t named_count) {
    Tileset& tileset = result.tileset;
    const Sheet& sheet = tileset.sheets.front();
    if (named_count == 1 || named_count > blocks.size() + 1) {
        throw Error(std::format("{} named, but the sheet has art for {}: the background first, "
                                "then one for each block",
                                named_count == 1 ? "one terrain is"
                                                 : std::format("{} terrains are", named_count),
                                blocks.size() + 1));
    }
    std::vector<BlockSet> sets = build_set_tree(blocks, named_count == 0 ? 0 : named_count - 1);
    while (sets.size() >= (named_count == 0 ? limits::max_terrain_count : named_count)) {
        std::ranges::transform(sets.back().blocks, std::back_inserter(result.skipped_blocks),
                               &BlockAnalysis::block);
        sets.pop_back();
    }

    if (named_count == 0) {
        unlink_decorated_juniors(sheet, sets);
    }

    // Each additional background also becomes a terrain, so that its sets get the correct surround.
    std::vector<BackgroundTerrain> backgrounds = find_background_terrains(sheet, sets);
    const std::size_t max_background_count =
        named_count == 0 ? limits::max_terrain_count - sets.size() : 1;
    while (backgrounds.size() > max_background_count ||
           (backgrounds.size() > 1 && backgrounds.back().definition.fills.empty())) {
        backgrounds.pop_back();
    }
    tileset.terrains.clear();
    std::ranges::transform(backgrounds, std::back_inserter(tileset.terrains),
                           &BackgroundTerrain::definition);
    for (const BlockSet& set : sets) {
        const auto background =
            std::ranges::find_if(backgrounds, [&](const BackgroundTerrain& entry) {
                return entry.sample.matches(set.get_primary_block().background);
            });
        TerrainDefinition& definition = tileset.terrains.emplace_back(make_set_terrain(sheet, set));
        definition.junior =
            Terrain(set.junior                        ? backgrounds.size() + *set.junior
                    : background != backgrounds.end() ? background - backgrounds.begin()
                                                      : 0);
        for (Block& block : definition.blocks) {
            if (definition.junior == 0 && backgrounds.front().definition.fills.empty()) {
                ignore_background_slots(sheet, block);
            }
        }
    }
    return sets;
}

/// Two terrains may be adjacent if the block has art for their border.
void add_base_n_terrains(SheetImportResult& result, std::span<const PlacedBlock> blocks,
                         std::size_t named_count) {
    Tileset& tileset = result.tileset;
    const PlacedBlock& first_block = blocks.front();
    const int terrain_count = get_base_n_terrain_count(first_block.layout);
    if (named_count != 0 && int(named_count) != terrain_count) {
        throw Error(std::format("the base-n block has art for {} terrains, not {}", terrain_count,
                                named_count));
    }
    tileset.terrains.assign(terrain_count, {.color = {}});
    for (const PlacedBlock& block : blocks) {
        if (block.layout.size == first_block.layout.size) {
            tileset.terrains.front().blocks.push_back({0, block.origin, block.layout});
        } else {
            result.skipped_blocks.push_back(block);
        }
    }
    std::set<std::pair<Terrain, Terrain>> borders;
    for_each_point(Rect::from_size(first_block.layout.size), [&](Point cell) {
        const Pattern pattern = make_base_n_pattern(terrain_count, first_block.layout.at(cell).key);
        const std::vector<Terrain> pattern_terrains = pattern.get_terrains();
        if (pattern_terrains.size() > 2 || first_block.layout.at(cell).role != Slot::Role::keyed) {
            return;
        }
        const Color mean =
            tileset.sheets.front().get_tile_image(first_block.origin + cell).compute_mean_color();
        if (mean.a != 0 && pattern_terrains.size() == 1) {
            tileset.terrains[pattern.center].color = {mean.r, mean.g, mean.b, 255};
        } else if (mean.a != 0) {
            borders.emplace(pattern_terrains.front(), pattern_terrains.back());
        }
    });
    if (named_count != 0) {
        return;
    }
    for (const auto& [junior, senior] : borders) {
        tileset.terrains[senior].junior = junior;
    }
    std::ranges::copy_if(borders, std::back_inserter(tileset.extra_borders.pairs), [&](auto pair) {
        return tileset.terrains[pair.second].junior != pair.first;
    });
}

/// Names the terrains by material, unless the user named them.
void name_terrains(Tileset& tileset, std::span<const TerrainDefinition> named_terrains) {
    name_terrains_by_material(tileset);
    for (std::size_t i = 0; i < named_terrains.size(); ++i) {
        tileset.terrains[i].name = named_terrains[i].name;
        tileset.terrains[i].junior = named_terrains[i].junior;
    }
    if (tileset.has_empty_terrain()) {
        tileset.terrains.front().fills.clear();
        tileset.terrains.front().color = {};
    }
}

/// Moves the blocks that do not support the tileset's scheme to the skipped ones. Throws if none
/// remain.
template <class Item, class Projection>
void skip_unsupported_blocks(SheetImportResult& result, std::vector<Item>& items,
                             Projection get_block) {
    const Scheme scheme = result.tileset.scheme;
    const auto skipped = std::ranges::stable_partition(
        items, [=](const PlacedBlock& block) { return block.layout.supports_scheme(scheme); },
        get_block);
    result.skipped_blocks.append_range(skipped | std::views::transform(get_block));
    items.erase(skipped.begin(), skipped.end());
    if (items.empty()) {
        throw Error(std::format("the layout {} has no {} tiles",
                                result.skipped_blocks.front().layout.name, get_name(scheme)));
    }
}

/// True for a gathered ring with a blank middle, whose fill was taken from elsewhere.
bool is_hollow_ring(const EdgeCache& edges, const PlacedBlock& block) {
    const KeyedCells cells = get_blob_cells(block);
    const auto top = find_cell(cells, make_border_key(north));
    return block.layout.name == gathered_layout_name && top &&
           find_cell(cells, make_border_key(west)) == *top + Point{-1, 1} &&
           edges.is_center_transparent(*top + Point{0, 1});
}

/// Skips each hollow ring whose border another block already draws. It is a frame of an animation
/// or another style, and must not be mixed in at random.
void skip_repeated_borders(SheetImportResult& result, const EdgeCache& edges,
                           std::vector<BlockAnalysis>& analyses) {
    const auto hollow_rings =
        std::ranges::stable_partition(analyses, [&](const BlockAnalysis& analysis) {
            return !is_hollow_ring(edges, analysis.block);
        });
    for (auto it = hollow_rings.begin(); it != analyses.end();) {
        if (std::any_of(analyses.begin(), it, [&](const BlockAnalysis& other) {
                return it->fill.matches(other.fill) && it->surround.matches(other.surround) &&
                       !it->is_recoloring_of(other);
            })) {
            result.skipped_blocks.push_back(it->block);
            it = analyses.erase(it);
        } else {
            ++it;
        }
    }
}

/// Imports the blocks of any scheme but `base-n`.
void import_sets(SheetImportResult& result, std::span<const PlacedBlock> blocks,
                 const TilesetImportOptions& options) {
    Tileset& tileset = result.tileset;
    const Sheet sheet = tileset.sheets.front();
    const Image image = sheet.crop_image(sheet.image.get_image().get_bounds());
    EdgeCache edges(image, sheet.grid);
    std::set<Point> used_cells;
    for (const PlacedBlock& block : blocks) {
        used_cells.insert_range(get_blob_cells(block) | std::views::keys);
    }
    std::vector<BlockAnalysis> analyses;
    for (const PlacedBlock& block : blocks) {
        if (block.layout.scheme == Scheme::base_n) {
            result.skipped_blocks.push_back(block);
        } else {
            analyses.push_back(analyze_block_art(sheet, edges, block, used_cells));
        }
    }
    skip_repeated_borders(result, edges, analyses);

    // Block art fills its cells, so it is painted by cell even if it is laid out as corners.
    const bool is_block_sheet =
        2 * std::ranges::count_if(analyses, &BlockAnalysis::is_block_art) >= std::ssize(analyses);
    if (is_block_sheet && !options.scheme) {
        tileset.scheme = Scheme::blob;
    }
    for (BlockAnalysis& analysis : analyses) {
        if (tileset.scheme == Scheme::blob && analysis.block.layout.scheme == Scheme::corners &&
            (is_block_sheet || analysis.is_block_art)) {
            analysis = convert_to_blob(sheet, edges, analysis);
        }
    }
    // Only `blob` can assemble a patch that has no fill tile.
    for (BlockAnalysis& analysis : analyses) {
        const KeyedCells cells = get_blob_cells(analysis.block);
        if (analysis.block.layout.name == gathered_layout_name &&
            !find_cell(cells, blob_fill_key)) {
            analysis.block = make_gathered_block(cells, Scheme::blob);
        }
    }
    skip_unsupported_blocks(result, analyses, &BlockAnalysis::block);
    tileset.transforms.flip_horizontally =
        std::ranges::any_of(blocks, &Transforms::flip_horizontally, &PlacedBlock::transforms);

    const std::vector<BlockSet> sets = add_set_terrains(result, analyses, options.terrains.size());
    TerrainAnalyses terrain_analyses(tileset.terrains.size() - sets.size());
    for (const BlockSet& set : sets) {
        terrain_analyses.push_back(&set.get_primary_block());
    }
    // A list of names states all terrains, so then none is merged or added.
    if (options.terrains.empty()) {
        merge_terrains_by_fill(tileset, terrain_analyses);
    }
    name_terrains(tileset, options.terrains);
    if (options.terrains.empty() && is_block_sheet) {
        add_side_view_terrains(tileset, terrain_analyses, edges, used_cells);
    }
    stack_transparent_terrains(tileset, terrain_analyses);
    if (options.terrains.empty()) {
        add_raised_terrains(tileset, edges, used_cells);
        make_liquids_solid(tileset);
    }
}

} // namespace

std::vector<Scheme> get_supported_schemes(const SheetCandidate& candidate) {
    std::vector<Scheme> schemes;
    std::ranges::copy_if(tileset_schemes, std::back_inserter(schemes), [&](Scheme scheme) {
        return std::ranges::any_of(candidate.blocks, [=](const PlacedBlock& block) {
            return block.layout.supports_scheme(scheme);
        });
    });
    std::ranges::stable_sort(schemes, std::greater{}, [&](Scheme scheme) {
        double weighted_area = 0;
        for (const auto& [layout, origin, confidence, transforms] : candidate.blocks) {
            // A gathered block may span much more of the sheet than it uses.
            const auto unused_count =
                layout.name == gathered_layout_name ? std::ranges::count(layout.slots, Slot{}) : 0;
            weighted_area +=
                layout.scheme == scheme
                    ? double(layout.size.get_area() - unused_count) * (0.1 + confidence)
                    : 0;
        }
        return weighted_area;
    });
    return schemes;
}

SheetImportResult import_sheet(const LazyImage& image, const SheetCandidate& candidate,
                               const TilesetImportOptions& options) {
    if (candidate.blocks.empty()) {
        throw Error("there is no block to make a tileset from");
    }
    SheetImportResult result{
        {.name = options.name,
         .scheme = options.scheme.value_or(get_supported_schemes(candidate).front()),
         .tile_size = candidate.grid.tile_size,
         .sheets = {{image, candidate.grid, candidate.color_key}}}};
    Tileset& tileset = result.tileset;
    tileset.validate();
    for (const PlacedBlock& block : candidate.blocks) {
        validate_block_bounds(tileset.sheets.front(), block);
    }
    if (tileset.scheme == Scheme::base_n) {
        std::vector<PlacedBlock> blocks = candidate.blocks;
        skip_unsupported_blocks(result, blocks, std::identity{});
        add_base_n_terrains(result, blocks, options.terrains.size());
        name_terrains(tileset, options.terrains);
    } else if (!options.terrains.empty() || !import_rpg_maker_sheet(tileset, candidate.blocks)) {
        import_sets(result, extract_animations(tileset.sheets.front(), candidate.blocks), options);
        animate_fills(tileset);
    }
    tileset.validate();
    return result;
}

} // namespace ecotone
