#include "formats/helpers.hpp"
#include "formats/image/image_file.hpp"
#include "io/file_io.hpp"
#include "io/image_file.hpp"
#include "support/fixtures.hpp"
#include "support/subprocess.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>
#include <format>
#include <ranges>

namespace ecotone {
namespace {

using namespace std::string_literals;

/// Encodes and decodes a translucent 12x10 image with ImageMagick.
class ImageDirectory : public test::TempDirectory {
public:
    ImageDirectory() {
        Image image({12, 10});
        for (test::RandomGenerator rng(1); Color& pixel : image.get_pixels()) {
            pixel =
                Color::from_rgb(rng.next_below(1 << 24), std::uint8_t(rng.next_in_range(64, 255)));
        }
        write_file(*this / "source.png", encode_png(image));
    }

    Path encode(const Path& name, std::vector<std::string> arguments = {}) const {
        arguments.insert(arguments.begin(), {"convert", to_utf8(*this / "source.png")});
        arguments.push_back(to_utf8(*this / name));
        test::run_subprocess(arguments);
        return *this / name;
    }

    Image decode(const Path& file) const {
        test::run_subprocess({"convert", to_utf8(file), "-auto-orient", "-colorspace", "sRGB",
                              "PNG32:" + to_utf8(*this / "expected.png")});
        return load_png(*this / "expected.png");
    }

    std::string get_load_error(const Path& name, std::string_view bytes) const {
        write_file(*this / name, bytes);
        return test::get_file_error([&] { load_image(*this / name); });
    }
};

/// Ignores the color of transparent pixels.
int compute_max_channel_difference(const Image& actual, const Image& expected) {
    REQUIRE(actual.size() == expected.size());
    int difference = 0;
    for (const auto [a, b] : std::views::zip(actual.get_pixels(), expected.get_pixels())) {
        if (a.a + b.a > 0) {
            difference = std::max({difference, std::abs(a.r - b.r), std::abs(a.g - b.g),
                                   std::abs(a.b - b.b), std::abs(a.a - b.a)});
        }
    }
    return difference;
}

TEST_CASE("every image type decodes as it does in ImageMagick") {
    struct Variant {
        const char* name;
        std::vector<std::string> arguments{};
        int tolerance = 0;
    };
    const ImageDirectory directory;
    for (const auto& [name, arguments, tolerance] :
         std::vector<Variant>{{"straight.tif"},
                              {"premultiplied.tif", {"-define", "tiff:alpha=associated"}, 1},
                              {"deep.tif", {"-depth", "16"}},
                              {"planar.tif", {"-interlace", "plane"}},
                              {"tiled.tif", {"-define", "tiff:tile-geometry=16x16"}},
                              {"gray.tif", {"-colorspace", "gray"}},
                              {"palette.tif", {"-alpha", "off", "-type", "palette"}},
                              {"cmyk.tif", {"-alpha", "off", "-colorspace", "cmyk"}, 1},
                              {"upside-down.tif", {"-orient", "bottom-right"}},
                              {"turned.tif", {"-orient", "right-top"}},
                              {"turned-back.tif", {"-orient", "left-bottom"}},
                              {"rgb.jpg"},
                              {"progressive.jpg", {"-interlace", "plane"}},
                              {"gray.jpg", {"-colorspace", "gray"}},
                              {"cmyk.jpg", {"-colorspace", "cmyk"}, 1},
                              {"alpha.bmp"},
                              {"palette.bmp", {"-alpha", "off", "-type", "palette"}},
                              {"alpha.tga"},
                              {"rle.tga", {"-compress", "rle"}},
                              {"keyed.gif"},
                              {"interlaced.gif", {"-interlace", "line"}},
                              {"lossless.webp", {"-define", "webp:lossless=true"}},
                              {"lossy.webp"},
                              {"palette.pcx", {"-alpha", "off", "-type", "palette"}}}) {
        const Path file = directory.encode(name, arguments);
        CAPTURE(file);
        CHECK(compute_max_channel_difference(load_image(file), directory.decode(file)) <=
              tolerance);
    }
}

TEST_CASE("a TIFF whose alpha channel libtiff would drop is refused") {
    const ImageDirectory directory;
    for (const char* color_space : {"gray", "cmyk"}) {
        const Path file = directory.encode("a.tif", {"-colorspace", color_space, "-depth", "16"});
        CHECK(directory.get_load_error("a.tif", read_file(file)).contains("alpha channel"));
    }
}

TEST_CASE("a truncated image is refused") {
    const ImageDirectory directory;
    for (const char* name : {"a.bmp", "a.gif", "a.jpg", "a.pcx", "a.tga", "a.tif", "a.webp"}) {
        const std::string bytes =
            read_file(directory.encode(name, {"-alpha", "off", "-type", "truecolor"}));
        CHECK(directory.get_load_error(name, bytes.substr(0, bytes.size() * 3 / 4)).contains(name));
    }
}

TEST_CASE("a small file that declares a large image is refused by its header") {
    const ImageDirectory directory;
    for (const int side : {11'000, 16'000}) {
        const auto to_uint16 = [](int n) { return std::string{char(n), char(n >> 8)}; };
        const std::string little = to_uint16(side);
        const std::string big{little[1], little[0]};
        const auto check_refused = [&](const char* name, const std::string& bytes) {
            CAPTURE(std::string_view(name));
            CHECK(directory.get_load_error(name, bytes).contains(std::format("{0}x{0}", side)));
        };
        const auto patch = [&](const char* name, std::string_view marker, std::size_t offset,
                               const std::string& fields) {
            std::string bytes = read_file(directory.encode(name));
            check_refused(name, bytes.replace(bytes.find(marker) + offset, fields.size(), fields));
        };
        // NOLINTBEGIN(performance-inefficient-string-concatenation)
        patch("a.bmp", "", 18, little + "\0\0"s + little + "\0\0"s);
        patch("a.gif", "", 6, little + little);
        patch("a.jpg", "\xFF\xC0", 5, big + big);
        patch("a.pcx", "", 8, to_uint16(side - 1) + to_uint16(side - 1));
        patch("a.tga", "", 12, little + little);
        const std::string short_entry = "\3\0\1\0\0\0"s;
        patch("a.tif", "\0\1"s + short_entry, 8, little + "\0\0\1\1"s + short_entry + little);
        check_refused("a.qoi", "qoif\0\0"s + big + "\0\0"s + big + "\4\0\0\0\0\0\0\0\0\1"s);
        // NOLINTEND(performance-inefficient-string-concatenation)
        const int dimensions = (side - 1) | (side - 1) << 14;
        check_refused("a.webp", "RIFF\x12\0\0\0WEBPVP8L\6\0\0\0\x2F"s + to_uint16(dimensions) +
                                    to_uint16(dimensions >> 16) + '\0');
    }
    CHECK(directory.get_load_error("a.png", "<svg width='99999' height='99999'/>")
              .contains("not a PNG, BMP"));
}

} // namespace
} // namespace ecotone
