#include "detect/level_tileset.hpp"

#include "detect/animation_frames.hpp"
#include "detect/keyed_cells.hpp"
#include "detect/material_names.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace ecotone {
namespace {

/// How often each tile, without flips, was seen at each key.
using KeyVotes = std::map<Key, std::map<SheetTile, double>>;
/// The first tile of a key has the most votes.
using TilesByKey = std::map<Key, std::vector<SheetTile>>;

double sum_votes(const std::map<SheetTile, double>& votes) {
    return std::ranges::fold_left(votes | std::views::values, 0.0, std::plus{});
}

SheetTile remove_flips(SheetTile tile) {
    return SheetTile::from_cell(tile.sheet, tile.get_cell());
}

Key flip_key(Key key, Flips flips) {
    return make_transition_pattern(Scheme::blob, 1, 0, key).get_flipped(flips).get_terrain_mask(1);
}

/// True for the fill and the keys with one edge, outer corner or inner corner. All other keys can
/// be assembled from these.
bool is_basic_key(Key key) {
    return std::ranges::any_of(
        std::views::cartesian_product(corners, std::views::iota(0UZ, quarter_case_count)),
        [=](auto entry) {
            return get_quarter_key(std::get<0>(entry), QuarterCase(std::get<1>(entry))) == key;
        });
}

/// Learns the art of one terrain.
class TerrainLearner {
public:
    TerrainLearner(std::span<const TileUsage> palette, std::span<const Terrain> terrains,
                   Terrain terrain)
        : palette_(palette), terrains_(terrains), is_joined_(std::ranges::max(terrains) + 1UZ) {
        for (PaletteIndex tile = 0; tile < palette.size(); ++tile) {
            tiles_.insert(tiles_.end(), terrains[tile] == terrain ? 1 : 0, tile);
        }
        is_joined_[terrain] = true;
        find_joins();
        for (const PaletteIndex tile : tiles_) {
            for (const auto& [context, count] : palette[tile].contexts) {
                add_vote(palette[tile].tile, context, count);
                for (const Direction side : sides) {
                    adjacent_tiles_[side % 2].emplace(
                        remove_flips(palette[tile].tile),
                        remove_flips(palette[context.neighbors[side]].tile));
                }
            }
        }
    }

    /// True if the terrain draws no edge against `other`.
    bool joins(Terrain other) const { return is_joined_[other]; }

    /// By the terrain beyond the border. Votes for the fill are under `std::nullopt`.
    const std::map<std::optional<Terrain>, KeyVotes>& get_votes() const { return votes_; }

    /// The flips that the level uses to turn border tiles.
    const std::set<Flips>& get_flips() const { return flips_; }

    /// True if the level has the two tiles side by side along each axis on which `key` continues.
    bool are_interchangeable(SheetTile first, SheetTile second, Key key) const {
        return std::ranges::all_of(std::array{north, east}, [&](Direction side) {
            const Key axis_bits = to_bit(side) | to_bit(get_opposite(side));
            return (key & axis_bits) != axis_bits ||
                   adjacent_tiles_[side].contains({first, second});
        });
    }

private:
    bool is_member(PaletteIndex tile) const { return is_joined_[terrains_[tile]]; }

    Key get_key(const TileContext& context) const {
        Key key = 0;
        for (const Direction direction : directions) {
            key |= is_member(context.neighbors[direction]) ? to_bit(direction) : 0;
        }
        return to_blob_key(key);
    }

    /// The tiles that are not much rarer inside the terrain than its tiles are on average.
    std::set<PaletteIndex> find_fill_tiles() const {
        std::map<PaletteIndex, double> inner_counts;
        double inner_count = 0;
        double cell_count = 0;
        for (const PaletteIndex tile : tiles_) {
            for (const auto& [context, count] : palette_[tile].contexts) {
                if (get_key(context) == blob_fill_key) {
                    inner_counts[tile] += count;
                    inner_count += count;
                }
                cell_count += count;
            }
        }
        std::erase_if(inner_counts, [&](const auto& entry) {
            return 3 * entry.second / palette_[entry.first].cell_count < inner_count / cell_count;
        });
        return inner_counts | std::views::keys | std::ranges::to<std::set>();
    }

