#include "render/renderer.hpp"
#include "render/tile_painter.hpp"
#include "support/fixtures.hpp"
#include "tileset/retiler.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

Map make_sample_map(test::RandomGenerator& rng, Size size) {
    Map map = create_map(size, make_shared_tileset(test::make_sample_tileset(Scheme::blob)));
    map.layers[0].as<TerrainLayer>()->field.points =
        rng.make_grid(size, TerrainRules::make_chain(4));
    return map;
}

/// Two instances in each cell of another source: its tile, under a half-size copy of
/// `overlay_tile`.
class OverlappingSource final : public TileSource {
public:
    static constexpr TileId overlay_tile = 1;

    explicit OverlappingSource(std::unique_ptr<TileSource> base)
        : TileSource(base->get_atlas(), base->size()), base_(std::move(base)) {}

    bool is_dense() const override { return false; }
    std::optional<std::vector<Rect>> update(const Layer& layer) override {
        return base_->update(layer);
    }
    ColorSampler make_color_sampler(std::function<Color(TileId)> get_tile_color) override {
        return base_->make_color_sampler(get_tile_color);
    }
    void for_each_instance_row(Rect area, const Projection& projection,
                               const InstanceVisitor& visit) override {
        base_->for_each_instance_row(area, projection, [&](std::span<const TileInstance> row) {
            std::vector<TileInstance> instances(row.begin(), row.end());
            for (const TileInstance& instance : row) {
                instances.push_back({instance.cell, overlay_tile, {}, {0.5, 0.5}, {0.5, 0.5}});
            }
            visit(instances);
        });
    }

private:
    void compute_tiles(Rect area, GridView<TileId> output) override {
        base_->read_tiles(area, output);
    }

    std::unique_ptr<TileSource> base_;
};

} // namespace

TEST_CASE("rendering has no seams or bleeding at any zoom") {
    // Each sample tile has one color, so every pixel must equal the color of its tile.
    test::RandomGenerator rng(8);
    const Map map = make_sample_map(rng, {20, 12});
    const TerrainLayer& layer = *map.layers[0].as<TerrainLayer>();
    Retiler retiler(std::make_shared<Atlas>(layer.tileset, Scheme::blob), map.size);
    for (const double zoom : {0.5, 0.61, 0.83, 1.0, 1.37, 2.0, 3.3}) {
        CAPTURE(zoom);
        const Image image = render_map(map, zoom);
        CHECK(PointSet(image.get_bounds())
                  .filter([&](Point p) {
                      const Point tile =
                          ((Vec::from_point(p) + Vec{0.5, 0.5}) / (4 * zoom)).floor_to_point();
                      return image[p] !=
                             retiler.get_atlas().render_tile(retiler.at(layer, tile))[{0, 0}];
                  })
                  .empty());
    }
}

TEST_CASE("redrawing the dirty rectangle matches a full render") {
    test::RandomGenerator rng(9);
    for (const double zoom : {0.03, 0.1, 0.3, 0.7, 1.0}) {
        CAPTURE(zoom);
        Map map = make_sample_map(rng, {150, 70});
        Renderer renderer;
        renderer.set_map(map);
        Image image = render_map(map, zoom);
        renderer.draw({zoom}, image);
        for (int edit_index = 0; edit_index < 6; ++edit_index) {
            TerrainLayer& layer = *map.layers[0].as<TerrainLayer>();
            const auto terrain = Terrain(rng.next_below(4));
            layer.paint(layer.get_rules(), terrain, rng.make_points(Rect::from_size(map.size)));
            renderer.draw({zoom}, image, to_dirty_view_rect({zoom}, renderer.set_map(map)));
            REQUIRE(image == render_map(map, zoom));
        }
        CHECK(renderer.set_map(map).empty());
    }
}

