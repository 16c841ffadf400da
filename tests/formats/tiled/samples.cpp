#include "formats/tiled/samples.hpp"

#include "image/png.hpp"
#include "io/file_io.hpp"
#include "render/renderer.hpp"
#include "support/fixtures.hpp"
#include "support/subprocess.hpp"

#include <doctest/doctest.h>
#include <format>

namespace ecotone::test {
namespace {

Layer strip_tiles(Layer layer) {
    auto* objects = layer.as<ObjectLayer>();
    if (objects == nullptr) {
        layer.content = Group{};
        return layer;
    }
    objects->tileset.reset();
    objects->objects.modify_all([](Object& object) {
        if (auto* tile = std::get_if<SheetTile>(&object.art)) {
            *tile = SheetTile::from_cell(0, {}, tile->get_flips());
        }
    });
    return layer;
}

} // namespace

TiledDirectory::TiledDirectory() {
    Image sheet = make_noise_image({64, 64}, 1);
    sheet.fill({56, 56, 8, 8}, {});
    write("sheet.png", encode_png(sheet));
}

Path TiledDirectory::write(const Path& name, std::string_view text) const {
    std::filesystem::create_directories((*this / name).parent_path());
    write_file(*this / name, text);
    return *this / name;
}

Path TiledDirectory::write_tmx(Size size, std::string_view body,
                               std::string_view attributes) const {
    return write(
        "map.tmx",
        std::format("<?xml version='1.0' encoding='UTF-8'?>\n<map orientation='orthogonal' "
                    "width='{}' height='{}' tilewidth='8' tileheight='8' {}>\n{}\n</map>\n",
                    size.width, size.height, attributes, body));
}

std::string TiledDirectory::get_import_error(const Path& file) {
    return get_file_error([&] { tiled::import_map(file); });
}

std::string make_tileset_xml(std::string_view body, std::string_view attributes) {
    return std::format("<tileset firstgid='1' name='sheet' tilewidth='8' tileheight='8' {}>"
                       "<image source='sheet.png' width='64' height='64'/>{}</tileset>\n",
                       attributes, body);
}

std::string make_csv_layer_xml(Size size, std::string_view cells, std::string_view attributes) {
    return std::format("<layer width='{}' height='{}' {}><data encoding='csv'>{}</data></layer>\n",
                       size.width, size.height, attributes, cells);
}

void check_equal_ignoring_tiles(const Map& actual, const Map& expected) {
    CHECK(actual.properties == expected.properties);
    CHECK(actual.class_name == expected.class_name);
    CHECK(actual.background == expected.background);
    CHECK(actual.flatten_layers().size() == expected.flatten_layers().size());
    for (const ResolvedLayer& resolved : expected.flatten_layers()) {
        const Layer* actual_layer = actual.find_layer(resolved.layer->id);
        REQUIRE(actual_layer != nullptr);
        CHECK(strip_tiles(*actual_layer) == strip_tiles(*resolved.layer));
    }
}

bool contains_substring(const std::vector<std::string>& messages, std::string_view substring) {
    return std::ranges::any_of(
        messages, [&](const std::string& message) { return message.contains(substring); });
}

std::int64_t count_tiled_pixel_mismatches(Map map, const Path& file, int tolerance) {
    std::vector<std::string> options;
    map.background.reset();
    map.for_each_layer([&](Layer& layer) {
        if (const auto* objects = layer.as<ObjectLayer>();
            objects != nullptr &&
            !std::ranges::all_of(objects->objects.get_all(), &Object::has_image)) {
            layer.style.visible = false;
            options.insert(options.end(), {"--hide-layer", layer.name});
        }
    });
    const Image actual = render_map(map);
    const Image expected = render_with_tiled(file, options);
    // Tiled enlarges its output image to include layers offset right or down.
    REQUIRE((expected.get_bounds() & actual.get_bounds()) == actual.get_bounds());
    std::int64_t mismatch_count = 0;
    for_each_point(actual.get_bounds(), [&](Point p) {
        const Color a = actual[p];
        const Color b = expected[p];
        const int difference = std::max(
            {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
        mismatch_count += difference > tolerance && a.a + b.a > 0 ? 1 : 0;
    });
    return mismatch_count;
}

} // namespace ecotone::test
