#include "formats/godot/scene_nodes.hpp"

#include "formats/godot/tile_set.hpp"
#include "formats/rotated_flips.hpp"

#include <format>
#include <numbers>

namespace ecotone::godot {
namespace {

/// A node to which children can be added.
struct NodeHandle {
    Section& section;
    /// Node path relative to the root.
    std::string path;
    UniqueNameGenerator child_names{};
};

std::string sanitize_node_name(std::string name, std::string_view fallback) {
    constexpr std::string_view forbidden_characters = ".:@/\"%";
    std::ranges::replace_if(
        name, [&](unsigned char c) { return c < ' ' || forbidden_characters.contains(c); }, '_');
    return name.empty() ? std::string(fallback) : name;
}

class SceneBuilder {
public:
    explicit SceneBuilder(const BakedMap& baked) : baked_(baked), map_(baked.get_map()) {}

    PackedScene build() && {
        std::ranges::transform(baked_.get_sheets(), std::back_inserter(scene_.textures),
                               &BakedSheet::file);
        scene_.resources = build_tile_set_sections(baked_);
        const std::string name =
            sanitize_node_name(to_utf8(baked_.get_output_path().stem()), "Map");
        NodeHandle root{add_section(std::format("node name={} type=\"Node2D\"", serialize(name))),
                        "."};
        root.section.set("texture_filter", nearest_filter);
        add_metadata(root.section, map_.class_name, map_.properties);
        if (map_.background) {
            NodeHandle background = add_node(root, "ColorRect", "Background");
            set_extent(background.section, Vec::from_size(map_.get_pixel_size()));
            background.section.set("mouse_filter", "2").set("color", serialize(*map_.background));
        }
        add_layers(root, map_.layers, {});
        return std::move(scene_);
    }

private:
    static constexpr std::string_view nearest_filter = "1";

    Section& add_section(std::string_view heading) {
        scene_.nodes.push_back({Section(heading)});
        return scene_.nodes.back().section;
    }

    /// If `requested_name` has to be changed for Godot, the original is stored in the node's
    /// metadata.
    NodeHandle add_node(NodeHandle& parent, std::string_view type,
                        const std::string& requested_name = {}) {
        const std::string name =
            parent.child_names.generate_name(sanitize_node_name(requested_name, type));
        Section& section = add_section(std::format("node name={} type=\"{}\" parent={}",
                                                   serialize(name), type, serialize(parent.path)));
        if (name != requested_name && !requested_name.empty()) {
            section.set("metadata/name", serialize(requested_name));
        }
        return {section, parent.path == "." ? name : parent.path + "/" + name};
    }

    /// Godot requires metadata keys to be identifiers, so all properties go in one dictionary.
    void add_metadata(Section& section, const std::string& class_name,
                      const Properties& properties) const {
        if (!class_name.empty()) {
            section.set("metadata/class", serialize(class_name));
        }
        if (!properties.empty()) {
            section.set("metadata/properties", serialize(properties, baked_.get_output_path()));
        }
    }

    static void set_extent(Section& control, Vec size) {
        control.set("offset_right", serialize(size.x)).set("offset_bottom", serialize(size.y));
    }

    void add_layers(NodeHandle& parent, std::span<const Layer> layers,
                    const LayerStyle& parent_style) {
        for (const Layer& layer : layers) {
            const LayerStyle style = layer.style.combine_with(parent_style);
            const auto* image = layer.as<ImageLayer>();
            const bool is_repeating = image != nullptr && (image->repeat_x || image->repeat_y);
            if (layer.as<Group>() == nullptr && (is_repeating || style.parallax != Vec{1, 1})) {
                NodeHandle parallax_node = add_parallax_node(parent, layer, style.parallax);
                add_layer(parallax_node, layer, style);
            } else {
                add_layer(parent, layer, style);
            }
        }
    }