TEST_CASE("layer opacity is applied, and props are sorted by y") {
    Tileset tileset = test::make_sample_tileset(Scheme::sides);
    Image sheet_image({2, 1});
    sheet_image[{0, 0}] = Color::from_rgb(0xFF0000);
    sheet_image[{1, 0}] = Color::from_rgb(0x0000FF);
    tileset.sheets.push_back({LazyImage(sheet_image.get_resized({16, 8})), {{4, 4}}});
    tileset.props = {{"red", 1, {0, 0, 8, 8}, {4, 8}}, {"blue", 1, {8, 0, 8, 8}, {4, 8}}};
    Map map{{4, 4}, {4, 4}};
    ObjectLayer props{make_shared_tileset(tileset)};
    props.objects =
        ObjectStore({{.id = 1, .shape = {.position = {8, 12}}, .art = PropArt{"red"}},
                     {.id = 2, .shape = {.position = {8, 10}}, .art = PropArt{"blue"}}});
    map.add_layer("Props", props);
    CHECK(render_map(map)[{8, 8}] == Color::from_rgb(0xFF0000));
    CHECK(render_map(map)[{8, 3}] == Color::from_rgb(0x0000FF));
    CHECK(render_map(map)[{0, 0}] == Color{});
    map.layers[0].style.opacity = 0.5;
    CHECK(render_map(map)[{8, 3}] == Color::from_rgb(0x0000FF, 127));
}

TEST_CASE("several instances in a cell are drawn in order, at their offsets and sizes") {
    test::RandomGenerator rng(10);
    const Map map = make_sample_map(rng, {9, 7});
    AtlasCache atlases;
    auto source = std::make_unique<OverlappingSource>(TileSource::create(map.layers[0], atlases));
    const std::shared_ptr<Atlas> atlas = source->get_atlas();
    Image expected = render_map(map);
    for_each_point(Rect::from_size(map.size), [&](Point cell) {
        expected.fill({4 * cell.x + 2, 4 * cell.y + 2, 2, 2},
                      atlas->render_tile(OverlappingSource::overlay_tile)[{0, 0}]);
    });

    Image image(expected.size());
    TilePainter(std::move(source), map.get_projection(), std::make_shared<TilePatchCache>(atlas))
        .draw({image, image.get_bounds(), {}, 1, white, {}});
    CHECK(image == expected);
}

TEST_CASE("pins are drawn below two pixels per tile") {
    test::RandomGenerator rng(11);
    Map map = make_sample_map(rng, {8, 8});
    auto& layer = *map.layers[0].as<TerrainLayer>();
    const SheetTile pin = SheetTile::from_cell(0, {3, 1});
    layer.pins.set({2, 5}, pin);
    layer.pins.set({3, 5}, SheetTile::make_hole());
    const Image image = render_map(map, 0.25);
    CHECK(image[{2, 5}] == layer.tileset->get_tile_image(pin)[{0, 0}]);
    CHECK(image[{3, 5}] == Color{});
}

TEST_CASE("moving an object dirties only its old and new bounds") {
    test::RandomGenerator rng(12);
    Map map = make_sample_map(rng, {40, 40});
    ObjectStore& objects =
        map.add_layer("Objects", ObjectLayer{map.get_tilesets()[0]}).as<ObjectLayer>()->objects;
    const auto place_object = [&](ObjectId id, Vec position) {
        objects.set({.id = id,
                     .shape = {.position = position, .size = {8, 8}},
                     .art = SheetTile::from_cell(0, {id, 0})});
    };
    place_object(1, {20, 20});
    place_object(2, {24, 22});
    Renderer renderer;
    renderer.set_map(map);
    Image image = render_map(map);
    renderer.draw({}, image);

    place_object(1, {30, 26});
    const Rect dirty_rect = renderer.set_map(map);
    CHECK(dirty_rect == Rect::from_corners({20, 12}, {38, 26}));
    renderer.draw({}, image, to_dirty_view_rect({}, dirty_rect));
    CHECK(image == render_map(map));
}
