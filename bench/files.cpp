#include "core/text.hpp"
#include "formats/export.hpp"
#include "image/png.hpp"
#include "io/map_file.hpp"
#include "sections.hpp"
#include "support/test_paths.hpp"

#include <format>
#include <zlib.h>

#include <fstream>

#include <malloc.h>

namespace ecotone::bench {
namespace {

std::string format_file_size(const Path& file) {
    return std::format("{:.1f} MB", double(std::filesystem::file_size(file)) / 1e6);
}

double get_heap_bytes() {
    const auto heap = mallinfo2();
    return double(heap.uordblks + heap.hblkhd);
}

std::string encode_base64(std::span<const Bytef> bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const unsigned byte_pair =
            bytes[bit / 8] << 8 | (bit / 8 + 1 < bytes.size() ? bytes[bit / 8 + 1] : 0);
        text += digits[byte_pair >> (10 - bit % 8) & 63];
    }
    return text.append((4 - text.size() % 4) % 4, '=');
}

/// Converts a single-layer TMX from CSV to Tiled's base64 and zlib encoding.
std::string compress_tmx_data(std::string tmx) {
    const std::size_t tag_start = tmx.find("<data");
    const std::size_t data_start = tmx.find('>', tag_start) + 1;
    const std::size_t data_end = tmx.find("</data>");
    std::vector<std::uint32_t> tiles;
    for (const std::string_view cell :
         split(std::string_view(tmx).substr(data_start, data_end - data_start), ',')) {
        tiles.push_back(parse_number<std::uint32_t>(trim_whitespace(cell)).value());
    }
    uLongf size = compressBound(4 * tiles.size());
    std::vector<Bytef> compressed(size);
    compress(compressed.data(), &size, reinterpret_cast<const Bytef*>(tiles.data()),
             4 * tiles.size());
    return tmx.replace(tag_start, data_end - tag_start,
                       R"(<data encoding="base64" compression="zlib">)" +
                           encode_base64({compressed.data(), size}));
}

void benchmark_native_format() {
    const Map map = make_noise_map(4096);
    const double save_seconds = measure_min_seconds(5, [&] { save_map(map, "4096.ecomap"); });
    print_result("save 4096²", format_duration(save_seconds), format_file_size("4096.ecomap"));
    print_result("load 4096²",
                 format_duration(measure_min_seconds(5, [] { load_map("4096.ecomap"); })));
    const double export_seconds = measure_min_seconds(3, [&] { export_map(map, "4096.tmx"); });
    print_result("export 4096² to TMX (CSV)", format_duration(export_seconds),
                 format_file_size("4096.tmx"));

    const double initial_heap_bytes = get_heap_bytes();
    const Map loaded_map = load_map("4096.ecomap");
    const double loaded_heap_bytes = get_heap_bytes();
    const Map empty_map = create_map({16384, 16384}, map.get_tilesets().front());
    print_result("memory a point, 4096²",
                 std::format("{:.2f} B", (loaded_heap_bytes - initial_heap_bytes) /
                                             double(map.size.get_area())));
    print_result("memory of an empty 16384² layer",
                 std::format("{:.0f} kB", (get_heap_bytes() - loaded_heap_bytes) / 1e3));
}

void compare_with_tiled() {
    const Map map = make_noise_map(2048);
    save_map(map, "2048.ecomap");
    export_map(map, "2048.tmx");
    write_file("zlib.tmx", compress_tmx_data(read_file("2048.tmx")));
    const auto baseline_seconds =
        time_process({"tiled", "--export-map", "zlib.tmx", "again.tmx"}, 3);
    const double ecotone_seconds = time_ecotone({"paint", "2048.ecomap", "wood", "--at", "9,9"}, 5);
    print_result("load, edit and save 2048², whole process", format_duration(ecotone_seconds),
                 format_comparison("tiled --export-map", baseline_seconds, ecotone_seconds));
}

struct CommandCost {
    double seconds = 0;
    double peak_megabytes = 0;
};

/// A child process inherits its parent's peak memory, so GNU time measures it instead.
std::optional<CommandCost> measure_command(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"time", "-f", "%M", "-o", "peak.txt", to_utf8(test::get_executable_path())});
    const auto seconds = time_process(arguments);
    double kilobytes = 0;
    return seconds && std::ifstream("peak.txt") >> kilobytes
               ? std::optional(CommandCost{*seconds, kilobytes / 1024})
               : std::nullopt;
}

void benchmark_shared_image() {
    Image sheet({1024, 1024});
    for_each_point(sheet.get_bounds(),
                   [&](Point p) { sheet[p] = make_distinct_color(p.x / 8 + p.y); });
    write_file("shared.png", encode_png(sheet));
    std::string tmx = "<map width='1' height='1' tilewidth='32' tileheight='32'>";
    for (int i = 0; i < 50; ++i) {
        tmx += std::format("<tileset firstgid='{0}' tilewidth='32' tileheight='32'><image "
                           "source='shared.png'/></tileset>"
                           "<layer width='1' height='1'><data encoding='csv'>{0}</data></layer>"
                           "<imagelayer><image source='shared.png'/></imagelayer>",
                           1 + 1024 * i);
    }
    write_file("shared.tmx", tmx + "</map>");
    std::filesystem::remove_all("shared");
    std::filesystem::create_directory("shared");
    if (const auto cost = measure_command({"import", "shared.tmx", "shared.ecomap", "--force"})) {
        print_result("import 50 tilesets and 50 layers of one image",
                     format_duration(cost->seconds),
                     std::format("{:.0f} MB of memory at most", cost->peak_megabytes));
    }
    if (const auto cost = measure_command({"export", "shared.ecomap", "shared/map.tmx"})) {
        print_result(
            "export them to TMX", format_duration(cost->seconds),
            std::format("{:.0f} MB of memory at most, {} files", cost->peak_megabytes,
                        std::ranges::distance(std::filesystem::directory_iterator("shared"))));
    }
}

void benchmark_png_export() {
    save_map(make_noise_map(512), "512.ecomap");
    time_ecotone({"export", "512.ecomap", "512.tmx"});
    const double ecotone_seconds = time_ecotone({"export", "512.ecomap", "ours.png"});
    const auto baseline_seconds = time_process(
        {"prlimit", "--as=8000000000", "tmxrasterizer", "--no-smoothing", "512.tmx", "theirs.png"});
    print_result("PNG of 512² tiles at 32 px", format_duration(ecotone_seconds),
                 format_comparison("tmxrasterizer", baseline_seconds, ecotone_seconds));
    print_result("its size", format_file_size("ours.png"),
                 baseline_seconds ? "tmxrasterizer " + format_file_size("theirs.png") : "");
    if (const auto cost = measure_command({"export", "2048.ecomap", "ours.png"})) {
        print_result("PNG of 2048² tiles", format_duration(cost->seconds),
                     std::format("{:.0f} MB of memory at most", cost->peak_megabytes));
    }
    std::filesystem::remove("ours.png");
}

} // namespace

void benchmark_files() {
    print_heading("Files");
    benchmark_native_format();
    compare_with_tiled();
    benchmark_png_export();
    benchmark_shared_image();
}

} // namespace ecotone::bench
