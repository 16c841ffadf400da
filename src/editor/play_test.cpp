#include "editor/play_test.hpp"

#include "core/error.hpp"

#include <ranges>

namespace ecotone {
namespace {

constexpr double play_time_step = 1.0 / character_steps_per_second;

/// The index in `flatten_layers()` of the highest layer with props, or else the layer count.
std::ptrdiff_t find_character_layer_index(const Map& map) {
    const std::vector<ResolvedLayer> layers = map.flatten_layers();
    const auto tail = std::ranges::find_last_if(layers, [](const ResolvedLayer& resolved) {
        const auto* layer = resolved.layer->as<ObjectLayer>();
        return layer != nullptr && resolved.style.visible && resolved.style.parallax == Vec{1, 1} &&
               std::ranges::any_of(layer->objects.get_all(), &Object::has_image);
    });
    return tail.begin() - layers.begin();
}

/// The objects of `layer` that hide a character whose feet are at `feet_y`. Passages, such as
/// bridges, are walked on.
ObjectLayer select_objects_in_front(const ObjectLayer& layer, Rect area, double feet_y) {
    ObjectLayer result{.tileset = layer.tileset};
    for (const Object& object : layer.find_objects_near(area)) {
        if (layer.sort_by_y && object.shape.position.y > feet_y &&
            !std::ranges::contains(get_colliders(object, *layer.tileset), ColliderKind::passage,
                                   &Collider::kind)) {
            result.objects.set(object);
        }
    }
    return result;
}

/// Tiles that have collision shapes are at the character's level, and not above it.
TileLayer select_overhead_tiles(TileLayer layer, Rect cells) {
    for_each_point(cells & layer.tiles.get_bounds(), [&](Point cell) {
        if (!layer.tileset->get_tile_metadata(layer.tiles.at(cell)).collision.empty()) {
            layer.tiles.set(cell, {});
        }
    });
    return layer;
}

} // namespace

bool guess_has_gravity(const Map& map, Vec position, AtlasCache& atlases) {
    const auto has_terrain = [tilesets = map.get_tilesets()](auto predicate) {
        return std::ranges::any_of(tilesets, [&](const TilesetPtr& tileset) {
            return std::ranges::any_of(tileset->terrains, predicate);
        });
    };
    if (has_terrain([](const TerrainDefinition& terrain) { return terrain.face.height > 0; })) {
        return false;
    }
    if (has_terrain([](const TerrainDefinition& terrain) {
            return terrain.role == TerrainRole::slope || terrain.collision == Collision::one_way ||
                   terrain.collision == Collision::ladder;
        })) {
        return true;
    }
    // A top-down character stands on a tile, and a side-view one is in front of the sky.
    const Point cell =
        Rect::from_size(map.size).clamp_point(map.get_projection().get_cell_at(position));
    return std::ranges::none_of(map.flatten_layers(), [&](const ResolvedLayer& resolved) {
        const auto source = TileSource::create(*resolved.layer, atlases);
        return source && resolved.style.visible && resolved.style.parallax == Vec{1, 1} &&
               source->get_tile(cell) != blank_tile;
    });
}

std::optional<Vec> find_start_position(const Map& map) {
    for (const auto& [layer, style, depth] : map.flatten_layers()) {
        const auto* objects = layer->as<ObjectLayer>();
        for (const Object& object :
             objects != nullptr ? objects->objects.get_all() : ObjectRefs{}) {
            if (object.class_name == "start") {
                return object.shape.position + style.offset;
            }
        }
    }
    return std::nullopt;
}

PlayTest::PlayTest(Map map, const Camera& camera, Vec position, std::shared_ptr<AtlasCache> atlases)
    : map_(std::move(map)), camera_(camera), atlases_(std::move(atlases)),
      character_layer_index_(find_character_layer_index(map_)), character_{.position = position} {
    const auto place = [&] {
        if (!place_character(character_, map_, collision_finder_)) {
            throw Error("There is no room to stand near there.");
        }
    };
    place();
    character_.has_gravity =
        guess_has_gravity(map_, character_.get_box(map_.get_projection()).get_center(), *atlases_);
    place();

    constexpr double max_visible_row_count = 16;
    const double min_zoom = camera_.get_viewport().height /
                            (max_visible_row_count * map_.get_projection().get_cell_size().y);
    if (camera_.get_zoom() < min_zoom) {
        // Whole zoom factors keep pixel art sharp.
        camera_.zoom_to(min_zoom > 0.5 ? std::ceil(min_zoom) : min_zoom,
                        camera_.to_screen(character_.position));
    }
    camera_center_ = *camera_.get_view().parallax_origin;
    update_pose({});
}

View PlayTest::get_view() const {
    // A coarse time lets a view that does not move reuse its pixels.
    constexpr std::int64_t resolution_ms = 50;
    View view = camera_.get_view();
    view.time_ms = step_count_ * 1000 / character_steps_per_second / resolution_ms * resolution_ms;
    return view;
}

void PlayTest::set_viewport(Size viewport) {
    camera_.center_on(camera_center_);
    camera_.set_extents(viewport, map_.get_pixel_size());
}

void PlayTest::zoom_camera(double wheel_steps) {
    camera_.zoom_to(camera_.get_stepped_zoom(wheel_steps));
    follow_character(1);
}

void PlayTest::toggle_gravity() {
    Character next{character_.position, !character_.has_gravity};
    if (place_character(next, map_, collision_finder_)) {
        character_ = next;
    }
}

bool PlayTest::advance_time(double elapsed_seconds, CharacterInput input) {
    // After a stall the game slows down instead of skipping ahead.
    constexpr double max_elapsed_seconds = 0.25;
    constexpr double smoothing_fraction = 0.06;
    const std::int64_t previous_step_count = step_count_;
    pending_seconds_ += std::min(elapsed_seconds, max_elapsed_seconds);
    while (pending_seconds_ >= play_time_step) {
        pending_seconds_ -= play_time_step;
        step_character(character_, input, map_, collision_finder_);
        respawn_after_fall();
        update_pose(input);
        follow_character(smoothing_fraction);
        ++step_count_;
    }
    return step_count_ != previous_step_count;
}

/// A character that falls to the bottom edge of the map returns to where it first landed.
bool PlayTest::has_found_no_ground() const {
    return character_.has_gravity && character_.is_grounded && !respawn_position_;
}

void PlayTest::respawn_after_fall() {
    if (!character_.has_gravity || !character_.is_grounded) {
        return;
    }
    if (character_.position.y < map_.get_pixel_size().height - 1) {
        respawn_position_ = respawn_position_.value_or(character_.position);
    } else if (respawn_position_) {
        character_.position = *respawn_position_;
    }
}

void PlayTest::update_pose(CharacterInput input) {
    using enum CharacterPose::Action;
    using enum CharacterPose::Facing;
    const double speed = map_.get_projection().to_cells(character_.velocity).get_length();
    const bool is_airborne = character_.has_gravity && !character_.is_grounded;
    pose_.action = character_.is_climbing ? climb : is_airborne ? jump : speed > 0.5 ? walk : stand;
    if (character_.is_climbing || (!character_.has_gravity && input.direction == Point{0, -1})) {
        pose_.facing = back;
    } else if (input.direction.x != 0) {
        pose_.facing = input.direction.x < 0 ? left : right;
    } else if (character_.has_gravity ? pose_.facing == back : input.direction.y > 0) {
        pose_.facing = front;
    }
    constexpr double frames_per_tile = 3;
    constexpr double idle_frames_per_second = 3;
    pose_phase_ +=
        (pose_.action == stand ? idle_frames_per_second : speed * frames_per_tile) * play_time_step;
    pose_.frame = int(std::fmod(pose_phase_, CharacterPose::frame_count));
    pose_.has_shadow = !character_.has_gravity;
}

/// Keeps the view inside the map, or centered on a map that is smaller.
void PlayTest::follow_character(double smoothing_fraction) {
    const Vec map_size = Vec::from_size(map_.get_pixel_size());
    const Vec half_view = Vec::from_size(camera_.get_viewport()) / camera_.get_zoom() / 2;
    const Vec margin{std::min(half_view.x, map_size.x / 2), std::min(half_view.y, map_size.y / 2)};
    const Vec target{std::clamp(character_.position.x, margin.x, map_size.x - margin.x),
                     std::clamp(character_.position.y, margin.y, map_size.y - margin.y)};
    const Vec offset = target - camera_center_;
    camera_center_ = offset.get_length() * camera_.get_zoom() < 0.25
                         ? target
                         : camera_center_ + offset * smoothing_fraction;
    camera_.center_on(camera_center_);
}

/// On a slope the box rests on one corner, so the feet are drawn on the ground under its center.
Vec PlayTest::find_sprite_position() {
    if (!character_.has_gravity || !character_.is_grounded) {
        return character_.position;
    }
    const Box box = character_.get_box(map_.get_projection());
    const double max_distance = (box.maximum.y - box.minimum.y) / 3;
    const SweepResult ground =
        load_collision_world(map_, collision_finder_, character_)
            .sweep_box(box.get_expanded({(box.minimum.x - box.maximum.x) * 0.49, 0}), Axis::y,
                       max_distance, true);
    return character_.position + Vec{0, ground.tangent ? ground.distance : 0};
}

/// The character sorts with the props of all layers up to the highest that has any. The tile and
/// image layers above that one cover it.
Map PlayTest::make_foreground_map(Rect area) const {
    const Projection projection = map_.get_projection();
    const std::vector<ResolvedLayer> layers = map_.flatten_layers();
    Map foreground{.size = map_.size, .tile_size = map_.tile_size};
    for (const auto& [index, resolved] : std::views::enumerate(layers)) {
        const auto& [layer, style, depth] = resolved;
        const Rect layer_area = area.get_translated(Point{} - style.offset.round_to_point());
        const bool is_above_character = index > character_layer_index_;
        std::optional<Layer::Content> content;
        if (is_above_character && layer->as<TileLayer>() != nullptr) {
            content = select_overhead_tiles(*layer->as<TileLayer>(),
                                            projection.get_overlapping_cells(layer_area));
        } else if (is_above_character && (layer->as<ImageLayer>() || layer->as<ObjectLayer>())) {
            content = layer->content;
        } else if (layer->as<ObjectLayer>() != nullptr && style.parallax == Vec{1, 1} &&
                   !character_.has_gravity) {
            content = select_objects_in_front(*layer->as<ObjectLayer>(), layer_area,
                                              character_.position.y - style.offset.y);
        }
        if (content) {
            foreground.layers.push_back({layer->id, {}, *std::move(content), style});
        }
    }
    return foreground;
}

PlayTest::Overlay PlayTest::render_character() {
    const Vec cell_size = map_.get_projection().get_cell_size();
    const int screen_length = std::max(int(std::lround(cell_size.y * camera_.get_zoom())), 2);
    // The sprite has the pixel size of the map's art, within the range where it looks good.
    const int pixel_scale = std::max(screen_length / std::clamp(int(cell_size.y), 32, 64), 1);
    const Image sprite = render_character_sprite(pose_, std::max(screen_length / pixel_scale, 16));
    const Vec size = character_sprite_size * screen_length;
    const Point origin = camera_.to_screen(find_sprite_position()).round_to_point() -
                         (character_sprite_anchor * screen_length).round_to_point();
    const Rect sprite_rect = Rect::from_origin_size(origin, {int(size.x), int(size.y)});
    const Rect visible_rect = sprite_rect & Rect::from_size(camera_.get_viewport());

    Image foreground(visible_rect.size());
    View view = get_view();
    view.origin = view.origin - visible_rect.get_origin();
    foreground_renderer_.set_map(make_foreground_map(Rect::from_extremes(
        camera_.to_map(Vec::from_point(origin)), camera_.to_map(Vec::from_point(origin) + size))));
    foreground_renderer_.draw(view, foreground);
    unpremultiply(foreground.get_pixels());

    // The map's pixels already include the foreground, so it is added only where the sprite is.
    const Vec texel_scale = Vec::from_size(sprite.size()) / Vec::from_size(sprite_rect.size());
    for_each_point(foreground.get_bounds(), [&](Point pixel) {
        const Vec position = Vec::from_point(pixel + visible_rect.get_origin() - origin);
        const Color texel = sprite[((position + Vec{0.5, 0.5}) * texel_scale).floor_to_point()];
        foreground[pixel] = blend_over(foreground[pixel], {texel.r, texel.g, texel.b, 255});
        foreground[pixel].a = texel.a;
    });
    return {std::move(foreground), visible_rect.get_origin()};
}

} // namespace ecotone
