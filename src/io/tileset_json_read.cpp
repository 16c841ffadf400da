#include "io/tileset_json.hpp"

#include "core/limits.hpp"
#include "core/unique_names.hpp"
#include "io/feature_json.hpp"
#include "io/layout_file.hpp"

#include <format>
#include <ranges>
#include <set>

namespace ecotone {
namespace {

constexpr int max_sheet_side = limits::max_sheet_side;

Colliders read_collision(const JsonReader& owner, UnknownMembers& owner_members) {
    Colliders colliders;
    for (const JsonReader& node : owner.get_items_or_empty("collision")) {
        add_nested_members(
            owner_members, std::format("collision/{}", colliders.size()),
            read_unknown_members(node, {"shape", "at", "size", "points", "rotation", "kind"}));
        const auto kind = node.find_member("kind");
        colliders.push_back(
            {read_shape(node), ColliderKind(kind ? kind->get_enum_index(collider_kind_names) : 0)});
    }
    return colliders;
}

Rect read_rect(const JsonReader& node) {
    const auto parts = node.get_exact_items(4);
    const Rect rect{parts[0].get_int(-max_sheet_side, max_sheet_side),
                    parts[1].get_int(-max_sheet_side, max_sheet_side),
                    parts[2].get_int(0, max_sheet_side), parts[3].get_int(0, max_sheet_side)};
    validate_image_size(rect.width, rect.height);
    return rect;
}

std::string read_optional_id(const JsonReader& node) {
    const auto id_node = node.find_member("id");
    return id_node ? read_id(*id_node) : "";
}

/// Returns the ids of `nodes`. Throws if one is repeated, since its references would be ambiguous.
std::set<std::string> read_unique_ids(std::span<const JsonReader> nodes) {
    std::set<std::string> ids;
    for (const JsonReader& node : nodes) {
        if (const std::string id = read_optional_id(node); !id.empty() && !ids.insert(id).second) {
            node.throw_error(std::format(
                R"(an earlier entry also has the id "{}"; remove one, or change its id)", id));
        }
    }
    return ids;
}

class TilesetReader {
public:
    TilesetReader(const DocumentSource& source, TilesetRole role) : source_(source), role_(role) {}

    Tileset read(const JsonReader& node) && {
        tileset_ = {
            .name = node.get_string_or("name"),
            .scheme = read_scheme(node["scheme"]),
            .tile_size = node["tile_size"].get_size(limits::min_tile_size, limits::max_tile_size),
            .terrains = {},
            .properties = read_properties(node, source_),
            .import_source_path = source_.resolve_path(node.get_string_or("imported_from")),
            .unknown_members = read_unknown_members(
                node, {"format", "version", "id", "file", "built_in", "name", "scheme", "tile_size",
                       "properties", "imported_from", "terrains", "any_borders", "further_borders",
                       "joins", "transforms", "props", "sheets"})};
        const auto sheet_nodes = node.get_items_or_empty("sheets", limits::max_sheet_count);
        read_sheets(sheet_nodes);
        read_terrains(node["terrains"]);
        read_props(node.get_items_or_empty("props"));
        assign_missing_ids(tileset_);
        read_extra_borders(node);
        read_block_neighbors(node["terrains"]);
        read_transforms(node);
        for (auto&& [sheet_node, sheet] : std::views::zip(sheet_nodes, tileset_.sheets)) {
            read_tiles(sheet_node, sheet);
        }
        tileset_.validate();
        return std::move(tileset_);
    }

private:
    /// A reference is an id or, as in version 1, a name.
    std::optional<Terrain> find_terrain(const JsonReader& node) const {
        const std::string id = read_id(node);
        return tileset_.find_terrain_by_id(id).or_else([&] { return tileset_.find_terrain(id); });
    }