    /// The terrain joins those that its fill tiles run up to. If that is all that it meets, it
    /// joins the rest too.
    void find_joins() {
        const std::set<PaletteIndex> fill_tiles = find_fill_tiles();
        // Each contact of a border tile outweighs this many of a fill tile.
        constexpr int border_weight = 4;
        std::map<Terrain, std::int64_t> balances;
        std::int64_t total_balance = 0;
        for (const PaletteIndex tile : tiles_) {
            for (const auto& [context, count] : palette_[tile].contexts) {
                for (const PaletteIndex neighbor :
                     context.neighbors | std::views::take(sides.size())) {
                    if (!is_member(neighbor)) {
                        const int balance =
                            fill_tiles.contains(tile) ? count : -border_weight * count;
                        balances[terrains_[neighbor]] += balance;
                        total_balance += balance;
                    }
                }
            }
        }
        for (std::size_t other = 0; other < is_joined_.size(); ++other) {
            // A few contacts say less than the terrain's other borders do, and so do contacts with
            // decorations, which count as the empty terrain.
            const std::int64_t balance =
                (other == 0 ? 0 : balances[Terrain(other)]) + (total_balance < 0 ? -8 : 8);
            is_joined_[other] = is_joined_[other] || balance > 0;
        }
    }

    /// True at a step of one cell, where a level often has a slope or a diagonal, which would not
    /// fit at other corners.
    bool is_at_step(const TileContext& context, Key key) const {
        return std::ranges::any_of(corners, [&](Direction corner) {
            const auto [first, second] = get_adjacent_sides(corner);
            switch (get_quarter_case(key, corner)) {
            case QuarterCase::outer:
                return is_member(context.neighbors[corners[(corner + 1) % 4]]) ||
                       is_member(context.neighbors[corners[(corner + 3) % 4]]);
            case QuarterCase::inner:
                return !is_member(context.far_neighbors[first]) ||
                       !is_member(context.far_neighbors[second]);
            default: return false;
            }
        });
    }

    void add_vote(SheetTile tile, const TileContext& context, int count) {
        constexpr double step_weight = 0.05;
        const Key key = get_key(context);
        const auto* const outside =
            std::ranges::find_if(context.neighbors, [&](PaletteIndex p) { return !is_member(p); });
        const auto other = key == blob_fill_key ? std::nullopt : std::optional(terrains_[*outside]);
        const Key sheet_key = flip_key(key, tile.get_flips().get_inverse());
        if (sheet_key != key) {
            flips_.insert(tile.get_flips());
        }
        votes_[other][sheet_key][remove_flips(tile)] +=
            count * (is_at_step(context, key) ? step_weight : 1);
    }

