#include "tileset/tileset.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/unique_names.hpp"

#include <format>
#include <random>
#include <set>

namespace ecotone {
namespace {

std::optional<Terrain> find_terrain_by_name(std::span<const TerrainDefinition> terrains,
                                            std::string_view name) {
    auto it = std::ranges::find(terrains, name, &TerrainDefinition::name);
    if (it == terrains.end()) {
        it = std::ranges::find(terrains, fold_case(name), [](const TerrainDefinition& definition) {
            return fold_case(definition.name);
        });
    }
    return it == terrains.end() ? std::nullopt : std::optional(Terrain(it - terrains.begin()));
}

void validate_sheet_index(const Tileset& tileset, int sheet, std::string_view referrer_name) {
    if (sheet < 0 || sheet >= std::ssize(tileset.sheets)) {
        throw Error(std::format("\"{}\" uses sheet {}, but there are only {}", referrer_name, sheet,
                                tileset.sheets.size()));
    }
}

void validate_terrain(const Tileset& tileset, const TerrainDefinition& definition) {
    for (const SheetTile fill : definition.fills) {
        validate_sheet_index(tileset, fill.sheet, definition.name);
    }
    for (const FaceTile& face_tile : definition.face.tiles) {
        validate_sheet_index(tileset, face_tile.tile.sheet, definition.name);
    }
    for (const SlopeTile& slope_tile : definition.slope_tiles) {
        validate_sheet_index(tileset, slope_tile.tile.sheet, definition.name);
    }
    if (definition.role == TerrainRole::slope &&
        (definition.junior == 0 ||
         (tileset.scheme != Scheme::blob && tileset.scheme != Scheme::sides))) {
        throw Error(std::format("the slope \"{}\" must lie over a terrain other than the first, in "
                                "a blob or sides tileset",
                                definition.name));
    }
    for (const Block& block : definition.blocks) {
        validate_sheet_index(tileset, block.sheet, definition.name);
        if (!block.layout.supports_scheme(tileset.scheme)) {
            throw Error(std::format("terrain \"{}\" uses the layout {}, which has no {} tiles",
                                    definition.name, block.layout.name, get_name(tileset.scheme)));
        }
    }
}

void validate_sheet(const Tileset& tileset, const Sheet& sheet) {
    if (Rect::from_size(sheet.grid.tile_size).empty()) {
        throw Error(std::format("a sheet's tile_size must be positive, not {}x{}",
                                sheet.grid.tile_size.width, sheet.grid.tile_size.height));
    }
    if (sheet.grid.spacing < 0 || sheet.grid.spacing > limits::max_tile_size) {
        throw Error(std::format("a sheet's spacing is 0 to {} pixels, not {}",
                                limits::max_tile_size, sheet.grid.spacing));
    }
    for (const auto& [cell, metadata] : sheet.tile_metadata) {
        if (metadata.pattern &&
            metadata.pattern->get_terrains().back() >= tileset.terrains.size()) {
            throw Error(
                std::format("tile {},{} shows a terrain that is not there", cell.x, cell.y));
        }
    }
}

/// FNV-1a, as 8 hexadecimal digits.
std::string make_content_id(std::string_view content) {
    std::uint32_t hash = 0x811C9DC5;
    for (const char byte : content) {
        hash = (hash ^ std::uint8_t(byte)) * 0x01000193;
    }
    return std::format("{:08x}", hash);
}

/// Lists what `tileset` expects at each position of sheet `sheet_index`.
std::string describe_sheet_usage(const Tileset& tileset, int sheet_index) {
    std::string text;
    const auto append = [&](const auto&... values) { ((text += std::format("{} ", values)), ...); };
    for (const TerrainDefinition& terrain : tileset.terrains) {
        for (const Block& block : terrain.blocks) {
            if (block.sheet == sheet_index) {
                append(terrain.id, get_name(tileset.scheme), block.origin.x, block.origin.y,
                       block.layout.size.width);
                for (const Slot slot : block.layout.slots) {
                    append(std::to_underlying(slot.role), slot.key);
                }
            }
        }
        for (const SheetTile fill : terrain.fills) {
            if (fill.sheet == sheet_index) {
                append(terrain.id, fill.column, fill.row);
            }
        }
    }
    for (const auto& [cell, metadata] : tileset.sheets[sheet_index].tile_metadata) {
        if (metadata.pattern) {
            append(cell.x, cell.y, metadata.pattern->center,
                   join(metadata.pattern->neighbors, ","));
        }
    }
    return text;
}

/// Replaces each id that is empty or repeats an earlier one.
template <class Item>
void assign_ids(std::vector<Item>& items, const auto& get_default_id) {
    std::set<std::string, std::less<>> used_ids{""};
    std::vector<Item*> unidentified_items;
    for (Item& item : items) {
        if (!used_ids.insert(item.id).second) {
            unidentified_items.push_back(&item);
        }
    }
    UniqueNameGenerator generator;
    for (Item* item : unidentified_items) {
        item->id = generator.generate_name(get_default_id(*item), [&](std::string_view id) {
            return !id.empty() && used_ids.contains(id);
        });
    }
}

} // namespace

std::vector<Flips> Transforms::get_allowed_flips(Size tile_size) const {
    std::vector<Flips> generators;
    if (flip_horizontally) {
        generators.push_back({.horizontal = true});
    }
    if (flip_vertically) {
        generators.push_back({.vertical = true});
    }
    if (rotate) {
        const bool is_square = tile_size.width == tile_size.height;
        generators.push_back(is_square ? Flips::make_rotation_90() : Flips{true, true});
    }
    std::vector<Flips> orientations{Flips{}};
    for (std::size_t i = 0; i < orientations.size(); ++i) {
        for (const Flips generator : generators) {
            if (const Flips next = orientations[i].compose_with(generator);
                std::ranges::count(orientations, next) == 0) {
                orientations.push_back(next);
            }
        }
    }
    return {orientations.begin() + 1, orientations.end()};
}

std::vector<TerrainDefinition> make_default_terrains() {
    return {{.name = "empty", .color = {}}};
}

TerrainRules Tileset::get_rules() const {
    std::vector<Terrain> juniors(terrains.size());
    std::ranges::transform(terrains, juniors.begin(), &TerrainDefinition::junior);
    TerrainTraits traits{has_empty_terrain()};
    ExtraBorders borders = extra_borders;
    for (std::size_t terrain = 0; terrain < terrains.size(); ++terrain) {
        if (terrains[terrain].role != TerrainRole::plain) {
            traits.aliases.push_back(Terrain(terrain));
        }
        // The block draws that border, so the terrain on its other side draws none.
        for (const Block& block : terrains[terrain].blocks) {
            if (block.against) {
                borders.pairs.emplace_back(*block.against, Terrain(terrain));
                borders.joins.emplace_back(*block.against, Terrain(terrain));
            }
        }
    }
    return TerrainRules(std::move(juniors), std::move(borders), std::move(traits));
}

bool Tileset::has_empty_terrain() const {
    return !terrains.empty() && fold_case(terrains.front().name) == "empty";
}

std::optional<Terrain> Tileset::find_terrain(std::string_view terrain_name) const {
    return find_terrain_by_name(terrains, terrain_name);
}

std::optional<Terrain> Tileset::find_terrain_by_id(std::string_view terrain_id) const {
    const auto it = std::ranges::find(terrains, terrain_id, &TerrainDefinition::id);
    return it == terrains.end() ? std::nullopt : std::optional(Terrain(it - terrains.begin()));
}

Terrain Tileset::resolve_terrain(std::string_view text) const {
    if (const auto named_terrain = find_terrain(text)) {
        return *named_terrain;
    }
    if (const auto terrain_index = parse_number<Terrain>(text);
        terrain_index && *terrain_index < terrains.size()) {
        return *terrain_index;
    }
    std::vector<std::string_view> names(terrains.size());
    std::ranges::transform(terrains, names.begin(), &TerrainDefinition::name);
    throw Error(std::format("there is no terrain \"{}\"; use {} or a number from 0 to {}", text,
                            join(names, ", "), terrains.size() - 1));
}

const Prop* Tileset::find_prop(std::string_view prop_id) const {
    const auto it = std::ranges::find(props, prop_id, &Prop::id);
    return it == props.end() ? nullptr : &*it;
}

const Prop* Tileset::find_prop_by_name(std::string_view prop_name) const {
    const auto it = std::ranges::find(props, prop_name, &Prop::name);
    return it == props.end() ? nullptr : &*it;
}

Image Tileset::get_tile_image(SheetTile tile) const {
    return tile.has_art() && tile.sheet < std::ssize(sheets)
               ? sheets[tile.sheet].get_tile_image(tile.get_cell()).get_flipped(tile.get_flips())
               : Image{};
}

const TileMetadata& Tileset::get_tile_metadata(SheetTile tile) const {
    static const Sheet empty_sheet;
    const bool has_sheet = tile.has_art() && tile.sheet < std::ssize(sheets);
    return (has_sheet ? sheets[tile.sheet] : empty_sheet).get_tile_metadata(tile.get_cell());
}

void Tileset::validate() const {
    const auto [shorter_side, longer_side] = std::minmax(tile_size.width, tile_size.height);
    if (shorter_side < limits::min_tile_size || longer_side > limits::max_tile_size) {
        throw Error(std::format("tiles are {} to {} pixels a side, not {}x{}",
                                limits::min_tile_size, limits::max_tile_size, tile_size.width,
                                tile_size.height));
    }
    if (sheets.size() > limits::max_sheet_count) {
        throw Error(std::format("a tileset has at most {} sheets", limits::max_sheet_count));
    }
    if (const int terrain_count = get_rules().get_terrain_count(); scheme == Scheme::base_n) {
        make_base_n_layout(terrain_count);
    }
    compute_elevations(*this);
    std::set<std::string> names;
    for (const TerrainDefinition& definition : terrains) {
        if (trim_whitespace(definition.name).empty()) {
            throw Error("a terrain has no name");
        }
        if (!names.insert(fold_case(definition.name)).second) {
            throw Error(std::format("two terrains are called \"{}\"", definition.name));
        }
        validate_terrain(*this, definition);
    }
    for (const Sheet& sheet : sheets) {
        validate_sheet(*this, sheet);
    }
    for (const Prop& prop : props) {
        validate_sheet_index(*this, prop.sheet, prop.name);
    }
}

std::string compute_sheet_id(const Tileset& tileset, int sheet_index) {
    const Sheet& sheet = tileset.sheets[sheet_index];
    const SheetSource& source = sheet.source;
    const std::string path =
        source.path.empty() ? sheet.image.get_location().name
                            : source.path + source.tag.value_or("") + join(source.file_names, ",");
    std::string content = path.empty() ? describe_sheet_usage(tileset, sheet_index)
                                       : path.substr(path.find_last_of("/\\") + 1);
    if (content.empty()) {
        const auto pixels = std::as_bytes(std::span(sheet.image.get_image().get_pixels()));
        content = std::format("{} ", sheet.image.get_image().size().width);
        content.append(reinterpret_cast<const char*>(pixels.data()), pixels.size());
    }
    const auto& [tile_size, margin, spacing] = sheet.grid;
    return make_content_id(std::format("{} {} {} {} {} {}", content, tile_size.width,
                                       tile_size.height, margin.x, margin.y, spacing));
}

std::vector<std::uint8_t> compute_elevations(const Tileset& tileset) {
    std::vector<std::uint8_t> elevations;
    for (const TerrainDefinition& definition : tileset.terrains) {
        const bool can_rise = !elevations.empty() && definition.role == TerrainRole::plain;
        const int elevation = (elevations.empty() ? 0 : elevations[definition.junior]) +
                              (can_rise ? definition.face.height : 0);
        if (definition.face.height < 0 || elevation > limits::max_elevation) {
            throw Error(std::format("the faces of \"{}\" and the terrains under it are {} tiles "
                                    "high, and the limit is {}",
                                    definition.name, elevation, limits::max_elevation));
        }
        elevations.push_back(std::uint8_t(elevation));
    }
    return elevations;
}

void assign_missing_ids(Tileset& tileset) {
    // Files store ids as UTF-8, which would alter an invalid name.
    const auto get_name_id = [](const auto& item) {
        return get_valid_utf8_length(item.name) == item.name.size() ? item.name
                                                                    : make_content_id(item.name);
    };
    assign_ids(tileset.terrains, get_name_id);
    assign_ids(tileset.props, get_name_id);
    assign_ids(tileset.sheets, [&](const Sheet& sheet) {
        return compute_sheet_id(tileset, int(&sheet - tileset.sheets.data()));
    });
}

std::string make_random_id() {
    return std::format("{:08x}", std::random_device{}());
}

TilesetPtr make_shared_tileset(Tileset tileset) {
    assign_missing_ids(tileset);
    tileset.validate();
    return std::make_shared<const Tileset>(std::move(tileset));
}

Tileset remove_orphaned_terrains(Tileset tileset) {
    while (tileset.terrains.back().is_orphaned) {
        tileset.terrains.pop_back();
    }
    while (!tileset.sheets.empty() && tileset.sheets.back().is_orphaned) {
        tileset.sheets.pop_back();
    }
    for (auto* pairs : {&tileset.extra_borders.pairs, &tileset.extra_borders.joins}) {
        std::erase_if(*pairs, [&](std::pair<Terrain, Terrain> pair) {
            return std::max(pair.first, pair.second) >= tileset.terrains.size();
        });
    }
    return tileset;
}

std::vector<TerrainDefinition> parse_terrain_list(std::string_view list) {
    std::vector<TerrainDefinition> terrains;
    for (const std::string_view entry : split(list, ',')) {
        const auto colon = entry.find(':');
        const int terrain_index = int(terrains.size());
        TerrainDefinition definition{std::string(trim_whitespace(entry.substr(0, colon))),
                                     make_distinct_color(terrain_index),
                                     Terrain(std::max(terrain_index - 1, 0))};
        if (colon != std::string_view::npos) {
            const std::string_view junior_name = trim_whitespace(entry.substr(colon + 1));
            const auto junior = find_terrain_by_name(terrains, junior_name);
            if (!junior) {
                throw Error(
                    std::format(R"("{}" cannot lie over "{}", which is not listed before it)",
                                definition.name, junior_name));
            }
            definition.junior = *junior;
        }
        terrains.push_back(std::move(definition));
    }
    Tileset{.terrains = terrains}.validate();
    return terrains;
}

} // namespace ecotone