    Terrain resolve_terrain(const JsonReader& node) const {
        const std::optional<Terrain> terrain = find_terrain(node);
        if (!terrain && role_ != TilesetRole::snapshot) {
            node.throw_error(std::format("there is no terrain \"{}\"", read_id(node)));
        }
        return terrain.value_or(0);
    }

    /// A reference is an id or, as in version 1, an index.
    int resolve_sheet(const JsonReader& node) const {
        if (node.is_number()) {
            return node.get_int(0, limits::max_sheet_count - 1);
        }
        const auto it = std::ranges::find(tileset_.sheets, node.get_string(), &Sheet::id);
        if (it == tileset_.sheets.end()) {
            node.throw_error(
                std::format("there is no sheet with the id \"{}\"", node.get_string()));
        }
        return int(it - tileset_.sheets.begin());
    }

    int read_sheet_index(const JsonReader& owner) const {
        const auto node = owner.find_member("sheet");
        return node ? resolve_sheet(*node) : 0;
    }

    void read_sheet_source(const JsonReader& node, Sheet& sheet) const {
        SheetSource& source = sheet.source;
        source = {source_.resolve_path(node["path"].get_string()), node.get_string_or("checksum"),
                  node.find_member("tag").transform(
                      [](const JsonReader& tag) { return tag.get_string(); })};
        source.column_count = node.get_int_or("columns", 0, 0, max_sheet_side);
        if (source.is_directory()) {
            source.tile_size = node["tile_size"].get_size(1, limits::max_tile_size);
            for (const JsonReader& name : node.get_items_or_empty("files")) {
                source.file_names.push_back(name.get_string());
            }
        }
        add_nested_members(sheet.unknown_members, "source",
                           read_unknown_members(
                               node, {"path", "checksum", "tag", "tile_size", "columns", "files"}));
    }

    void read_sheets(std::span<const JsonReader> nodes) {
        const std::set<std::string> ids = read_unique_ids(nodes);
        for (const JsonReader& node : nodes) {
            const std::string index_id = std::to_string(tileset_.sheets.size());
            Sheet& sheet = tileset_.sheets.emplace_back(
                Sheet{.image = source_.read_image(node),
                      .grid = {tileset_.tile_size,
                               {},
                               node.get_int_or("spacing", 0, 0, limits::max_tile_size)},
                      .color_key = node.find_color("colour_key"),
                      .properties = read_properties(node, source_),
                      .id = read_optional_id(node),
                      .unknown_members = read_unknown_members(
                          node, {"id", "file", "built_in", "tile_size", "margin", "spacing",
                                 "colour_key", "properties", "source", "tiles"})});
            if (const auto source_node = node.find_member("source")) {
                read_sheet_source(*source_node, sheet);
            }
            if (sheet.id.empty() && !ids.contains(index_id)) {
                sheet.id = index_id;
            }
            if (const auto size = node.find_member("tile_size")) {
                sheet.grid.tile_size = size->get_size(1, limits::max_map_side);
                validate_image_size(sheet.grid.tile_size.width, sheet.grid.tile_size.height);
            }
            if (const auto margin = node.find_member("margin")) {
                sheet.grid.margin = margin->get_point(0, max_sheet_side);
            }
        }
    }

    void read_tiles(const JsonReader& sheet_node, Sheet& sheet) const {
        for (const JsonReader& node : sheet_node.get_items_or_empty("tiles")) {
            if (const auto id = node.find_member("sheet"); id && read_id(*id) != sheet.id) {
                id->throw_error(std::format(R"(is "{}", but the tile is listed in sheet "{}")",
                                            read_id(*id), sheet.id));
            }
            const Point cell = node["at"].get_point(0, max_sheet_side);
            if (!sheet.tile_metadata.insert_or_assign(cell, read_tile_metadata(node)).second &&
                source_.version > 1) {
                node.throw_error(
                    std::format("tile {},{} is listed twice; keep one", cell.x, cell.y));
            }
        }
    }

