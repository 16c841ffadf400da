#include "map/validation.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

#include <ranges>

namespace ecotone {
namespace {

/// Tests references against the sheets of one tileset. Each `find_cause` returns a phrase such as
/// "past the end of sheet ...", or an empty string if the reference is valid.
class SheetBounds {
public:
    explicit SheetBounds(const Tileset& tileset)
        : tileset_(tileset), cell_bounds_(tileset.sheets.size()) {}

    bool contains(SheetTile tile) {
        return !tile.has_art() || (tile.sheet < std::ssize(cell_bounds_) &&
                                   get_cell_bounds(tile.sheet).contains(tile.get_cell()));
    }

    std::string find_cause(SheetTile tile) { return contains(tile) ? "" : describe(tile.sheet); }

    std::string find_cause(const Prop& prop) {
        const std::optional<Size> size = find_image_size(prop.sheet);
        return size && (prop.region & Rect::from_size(*size)) != prop.region ? describe(prop.sheet)
                                                                             : "";
    }

    std::string find_cause(Terrain terrain) {
        const TerrainDefinition& definition = tileset_.terrains[terrain];
        std::vector<SheetTile> tiles = definition.fills;
        tiles.append_range(definition.face.tiles | std::views::transform(&FaceTile::tile));
        tiles.append_range(definition.slope_tiles | std::views::transform(&SlopeTile::tile));
        for (const Block& block : definition.blocks) {
            for_each_point(Rect::from_size(block.layout.size), [&](Point cell) {
                if (block.layout.at(cell).role != Slot::Role::unused ||
                    (block.layout.quarters && block.layout.quarters->get_key_at(cell) != 0)) {
                    tiles.push_back(block.get_tile(cell));
                }
            });
        }
        for (int sheet_index = 0; const Sheet& sheet : tileset_.sheets) {
            for (const auto& [cell, metadata] : sheet.tile_metadata) {
                if (metadata.pattern && metadata.pattern->get_terrains().back() == terrain) {
                    tiles.push_back(SheetTile::from_cell(sheet_index, cell));
                }
            }
            ++sheet_index;
        }
        const auto it = std::ranges::find_if(tiles, [&](SheetTile t) { return !contains(t); });
        return it == tiles.end() ? "" : describe(it->sheet);
    }

private:
    /// Nullopt if the image is unreadable.
    std::optional<Size> find_image_size(int sheet_index) const {
        const Sheet& sheet = tileset_.sheets[sheet_index];
        try {
            return sheet.is_orphaned ? Size{} : sheet.image.get_image().size();
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    Rect get_cell_bounds(int sheet_index) {
        std::optional<Rect>& bounds = cell_bounds_[sheet_index];
        if (!bounds) {
            const Sheet& sheet = tileset_.sheets[sheet_index];
            const std::optional<Size> size = find_image_size(sheet_index);
            constexpr Size unlimited_size{1 << 16, 1 << 16};
            bounds = sheet.is_orphaned ? Rect{}
                     : size            ? Rect::from_size(sheet.grid.get_size_in_cells(*size))
                                       : Rect::from_size(unlimited_size);
        }
        return *bounds;
    }

    std::string describe(int sheet_index) {
        if (sheet_index >= std::ssize(tileset_.sheets) ||
            tileset_.sheets[sheet_index].is_orphaned) {
            return std::format(R"(on a sheet that the tileset "{}" does not have)", tileset_.name);
        }
        const Rect cells = get_cell_bounds(sheet_index);
        return std::format(R"(past the end of sheet {} of the tileset "{}" ({}x{} tiles))",
                           sheet_index, tileset_.name, cells.width, cells.height);
    }

    const Tileset& tileset_;
    std::vector<std::optional<Rect>> cell_bounds_;
};

/// Collects the dangling references of one layer, or of the map's own properties.
class ReferenceChecker {
public:
    ReferenceChecker(const Map& map, const Layer* layer) : map_(map), layer_(layer) {}

    void check_properties(const Properties& properties, const Object* owner = nullptr) {
        for (const Property& property : properties) {
            if (const auto* members = std::get_if<Properties>(&property.value)) {
                check_properties(*members, owner);
            } else if (const auto* value = std::get_if<ObjectValue>(&property.value);
                       value && value->id != 0 && !map_.find_object(value->id)) {
                add({Kind::object, "reference", "to a deleted object"}, 1, [&] {
                    return std::format(R"(in the property "{}" (object id {}){})", property.name,
                                       value->id, owner ? " " + describe_position(*owner) : "");
                });
            }
        }
    }

    void check_content() {
        const TilesetPtr* tileset = layer_->get_tileset();
        if (tileset == nullptr) {
            return;
        }
        SheetBounds sheets(**tileset);
        const bool is_loaded = (*tileset)->load_error.empty();
        if (!is_loaded) {
            add({Kind::terrain, "tileset", "that failed to load"}, 1,
                [&] { return "because " + (*tileset)->load_error; });
        }
        if (const auto* objects = layer_->as<ObjectLayer>()) {
            for (const Object& object : objects->objects.get_all()) {
                check_properties(object.properties, &object);
                if (is_loaded) {
                    check_art(object, **tileset, sheets);
                }
            }
        } else if (const auto* terrain = layer_->as<TerrainLayer>(); terrain && is_loaded) {
            check_terrains(*terrain, sheets);
            check_tiles(terrain->pins, "pin", sheets);
        } else if (const auto* tiles = layer_->as<TileLayer>(); tiles && is_loaded) {
            check_tiles(tiles->tiles, "tile", sheets);
        }
    }

    void append_results(std::vector<DanglingReference>& results) const {
        const std::string subject =
            layer_ ? std::format(R"(layer "{}")", layer_->name) : std::string("the map");
        for (const auto& [cause, summary] : summaries_) {
            results.push_back(
                {cause.kind, layer_ ? layer_->id : 0,
                 std::format("{} has {} {}, {}{}", subject, format_count(summary.count, cause.noun),
                             cause.description, summary.count > 1 ? "the first " : "",
                             summary.first_position)});
        }
    }

private:
    using Kind = DanglingReference::Kind;

    struct Cause {
        Kind kind = Kind::art;
        std::string_view noun;
        std::string description;
        friend auto operator<=>(const Cause&, const Cause&) = default;
    };
    struct Summary {
        std::int64_t count = 0;
        std::string first_position;
    };

    static std::string describe_position(Point point) {
        return std::format("at {},{}", point.x, point.y);
    }
    static std::string describe_position(const Object& object) {
        return std::format("at pixel {},{} (object {})", format_number(object.shape.position.x),
                           format_number(object.shape.position.y), object.id);
    }

    void add(const Cause& cause, std::int64_t count, const auto& get_position) {
        Summary& summary = summaries_[cause];
        if (std::exchange(summary.count, summary.count + count) == 0) {
            summary.first_position = get_position();
        }
    }

    /// Returns the count and the first point of each key that `get_key` gives a value of `grid`.
    template <class T>
    static auto count_by_key(const Grid<T>& grid, auto get_key) {
        std::map<int, std::pair<std::int64_t, Point>> counts;
        if (grid.find_points([&](T value) { return get_key(value).has_value(); }).empty()) {
            return counts;
        }
        for (int y = 0; y < grid.size().height; ++y) {
            grid.for_each_run(y, [&, x = 0](T value, int length) mutable {
                if (const std::optional<int> key = get_key(value)) {
                    counts.try_emplace(*key, 0, Point{x, y}).first->second.first += length;
                }
                x += length;
            });
        }
        return counts;
    }

    void check_tiles(const TileGrid& tiles, std::string_view noun, SheetBounds& sheets) {
        const auto get_key = [&](SheetTile tile) {
            return sheets.contains(tile) ? std::nullopt : std::optional<int>(tile.sheet);
        };
        for (const auto& [count, first] : count_by_key(tiles, get_key) | std::views::values) {
            add({Kind::art, noun, sheets.find_cause(tiles.at(first))}, count,
                [&] { return describe_position(first); });
        }
    }

    void check_terrains(const TerrainLayer& layer, SheetBounds& sheets) {
        const Tileset& tileset = *layer.tileset;
        std::vector<std::optional<Cause>> causes;
        std::vector<std::string> art_causes;
        for (Terrain terrain = 0; const TerrainDefinition& definition : tileset.terrains) {
            // A terrain is drawn over its junior's art, and a base-n block belongs to terrain 0.
            std::string art_cause = sheets.find_cause(terrain);
            if (art_cause.empty() && terrain != 0) {
                art_cause = art_causes[definition.junior];
            }
            std::optional<Cause>& cause = causes.emplace_back();
            if (definition.is_orphaned) {
                cause = {Kind::terrain, "point",
                         std::format(R"(of "{}", which the tileset "{}" does not have)",
                                     definition.name, tileset.name)};
            } else if (!art_cause.empty()) {
                cause = {Kind::art, "point",
                         std::format(R"(of "{}", whose art is {})", definition.name, art_cause)};
            }
            art_causes.push_back(std::move(art_cause));
            ++terrain;
        }
        if (std::ranges::none_of(causes, &std::optional<Cause>::has_value)) {
            return;
        }
        const auto get_key = [&](Terrain terrain) {
            return causes[terrain] ? std::optional<int>(terrain) : std::nullopt;
        };
        for (const auto& [terrain, occurrences] : count_by_key(layer.field.points, get_key)) {
            const auto [count, first] = occurrences;
            const Point position{layer.is_path_layer() ? first.x / 2 : first.x, first.y};
            add(*causes[terrain], count, [&] { return describe_position(position); });
        }
        if (const auto terrain = layer.field.outside_terrain; terrain && causes[*terrain]) {
            add(*causes[*terrain], 1, [] { return "outside the map"; });
        }
    }

    void check_art(const Object& object, const Tileset& tileset, SheetBounds& sheets) {
        const auto add_if_dangling = [&](std::string_view noun, const std::string& description) {
            if (!description.empty()) {
                add({Kind::art, noun, description}, 1, [&] { return describe_position(object); });
            }
        };
        if (const auto* tile = std::get_if<SheetTile>(&object.art)) {
            add_if_dangling("tile object", sheets.find_cause(*tile));
        } else if (const Prop* prop = find_object_prop(object, tileset)) {
            add_if_dangling("prop", sheets.find_cause(*prop));
        } else if (std::holds_alternative<PropArt>(object.art)) {
            add_if_dangling("prop", std::format(R"("{}", which the tileset "{}" does not have)",
                                                get_prop_name(object, tileset), tileset.name));
        }
    }

    const Map& map_;
    const Layer* layer_;
    std::map<Cause, Summary> summaries_;
};

} // namespace

std::vector<DanglingReference> find_dangling_references(const Map& map) {
    std::vector<DanglingReference> results;
    ReferenceChecker map_checker(map, nullptr);
    map_checker.check_properties(map.properties);
    map_checker.append_results(results);
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        ReferenceChecker checker(map, resolved.layer);
        checker.check_properties(resolved.layer->properties);
        checker.check_content();
        checker.append_results(results);
    }
    return results;
}

std::vector<std::string> find_dangling_references(const Tileset& tileset) {
    SheetBounds sheets(tileset);
    std::vector<std::string> messages;
    const auto add = [&](std::string_view noun, const std::string& name, const std::string& cause) {
        if (!cause.empty()) {
            messages.push_back(std::format(R"(the art of the {} "{}" is {})", noun, name, cause));
        }
    };
    for (Terrain terrain = 0; const TerrainDefinition& definition : tileset.terrains) {
        add("terrain", definition.name, sheets.find_cause(terrain++));
    }
    for (const Prop& prop : tileset.props) {
        add("prop", prop.name, sheets.find_cause(prop));
    }
    return messages;
}

} // namespace ecotone
