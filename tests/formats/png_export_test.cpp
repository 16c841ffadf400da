#include "formats/export.hpp"
#include "formats/image/png_stream.hpp"
#include "generate/map/map_generator.hpp"
#include "io/image_file.hpp"
#include "io/tileset_file.hpp"
#include "render/renderer.hpp"
#include "support/fixtures.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

std::string encode_in_strips(const Image& image, int rows_per_strip) {
    const test::TempDirectory directory;
    FileTransaction transaction;
    PngStream png(image.size(), transaction.open_file(directory / "out.png"));
    for (int top = 0; top < image.get_height(); top += rows_per_strip) {
        png.add_strip(std::min(rows_per_strip, image.get_height() - top),
                      [&](Image& strip) { strip.paste(image, {0, -top}); });
    }
    png.finish();
    transaction.commit();
    return read_file(directory / "out.png");
}

/// Each row copies the previous one, with none, a few or all of its pixels changed.
Image make_random_rows(Size size, test::RandomGenerator& rng) {
    Image image(size);
    std::vector<Color> row(size.width);
    for (int y = 0; y < size.height; ++y) {
        const int change_count = std::array{0, size.width / 20, size.width * 4}[rng.next_below(3)];
        for (int i = 0; i < change_count; ++i) {
            row[rng.next_below(size.width)] =
                Color::from_rgb(rng.next_below(1 << 24), std::uint8_t(rng.next_below(256)));
        }
        std::ranges::copy(row, image.get_row(y).begin());
    }
    return image;
}

} // namespace

TEST_CASE("a PNG written in strips decodes to the source image") {
    test::RandomGenerator rng(2);
    for (const int width : {1, 2, 30, 200, 9000}) {
        const Image image = make_random_rows({width, 63'000 / width}, rng);
        CHECK(decode_png(encode_in_strips(image, image.get_height())) == image);
        CHECK(decode_png(encode_in_strips(image, image.get_height() / 7)) == image);
    }
}

TEST_CASE("an incompressible image round-trips") {
    test::RandomGenerator rng(3);
    Image noise({20'000, 4});
    std::ranges::generate(noise.get_pixels(), [&] {
        return Color::from_rgb(rng.next_below(1 << 24), std::uint8_t(rng.next_below(256)));
    });
    CHECK(decode_png(encode_in_strips(noise, 4)) == noise);
}

TEST_CASE("repeated rows compress well at any width") {
    test::RandomGenerator rng(4);
    Image row({20'000, 1});
    std::ranges::generate(row.get_pixels(),
                          [&] { return Color::from_rgb(rng.next_below(1 << 24)); });
    CHECK(encode_in_strips(row.get_resized({20'000, 40}), 8).size() <
          2 * row.get_pixels().size_bytes());
}

TEST_CASE("an exported PNG matches the renderer") {
    const test::TempDirectory directory;
    const Map map = generate_map({40, 30}, load_tileset_by_name("stone"), {});
    for (const double scale : {1.0, 1.3, 0.11, 0.0001}) {
        CAPTURE(scale);
        export_map(map, directory / "out.png", {.scale = scale});
        CHECK(load_png(directory / "out.png") == render_map(map, scale));
    }
}

TEST_CASE("a canceled export leaves no file") {
    const test::TempDirectory directory;
    const Progress cancel_midway([](double fraction) {
        if (fraction > 0.3) {
            throw Error("cancelled");
        }
    });
    CHECK_THROWS_WITH(export_map(create_map({64, 64}, load_tileset_by_name("meadow")),
                                 directory / "out.png", {}, cancel_midway),
                      doctest::Contains("cancelled"));
    CHECK(std::filesystem::is_empty(directory.get_path()));
}