    std::span<const TileUsage> palette_;
    std::span<const Terrain> terrains_;
    std::vector<PaletteIndex> tiles_;
    /// By terrain.
    std::vector<bool> is_joined_;
    std::map<std::optional<Terrain>, KeyVotes> votes_;
    std::set<Flips> flips_;
    /// Vertically, then horizontally.
    std::array<std::set<std::pair<SheetTile, SheetTile>>, 2> adjacent_tiles_;
};

/// Fills in the edges and outer corners that no tile shows. An outer corner takes the tile of an
/// edge, and an edge that of the fill.
void add_missing_borders(TilesByKey& tiles) {
    const TilesByKey seen_tiles = tiles;
    const auto find_donor = [&](Direction corner, QuarterCase quarter_case) {
        const auto it = seen_tiles.find(get_quarter_key(corner, quarter_case));
        return it != seen_tiles.end()
                   ? it
                   : std::ranges::find(seen_tiles, quarter_case, [=](const auto& entry) {
                         return get_quarter_case(entry.first, corner);
                     });
    };
    using enum QuarterCase;
    for (const Direction corner : corners) {
        for (const auto& [missing_case, donor_case] : {std::pair(outer, horizontal_edge),
                                                       {outer, vertical_edge},
                                                       {outer, fill},
                                                       {horizontal_edge, fill},
                                                       {vertical_edge, fill}}) {
            if (const auto donor = find_donor(corner, donor_case);
                donor != seen_tiles.end() && find_donor(corner, missing_case) == seen_tiles.end()) {
                tiles.try_emplace(get_quarter_key(corner, missing_case), donor->second);
            }
        }
    }
}

/// Keeps the best tile of each key and the tiles that look like it, and sets their weights.
/// `all_votes` are those of the whole terrain. A level has mistakes, so a key that assembly
/// can supply takes a tile only if that is well attested.
TilesByKey choose_tiles(Tileset& tileset, const TerrainLearner& learner, const KeyVotes& votes,
                        const KeyVotes& all_votes) {
    std::map<SheetTile, std::pair<double, Key>> usual_keys;
    for (const auto& [key, tile_votes] : all_votes) {
        for (const auto& [tile, weight] : tile_votes) {
            usual_keys[tile] = std::max(usual_keys[tile], std::pair(weight, key));
        }
    }
    const bool has_all_edges = std::ranges::all_of(
        sides, [&](Direction side) { return votes.contains(make_border_key(side)); });
    const double min_weight = has_all_edges ? 6 : 0;
    TilesByKey tiles;
    for (const auto& [key, tile_votes] : votes) {
        const auto is_usual = [&](SheetTile tile) { return usual_keys[tile].second == key; };
        const auto [best_tile, best_weight] =
            *std::ranges::max_element(tile_votes, {}, [&](const auto& entry) {
                // A fill must repeat, and without holes.
                const auto& [tile, weight] = entry;
                const bool is_good_fill = key == blob_fill_key &&
                                          learner.are_interchangeable(tile, tile, key) &&
                                          tileset.get_tile_image(tile).is_opaque();
                return weight * (is_usual(tile) ? 2 : 1) * (is_good_fill ? 16 : 1);
            });
        if ((!is_usual(best_tile) || best_weight < min_weight) && !is_basic_key(key)) {
            continue;
        }
        tiles[key].push_back(best_tile);
        for (const auto& [tile, weight] : tile_votes) {
            if (tile != best_tile && is_usual(tile) && weight >= 2 && 8 * weight >= best_weight &&
                learner.are_interchangeable(tile, best_tile, key) &&
                show_same_art(tileset.get_tile_image(tile), tileset.get_tile_image(best_tile))) {
                tiles[key].push_back(tile);
                tileset.sheets[tile.sheet].tile_metadata[tile.get_cell()].weight =
                    std::round(100 * weight / best_weight) / 100;
            }
        }
    }
    return tiles;
}

/// A block has one key for each cell, so a tile with several keys needs several blocks.
void add_learned_blocks(TerrainDefinition& definition, const TilesByKey& tiles,
                        std::optional<Terrain> against) {
    // Keeps a layout within the size that a file allows.
    constexpr int max_block_side = 64;
    std::map<SheetTile, int> use_counts;
    std::map<std::array<int, 4>, KeyedCells> blocks;
    for (const auto& [key, variants] : tiles) {
        for (const SheetTile tile : variants) {
            blocks[{use_counts[tile]++, tile.sheet, tile.column / max_block_side,
                    tile.row / max_block_side}][tile.get_cell()] = key;
        }
    }
    for (const auto& [id, cells] : blocks) {
        PlacedBlock block = make_gathered_block(cells, Scheme::blob);
        definition.blocks.push_back({id[1], block.origin, std::move(block.layout), against});
    }
}

KeyVotes merge_votes(std::ranges::range auto&& vote_sets) {
    KeyVotes merged;
    for (const KeyVotes& votes : vote_sets) {
        for (const auto& [key, tile_votes] : votes) {
            for (const auto& [tile, weight] : tile_votes) {
                merged[key][tile] += weight;
            }
        }
    }
    return merged;
}

/// The most frequent border is the default one. Another gets blocks of its own if the level shows
/// all four of its edges, in other tiles.
void add_learned_art(Tileset& tileset, Terrain terrain, const TerrainLearner& learner) {
    auto borders = learner.get_votes();
    const KeyVotes all_votes = merge_votes(borders | std::views::values);
    const auto main_border = std::ranges::max_element(borders, {}, [](const auto& border) {
        return border.first ? std::ranges::fold_left(border.second | std::views::values |
                                                         std::views::transform(sum_votes),
                                                     0.0, std::plus{})
                            : 0;
    });
    const KeyVotes fill_votes =
        borders.contains(std::nullopt) ? borders.at(std::nullopt) : KeyVotes{};
    KeyVotes votes = main_border->second;
    votes.insert_range(fill_votes);
    TilesByKey tiles = choose_tiles(tileset, learner, votes, all_votes);
    std::map<Terrain, TilesByKey> further_borders;
    for (const auto& [other, other_votes] : borders) {
        TilesByKey other_tiles = choose_tiles(tileset, learner, other_votes, all_votes);
        if (other.value_or(0) != 0 && std::ranges::all_of(sides, [&](Direction side) {
                const Key key = make_border_key(side);
                return other_tiles.contains(key) && tiles.contains(key) &&
                       !std::ranges::contains(tiles[key], other_tiles[key].front());
            })) {
            further_borders[*other] = std::move(other_tiles);
        } else {
            tiles.insert_range(other_tiles | std::views::filter([](const auto& entry) {
                                   return is_basic_key(entry.first);
                               }));
        }
    }
    TerrainDefinition& definition = tileset.terrains[terrain];
    add_missing_borders(tiles);
    add_learned_blocks(definition, tiles, std::nullopt);
    for (auto& [other, other_tiles] : further_borders) {
        add_missing_borders(other_tiles);
        add_learned_blocks(definition, other_tiles, other);
    }
    if (!tiles.empty()) {
        definition.color =
            tileset.get_tile_image(tiles.rbegin()->second.front()).compute_mean_color();
        definition.color.a = 255;
    }
}

} // namespace

