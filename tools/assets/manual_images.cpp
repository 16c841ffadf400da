#include "assets/assets.hpp"
#include "assets/map_builders.hpp"
#include "generate/tileset/generate_tileset.hpp"
#include "io/layout_file.hpp"
#include "render/renderer.hpp"

namespace ecotone::assets {
namespace {

/// Arranges equally sized `images` in rows, with gaps.
Image arrange_in_grid(const std::vector<Image>& images, int column_count) {
    constexpr int gap = 6;
    const Point pitch{images.front().get_width() + gap, images.front().get_height() + gap};
    const int row_count = (int(images.size()) + column_count - 1) / column_count;
    Image result({column_count * pitch.x - gap, row_count * pitch.y - gap});
    for (int i = 0; const Image& image : images) {
        result.paste(image, {i % column_count * pitch.x, i / column_count * pitch.y});
        ++i;
    }
    return result;
}

Image add_grid_lines(Image image, Size tile_size) {
    for_each_point(image.get_bounds(), [&](Point p) {
        if (p.x % tile_size.width == 0 || p.y % tile_size.height == 0) {
            image[p] = blend_over(Color::from_rgb(0, 60), image[p]);
        }
    });
    return image;
}

/// Each digit in `rows` is a terrain index.
Image render_rows(const TilesetPtr& tileset, const std::vector<std::string_view>& rows) {
    Map map{.size =
                to_tile_grid_size(tileset->scheme, {int(rows.front().size()), int(rows.size())})};
    map.add_layer("Terrain", make_layer_from_rows(map.size, tileset, "0123", rows));
    return render_map(map);
}

Image draw_over_background(const Map& map) {
    Image image(map.get_pixel_size(), map.background.value_or(Color{}));
    image.draw(render_map(map), {});
    return image;
}

Image draw_dab_example(const TilesetPtr& meadow) {
    std::vector<std::string_view> rows(7, "0000000");
    rows[3] = "0003000";
    return add_grid_lines(render_rows(meadow, rows), meadow->tile_size);
}

Image draw_scheme_example(TilesetOptions options) {
    options.terrains = parse_terrain_list("water,ground");
    options.variants = 1;
    return add_grid_lines(render_rows(make_shared_tileset(generate_tileset(options)),
                                      {"000000", "011100", "011110", "001110", "000000"}),
                          options.tile_size);
}

Image draw_variants_example() {
    std::vector<Image> images;
    for (const int variant_count : {1, 4}) {
        images.push_back(
            render_rows(make_shared_tileset(generate_tileset({.variants = variant_count})),
                        {"3333333333", "3333333333", "2222222222", "1111111111", "0000000000"}));
    }
    return arrange_in_grid(images, 2);
}

Image draw_paths_example(const BuiltInTilesets& tilesets) {
    Map map = create_map({12, 5}, tilesets.meadow, tilesets.meadow->resolve_terrain("grass"));
    TerrainLayer layer = TerrainLayer::make_path_layer(tilesets.meadow_paths, map.size);
    paint_path(layer, "road", {{0, 1}, {5, 1}, {5, 2}, {1, 2}});
    paint_path(layer, "road", {{3, 2}, {3, 4}});
    paint_path(layer, "stream", {{6, 0}, {7, 1}, {7, 4}});
    paint_path(layer, "fence", {{9, 1}, {11, 1}, {11, 3}, {9, 3}, {9, 2}});
    map.add_layer("Paths", std::move(layer));
    return add_grid_lines(render_map(map), map.tile_size);
}

Image draw_terrain_patch(TilesetOptions options, std::string_view terrains) {
    options.terrains = parse_terrain_list(terrains);
    options.variants = 2;
    return render_rows(make_shared_tileset(generate_tileset(options)),
                       {"00000", "01100", "01110", "01110", "00000"})
        .get_cropped({24, 24, 112, 112});
}

Image draw_edge_styles_example() {
    std::vector<Image> images;
    for (const double value : {0.0, 1.0}) {
        for (const auto member : {&EdgeStyle::roughness, &EdgeStyle::rounding, &EdgeStyle::outline,
                                  &EdgeStyle::shadow}) {
            TilesetOptions options;
            options.edges.*member = value;
            images.push_back(draw_terrain_patch(options, "sand,grass"));
        }
    }
    return arrange_in_grid(images, 4);
}

Image draw_materials_example() {
    std::vector<Image> images;
    for (const std::string_view name : get_material_names()) {
        const std::string junior_prefix = name == "grass" ? "sand," : "grass,";
        images.push_back(draw_terrain_patch({}, junior_prefix + std::string(name)));
    }
    return arrange_in_grid(images, 6);
}

} // namespace

std::map<std::string, Image> draw_manual_images(const BuiltInTilesets& tilesets) {
    std::map<std::string, Image> images{
        {"island", render_map(make_island_example(tilesets, tilesets.meadow))},
        {"cavern", render_map(make_cavern_example(tilesets))},
        {"platforms", draw_over_background(make_platforms_example(tilesets))},
        {"dab", draw_dab_example(tilesets.meadow)},
        {"variants", draw_variants_example()},
        {"paths", draw_paths_example(tilesets)},
        {"edge-styles", draw_edge_styles_example()},
        {"materials", draw_materials_example()},
    };
    for (const Layout& layout :
         {get_built_in_layout("sides-16"), get_built_in_layout("godot-12x4"),
          get_built_in_layout("overlay-32"), get_built_in_layout("reduced-16"),
          get_built_in_layout("corners-4x4"), make_base_n_layout(2)}) {
        images["scheme-" + std::string(get_name(layout.scheme))] =
            draw_scheme_example({.layout = layout});
    }
    return images;
}

} // namespace ecotone::assets
