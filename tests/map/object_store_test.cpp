#include "map/ids.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>

#include <ranges>

using namespace ecotone;

namespace {

Object make_random_object(test::RandomGenerator& rng, ObjectId id) {
    Object object{.id = id,
                  .shape = {.position = Vec::from_point(rng.next_point(Rect{}.get_expanded(4000))),
                            .rotation = rng.next_below(4) * 50.0}};
    if (rng.next_bool(3)) {
        object.art = PropArt{"tree", rng.next_bool(2)};
    } else {
        object.shape.size = {std::ldexp(1, rng.next_below(13)), double(rng.next_below(50))};
    }
    return object;
}

std::vector<ObjectId> get_ids(std::ranges::input_range auto objects) {
    return {std::from_range, std::views::transform(std::move(objects), &Object::id)};
}

} // namespace

TEST_CASE("an area query returns the overlapping objects in draw order, after any edits") {
    Tileset tileset = test::make_sample_tileset(Scheme::blob);
    tileset.props = {{"tree", 0, {0, 0, 90, 300}, {10, 290}}};
    ObjectLayer layer{make_shared_tileset(tileset)};
    test::RandomGenerator rng(3);
    for (int round = 0; round < 20; ++round) {
        for (int i = 0; i < 60; ++i) {
            layer.objects.set(make_random_object(rng, rng.next_in_range(1, 600)));
            layer.objects.erase(rng.next_in_range(1, 2000));
        }
        const Rect area =
            Rect::from_origin_size(rng.next_point(Rect{}.get_expanded(4000)),
                                   {1 << rng.next_below(13), 1 << rng.next_below(13)});
        const auto overlapping = std::views::filter([&](const Object& object) {
            return !(get_object_bounds(object, *layer.tileset) & area).empty();
        });
        CHECK(get_ids(layer.find_objects_near(area) | overlapping) ==
              get_ids(layer.get_draw_order() | overlapping));
        CHECK(layer.find_objects_near({0, 0, 10, 10}).size() < layer.objects.size() / 4);
    }
}

TEST_CASE("appended objects keep their order, whatever their ids") {
    const ObjectStore store({{.id = 5}, {.id = 9}, {.id = 2}, {.id = 3}, {.id = 1}});
    CHECK(get_ids(store.get_all()) == std::vector{5, 9, 2, 3, 1});
}

TEST_CASE("moving one of many objects copies little memory, and leaves the snapshot unchanged") {
    test::RandomGenerator rng(4);
    ObjectStore store;
    for (ObjectId id = 1; id <= 5000; ++id) {
        store.append(make_random_object(rng, id));
    }
    const ObjectStore snapshot = store;
    const Object original = *store.find(77);
    store.set(make_random_object(rng, 77));
    CHECK(*snapshot.find(77) == original);
    CHECK(get_ids(store.find_differences(snapshot)) == std::vector{77});
    CHECK(snapshot.count_unshared_bytes(store) < 10'000);
    CHECK(snapshot.count_unshared_bytes({}) > 5000 * sizeof(Object));
    store.set(original);
    CHECK(store == snapshot);
}

TEST_CASE("repairing a duplicate id changes no id that was unique") {
    std::array ids{1, 1, 2, 0, 3};
    int next_id = 2;
    make_ids_unique(ids | std::views::transform([](int& id) { return &id; }) |
                        std::ranges::to<std::vector>(),
                    next_id);
    CHECK(ids == std::array{1, 4, 2, 5, 3});
    CHECK(next_id == 6);
}

TEST_CASE("allocation skips the ids that are in use") {
    Map map{{4, 4}};
    map.add_layer("Objects", ObjectLayer{{}, ObjectStore({{.id = 1}, {.id = 2}, {.id = 4}})});
    CHECK(allocate_object_id(map) == 3);
    CHECK(allocate_object_id(map) == 5);
}
