#include "editor/edits/objects.hpp"

#include "core/error.hpp"

#include <format>
#include <ranges>

namespace ecotone {
namespace {

bool has_vertices(const Shape& shape) {
    return shape.kind == Shape::Kind::polyline || shape.kind == Shape::Kind::polygon;
}

double get_segment_distance(Vec point, Vec start, Vec end) {
    const auto dot = [](Vec a, Vec b) { return a.x * b.x + a.y * b.y; };
    const Vec edge = end - start;
    const double t = edge == Vec{} ? 0 : dot(point - start, edge) / dot(edge, edge);
    return (start + edge * std::clamp(t, 0.0, 1.0) - point).get_length();
}

bool hit_test_shape(const Shape& shape, Vec point, double hit_tolerance) {
    const std::vector<Vec> outline = shape.compute_outline();
    bool inside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec a = outline[i];
        const Vec b = i + 1 < outline.size() ? outline[i + 1] : shape.is_closed() ? outline[0] : a;
        if (get_segment_distance(point, a, b) <= hit_tolerance) {
            return true;
        }
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)) {
            inside = !inside;
        }
    }
    return inside && shape.is_closed();
}

/// False if `position` is on a transparent pixel of the prop that `frame` surrounds.
bool is_opaque_at(const Object& object, const Tileset& tileset, const Shape& frame, Vec position) {
    const Prop* prop = find_object_prop(object, tileset);
    if (prop == nullptr) {
        return true;
    }
    Vec pixel = rotate_point(position - frame.position, -frame.rotation);
    pixel.x = std::get<PropArt>(object.art).mirrored ? frame.size.x - pixel.x : pixel.x;
    try {
        const Rect area =
            Rect::from_origin_size(prop->region.get_origin() + pixel.floor_to_point(), {1, 1});
        return tileset.sheets[prop->sheet].crop_image(area).get_pixels().front().a >= 128;
    } catch (const Error&) {
        return true;
    }
}

void move_corner(Object& object, const Tileset& tileset, std::size_t corner_index,
                 Vec destination) {
    Shape& shape = object.shape;
    const Vec opposite_corner = get_object_handles(object, tileset)[corner_index ^ 2];
    const Vec span = rotate_point(destination - opposite_corner, -shape.rotation);
    shape.size = {std::abs(span.x), std::abs(span.y)};
    const Vec anchor{std::min(span.x, 0.0),
                     object.has_image() ? std::max(span.y, 0.0) : std::min(span.y, 0.0)};
    shape.position = opposite_corner + rotate_point(anchor, shape.rotation);
}

} // namespace

Rect get_object_footprint(const Object& object, const Tileset& tileset) {
    const auto* art = std::get_if<PropArt>(&object.art);
    const Prop* prop = art != nullptr ? tileset.find_prop(art->prop_id) : nullptr;
    if (prop == nullptr) {
        return {};
    }
    const Rect footprint = prop->footprint.get_translated(Point{} - prop->anchor);
    return Rect::from_origin_size(
        {art->mirrored ? -footprint.get_right() : footprint.x, footprint.y}, footprint.size());
}

bool ObjectPicker::test_layer(const ObjectLayer& layer, Vec position) {
    const Object* const previous_object = object_;
    const Vec radius{hit_tolerance_ + 1, hit_tolerance_ + 1};
    for (const Object& object :
         layer.find_objects_near(Rect::from_extremes(position - radius, position + radius)) |
             std::views::reverse) {
        const Shape frame = get_object_frame(object, *layer.tileset);
        // An image needs a margin only if it is too small to hit.
        const double margin =
            hit_tolerance_ - (object.has_image() ? std::min(frame.size.x, frame.size.y) / 2 : 0);
        if (!hit_test_shape(frame, position, std::max(margin, 0.0))) {
            continue;
        }
        const Size size = frame.compute_bounds().size();
        const double area = frame.is_closed() ? double(size.get_area()) : 0;
        const bool is_opaque = is_opaque_at(object, *layer.tileset, frame, position);
        if (object_ == nullptr ||
            (object.has_image() && object_->has_image() ? is_opaque && !is_opaque_
                                                        : area < area_)) {
            object_ = &object;
            area_ = area;
            is_opaque_ = is_opaque;
        }
    }
    return object_ != previous_object;
}

const Object* find_object_at(const ObjectLayer& layer, Vec position, double hit_tolerance) {
    ObjectPicker picker(hit_tolerance);
    picker.test_layer(layer, position);
    return picker.get_object();
}

std::vector<Vec> get_object_handles(const Object& object, const Tileset& tileset) {
    if (std::holds_alternative<PropArt>(object.art) || object.shape.kind == Shape::Kind::point) {
        return {};
    }
    Shape frame = get_object_frame(object, tileset);
    if (!has_vertices(frame)) {
        frame.kind = Shape::Kind::rectangle;
        return frame.compute_outline();
    }
    const std::vector<Vec> vertices = frame.compute_outline();
    std::vector<Vec> handles;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        handles.push_back(vertices[i]);
        if (i + 1 < vertices.size() || frame.is_closed()) {
            handles.push_back((vertices[i] + vertices[(i + 1) % vertices.size()]) / 2);
        }
    }
    return handles;
}

