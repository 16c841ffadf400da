#include "io/tileset_file.hpp"
#include "render/renderer.hpp"

#include <doctest/doctest.h>

namespace ecotone {

TEST_CASE("a refresh that is spread over several draws ends at the exact image") {
    Map map = create_map({200, 200}, load_tileset_by_name("meadow"));
    const View view{1.0 / 32};
    Image image({200, 200});
    Renderer renderer;
    renderer.set_map(map);
    renderer.draw(view, image);
    map.layers[0].as<TerrainLayer>()->field.points.fill(PointSet(Rect{10, 10, 180, 180}), 1);
    renderer.set_map(map);
    int draw_count = 0;
    for (RefreshBudget budget{.is_exceeded = true}; budget.is_exceeded; ++draw_count) {
        budget = {.pixel_count = 8'000};
        renderer.draw(view, image, image.get_bounds(), &budget);
    }
    CHECK(draw_count > 2);
    CHECK(image == render_map(map, view.zoom));
}

TEST_CASE("the dirty rectangle covers moved outlines, also outside the map") {
    const TilesetPtr tileset = load_tileset_by_name("meadow");
    Map map = create_map({4, 4}, tileset);
    Layer& layer = map.add_layer("Objects", ObjectLayer{tileset});
    layer.style.offset = {21, -13};
    const View view{.zoom = 0.25, .origin = {20, 20}, .outlined_layer_ids = {layer.id}};
    Image image({80, 80});
    Renderer renderer;
    renderer.set_map(map);
    renderer.draw(view, image);
    for (int step = 0; step < 10; ++step) {
        const Image previous_image = image;
        layer.as<ObjectLayer>()->objects.set({.id = 1,
                                              .shape = {Shape::Kind(step % 5),
                                                        {step * 19.0 - 60, step * 17.0},
                                                        {40, 30},
                                                        {{0, 0}, {50, 9}, {7, 44}}}});
        renderer.draw(view, image, to_dirty_view_rect(view, renderer.set_map(map)));
        Image expected_image(image.size());
        renderer.draw(view, expected_image);
        CHECK(image == expected_image);
        CHECK(image != previous_image);
    }
}

} // namespace ecotone
