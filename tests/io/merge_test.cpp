// Merges edited copies of a map with `git merge-file`.

#include "io/image_file.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "map/retarget.hpp"
#include "support/fixtures.hpp"
#include "support/subprocess.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>
#include <format>

using namespace ecotone;

namespace {

using MapEdit = std::function<void(Map&)>;

Map apply_edits(Map map, const std::vector<MapEdit>& edits) {
    for (const MapEdit& edit : edits) {
        edit(map);
    }
    return map;
}

class MergeFixture {
protected:
    /// Returns nothing if git reports a conflict.
    std::optional<Map> merge_maps(const Map& base, const Map& ours, const Map& theirs) const {
        write_map_text(base, "base.ecomap");
        write_map_text(ours, "ours.ecomap");
        write_map_text(theirs, "theirs.ecomap");
        try {
            test::run_subprocess({"git", "merge-file", to_utf8(directory / "ours.ecomap"),
                                  to_utf8(directory / "base.ecomap"),
                                  to_utf8(directory / "theirs.ecomap")});
        } catch (const Error&) {
            REQUIRE(read_file(directory / "ours.ecomap").contains("<<<<<<<"));
            return std::nullopt;
        }
        return load_map(directory / "ours.ecomap");
    }

    /// Saves `map` and returns the file's content.
    std::string write_map_text(const Map& map, const Path& name = "scratch.ecomap") const {
        save_map(map, directory / name);
        return read_file(directory / name);
    }

    Sheet make_sheet(std::string id) const {
        return {
            .image = open_image(directory / "sheet.png"), .grid = {{8, 8}}, .id = std::move(id)};
    }

    /// Layers 1 and 2 have equal terrain, 3 and 4 are empty tile layers, 5 has objects and 6 has
    /// none. The tileset is embedded, so that its edits are merged too.
    Map make_base_map() const {
        const TilesetPtr tileset =
            make_shared_tileset({.name = "tiles",
                                 .tile_size = {8, 8},
                                 .sheets = {make_sheet("s0"), make_sheet("s1")},
                                 .terrains = {{"t0"}, {"t1"}, {"t2"}}});
        Map map = create_map({12, 40}, tileset);
        map.layers[0].as<TerrainLayer>()->field.points.fill(PointSet(Rect{0, 6, 12, 14}), 1);
        map.add_layer("Copy", Layer::Content(map.layers[0].content));
        map.add_layer("Tiles", TileLayer{tileset, TileGrid(map.size)});
        map.add_layer("Tiles", TileLayer{tileset, TileGrid(map.size)});
        ObjectLayer objects{tileset};
        for (ObjectId id = 1; id <= 8; ++id) {
            objects.objects.set({.id = id});
        }
        map.add_layer("Objects", objects);
        map.add_layer("Objects", ObjectLayer{tileset});
        return map;
    }

    test::TempDirectory directory;
};

/// The part of the map that one branch edits.
struct EditRange {
    int first_row = 0;
    int last_row = 39;
    ObjectId first_object_id = 1;
    ObjectId last_object_id = 8;
    ObjectId first_new_id = 100;
    ObjectId last_new_id = 1'000'000'000;
    /// Whether the branch edits the tileset and the layers' attributes.
    bool edits_structure = true;
};

/// Generates edits that refer to everything by id, and write only values that differ from the base
/// map, so that the result of applying the edits of both branches is well defined.
class RandomMergeFixture : public MergeFixture {
protected:
    std::vector<MapEdit> make_edits(const EditRange& range) {
        std::vector<MapEdit> edits;
        terrain_ids_ = {"t0", "t1", "t2"};
        sheet_ids_ = {"s0", "s1"};
        for (int count = rng.next_in_range(1, 5); count > 0; --count) {
            const int kind = rng.next_below(range.edits_structure ? 7 : 4);
            edits.push_back(kind < 2    ? make_terrain_edit(range)
                            : kind == 2 ? make_tile_edit(range)
                            : kind == 3 ? make_object_edit(range)
                            : kind == 4 ? make_layer_edit()
                                        : make_tileset_edit());
        }
        return edits;
    }

