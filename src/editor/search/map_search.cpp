#include "editor/search/map_search.hpp"

#include "core/text.hpp"
#include "editor/edits/paint_mask.hpp"
#include "editor/edits/regions.hpp"
#include "editor/edits/stamp_targets.hpp"
#include "editor/search/object_filter.hpp"
#include "editor/search/text_search.hpp"

#include <ranges>
#include <set>

namespace ecotone {
namespace {

/// The parts of `tiles` that are connected by sides. A very large set stays whole.
std::vector<PointSet> split_connected_areas(PointSet tiles) {
    constexpr int max_split_count = 100'000;
    if (tiles.count_points() > max_split_count) {
        return {std::move(tiles)};
    }
    std::set<Point> remaining_tiles;
    tiles.for_each([&](Point tile) { remaining_tiles.insert(remaining_tiles.end(), tile); });
    std::vector<PointSet> areas;
    while (!remaining_tiles.empty()) {
        PointSet::Builder area;
        for (std::vector stack{*remaining_tiles.begin()}; !stack.empty();) {
            const Point tile = stack.back();
            stack.pop_back();
            if (remaining_tiles.erase(tile) != 0) {
                area.add(tile);
                stack.append_range(sides | std::views::transform([=](Direction side) {
                                       return tile + to_offset(side);
                                   }));
            }
        }
        areas.push_back(std::move(area).build());
    }
    return areas;
}

/// A `SearchTerm` as the tileset of one layer knows it. A member is null if that lacks it.
struct ResolvedTerm {
    std::optional<SheetTile> tile;
    std::optional<Terrain> terrain;
    const Prop* prop = nullptr;

    ResolvedTerm(SearchKind kind, const SearchTerm& term, const Layer& layer) {
        const TilesetPtr* tileset = layer.get_tileset();
        if (tileset == nullptr) {
            return;
        }
        if (kind == SearchKind::terrain && layer.as<TerrainLayer>() != nullptr) {
            terrain = (*tileset)->find_terrain(term.text);
        } else if (kind == SearchKind::prop) {
            prop = (*tileset)->find_prop_by_name(term.text);
        } else if (kind == SearchKind::tile && term.tileset && term.tile.has_art() &&
                   term.tile.sheet < std::ssize(term.tileset->sheets)) {
            const std::optional<int> sheet_index =
                *tileset == term.tileset
                    ? term.tile.sheet
                    : find_same_sheet(**tileset, term.tileset->sheets[term.tile.sheet]);
            tile = sheet_index.transform(
                [&](int index) { return SheetTile::from_cell(index, term.tile.get_cell()); });
        }
    }

    bool is_set() const { return tile || terrain || prop != nullptr; }

    bool matches_tile(SheetTile candidate) const {
        candidate.flip_bits = 0;
        return candidate == tile;
    }

    bool matches_art(const Object& object) const {
        const auto* tile_art = std::get_if<SheetTile>(&object.art);
        const auto* prop_art = std::get_if<PropArt>(&object.art);
        return (tile_art != nullptr && matches_tile(*tile_art)) ||
               (prop_art != nullptr && prop != nullptr && prop_art->prop_id == prop->id);
    }

