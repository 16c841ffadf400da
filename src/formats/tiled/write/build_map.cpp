// DocumentBuilder: the map, its layers and their objects.

#include "core/text.hpp"
#include "formats/tiled/write/document_builder.hpp"

namespace ecotone::tiled {
namespace {

std::string get_shape_name(Shape::Kind kind) {
    constexpr std::array names{"point", "rectangle", "ellipse", "polyline", "polygon"};
    return names[std::size_t(kind)];
}

/// Tiled allocates ids from this number on without checking them, so it must exceed every id.
ObjectId compute_next_object_id(const Map& map) {
    ObjectId next_id = map.next_object_id;
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        if (const auto* layer = resolved.layer->as<ObjectLayer>()) {
            for (const Object& object : layer->objects.get_all()) {
                next_id = std::max(next_id, object.id + 1);
            }
        }
    }
    return next_id;
}

/// Tiled anchors a tile object at its bottom-left corner.
Object move_to_tile_frame(Object object, const Shape& frame) {
    object.shape = frame;
    object.shape.position = frame.position + rotate_point({0, frame.size.y}, frame.rotation);
    return object;
}

} // namespace

DocumentBuilder::DocumentBuilder(const BakedMap& baked, Dialect dialect)
    : baked_(baked), dialect_(dialect) {
    for (Gid next_gid = 1; const BakedSheet& sheet : baked.get_sheets()) {
        first_gids_.push_back(std::exchange(next_gid, next_gid + Gid(sheet.grid_size.get_area())));
    }
}

Gid DocumentBuilder::get_gid(const BakedTileRef& tile_ref) const {
    return make_gid(first_gids_[tile_ref.sheet_index] + tile_ref.tile_index, tile_ref.flips);
}

Record DocumentBuilder::build_map() const {
    const Map& map = baked_.get_map();
    Record record;
    record.add("version", "1.10").add("tiledversion", "1.10.0");
    if (dialect_ == Dialect::json) {
        record.add("type", "map");
    } else if (dialect_ == Dialect::lua) {
        record.add("luaversion", "5.1");
    }
    if (!map.class_name.empty()) {
        record.add("class", map.class_name);
    }
    record.add("orientation", "orthogonal")
        .add("renderorder", "right-down")
        .add("width", map.size.width)
        .add("height", map.size.height)
        .add("tilewidth", map.tile_size.width)
        .add("tileheight", map.tile_size.height)
        .add("infinite", false)
        .add("nextlayerid", map.next_layer_id)
        .add("nextobjectid", compute_next_object_id(map));
    if (map.background) {
        add_color(record, "backgroundcolor", *map.background);
    }
    add_properties(record, map.properties);
    List tilesets;
    for (int sheet_index = 0; sheet_index < std::ssize(first_gids_); ++sheet_index) {
        tilesets.add("tileset", build_tileset(sheet_index));
    }
    record.add("tilesets", std::move(tilesets));
    add_layers(record, map.layers);
    return record;
}

void DocumentBuilder::add_layers(Record& parent, std::span<const Layer> layers) const {
    List list;
    for (const Layer& layer : layers) {
        list.items.push_back(build_layer(layer));
    }
    parent.add("layers", std::move(list));
}

Node DocumentBuilder::build_layer(const Layer& layer) const {
    const std::string type = get_tile_scheme(layer)                 ? "tilelayer"
                             : layer.get_kind() == LayerKind::group ? "group"
                             : layer.get_kind() == LayerKind::image ? "imagelayer"
                                                                    : "objectgroup";
    const LayerStyle& style = layer.style;
    Record record;
    if (dialect_ != Dialect::tmx) {
        record.add("type", type).add("x", 0).add("y", 0);
    }
    record.add("id", layer.id).add("name", layer.name);
    if (!layer.class_name.empty()) {
        record.add("class", layer.class_name);
    }
    record.add("visible", style.visible)
        .add("locked", style.locked)
        .add("opacity", style.opacity)
        .add("offsetx", style.offset.x)
        .add("offsety", style.offset.y)
        .add("parallaxx", style.parallax.x)
        .add("parallaxy", style.parallax.y);
    if (style.tint != white) {
        add_color(record, "tintcolor", style.tint);
    }
    add_properties(record, layer.properties);
    std::visit(Overloaded{[&](const auto&) { add_tiles(record); },
                          [&](const ObjectLayer& objects) { add_objects(record, objects); },
                          [&](const Group& group) { add_layers(record, group.layers); },
                          [&](const ImageLayer& image) {
                              record.add("repeatx", image.repeat_x).add("repeaty", image.repeat_y);
                              add_image(record, baked_.get_image(layer).file,
                                        baked_.get_image(layer).size);
                          }},
               layer.content);
    return {get_tile_scheme(layer) ? "layer" : type, std::move(record)};
}

