#include "editor/tileset_editor/tile_labels.hpp"

#include "detect/quarter_classifier.hpp"
#include "editor/tileset_editor/feature_edits.hpp"
#include "editor/tileset_editor/tile_edits.hpp"
#include "tileset/drawn_tile_index.hpp"

#include <ranges>
#include <set>

namespace ecotone {
namespace {

/// Where a label of at most two terrains is stored.
struct LabelSlot {
    Terrain terrain = 0;
    std::optional<Terrain> against{};
    Key key = 0;
};

/// Gives the zones that `scheme` ignores their conventional values.
Pattern canonicalize_label(Scheme scheme, Pattern label) {
    if (has_corner_tiles(scheme)) {
        return normalize_pattern(Scheme::corners,
                                 TerrainRules::make_chain(1 + label.get_terrains().back()), label);
    }
    for (const Direction corner : corners) {
        const auto [a, b] = get_adjacent_sides(corner);
        if (ignores_corners(scheme)) {
            label[corner] = label.center;
        } else if (label[a] != label.center || label[b] != label.center) {
            label[corner] = label[a] == label.center   ? label[b]
                            : label[b] == label.center ? label[a]
                                                       : std::min(label[a], label[b]);
        }
    }
    return label;
}

std::optional<LabelSlot> find_label_slot(const Tileset& tileset, const Pattern& label) {
    const std::vector<Terrain> terrains = label.get_terrains();
    if (terrains.size() > 2 || label.center == 0 || tileset.scheme == Scheme::base_n) {
        return std::nullopt;
    }
    const Terrain other = terrains.front() == label.center ? terrains.back() : terrains.front();
    const Key mask = label.get_terrain_mask(label.center);
    const bool is_default = other == label.center || other == tileset.terrains[label.center].junior;
    return LabelSlot{label.center, is_default ? std::nullopt : std::optional(other),
                     has_corner_tiles(tileset.scheme) ? mask >> 4
                     : tileset.scheme == Scheme::blob ? to_blob_key(mask)
                                                      : mask & side_bits};
}

Rect get_block_cells(const Block& block) {
    return Rect::from_origin_size(block.origin, block.layout.size);
}

bool is_resizable(const Block& block) {
    return block.layout.name == gathered_layout_name && !block.layout.quarters;
}

/// Fits a resizable block to its used slots and to `extra_cells`.
void fit_block(Block& block, Rect extra_cells = {}) {
    const Block original = block;
    Rect bounds = extra_cells;
    for_each_point(get_block_cells(original), [&](Point cell) {
        if (original.layout.at(cell - original.origin) != Slot{}) {
            bounds = bounds | Rect::from_origin_size(cell, {1, 1});
        }
    });
    block.origin = bounds.get_origin();
    block.layout.size = bounds.size();
    block.layout.slots.assign(bounds.size().get_area(), {});
    for_each_point(bounds & get_block_cells(original), [&](Point cell) {
        block.layout.at(cell - block.origin) = original.layout.at(cell - original.origin);
    });
}

void add_label_slot(Tileset& tileset, SheetTile tile, const LabelSlot& slot) {
    std::vector<Block>& blocks = tileset.terrains[slot.terrain].blocks;
    const auto can_store = [&](const Block& block) {
        return block.sheet == tile.sheet && block.against == slot.against &&
               block.layout.has_tiles_for(tileset.scheme) &&
               !block.layout.uses_only_quarters(tileset.scheme);
    };
    auto block = std::ranges::find_if(blocks, [&](const Block& candidate) {
        return can_store(candidate) && get_block_cells(candidate).contains(tile.get_cell());
    });
    if (block == blocks.end()) {
        block = std::ranges::find_if(blocks, [&](const Block& candidate) {
            return can_store(candidate) && is_resizable(candidate);
        });
        if (block == blocks.end()) {
            block =
                blocks.insert(block, {.sheet = tile.sheet,
                                      .layout = {std::string(gathered_layout_name), tileset.scheme},
                                      .against = slot.against});
        }
        fit_block(*block, Rect::from_origin_size(tile.get_cell(), {1, 1}));
    }
    block->layout.at(tile.get_cell() - block->origin) = Slot::from_key(slot.key);
}

/// Directly or not.
bool lies_over(const Tileset& tileset, Terrain terrain, Terrain ancestor) {
    while (terrain > ancestor) {
        terrain = tileset.terrains[terrain].junior;
    }
    return terrain == ancestor;
}

std::optional<Pattern> paint_label(const Tileset& tileset, const std::optional<Pattern>& label,
                                   Terrain terrain, ZoneMask zones) {
    const Scheme scheme = tileset.scheme;
    const Terrain junior = tileset.terrains[terrain].junior;
    Pattern result = label.value_or(Pattern::make_uniform(junior));
    // A cell's tile belongs to the terrain at its center, and shows no border with that one's
    // seniors.
    if (has_cell_tiles(scheme) && scheme != Scheme::base_n && result.center != terrain &&
        ((zones & center_zone) != 0 || lies_over(tileset, terrain, result.center))) {
        result = Pattern::make_uniform(junior);
        zones |= center_zone;
    }
    result.center = (zones & center_zone) != 0 ? terrain : result.center;
    if (scheme == Scheme::blob && result.center == terrain) {
        zones |= expand_key_to_blob((zones & corner_bits) >> 4, Scheme::corners);
    }
    for (const Direction direction : directions) {
        result[direction] = (zones & to_bit(direction)) != 0 ? terrain : result[direction];
    }
    result = canonicalize_label(scheme, result);
    return result == Pattern{} && tileset.has_empty_terrain() ? std::nullopt
                                                              : std::optional(result);
}

std::optional<Pattern> erase_label(const Tileset& tileset, const Pattern& label, ZoneMask zones) {
    const auto slot = find_label_slot(tileset, label);
    const Terrain background =
        (slot ? slot->against : std::nullopt).value_or(tileset.terrains[label.center].junior);
    Pattern result = label;
    for (const Direction direction : directions) {
        result[direction] = (zones & to_bit(direction)) != 0 ? background : result[direction];
    }
    result = canonicalize_label(tileset.scheme, result);
    return (zones & center_zone) != 0 || result == Pattern::make_uniform(background)
               ? std::nullopt
               : std::optional(result);
}

/// Runs `classify` on a classifier for the tiles of the last border of `terrain` on the sheet.
TileLabels classify_like_terrain(const Tileset& tileset, Terrain terrain, int sheet_index,
                                 const auto& classify) {
    const TerrainDefinition& definition = tileset.terrains[terrain];
    const Scheme scheme = tileset.scheme;
    if (definition.blocks.empty() || !convert_blob_key(blob_fill_key, scheme)) {
        return {};
    }
    const std::optional<Terrain> against = definition.blocks.back().against;
    KeyedCells examples;
    for (const auto& [cell, label] : list_tile_labels(tileset, sheet_index, terrain)) {
        if (const auto slot = find_label_slot(tileset, label);
            slot && slot->terrain == terrain && (slot->against == against || label.is_uniform())) {
            examples[cell] = expand_key_to_blob(slot->key, scheme);
        }
    }
    const std::vector<Point> used_cells = list_used_cells(tileset, sheet_index);
    TileLabels labels;
    for (const auto& [cell, key] :
         classify(QuarterClassifier(tileset.sheets[sheet_index], std::move(examples), scheme),
                  [&](Point p) { return !std::ranges::binary_search(used_cells, p); })) {
        labels[cell] = make_transition_pattern(scheme, terrain, against.value_or(definition.junior),
                                               *convert_blob_key(key, scheme));
    }
    return labels;
}

} // namespace

ZoneMask get_label_zones(Scheme scheme) {
    return scheme == Scheme::overlay  ? 0
           : has_corner_tiles(scheme) ? corner_bits
           : ignores_corners(scheme)  ? center_zone | side_bits
                                      : center_zone | side_bits | corner_bits;
}

std::vector<std::pair<ZoneMask, Rect>> list_zone_rects(Scheme scheme, Rect tile) {
    // Corner zones are quarters if there are no others.
    const auto get_edge = [=](int start, int length, int index) {
        return start +
               (has_corner_tiles(scheme) ? (index + 1) / 2 * length / 2 : index * length / 3);
    };
    std::vector<std::pair<ZoneMask, Rect>> zones;
    const auto add_zone = [&](ZoneMask zone, Point offset) {
        if ((get_label_zones(scheme) & zone) != 0) {
            zones.emplace_back(zone, Rect::from_edges(get_edge(tile.x, tile.width, offset.x + 1),
                                                      get_edge(tile.y, tile.height, offset.y + 1),
                                                      get_edge(tile.x, tile.width, offset.x + 2),
                                                      get_edge(tile.y, tile.height, offset.y + 2)));
        }
    };
    add_zone(center_zone, {});
    for (const Direction direction : directions) {
        add_zone(to_bit(direction), to_offset(direction));
    }
    return zones;
}

Terrain get_zone_terrain(const Pattern& label, ZoneMask zone) {
    return zone == center_zone ? label.center : label[Direction(std::countr_zero(zone))];
}

TileLabels list_tile_labels(const Tileset& tileset, int sheet_index, Terrain preferred_terrain) {
    TileLabels labels;
    const auto add_terrain_labels = [&](Terrain terrain) {
        const TerrainDefinition& definition = tileset.terrains[terrain];
        for (const Block& block : definition.blocks) {
            for_each_point(
                block.sheet == sheet_index ? get_block_cells(block) : Rect{}, [&](Point cell) {
                    if (const auto label =
                            get_slot_pattern(tileset, tileset.scheme, terrain, block.layout,
                                             block.layout.at(cell - block.origin), block.against)) {
                        labels.emplace(cell, *label);
                    }
                });
        }
        for (const SheetTile fill : definition.fills) {
            if (fill.sheet == sheet_index) {
                labels.emplace(fill.get_cell(), Pattern::make_uniform(terrain));
            }
        }
    };
    for (const auto& [cell, metadata] : tileset.sheets[sheet_index].tile_metadata) {
        if (metadata.pattern) {
            labels.emplace(cell, *metadata.pattern);
        }
    }
    add_terrain_labels(preferred_terrain);
    for (std::size_t terrain = 0; terrain < tileset.terrains.size(); ++terrain) {
        add_terrain_labels(Terrain(terrain));
    }
    return labels;
}

void fit_gathered_block(Block& block) {
    if (is_resizable(block)) {
        fit_block(block);
    }
}

void set_tile_label(Tileset& tileset, SheetTile tile, const std::optional<Pattern>& label) {
    set_fill(tileset, tile, std::nullopt);
    std::optional<Pattern> exact_pattern;
    std::set<std::size_t> changed_terrains;
    for (std::size_t terrain = 0; terrain < tileset.terrains.size(); ++terrain) {
        for (Block& block : tileset.terrains[terrain].blocks) {
            if (block.sheet == tile.sheet && get_block_cells(block).contains(tile.get_cell()) &&
                block.layout.has_tiles_for(tileset.scheme)) {
                block.layout.at(tile.get_cell() - block.origin) = {};
                changed_terrains.insert(terrain);
            }
        }
    }
    if (const auto slot = label ? find_label_slot(tileset, *label) : std::nullopt) {
        add_label_slot(tileset, tile, *slot);
    } else if (label && !label->is_uniform()) {
        exact_pattern =
            normalize_pattern(has_corner_tiles(tileset.scheme) ? Scheme::corners : tileset.scheme,
                              tileset.get_rules(), *label);
    } else if (label && (label->center != 0 || !tileset.has_empty_terrain())) {
        set_fill(tileset, tile, label->center);
    }
    edit_tile_metadata(tileset, tile,
                       [&](TileMetadata& metadata) { metadata.pattern = exact_pattern; });
    for (const std::size_t terrain : changed_terrains) {
        std::vector<Block>& blocks = tileset.terrains[terrain].blocks;
        std::ranges::for_each(blocks, fit_gathered_block);
        std::erase_if(blocks, [](const Block& block) { return block.layout.slots.empty(); });
    }
}

std::optional<Pattern> LabelStroke::compute_label(const Tileset& tileset, const TileLabels& labels,
                                                  Point cell) const {
    const auto label = labels.contains(cell) ? std::optional(labels.at(cell)) : std::nullopt;
    if (!is_erasing) {
        return paint_label(tileset, label, terrain, zones.at(cell));
    }
    return label ? erase_label(tileset, *label, zones.at(cell)) : std::nullopt;
}

void LabelStroke::apply_to(Tileset& tileset, int sheet_index) const {
    const TileLabels labels = list_tile_labels(tileset, sheet_index, terrain);
    for (const Point cell : zones | std::views::keys) {
        const std::optional<Pattern> label = compute_label(tileset, labels, cell);
        if (labels.contains(cell) ? label != labels.at(cell) : label.has_value()) {
            set_tile_label(tileset, SheetTile::from_cell(sheet_index, cell), label);
        }
    }
}

TileLabels classify_tiles(const Tileset& tileset, Terrain terrain, int sheet_index,
                          std::span<const Point> cells) {
    return classify_like_terrain(tileset, terrain, sheet_index,
                                 [&](const QuarterClassifier& classifier, const auto& is_unused) {
                                     return classifier.classify_selected(
                                         cells | std::views::filter(is_unused) |
                                         std::ranges::to<std::vector>());
                                 });
}

TileLabels suggest_tile_labels(const Tileset& tileset, Terrain terrain, int sheet_index) {
    return classify_like_terrain(tileset, terrain, sheet_index,
                                 [](const QuarterClassifier& classifier, const auto& is_unused) {
                                     return classifier.classify_nearby(is_unused);
                                 });
}

std::vector<Point> list_terrain_cells(const TerrainDefinition& definition, int sheet_index) {
    std::vector<SheetTile> tiles = get_feature_tiles(definition);
    tiles.append_range(definition.fills);
    for (const Block& block : definition.blocks) {
        for_each_point(Rect::from_size(block.layout.size), [&](Point cell) {
            if (block.layout.at(cell).role == Slot::Role::keyed ||
                (block.layout.quarters &&
                 std::ranges::contains(block.layout.quarters->cells | std::views::join, cell))) {
                tiles.push_back(block.get_tile(cell));
            }
        });
    }
    std::erase_if(tiles, [=](SheetTile tile) { return tile.sheet != sheet_index; });
    return tiles | std::views::transform(&SheetTile::get_cell) | std::ranges::to<std::set>() |
           std::ranges::to<std::vector>();
}

std::vector<Point> list_used_cells(const Tileset& tileset, int sheet_index) {
    const TileLabels labels = list_tile_labels(tileset, sheet_index);
    std::set<Point> cells(std::from_range, labels | std::views::keys);
    for (const TerrainDefinition& definition : tileset.terrains) {
        cells.insert_range(list_terrain_cells(definition, sheet_index));
    }
    return {cells.begin(), cells.end()};
}

double measure_cell_overlap(std::span<const Point> cells, std::span<const Point> sorted_cells,
                            Point offset) {
    return double(std::ranges::count_if(cells,
                                        [&](Point cell) {
                                            return std::ranges::binary_search(sorted_cells,
                                                                              cell + offset);
                                        })) /
           double(std::max<std::size_t>(cells.size(), 1));
}

} // namespace ecotone