    test::RandomGenerator rng{11};
    const Map base = make_base_map();

private:
    static TilesetPtr get_tileset(const Map& map) { return map.get_tilesets().front(); }

    static SheetTile make_tile(const Map& map, const std::string& sheet_id, Point cell) {
        const std::vector<Sheet>& sheets = get_tileset(map)->sheets;
        return SheetTile::from_cell(
            int(std::ranges::find(sheets, sheet_id, &Sheet::id) - sheets.begin()), cell);
    }

    std::string pick_id(const std::vector<std::string>& ids) {
        return ids[rng.next_below(int(ids.size()))];
    }

    /// Only two widths occur, so that many rows are identical.
    Rect make_area(const EditRange& range) {
        const int y = rng.next_in_range(range.first_row, range.last_row);
        return {0, y, rng.next_bool(2) ? 12 : 5,
                rng.next_in_range(1, std::min(4, range.last_row - y + 1))};
    }

    MapEdit make_terrain_edit(const EditRange& range) {
        return [this, layer_id = rng.next_in_range(1, 2), area = make_area(range),
                id = pick_id(terrain_ids_)](Map& map) {
            const TerrainLayer& base_layer = *base.find_layer(layer_id)->as<TerrainLayer>();
            TerrainLayer& layer = *map.find_layer(layer_id)->as<TerrainLayer>();
            for_each_point(area, [&](Point point) {
                if (base_layer.tileset->terrains[base_layer.field.at(point)].id != id) {
                    layer.field.points.set(point, *layer.tileset->find_terrain_by_id(id));
                }
            });
        };
    }

    MapEdit make_tile_edit(const EditRange& range) {
        return [layer_id = rng.next_in_range(1, 4), area = make_area(range),
                id = pick_id(sheet_ids_), cell = rng.next_point({0, 0, 2, 2})](Map& map) {
            Layer& layer = *map.find_layer(layer_id);
            TileGrid& grid =
                layer_id <= 2 ? layer.as<TerrainLayer>()->pins : layer.as<TileLayer>()->tiles;
            grid.fill(PointSet(area), make_tile(map, id, cell));
        };
    }

    MapEdit make_object_edit(const EditRange& range) {
        const Vec position{double(++next_number_), 0};
        if (rng.next_bool(2)) {
            return [position, layer_id = rng.next_in_range(5, 6), sheet_id = pick_id(sheet_ids_),
                    id = rng.next_in_range(range.first_new_id, range.last_new_id)](Map& map) {
                map.find_layer(layer_id)->as<ObjectLayer>()->objects.set(
                    {.id = id,
                     .shape = {.position = position},
                     .art = make_tile(map, sheet_id, {}),
                     .z_index = id % 3});
            };
        }
        return [position, id = rng.next_in_range(range.first_object_id, range.last_object_id),
                is_removal = rng.next_bool(3)](Map& map) {
            ObjectStore& objects = map.find_layer(5)->as<ObjectLayer>()->objects;
            is_removal ? objects.erase(id)
                       : objects.set({.id = id, .shape = {.position = position}});
        };
    }

    MapEdit make_layer_edit() {
        return [layer_id = rng.next_in_range(1, 6), offset = ++next_number_](Map& map) {
            map.find_layer(layer_id)->style.offset.x = offset;
        };
    }

    MapEdit make_tileset_edit() {
        const std::string name = std::format("new{}", ++next_number_);
        const std::string terrain_id = std::format("t{}", rng.next_in_range(1, 2));
        const int kind = rng.next_below(3);
        if (kind < 2) {
            (kind == 0 ? terrain_ids_ : sheet_ids_).push_back(name);
        }
        return [=, this](Map& map) {
            Tileset tileset = *get_tileset(map);
            const auto terrain = tileset.terrains.begin() + *tileset.find_terrain_by_id(terrain_id);
            if (kind == 0) {
                tileset.terrains.insert(terrain, {.name = name});
            } else if (kind == 1) {
                tileset.sheets.insert(tileset.sheets.begin(), make_sheet(name));
            } else {
                terrain->name = "renamed " + name;
            }
            rebind_tileset(map, get_tileset(map), make_shared_tileset(std::move(tileset)));
        };
    }