void move_handle(Object& object, const Tileset& tileset, std::size_t handle_index,
                 Vec destination) {
    Shape& shape = object.shape;
    if (!has_vertices(shape)) {
        move_corner(object, tileset, handle_index, destination);
        return;
    }
    const Vec vertex = rotate_point(destination - shape.position, -shape.rotation);
    if (handle_index % 2 == 0) {
        shape.points[handle_index / 2] = vertex;
    } else {
        shape.points.insert(shape.points.begin() + std::ptrdiff_t(handle_index / 2 + 1), vertex);
    }
}

void remove_vertex(Object& object, std::size_t handle_index) {
    Shape& shape = object.shape;
    if (handle_index % 2 == 0 && shape.points.size() > (shape.is_closed() ? 3U : 2U)) {
        shape.points.erase(shape.points.begin() + std::ptrdiff_t(handle_index / 2));
    }
}

ObjectId add_object(EditState& state, Object object) {
    const ObjectId id = object.id = allocate_object_id(state.map, state.next_object_id);
    state.get_active<ObjectLayer>()->objects.append(std::move(object));
    return id;
}

double normalize_angle(double degrees) {
    const double angle = std::remainder(degrees, 360);
    return angle == -180 ? 180 : angle + 0.0; // The sum turns -0 into 0.
}

Vec remove_rounding_error(Vec position) {
    constexpr double scale = 0x1p16;
    return Vec{std::round(position.x * scale), std::round(position.y * scale)} / scale + Vec{};
}

Box LocatedObject::get_box() const {
    const Shape frame = get_object_frame(*object, get_tileset());
    std::vector<Vec> vertices = frame.compute_outline();
    if (vertices.empty()) {
        vertices.push_back(frame.position);
    }
    const auto [left, right] = std::ranges::minmax(vertices, {}, &Vec::x);
    const auto [top, bottom] = std::ranges::minmax(vertices, {}, &Vec::y);
    return {remove_rounding_error({left.x, top.y}) + style.offset,
            remove_rounding_error({right.x, bottom.y}) + style.offset};
}

void LocatedObject::check_unlocked() const {
    if (style.locked) {
        throw Error(std::format("The layer \"{}\" is locked.", layer->name));
    }
}

Box compute_box(std::span<const LocatedObject> objects) {
    Box result = objects.empty() ? Box{} : objects.front().get_box();
    for (const LocatedObject& located : objects) {
        const auto [minimum, maximum] = located.get_box();
        result = {{std::min(result.minimum.x, minimum.x), std::min(result.minimum.y, minimum.y)},
                  {std::max(result.maximum.x, maximum.x), std::max(result.maximum.y, maximum.y)}};
    }
    return result;
}

ObjectRefs find_objects_in(const ObjectLayer& layer, const Projection& projection,
                           const PointSet& tiles, bool includes_larger) {
    if (tiles.empty() || layer.objects.empty()) {
        return {};
    }
    const Rect limit = projection.get_pixel_bounds(tiles.get_bounds().get_expanded(1));
    const auto is_on_tiles = [&](Vec anchor) {
        // An anchor on the edge between tiles is on both.
        constexpr double tolerance = 0.25;
        return std::ranges::any_of(
            std::to_array<Vec>({{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}), [&](Vec direction) {
                return tiles.contains(projection.get_cell_at(anchor + direction * tolerance));
            });
    };
    ObjectRefs objects = layer.objects.find_near(limit, 0);
    std::erase_if(objects, [&](const Object& object) {
        if (std::holds_alternative<PropArt>(object.art) ||
            object.shape.kind == Shape::Kind::point) {
            return !is_on_tiles(object.shape.position);
        }
        const Rect bounds = get_object_bounds(object, *layer.tileset);
        const Rect inner{bounds.x, bounds.y, bounds.width - 1, bounds.height - 1};
        const bool fits = includes_larger || object.has_image() || (inner | limit) == limit;
        return !fits || !is_on_tiles(to_box(inner).get_center());
    });
    return objects;
}

std::vector<LocatedObject> locate_objects(const Map& map, std::span<const ObjectId> ids) {
    std::vector<LocatedObject> result;
    for (const auto& [layer, style, depth] : map.flatten_layers()) {
        const auto* object_layer = layer->as<ObjectLayer>();
        if (object_layer == nullptr) {
            continue;
        }
        const std::size_t first_index = result.size();
        for (const ObjectId id : ids) {
            if (const Object* object = object_layer->objects.find(id)) {
                result.push_back({object, layer, style});
            }
        }
        std::ranges::sort(std::span(result).subspan(first_index), {},
                          [](const LocatedObject& located) {
                              return std::pair(located.object->z_index, located.object->id);
                          });
    }
    return result;
}

void modify_objects(Map& map, std::span<const ObjectId> ids,
                    const std::function<void(Object&, const LocatedObject&)>& change) {
    // The map is mutable, and replacing an object invalidates no other.
    for (const LocatedObject& located : locate_objects(map, ids)) {
        located.check_unlocked();
        Object object = *located.object;
        change(object, located);
        const_cast<Layer*>(located.layer)->as<ObjectLayer>()->objects.set(std::move(object));
    }
}

void modify_selected_objects(EditState& state, const std::function<void(Object&)>& change) {
    modify_objects(state.map, state.selected_object_ids,
                   [&](Object& object, const LocatedObject&) { change(object); });
}

void remove_objects(Map& map, std::span<const ObjectId> ids) {
    for (const LocatedObject& located : locate_objects(map, ids)) {
        located.check_unlocked();
        const_cast<Layer*>(located.layer)->as<ObjectLayer>()->objects.erase(located.object->id);
    }
}

} // namespace ecotone
