#include "formats/engines/godot_reader.hpp"

#include "io/file_io.hpp"
#include "io/image_file.hpp"

#include <format>
#include <sstream>

namespace ecotone::test {
namespace {

using nlohmann::json;

/// Godot serializes strings, numbers and dictionaries as JSON, so only constructors and header
/// fields need conversion.
std::string convert_to_json(std::string_view line) {
    std::string result;
    for (std::size_t offset = 0; offset < line.size(); ++offset) {
        if (line[offset] == '"') {
            const std::size_t start = offset;
            while (line.at(++offset) != '"') {
                offset += line[offset] == '\\' ? 1 : 0;
            }
            result += line.substr(start, offset + 1 - start);
        } else if (line[offset] >= 'A' && line[offset] <= 'Z') {
            offset = line.find('(', offset);
            result += '[';
        } else {
            result += line[offset] == ')' ? ']' : line[offset];
        }
    }
    return result;
}

GodotScene::Section parse_header(const std::string& line) {
    std::istringstream stream(line.substr(1, line.size() - 2));
    GodotScene::Section section;
    stream >> section.kind;
    for (std::string key; std::getline(stream >> std::ws, key, '=');) {
        stream >> section.header[key];
    }
    return section;
}

Vec get_vec(const json& values, const char* key, Vec fallback = {}) {
    return values.contains(key) ? Vec{values[key][0], values[key][1]} : fallback;
}

std::string get_node_path(const GodotScene::Section& node) {
    const std::string parent = node.header.value("parent", "");
    const std::string name = node.header["name"];
    return parent.empty() ? "." : parent == "." ? name : parent + "/" + name;
}

} // namespace

GodotScene::GodotScene(const Path& file) : directory_(file.parent_path()) {
    std::istringstream text(read_file(file));
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with('[')) {
            sections_.push_back(parse_header(line));
        } else if (!line.empty()) {
            const std::size_t separator_offset = line.find(" = ");
            sections_.back().values[line.substr(0, separator_offset)] =
                json::parse(convert_to_json(line.substr(separator_offset + 3)));
        }
    }
}

std::vector<GodotScene::Cell> GodotScene::decode_cells(const json& bytes) {
    const auto read_uint16 = [&](std::size_t offset) {
        return int(bytes.at(offset)) | int(bytes.at(offset + 1)) << 8;
    };
    if (read_uint16(0) != 0) {
        throw Error("unknown tile data version");
    }
    std::vector<Cell> cells;
    for (std::size_t offset = 2; offset < bytes.size(); offset += 12) {
        cells.push_back({{std::int16_t(read_uint16(offset)), std::int16_t(read_uint16(offset + 2))},
                         read_uint16(offset + 4),
                         {read_uint16(offset + 6), read_uint16(offset + 8)},
                         read_uint16(offset + 10)});
    }
    return cells;
}

std::vector<const GodotScene::Section*>
GodotScene::find_sections_by_type(std::string_view type) const {
    std::vector<const Section*> matches;
    for (const Section& section : sections_) {
        if (section.header.value("type", "") == type) {
            matches.push_back(&section);
        }
    }
    return matches;
}

json GodotScene::get_tile_properties(const Cell& cell) const {
    const std::string prefix = std::format("{}:{}/", cell.atlas_coords.x, cell.atlas_coords.y);
    const auto& values = get_atlas_source(cell).values.get_ref<const json::object_t&>();
    if (!values.contains(prefix + "0")) {
        throw Error("the tile " + prefix + " is not declared");
    }
    json tile;
    for (auto it = values.lower_bound(prefix); it != values.end() && it->first.starts_with(prefix);
         ++it) {
        tile[it->first.substr(prefix.size())] = it->second;
    }
    return tile;
}

Image GodotScene::draw(Size size) const {
    Image image(size);
    draw_node(image, *find_sections_by_type("Node2D").at(0), {});
    return image;
}

const GodotScene::Section& GodotScene::resolve_reference(std::string_view kind,
                                                         const json& reference) const {
    for (const Section& section : sections_) {
        if (section.kind == kind && section.header["id"] == reference[0]) {
            return section;
        }
    }
    throw Error("no section has the id" + reference.dump());
}

const GodotScene::Section& GodotScene::get_atlas_source(const Cell& cell) const {
    return resolve_reference("sub_resource",
                             get_tile_set().values.at(std::format("sources/{}", cell.source_id)));
}

Image GodotScene::load_texture(const Section& section) const {
    const std::string file =
        resolve_reference("ext_resource", section.values.at("texture")).header["path"];
    return load_png(directory_ / path_from_utf8(file));
}

void GodotScene::draw_node(Image& target, const Section& node, Vec origin) const {
    if (!node.values.value("visible", true)) {
        return;
    }
    origin = origin + get_vec(node.values, "position");
    if (node.header["type"] == "TileMapLayer") {
        draw_tiles(target, node, origin);
    } else if (node.header["type"] == "Sprite2D") {
        draw_sprite(target, node, origin);
    }
    std::vector<const Section*> children;
    for (const Section& section : sections_) {
        if (section.header.value("parent", "") == get_node_path(node)) {
            children.push_back(&section);
        }
    }
    if (node.values.value("y_sort_enabled", false)) {
        std::ranges::stable_sort(children, {}, [](const Section* child) {
            return get_vec(child->values, "position").y;
        });
    }
    for (const Section* child : children) {
        draw_node(target, *child, origin);
    }
}

void GodotScene::draw_tiles(Image& target, const Section& layer, Vec origin) const {
    const Vec pitch =
        get_vec(resolve_reference("sub_resource", layer.values.at("tile_set")).values, "tile_size");
    std::map<int, Image> textures;
    for (const Cell& cell : decode_cells(layer.values.at("tile_map_data"))) {
        get_tile_properties(cell);
        const Section& source = get_atlas_source(cell);
        if (!textures.contains(cell.source_id)) {
            textures[cell.source_id] = load_texture(source);
        }
        const Vec size = get_vec(source.values, "texture_region_size");
        const Vec corner =
            get_vec(source.values, "margins") +
            Vec::from_point(cell.atlas_coords) * (size + get_vec(source.values, "separation"));
        const Flips flips{(cell.alternative & 4096) != 0, (cell.alternative & 8192) != 0,
                          (cell.alternative & 16384) != 0};
        target.draw(textures[cell.source_id]
                        .get_cropped(Rect::from_origin_size(corner.round_to_point(),
                                                            {int(size.x), int(size.y)}))
                        .get_flipped(flips),
                    (origin + Vec::from_point(cell.position) * pitch).round_to_point());
    }
}

void GodotScene::draw_sprite(Image& target, const Section& sprite, Vec origin) const {
    const json& values = sprite.values;
    Image image = load_texture(sprite);
    if (values.value("region_enabled", false)) {
        const json& region = values["region_rect"];
        image = image.get_cropped({region[0], region[1], region[2], region[3]});
    }
    const Point size =
        (Vec::from_size(image.size()) * get_vec(values, "scale", {1, 1})).round_to_point();
    image = image.get_flipped({values.value("flip_h", false), values.value("flip_v", false)})
                .get_resized({size.x, size.y});
    for (auto quarter_turn_count = std::lround(values.value("rotation", 0.0) / 1.5708);
         quarter_turn_count > 0; --quarter_turn_count) {
        image = image.get_flipped(Flips::make_rotation_90());
    }
    const Vec anchor = values.value("centered", true) ? Vec::from_size(image.size()) / 2 : Vec{};
    target.draw(image, (origin - anchor).round_to_point());
}

} // namespace ecotone::test
