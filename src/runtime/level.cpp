#include "image/png.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "map/character.hpp"
#include "render/renderer.hpp"
#include "runtime/runtime_layer.hpp"

#include <format>
#include <list>
#include <ranges>

namespace ecotone::runtime {
namespace {

/// Contains any valid map, and is small enough that coordinate sums cannot overflow.
constexpr Rect max_pixel_bounds = Rect{}.get_expanded(1 << 28);

void flatten_properties(Values& values, const Properties& properties,
                        const std::string& prefix = {}) {
    for (const Property& property : properties) {
        const std::string name = prefix + property.name;
        std::visit(Overloaded{[&](const auto& scalar) { values[name] = scalar; },
                              [&](Color color) { values[name] = to_hex(color); },
                              [&](const FileValue& file) { values[name] = file.path; },
                              [&](ObjectValue object) { values[name] = object.id; },
                              [&](const Properties& nested_properties) {
                                  flatten_properties(values, nested_properties, name + ".");
                              }},
                   property.value);
    }
}

Position to_position(Vec vec) {
    return {vec.x, vec.y};
}

std::vector<Position> to_outline(const Shape& shape, Vec offset = {}) {
    std::vector<Position> outline;
    for (const Vec vertex : shape.compute_outline()) {
        outline.push_back(to_position(vertex + offset));
    }
    return outline;
}

Obstacle to_obstacle(const Collider& collider) {
    Obstacle obstacle{.outline = to_outline(collider.shape),
                      .one_way = collider.kind == ColliderKind::one_way,
                      .ladder = collider.kind == ColliderKind::ladder};
    if (!obstacle.outline.empty()) {
        const auto [left, right] = std::ranges::minmax(obstacle.outline, {}, &Position::x);
        const auto [top, bottom] = std::ranges::minmax(obstacle.outline, {}, &Position::y);
        obstacle.least = {left.x, top.y};
        obstacle.most = {right.x, bottom.y};
    }
    if (collider.shape.kind == Shape::Kind::rectangle && collider.shape.rotation == 0) {
        obstacle.outline.clear();
    }
    return obstacle;
}

} // namespace

struct Level::State {
    explicit State(Map initial_map) : map(std::move(initial_map)) {

        map.for_each_layer([&](Layer& layer) {
            if (std::unique_ptr<TileSource> source = TileSource::create(layer, *atlases)) {
                layers.emplace_back(layer, std::move(source), map.tile_size);
            }
        });
    }

    std::vector<Obstacle> find_obstacles(Area pixels, bool is_blocking) {
        return collision_finder.find_colliders(map, clip_area(pixels, max_pixel_bounds)) |
               std::views::filter([=](const Collider& collider) {
                   return collider.is_blocking() == is_blocking;
               }) |
               std::views::transform(to_obstacle) | std::ranges::to<std::vector>();
    }

    Map map;
    std::shared_ptr<AtlasCache> atlases = std::make_shared<AtlasCache>();
    std::list<RuntimeLayer> layers;
    CollisionFinder collision_finder{atlases};
    Renderer renderer{atlases};
};

Level::Level(std::unique_ptr<State> state) : state_(std::move(state)) {}
Level::Level(Level&&) noexcept = default;
Level& Level::operator=(Level&&) noexcept = default;
Level::~Level() = default;

Level Level::load(const std::filesystem::path& file) {
    Map map = load_map(file);
    for (const TilesetPtr& tileset : map.get_tilesets()) {
        // The editor uses a placeholder so the map can be repaired. A game would render
        // incorrectly, so fail.
        if (!tileset->load_error.empty()) {
            throw FileError(file, tileset->load_error);
        }
    }
    return Level(std::make_unique<State>(std::move(map)));
}

Level Level::create(int width, int height, std::string_view tileset, std::uint32_t seed) {
    return Level(std::make_unique<State>(
        create_map({width, height}, load_tileset_by_name(tileset), 0, seed)));
}

void Level::save(const std::filesystem::path& file) const {
    save_map(state_->map, file);
}

int Level::width() const {
    return state_->map.size.width;
}

int Level::height() const {
    return state_->map.size.height;
}

int Level::tile_width() const {
    return state_->map.tile_size.width;
}

int Level::tile_height() const {
    return state_->map.tile_size.height;
}

std::vector<GridLayer*> Level::layers() {
    std::vector<GridLayer*> layers;
    for (RuntimeLayer& layer : state_->layers) {
        layers.push_back(&layer);
    }
    return layers;
}

GridLayer& Level::layer(std::string_view name) {
    const Layer& layer = state_->map.get_layer_by_name(name);
    const auto it = std::ranges::find(state_->layers, layer.id, &RuntimeLayer::get_id);
    if (it == state_->layers.end()) {
        throw Error(
            std::format("the {} layer \"{}\" has no tiles", layer.get_kind_name(), layer.name));
    }
    return *it;
}

Values Level::properties() const {
    Values values;
    flatten_properties(values, state_->map.properties);
    return values;
}

std::vector<Thing> Level::things() const {
    std::vector<Thing> things;
    for (const auto& [layer, style, depth] : state_->map.flatten_layers()) {
        const auto* objects = layer->as<ObjectLayer>();
        if (objects == nullptr) {
            continue;
        }
        for (const Object& object : objects->get_draw_order()) {

            things.push_back(
                {object.id, object.name, object.class_name, layer->name,
                 get_prop_name(object, *objects->tileset),
                 to_position(object.shape.position + style.offset),
                 to_outline(get_object_frame(object, *objects->tileset), style.offset)});
            flatten_properties(things.back().properties, object.properties);
        }
    }
    return things;
}

std::vector<Obstacle> Level::obstacles(Area pixels) {
    return state_->find_obstacles(pixels, true);
}

std::vector<Obstacle> Level::ladders(Area pixels) {
    return state_->find_obstacles(pixels, false);
}

void Level::step_character(Character& character, CharacterInput input) {
    const auto [position, has_gravity, velocity, is_grounded, is_climbing, jump_grace_step_count,
                was_jump_held] = character;
    if (!std::isfinite(position.x + position.y + velocity.x + velocity.y)) {
        throw Error(std::format(
            "character.position ({}, {}) and character.velocity ({}, {}) must be finite",
            position.x, position.y, velocity.x, velocity.y));
    }
    ecotone::Character next{
        {position.x, position.y}, has_gravity,  {velocity.x, velocity.y}, is_grounded, is_climbing,
        jump_grace_step_count,    was_jump_held};
    ecotone::step_character(
        next, {{std::clamp(input.x, -1, 1), std::clamp(input.y, -1, 1)}, input.is_jump_held},
        state_->map, state_->collision_finder);
    character = {to_position(next.position), next.has_gravity, to_position(next.velocity),
                 next.is_grounded,           next.is_climbing, next.jump_grace_step_count,
                 next.was_jump_held};
}

Bitmap Level::draw(Area pixels, std::int64_t milliseconds) {
    const Rect area = clip_area(pixels, max_pixel_bounds);
    validate_image_size(area.width, area.height);
    Image image(area.size());
    state_->renderer.set_map(state_->map);
    state_->renderer.draw({1, Point{} - area.get_origin(), milliseconds}, image);
    unpremultiply(image.get_pixels());
    return to_bitmap(image);
}

} // namespace ecotone::runtime
