#include "fuzz/targets.hpp"

#include "formats/aseprite/sprite.hpp"
#include "formats/import.hpp"
#include "formats/tiled/read/import.hpp"
#include "fuzz/round_trip.hpp"
#include "io/image_file.hpp"
#include "io/layout_file.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "pack/pack_import.hpp"
#include "support/fixtures.hpp"
#include "support/test_paths.hpp"

namespace ecotone::fuzz {
namespace {

/// Contains the files that the seed inputs reference.
class FixtureDirectory : public test::TempDirectory {
public:
    FixtureDirectory() {
        Image sheet({64, 64});
        for_each_point({0, 0, 64, 56}, [&](Point p) { sheet[p] = make_distinct_color(p.x + p.y); });
        write("sheet.png", encode_png(sheet));
        write("set.tsx", "<tileset tilewidth='8' tileheight='8'><image source='sheet.png'/>"
                         "</tileset>");
        write("box.tx", "<template><tileset firstgid='1' source='set.tsx'/><object gid='2'/>"
                        "</template>");
        test::write_tileset_file(test::make_sample_tileset(Scheme::sides), *this / "set.ecotiles");
    }

    Path write(const Path& name, std::string_view bytes) const {
        write_file(*this / name, bytes);
        return *this / name;
    }
};

const FixtureDirectory& get_fixture_directory() {
    static const FixtureDirectory directory;
    return directory;
}

template <class Parser>
Outcome parse_and_verify(Parser parse) {
    std::optional<decltype(parse())> document;
    return try_run([&] { document = parse(); })
               ? verify_round_trip(*document, get_fixture_directory().get_path())
               : Outcome::rejected;
}

Outcome fuzz_ecomap(std::string_view bytes) {
    return parse_and_verify(
        [&] { return parse_map(bytes, get_fixture_directory() / "in.ecomap"); });
}

Outcome fuzz_ecotiles(std::string_view bytes) {
    return parse_and_verify(
        [&] { return parse_tileset(bytes, get_fixture_directory() / "in.ecotiles"); });
}

Outcome fuzz_layout(std::string_view bytes) {
    return parse_and_verify([&] {
        const Layout layout = load_layouts(get_fixture_directory().write("in.json", bytes)).front();
        const Size tile_size{4, 4};
        return *make_shared_tileset(
            {.scheme = layout.scheme,
             .tile_size = tile_size,
             .sheets = {{open_image(get_fixture_directory() / "sheet.png"), {tile_size}}},
             .terrains = {{.name = "low", .blocks = {{.layout = layout}}},
                          {.name = "high", .blocks = {{.layout = layout}}}}});
    });
}

Outcome fuzz_csv(std::string_view bytes) {
    static const TilesetPtr tileset = load_tileset(get_fixture_directory() / "set.ecotiles");
    return parse_and_verify(
        [&] { return import_map(get_fixture_directory().write("in.csv", bytes), {tileset}).map; });
}

/// Imports `file` as both a map and a tileset; its content determines which succeeds.
Outcome fuzz_tiled_file(const Path& file) {
    // A small valid input can declare a map large enough to stall the fuzzer, so cancel after 40
    // progress reports.
    int report_count = 0;
    const Progress limited_progress([&](double) {
        if (++report_count > 40) {
            throw Error("cancelled");
        }
    });
    return std::max(
        parse_and_verify([&] { return tiled::import_map(file, limited_progress).map; }),
        parse_and_verify([&] { return tiled::import_tilesets(file).tilesets.front(); }));
}

Outcome fuzz_tmx(std::string_view bytes) {
    return fuzz_tiled_file(get_fixture_directory().write("in.tmx", bytes));
}

Outcome fuzz_tmj(std::string_view bytes) {
    return fuzz_tiled_file(get_fixture_directory().write("in.tmj", bytes));
}

Outcome fuzz_aseprite(std::string_view bytes) {
    const Path file = get_fixture_directory().write("in.aseprite", bytes);
    return parse_and_verify([&] {
        // Other image formats are decoded by libraries.
        if (!aseprite::is_sprite(bytes)) {
            throw Error("is not an Aseprite file");
        }
        std::vector<Tileset> tilesets;
        for (const SourceArt& art : load_source_arts(file)) {
            tilesets.append_range(
                import_pack_sheet(art, {art.grid.value_or(SheetGrid{{16, 16}})}).tilesets);
        }
        return *make_shared_tileset(finish_pack_import(std::move(tilesets), "in").front());
    });
}

} // namespace

std::span<const Target> get_targets() {
    static constexpr auto targets = std::to_array<Target>({{"ecomap", fuzz_ecomap},
                                                           {"ecotiles", fuzz_ecotiles},
                                                           {"layout", fuzz_layout},
                                                           {"csv", fuzz_csv},
                                                           {"tmx", fuzz_tmx},
                                                           {"tmj", fuzz_tmj},
                                                           {"aseprite", fuzz_aseprite}});
    return targets;
}

} // namespace ecotone::fuzz