    TileMetadata read_tile_metadata(const JsonReader& node) const {
        TileMetadata metadata{.weight = node.get_double_or("weight", 1, 0),
                              .class_name = node.get_string_or("class"),
                              .properties = read_properties(node, source_),
                              .unknown_members = read_unknown_members(
                                  node, {"sheet", "at", "weight", "shows", "animation", "collision",
                                         "class", "properties"})};
        metadata.collision = read_collision(node, metadata.unknown_members);
        if (const auto pattern_node = node.find_member("shows")) {
            metadata.pattern = read_pattern(*pattern_node);
            add_nested_members(metadata.unknown_members, "shows",
                               read_unknown_members(*pattern_node, {"terrain", "N", "E", "S", "W",
                                                                    "NE", "SE", "SW", "NW"}));
        }
        for (const JsonReader& frame :
             node.get_items_or_empty("animation", limits::max_frame_count)) {
            const auto parts = frame.get_exact_items(3);
            metadata.animation.push_back(
                {{parts[0].get_int(0, max_sheet_side), parts[1].get_int(0, max_sheet_side)},
                 parts[2].get_int(0, limits::max_frame_duration_ms)});
        }
        return metadata;
    }

    Pattern read_pattern(const JsonReader& node) const {
        Pattern pattern = Pattern::make_uniform(resolve_terrain(node["terrain"]));
        for (const Direction direction : directions) {
            if (const auto neighbor_node = node.find_member(direction_names[direction])) {
                pattern[direction] = resolve_terrain(*neighbor_node);
            }
        }
        return pattern;
    }

    Block read_block(const JsonReader& node) const {
        const JsonReader layout_node = node["layout"];
        Block block{.sheet = read_sheet_index(node),
                    .origin = node["origin"].get_point(0, limits::max_map_side),
                    .layout = read_layout(layout_node),
                    .unknown_members =
                        read_unknown_members(node, {"sheet", "origin", "layout", "against"})};
        if (layout_node.is_object()) {
            add_nested_members(block.unknown_members, "layout",
                               read_unknown_members(layout_node, {"name", "scheme", "columns",
                                                                  "rows", "grid", "quarters"}));
        }
        return block;
    }

    TerrainDefinition read_terrain_definition(const JsonReader& node) const {
        const int index = int(tileset_.terrains.size());
        TerrainDefinition terrain{
            .name = node["name"].get_string(),
            .color = node.find_color("colour").value_or(make_distinct_color(index)),
            .junior = Terrain(std::max(index - 1, 0)),
            .properties = read_properties(node, source_),
            .is_orphaned =
                role_ == TilesetRole::embedded && index > 0 && node.get_bool_or("orphaned", false),
            .id = read_optional_id(node),
            .unknown_members = read_unknown_members(
                node, {"id", "name", "orphaned", "colour", "over", "blocks", "fills", "collision",
                       "collision_outline", "border_inset", "role", "face_height", "face", "slopes",
                       "properties"})};
        for (const JsonReader& block :
             node.get_items_or_empty("blocks", limits::max_terrain_count)) {
            terrain.blocks.push_back(read_block(block));
        }
        for (const JsonReader& fill : node.get_items_or_empty("fills")) {
            terrain.fills.push_back(read_sheet_tile(
                fill, [this](const JsonReader& sheet) { return resolve_sheet(sheet); }));
        }
        read_features(node, terrain,
                      [this](const JsonReader& sheet) { return resolve_sheet(sheet); });
        if (const auto collision = node.find_member("collision")) {
            terrain.collision = Collision(collision->get_enum_index(collision_names));
        }
        terrain.has_outline_collision = node.get_bool_or("collision_outline", false);
        if (const auto inset = node.find_member("border_inset")) {
            terrain.border_inset = inset->get_int(0, limits::max_tile_size);
        }
        return terrain;
    }