Tileset build_level_tileset(const Tileset& source, std::span<const TileUsage> palette,
                            std::span<const Terrain> terrains) {
    Tileset tileset{.name = source.name,
                    .tile_size = source.tile_size,
                    .sheets = source.sheets,
                    .props = source.props,
                    .properties = source.properties,
                    .import_source_path = source.import_source_path};
    for (Sheet& sheet : tileset.sheets) {
        for (TileMetadata& metadata : sheet.tile_metadata | std::views::values) {
            metadata.pattern.reset();
            metadata.weight = 1;
        }
    }
    const int terrain_count = std::ranges::max(terrains) + 1;
    tileset.terrains.resize(terrain_count);
    for (Terrain terrain = 1; terrain < terrain_count; ++terrain) {
        const TerrainLearner learner(palette, terrains, terrain);
        add_learned_art(tileset, terrain, learner);
        for (Terrain other = 0; other < terrain_count; ++other) {
            if (other != terrain && learner.joins(other)) {
                tileset.extra_borders.joins.emplace_back(terrain, other);
            }
        }
        for (const Flips flips : learner.get_flips()) {
            tileset.transforms.rotate |= flips.diagonal;
            tileset.transforms.flip_horizontally |= !flips.diagonal && flips.horizontal;
            tileset.transforms.flip_vertically |= !flips.diagonal && flips.vertical;
        }
    }
    name_terrains_by_material(tileset);
    return tileset;
}

} // namespace ecotone
