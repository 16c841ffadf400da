#include "fuzz/round_trip.hpp"

#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "map/collision.hpp"
#include "render/renderer.hpp"
#include "support/fixtures.hpp"

#include <format>

namespace ecotone::fuzz {
namespace {

constexpr Size viewport_size{48, 48};

void paint_first_point(Map& map) {
    map.for_each_layer([](Layer& layer) {
        if (auto* terrain = layer.as<TerrainLayer>()) {
            const TerrainRules rules = terrain->get_rules();
            terrain->paint(rules, Terrain(rules.get_terrain_count() - 1),
                           PointSet(Rect{0, 0, 1, 1}));
        }
    });
}

/// Returns nullopt if the map's images fail to load.
std::optional<Image> render_viewport(const Map& map) {
    Image image(viewport_size);
    const bool is_rendered = try_run([&] {
        Renderer renderer;
        renderer.set_map(map);
        renderer.draw({.zoom = 0.4, .time_ms = 250, .parallax_origin = Vec{9, 9}}, image);
        renderer.draw({}, image);
        CollisionFinder().find_colliders(map, Rect::from_size(viewport_size));
    });
    return is_rendered ? std::optional(image) : std::nullopt;
}

Outcome compare_renderings(const Map& before, const Map& after) {
    const std::optional<Image> expected = render_viewport(before);
    if (render_viewport(after) != expected) {
        throw std::logic_error("the map renders differently after save and load");
    }
    return expected ? Outcome::verified : Outcome::unrendered;
}

/// Describes what the viewport does not show: all layers, and objects without an image.
std::string describe_structure(const Map& map) {
    std::string text =
        std::format("{}x{} {}", map.size.width, map.size.height, map.properties.size());
    for (const auto& [layer, style, depth] : map.flatten_layers()) {
        text += std::format("\n{} {} {} {} {} {}", depth, layer->id, layer->get_kind_name(),
                            style.visible, style.locked, layer->properties.size());
        if (const auto* content = layer->as<ObjectLayer>()) {
            for (const Object& object : content->objects.get_all()) {
                text += std::format(" ({} {} {} {})", object.id, int(object.shape.kind),
                                    object.visible, object.properties.size());
            }
        }
    }
    return text;
}

Map make_painted_map(const TilesetPtr& tileset) {
    Map map = create_map({4, 4}, tileset);
    paint_first_point(map);
    return map;
}

} // namespace

Outcome verify_round_trip(Map map, const Path& directory) {
    paint_first_point(map);
    const Path file = directory / "saved.ecomap";
    save_map(map, file);
    const Map loaded_map = load_map(file);
    if (describe_structure(loaded_map) != describe_structure(map)) {
        throw std::logic_error("the map has other layers or objects after save and load");
    }
    return compare_renderings(map, loaded_map);
}

Outcome verify_round_trip(const Tileset& tileset, const Path& directory) {
    const Path file = directory / "saved.ecotiles";
    test::write_tileset_file(tileset, file);
    return compare_renderings(make_painted_map(make_shared_tileset(tileset)),
                              make_painted_map(load_tileset(file)));
}

} // namespace ecotone::fuzz