void DocumentBuilder::add_tiles(Record& layer) const {
    layer.add("width", baked_.get_map().size.width).add("height", baked_.get_map().size.height);
    if (dialect_ == Dialect::tmx) {
        layer.add("data", Record().add("encoding", "csv").add("", Node::TilesPlaceholder{}));
    } else if (dialect_ == Dialect::lua) {
        layer.add("encoding", "lua").add("data", Node::TilesPlaceholder{});
    } else {
        layer.add("data", Node::TilesPlaceholder{});
    }
}

void DocumentBuilder::add_objects(Record& layer, const ObjectLayer& objects) const {
    const auto is_prop = [](const Object& o) { return std::holds_alternative<PropArt>(o.art); };
    // Tiled would sort props by their bottom edge instead of their foot, so they are written
    // presorted.
    const bool has_props = std::ranges::any_of(objects.objects.get_all(), is_prop);
    ObjectLayer ordered_layer = objects;
    ordered_layer.sort_by_y = objects.sort_by_y && has_props;

    List list;
    for (const Object& object : ordered_layer.get_draw_order()) {
        const std::optional<BakedTileRef> tile_ref =
            object.has_image() ? baked_.find_tile_ref(object, *objects.tileset) : std::nullopt;
        if (tile_ref && is_prop(object)) {
            const Shape frame = baked_.get_tile_frame(object, *objects.tileset);
            list.add("object", build_object(move_to_tile_frame(object, frame), tile_ref));
        } else {
            list.add("object", build_object(object, tile_ref));
        }
    }
    if (objects.color) {
        add_color(layer, "color", *objects.color);
    }
    layer.add("draworder", objects.sort_by_y && !has_props ? "topdown" : "index")
        .add("objects", std::move(list));
}

Record DocumentBuilder::build_object(const Object& object,
                                     const std::optional<BakedTileRef>& tile_ref) const {
    const Shape& shape = object.shape;
    const auto* text = std::get_if<Text>(&object.art);
    // Tiled's size applies before the diagonal flip.
    const Vec size = Flips{.diagonal = tile_ref && tile_ref->flips.diagonal}.apply(shape.size, {});
    Record record;
    record.add("id", object.id).add("name", object.name).add("type", object.class_name);
    if (tile_ref) {
        record.add("gid", get_gid(*tile_ref));
    }
    record.add("x", shape.position.x)
        .add("y", shape.position.y)
        .add("width", size.x)
        .add("height", size.y)
        .add("rotation", shape.rotation)
        .add("visible", object.visible);
    add_properties(record, object.properties);
    if (text != nullptr) {
        add_text(record, *text);
    } else {
        add_outline(record, tile_ref ? Shape{} : shape);
    }
    return record;
}

void DocumentBuilder::add_outline(Record& object, const Shape& shape) const {
    const std::string kind = get_shape_name(shape.kind);
    if (dialect_ == Dialect::lua) {
        object.add("shape", kind);
    }
    if (shape.kind == Shape::Kind::point || shape.kind == Shape::Kind::ellipse) {
        if (dialect_ == Dialect::tmx) {
            object.add(kind, Record());
        } else if (dialect_ == Dialect::json) {
            object.add(kind, true);
        }
    } else if (shape.kind != Shape::Kind::rectangle) {
        List points;
        std::string text;
        for (const Vec point : shape.points) {
            points.add("", Record().add("x", point.x).add("y", point.y));
            text +=
                (text.empty() ? "" : " ") + format_number(point.x) + "," + format_number(point.y);
        }
        if (dialect_ == Dialect::tmx) {
            object.add(kind, Record().add("points", text));
        } else {
            object.add(kind, std::move(points));
        }
    }
}

void DocumentBuilder::add_text(Record& object, const Text& text) const {
    Record text_record;
    Record& target = dialect_ == Dialect::lua ? object.add("shape", "text") : text_record;
    for (const auto& [key, value] : text.style) {
        const auto is_one_of = [&name = key](std::initializer_list<std::string_view> names) {
            return std::ranges::count(names, name) > 0;
        };
        if (is_one_of({"wrap", "bold", "italic", "underline", "strikeout", "kerning"})) {
            target.add(key, value == "1" || value == "true");
        } else if (const auto size = parse_number<int>(value); size && key == "pixelsize") {
            target.add(key, *size);
        } else if (is_one_of({"color", "fontfamily", "halign", "valign"})) {
            target.add(key, value);
        }
    }
    target.add(dialect_ == Dialect::tmx ? "" : "text", text.content);
    if (dialect_ != Dialect::lua) {
        object.add("text", std::move(text_record));
    }
}

} // namespace ecotone::tiled
