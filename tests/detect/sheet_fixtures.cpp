#include "detect/sheet_fixtures.hpp"

#include "io/layout_file.hpp"

#include <format>

namespace ecotone::test {

KnownSheet make_known_sheet(const Tileset& tileset) {
    const Sheet& sheet = tileset.sheets.front();
    KnownSheet result{sheet.image.get_image(), {sheet.grid}};
    for (const TerrainDefinition& kind : tileset.terrains) {
        for (const Block& block : kind.blocks) {
            result.expected.blocks.push_back({block.layout, block.origin});
        }
    }
    return result;
}

TilesetOptions make_basic_options(std::string_view layout, std::string_view terrains,
                                  Size tile_size) {
    TilesetOptions options{
        .terrains = parse_terrain_list(terrains), .tile_size = tile_size, .variants = 1};
    options.layout = get_layout_by_name(layout, int(options.terrains.size()));
    return options;
}

TilesetOptions make_random_options(RandomGenerator& rng, std::string_view layout) {
    constexpr std::array terrain_lists{"water,sand",  "water,ground,grass", "grass,stone",
                                       "empty,stone", "ground,snow",        "stone,lava",
                                       "grass,water", "empty,grass"};
    constexpr std::array<Size, 8> sizes{
        {{8, 8}, {12, 12}, {16, 16}, {16, 16}, {20, 20}, {24, 24}, {32, 32}, {24, 16}}};
    const std::string_view terrains = terrain_lists[rng.next_below(terrain_lists.size())];
    TilesetOptions options =
        make_basic_options(layout, terrains, sizes[rng.next_below(sizes.size())]);
    const auto random_fraction = [&] { return rng.next_below(11) / 10.0; };
    options.edges = {random_fraction(), random_fraction(), random_fraction(), random_fraction()};
    options.seed = rng.next_below(1'000);
    return options;
}

PackingOptions make_random_packing(RandomGenerator& rng) {
    constexpr std::array backgrounds{Color{}, Color{}, Color::from_rgb(0xFF00FF),
                                     Color::from_rgb(0x202028)};
    const int margin = rng.next_bool(2) ? 0 : rng.next_in_range(1, 5);
    return {.margin = {margin, rng.next_bool(4) ? rng.next_below(6) : margin},
            .spacing = rng.next_bool(2) ? 0 : rng.next_in_range(1, 4),
            .offset = rng.next_bool(2) ? Point{} : rng.next_point({0, 0, 4, 4}),
            .scale = rng.next_bool(5) ? rng.next_in_range(2, 3) : 1,
            .background = backgrounds[rng.next_below(backgrounds.size())]};
}

KnownSheet repack_sheet(const KnownSheet& sheet, const PackingOptions& packing) {
    const SheetGrid& source_grid = sheet.expected.grid;
    const Size grid_size = source_grid.get_size_in_cells(sheet.image.size());
    const Size tile_size{source_grid.tile_size.width * packing.scale,
                         source_grid.tile_size.height * packing.scale};
    const SheetGrid target_grid{tile_size, packing.margin, packing.spacing};
    const Rect last_tile = target_grid.get_cell_rect(
        packing.offset + Point{grid_size.width - 1, grid_size.height - 1});
    KnownSheet result{Image({last_tile.get_right() + target_grid.margin.x,
                             last_tile.get_bottom() + target_grid.margin.y},
                            packing.background),
                      {target_grid, std::nullopt, sheet.expected.blocks}};
    for_each_point(Rect::from_size(grid_size), [&](Point cell) {
        result.image.draw(
            sheet.image.get_cropped(source_grid.get_cell_rect(cell)).get_resized(tile_size),
            target_grid.get_cell_rect(cell + packing.offset).get_origin());
    });
    for (PlacedBlock& block : result.expected.blocks) {
        block.origin = block.origin + packing.offset;
    }
    return result;
}

std::string format_summary(const SheetCandidate& candidate) {
    std::string summary;
    for (const PlacedBlock& block : candidate.blocks) {
        const Rect first_tile = candidate.grid.get_cell_rect(block.origin);
        summary +=
            std::format("{}{} {}x{} at {},{}", summary.empty() ? "" : "\n", block.layout.name,
                        first_tile.width, first_tile.height, first_tile.x, first_tile.y);
    }
    return summary;
}

std::string format_summary(const Detection& detection) {
    return detection.candidates.empty() ? "nothing" : format_summary(detection.candidates.front());
}

} // namespace ecotone::test