    void read_terrains(const JsonReader& list) {
        const std::vector<JsonReader> nodes = list.get_items(limits::max_terrain_count);
        if (nodes.empty()) {
            list.throw_error("needs at least one terrain");
        }
        if (role_ != TilesetRole::snapshot) {
            read_unique_ids(nodes);
        }
        for (const JsonReader& node : nodes) {
            TerrainDefinition terrain = read_terrain_definition(node);
            if (role_ == TilesetRole::snapshot) {
                terrain.name = make_unique_name(terrain.name, [this](std::string_view name) {
                    return tileset_.find_terrain(name).has_value();
                });
            }
            tileset_.terrains.push_back(std::move(terrain));
        }
        // Orphans must come last.
        for (bool is_last = true;
             TerrainDefinition& terrain : std::views::reverse(tileset_.terrains)) {
            is_last = terrain.is_orphaned = terrain.is_orphaned && is_last;
        }
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (const auto junior_node = nodes[index].find_member("over")) {
                TerrainDefinition& terrain = tileset_.terrains[index];
                terrain.junior = resolve_terrain(*junior_node);
                if (terrain.junior >= index) {
                    junior_node->throw_error(
                        std::format(R"("{}" cannot lie over "{}": a terrain lies over one listed )"
                                    "before it, so that there is no cycle",
                                    terrain.name, tileset_.terrains[terrain.junior].name));
                }
            }
        }
    }

    void read_extra_borders(const JsonReader& node) {
        tileset_.extra_borders.allow_all = node.get_bool_or("any_borders", false);
        const auto read_pairs = [&](std::string_view name, auto& pairs) {
            for (const JsonReader& entry : node.get_items_or_empty(name)) {
                const auto pair = entry.get_exact_items(2);
                pairs.emplace_back(resolve_terrain(pair[0]), resolve_terrain(pair[1]));
            }
        };
        read_pairs("further_borders", tileset_.extra_borders.pairs);
        read_pairs("joins", tileset_.extra_borders.joins);
    }

    /// A block may be against a terrain that is listed later.
    void read_block_neighbors(const JsonReader& list) {
        for (auto&& [node, terrain] : std::views::zip(list.get_items(), tileset_.terrains)) {
            for (auto&& [block_node, block] :
                 std::views::zip(node.get_items_or_empty("blocks"), terrain.blocks)) {
                if (const auto against = block_node.find_member("against")) {
                    block.against = resolve_terrain(*against);
                }
            }
        }
    }

    void read_transforms(const JsonReader& owner) {
        if (const auto node = owner.find_member("transforms")) {
            tileset_.transforms = {node->get_bool_or("flip_horizontally", false),
                                   node->get_bool_or("flip_vertically", false),
                                   node->get_bool_or("rotate", false),
                                   node->get_bool_or("prefer_plain", true)};
            add_nested_members(tileset_.unknown_members, "transforms",
                               read_unknown_members(*node, {"flip_horizontally", "flip_vertically",
                                                            "rotate", "prefer_plain"}));
        }
    }

    void read_props(std::span<const JsonReader> nodes) {
        read_unique_ids(nodes);
        for (const JsonReader& node : nodes) {
            Prop& prop = tileset_.props.emplace_back(Prop{
                .name = node["name"].get_string(),
                .sheet = read_sheet_index(node),
                .region = read_rect(node["region"]),
                .anchor = node["foot"].get_point(-max_sheet_side, max_sheet_side),
                .footprint = read_rect(node["footprint"]),
                .id = read_optional_id(node),
                .unknown_members = read_unknown_members(
                    node, {"id", "name", "sheet", "region", "foot", "footprint", "collision"})});
            prop.collision = read_collision(node, prop.unknown_members);
        }
    }

    const DocumentSource& source_;
    TilesetRole role_;
    Tileset tileset_;
};

} // namespace

Tileset read_tileset(const JsonReader& node, const DocumentSource& source, TilesetRole role) {
    return TilesetReader(source, role).read(node);
}

} // namespace ecotone