    std::vector<std::string> terrain_ids_;
    std::vector<std::string> sheet_ids_;
    int next_number_ = 0;
};

} // namespace

TEST_CASE_FIXTURE(RandomMergeFixture, "a clean merge equals both edits applied") {
    int clean_count = 0;
    for (int round = 0; round < 100; ++round) {
        CAPTURE(round);
        Map ours = apply_edits(base, make_edits({}));
        if (rng.next_bool(4)) {
            const int index = 2 * rng.next_below(3);
            std::swap(ours.layers[index], ours.layers[index + 1]);
        }
        const std::vector<MapEdit> their_edits = make_edits({});
        if (const auto merged = merge_maps(base, ours, apply_edits(base, their_edits))) {
            ++clean_count;
            REQUIRE(write_map_text(*merged) == write_map_text(apply_edits(ours, their_edits)));
        }
    }
    CHECK(clean_count > 30);
    CHECK(clean_count < 100);
}

TEST_CASE_FIXTURE(RandomMergeFixture, "edits to separate parts of a map merge cleanly") {
    for (int round = 0; round < 60; ++round) {
        CAPTURE(round);
        const Map ours =
            apply_edits(base, make_edits({0, 18, 1, 3, 100'000'000, 400'000'000, true}));
        const auto their_edits = make_edits({20, 39, 5, 8, 500'000'000, 900'000'000, false});
        const auto merged = merge_maps(base, ours, apply_edits(base, their_edits));
        REQUIRE(merged);
        REQUIRE(write_map_text(*merged) == write_map_text(apply_edits(ours, their_edits)));
    }
}

TEST_CASE_FIXTURE(MergeFixture, "identical rows keep their positions in a merge") {
    const auto make_paint_edit = [](const std::string& terrain, Rect area) -> MapEdit {
        return [=](Map& map) {
            TerrainLayer& layer = *map.layers[0].as<TerrainLayer>();
            layer.paint(layer.get_rules(), layer.tileset->resolve_terrain(terrain), PointSet(area));
        };
    };
    const Map base = apply_edits(create_map({40, 40}, load_tileset_by_name("meadow")),
                                 {make_paint_edit("ground", {2, 6, 21, 14})});
    const Map ours = apply_edits(
        base, {make_paint_edit("water", {2, 6, 21, 1}), make_paint_edit("ground", {2, 28, 21, 1})});
    const std::vector their_edits{make_paint_edit("grass", {13, 37, 5, 1}),
                                  make_paint_edit("ground", {2, 23, 21, 3})};
    const auto merged = merge_maps(base, ours, apply_edits(base, their_edits));
    REQUIRE(merged);
    CHECK(merged->layers[0].as<TerrainLayer>()->field ==
          apply_edits(ours, their_edits).layers[0].as<TerrainLayer>()->field);
}

TEST_CASE_FIXTURE(MergeFixture, "a change of the grid conflicts with painting") {
    const Map base = create_map({8, 8}, load_tileset_by_name("meadow"));
    Map painted = base;
    painted.layers[0].as<TerrainLayer>()->field.points.set({3, 3}, 1);
    CHECK_FALSE(merge_maps(base, painted, create_map({8, 12}, load_tileset_by_name("meadow"))));
    CHECK_FALSE(merge_maps(base, painted, create_map({8, 8}, load_tileset_by_name("meadow-dual"))));
}

TEST_CASE_FIXTURE(MergeFixture, "two moves of one object conflict") {
    const Map base = make_base_map();
    const auto move_object = [&](Vec position) {
        Map map = base;
        map.find_layer(5)->as<ObjectLayer>()->objects.set(
            {.id = 4, .shape = {.position = position}});
        return map;
    };
    CHECK_FALSE(merge_maps(base, move_object({1, 0}), move_object({0, 1})));
}