    NodeHandle add_parallax_node(NodeHandle& parent, const Layer& layer, Vec parallax) {
        NodeHandle parallax_node = add_node(parent, "Parallax2D", layer.name);
        parallax_node.section.set("scroll_scale", serialize(parallax));
        const auto* image = layer.as<ImageLayer>();
        if (image != nullptr && (image->repeat_x || image->repeat_y)) {
            constexpr int max_screen_width = 2560;
            constexpr int max_repeat_count = 64;
            const auto [width, height] = baked_.get_image(layer).size;
            const Size period{image->repeat_x ? width : 0, image->repeat_y ? height : 0};
            const int repeat_count = 1 + max_screen_width / std::max(std::min(width, height), 1);
            parallax_node.section.set("repeat_size", serialize(Vec::from_size(period)))
                .set("repeat_times", std::to_string(std::min(repeat_count, max_repeat_count)));
        }
        return parallax_node;
    }

    void add_layer(NodeHandle& parent, const Layer& layer, const LayerStyle& resolved_style) {

        NodeHandle node = add_node(parent, get_node_type(layer), layer.name);
        const LayerStyle& style = layer.style;
        if (!style.visible) {
            node.section.set("visible", "false");
        }
        Color tint = style.tint;
        tint.a = std::uint8_t(std::lround(tint.a * style.opacity));
        if (tint != white) {
            node.section.set("modulate", serialize(tint));
        }
        if (style.offset != Vec{}) {
            node.section.set("position", serialize(style.offset));
        }
        add_metadata(node.section, layer.class_name, layer.properties);
        std::visit(
            Overloaded{[&](const auto&) {
                           node.section.set("texture_filter", nearest_filter)
                               .set("tile_set", tile_set_reference);
                           scene_.nodes.back().tile_layer = &layer;
                       },
                       [&](const ImageLayer&) { add_image(node.section, baked_.get_image(layer)); },
                       [&](const ObjectLayer& objects) { add_objects(node, objects); },
                       [&](const Group& group) { add_layers(node, group.layers, resolved_style); }},
            layer.content);
    }

    void add_image(Section& sprite, const BakedImage& image) {
        if (!image.file.empty()) {
            const std::size_t index =
                std::ranges::find(scene_.textures, image.file) - scene_.textures.begin();
            if (index == scene_.textures.size()) {
                scene_.textures.push_back(image.file);
            }
            sprite.set("texture", format_texture_reference(index));
        }
        sprite.set("centered", "false");
    }

    void add_objects(NodeHandle& parent, const ObjectLayer& layer) {
        parent.section.set("y_sort_enabled", layer.sort_by_y ? "true" : "false");
        for (const Object& object : layer.objects.get_all()) {
            const std::string name =
                object.name.empty() ? get_prop_name(object, *layer.tileset) : object.name;
            NodeHandle node = add_node(parent, get_node_type(object), name);
            node.section.set("position", serialize(object.shape.position));
            if (object.shape.rotation != 0) {
                node.section.set("rotation",
                                 serialize(object.shape.rotation * std::numbers::pi / 180));
            }
            if (!object.visible) {
                node.section.set("visible", "false");
            }
            node.section.set("metadata/id", std::to_string(object.id));
            add_metadata(node.section, object.class_name, object.properties);

            Object local_object = object;
            local_object.shape.position = {};
            local_object.shape.rotation = 0;
            add_body(node, local_object, layer);
        }
    }

    static std::string_view get_node_type(const Layer& layer) {
        return get_tile_scheme(layer)                 ? "TileMapLayer"
               : layer.get_kind() == LayerKind::image ? "Sprite2D"
                                                      : "Node2D";
    }

    static std::string_view get_node_type(const Object& object) {
        if (!std::holds_alternative<std::monostate>(object.art)) {
            return "Node2D";
        }
        return to_collision_polygon(object.shape)           ? "Area2D"
               : object.shape.kind == Shape::Kind::polyline ? "Path2D"
                                                            : "Marker2D";
    }