    PointSet find_tiles(const Layer& layer) const {
        if (const auto* tile_layer = layer.as<TileLayer>(); tile_layer != nullptr && tile) {
            return tile_layer->tiles.find_points(
                [&](SheetTile value) { return matches_tile(value); });
        }
        if (!terrain) {
            return {};
        }
        const TerrainField& field = layer.as<TerrainLayer>()->field;
        PointSet points =
            field.points.find_points([value = *terrain](Terrain other) { return other == value; });
        return field.scheme == Scheme::corners || field.scheme == Scheme::paths
                   ? field.get_dependent_tiles(points)
                   : points;
    }
};

void append_layer_matches(std::vector<SearchMatch>& matches, const Layer& layer,
                          const SearchQuery& query) {
    const TextSearch text_search(query);
    const ResolvedTerm term(query.kind, query.term, layer);
    if (auto field = text_search.find_field(layer)) {
        matches.push_back(
            {.layer_id = layer.id, .label = layer.name + " (layer)", .detail = *field});
    }
    for (PointSet& area : split_connected_areas(term.find_tiles(layer))) {
        const Rect bounds = area.get_bounds();
        std::string label = format_count(area.count_points(), "tile");
        matches.emplace_back(layer.id, 0, std::move(area), std::move(label),
                             std::format("{}, at {}, {}", layer.name, bounds.x, bounds.y));
    }
    if (const auto* content = layer.as<ObjectLayer>()) {
        for (const Object& object : content->objects.get_all()) {
            if (const auto detail =
                    term.matches_art(object) ? layer.name : text_search.find_field(object)) {
                matches.emplace_back(layer.id, object.id, PointSet(),
                                     get_object_label(object, *content->tileset), *detail);
            }
        }
    }
}

void replace_tiles(Layer& layer, const PointSet& tiles, const ResolvedTerm& old_term,
                   const ResolvedTerm& new_term, const Progress& progress) {
    if (auto* tile_layer = layer.as<TileLayer>()) {
        tile_layer->tiles.transform(
            tiles, [&](SheetTile tile) { return new_term.tile->get_flipped(tile.get_flips()); });
        return;
    }
    TerrainLayer& content = *layer.as<TerrainLayer>();
    const PointSet points = content.field.points.find_points(
        tiles_to_points(content.field.scheme, tiles),
        [&](Terrain terrain) { return terrain == old_term.terrain; });
    PaintMask(content, {}, {}).paint_stroke(content, *new_term.terrain, points, {}, progress);
}

/// Returns false if the tileset of `layer` lacks `replacement`.
bool replace_in_layer(Layer& layer, const SearchQuery& query, const SearchTerm& replacement,
                      std::span<const SearchMatch> matches, const Progress& progress) {
    const TextSearch text_search(query);
    const ResolvedTerm new_term(query.kind, replacement, layer);
    if (!is_text_search(query.kind) && !new_term.is_set()) {
        return false;
    }
    PointSet::Builder tiles;
    for (const SearchMatch& match : matches) {
        progress.throw_if_cancelled();
        for (const Strip& strip : match.tiles.get_strips()) {
            tiles.add(strip);
        }
        if (match.object_id != 0) {
            ObjectStore& objects = layer.as<ObjectLayer>()->objects;
            Object object = *objects.find(match.object_id);
            if (new_term.prop != nullptr) {
                std::get<PropArt>(object.art).prop_id = new_term.prop->id;
            } else if (new_term.tile) {
                object.art =
                    new_term.tile->get_flipped(std::get<SheetTile>(object.art).get_flips());
            } else {
                text_search.replace_fields(object, replacement.text);
            }
            objects.set(std::move(object));
        } else if (match.tiles.empty()) {
            text_search.replace_fields(layer, replacement.text);
        }
    }
    if (const PointSet area = std::move(tiles).build(); !area.empty()) {
        replace_tiles(layer, area, ResolvedTerm(query.kind, query.term, layer), new_term, progress);
    }
    return true;
}

} // namespace

std::vector<SearchMatch> find_matches(const Map& map, const SearchQuery& query) {
    std::vector<SearchMatch> matches;
    if (auto field = TextSearch(query).find_field(map)) {
        matches.push_back({.label = "Map", .detail = *field});
    }
    for (const auto& [layer, style, depth] : map.flatten_layers() | std::views::reverse) {
        append_layer_matches(matches, *layer, query);
    }
    return matches;
}

std::size_t replace_matches(Map& map, const SearchQuery& query, const SearchTerm& replacement,
                            std::span<const SearchMatch> matches, const Progress& progress) {
    const EditState source{map};
    const auto has_same_layer = [](const SearchMatch& a, const SearchMatch& b) {
        return a.layer_id == b.layer_id;
    };
    std::size_t replaced_count = 0;
    for (const auto group : matches | std::views::chunk_by(has_same_layer)) {
        const LayerId layer_id = group.front().layer_id;
        if (layer_id == 0) {
            TextSearch(query).replace_fields(map, replacement.text);
        } else if (source.get_layer_style(layer_id).locked ||
                   !replace_in_layer(*map.find_layer(layer_id), query, replacement, group,
                                     progress)) {
            continue;
        }
        replaced_count += group.size();
    }
    return replaced_count;
}

} // namespace ecotone