    void add_body(NodeHandle& node, const Object& object, const ObjectLayer& layer) {
        if (object.has_image()) {
            add_sprite(node, object, *layer.tileset);
            const Colliders colliders = baked_.get_object_colliders(object, *layer.tileset);
            add_static_body(node, colliders, false);
            add_static_body(node, colliders, true);
        } else if (const auto* text = std::get_if<Text>(&object.art)) {
            NodeHandle label = add_node(node, "Label");
            set_extent(label.section, object.shape.size);
            label.section.set("text", serialize(text->content));
        } else if (object.shape.kind == Shape::Kind::polyline) {
            node.section.set("curve", add_curve(object.shape.points));
        } else {
            add_polygon(node, object.shape);
        }
    }

    void add_sprite(NodeHandle& node, const Object& object, const Tileset& tileset) {
        const std::optional<BakedTileRef> tile_ref = baked_.find_tile_ref(object, tileset);
        if (!tile_ref) {
            return;
        }
        const BakedSheet& sheet = baked_.get_sheets()[tile_ref->sheet_index];
        const Shape frame = get_object_frame(object, tileset);
        Rect region = sheet.grid.get_cell_rect(sheet.get_cell(tile_ref->tile_index));
        if (std::holds_alternative<PropArt>(object.art)) {
            const Size size = find_object_prop(object, tileset)->region.size();
            region = Rect::from_origin_size({region.x, region.get_bottom() - size.height}, size);
        }
        const auto [flips, is_rotated] = RotatedFlips::from_flips(tile_ref->flips);
        const Vec size = is_rotated ? Vec{frame.size.y, frame.size.x} : frame.size;
        add_node(node, "Sprite2D")
            .section.set("position", serialize(frame.position + frame.size / 2))
            .set("rotation", serialize(is_rotated ? std::numbers::pi / 2 : 0))
            .set("scale", serialize(size / Vec::from_size(region.size())))
            .set("texture", format_texture_reference(tile_ref->sheet_index))
            .set("flip_h", flips.horizontal ? "true" : "false")
            .set("flip_v", flips.vertical ? "true" : "false")
            .set("region_enabled", "true")
            .set("region_rect", std::format("Rect2({}, {}, {}, {})", region.x, region.y,
                                            region.width, region.height));
    }

    /// Adds either the ladders or the blocking shapes among `colliders`.
    void add_static_body(NodeHandle& node, Colliders colliders, bool is_ladder) {
        std::erase_if(colliders, [=](const Collider& collider) {
            return is_ladder ? collider.kind != ColliderKind::ladder : !collider.is_blocking();
        });
        if (colliders.empty()) {
            return;
        }
        NodeHandle body = add_node(node, "StaticBody2D", is_ladder ? "Ladder" : "");
        if (is_ladder) {
            body.section.set("collision_layer", ladder_collision_layer);
        }
        for (const auto& [shape, kind] : colliders) {
            add_polygon(body, shape, kind == ColliderKind::one_way);
        }
    }

    void add_polygon(NodeHandle& body, const Shape& shape, bool is_one_way = false) {
        if (const auto polygon = to_collision_polygon(shape)) {
            Section& section = add_node(body, "CollisionPolygon2D").section;
            section.set("polygon", serialize(*polygon));
            if (is_one_way) {
                section.set("one_way_collision", "true");
            }
        }
    }

    /// Returns the SubResource reference to the curve.
    std::string add_curve(std::span<const Vec> points) {
        std::vector<Vec> control_points;
        for (const Vec point : points) {
            control_points.insert(control_points.end(), {Vec{}, Vec{}, point});
        }
        const std::string id = std::format("\"curve_{}\"", scene_.resources.size());
        scene_.resources.emplace_back("sub_resource type=\"Curve2D\" id=" + id)
            .set("_data", std::format("{{\"points\": {}}}", serialize(control_points)))
            .set("point_count", std::to_string(points.size()));
        return "SubResource(" + id + ")";
    }

    const BakedMap& baked_;
    const Map& map_;
    PackedScene scene_;
};

} // namespace

PackedScene build_scene(const BakedMap& baked) {
    return SceneBuilder(baked).build();
}

} // namespace ecotone::godot
