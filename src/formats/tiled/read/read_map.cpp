#include "core/limits.hpp"
#include "formats/tiled/read/read.hpp"
#include "formats/tiled/read/read_cells.hpp"
#include "formats/tiled/read/read_common.hpp"

#include <format>

namespace ecotone::tiled {
namespace {

/// Limit on decoded cells across all layers: four layers of the largest map.
constexpr std::int64_t max_total_cell_count =
    std::int64_t{4} * limits::max_map_side * limits::max_map_side;

std::string format_cell_limit_error() {
    return std::format("a map's layers hold at most {} tiles in all", max_total_cell_count);
}

bool is_layer(const Element& element) {
    const std::string_view tag = element.get_tag();
    return tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group";
}

/// Layer and cell counts that a map declares, summed before any data is decoded.
struct DeclaredTotals {
    int layer_count = 0;
    std::int64_t cell_count = 0;

    void add_layers(const Element& parent) {
        for (const Element& child : parent.get_children()) {
            if (is_layer(child) && ++layer_count > limits::max_layer_count) {
                child.throw_error(
                    std::format("a map has at most {} layers", limits::max_layer_count));
            }
            if (child.get_tag() == "group") {
                add_layers(child);
            }
            cell_count += child.get_tag() == "layer" ? count_declared_cells(child) : 0;
            if (cell_count > max_total_cell_count) {
                child.throw_error(format_cell_limit_error());
            }
        }
    }
};

LayerStyle read_layer_style(const Element& layer) {
    return {layer.get_bool("visible", true),
            layer.get_bool("locked"),
            std::clamp(layer.get_double("opacity", 1), 0.0, 1.0),
            layer.get_color("tintcolor").value_or(white),
            layer.get_vec("offsetx", "offsety"),
            layer.get_vec("parallaxx", "parallaxy", {1, 1})};
}

/// Tiled stores an infinite map in 16x16 chunks, and its bounds cover the non-empty ones.
Rect align_to_chunks(Rect area) {
    constexpr int tiled_chunk_side = 16;
    return Rect::from_edges(area.x & -tiled_chunk_side, area.y & -tiled_chunk_side,
                            (area.get_right() + tiled_chunk_side - 1) & -tiled_chunk_side,
                            (area.get_bottom() + tiled_chunk_side - 1) & -tiled_chunk_side);
}

class MapReader {
public:
    MapReader(SourceMap& source, ImageFileCache& images, Diagnostics& diagnostics,
              Progress progress, DeclaredTotals totals)
        : source_(source), images_(images), diagnostics_(diagnostics),
          progress_(std::move(progress)), totals_(totals) {}

    std::vector<SourceLayer> read_layers(const Element& parent) {
        std::vector<SourceLayer> layers;
        for (const Element& child : parent.get_children()) {
            if (is_layer(child)) {
                layers.push_back(read_layer(child));
            }
        }
        report_unknown_children(
            parent, {"layer", "objectgroup", "imagelayer", "group", "tileset", "editorsettings"},
            diagnostics_);
        return layers;
    }

private:
    SourceLayer read_layer(const Element& element) {
        SourceLayer source_layer{{element.get_int("id", 0, 0, limits::max_id),
                                  element.get_string("name"), Group{}, read_layer_style(element),
                                  element.get_string("class")}};
        read_properties(element, source_layer.layer.properties, diagnostics_);
        if (element.get_string("mode", "normal") != "normal") {
            diagnostics_.add(
                std::format("the blend mode of {} is left out", element.get_description()));
        }
        if (element.get_tag() == "group") {
            source_layer.layers = read_layers(element);
        } else if (element.get_tag() == "layer") {
            source_layer.layer.content = TileLayer{};
            source_layer.cells = read_cells(element, make_layer_progress(element));
        } else if (element.get_tag() == "imagelayer") {
            source_layer.layer.content = read_image_layer(element);
            // Before Tiled 0.15 its position was in x and y.
            source_layer.layer.style.offset =
                element.get_vec("offsetx", "offsety", element.get_vec("x", "y"));
        } else {
            source_layer.layer.content = ObjectLayer{
                {}, {}, element.get_string("draworder") != "index", element.get_color("color")};
            for (const Element& object : element.get_children("object")) {
                source_layer.objects.push_back(
                    read_object(object, get_template(object), diagnostics_));
            }
        }
        return source_layer;
    }

    Progress make_layer_progress(const Element& layer) {
        const double start_fraction = completed_fraction_;
        completed_fraction_ +=
            double(count_declared_cells(layer)) / std::max(double(totals_.cell_count), 1.0);
        return progress_.make_subrange(start_fraction, completed_fraction_);
    }

    ImageLayer read_image_layer(const Element& element) {
        ImageLayer layer{.repeat_x = element.get_bool("repeatx"),
                         .repeat_y = element.get_bool("repeaty")};
        if (const auto image = element.find_child("image")) {
            layer.color_key = image->get_color("trans");
            try {
                layer.image = read_image(*image, images_);
            } catch (const Error& error) {
                diagnostics_.add(std::format("the picture of {} is left out: {}",
                                             element.get_description(), error.what()));
            }
        }
        return layer;
    }

    SourceObject get_template(const Element& object) {
        const std::string file = object.get_path("template");
        const auto [entry, is_new] = templates_.try_emplace(file);
        if (is_new && !file.empty()) {
            try {
                entry->second = read_template(Element::open(path_from_utf8(file), "template"));
                diagnostics_.add(
                    std::format("objects made from the template {} no longer follow it",
                                object.get_string("template")));
            } catch (const Error& error) {
                diagnostics_.add(std::format("a template is left out: {}", error.what()));
            }
        }
        return entry->second;
    }

    SourceObject read_template(const Element& root) {
        const auto object = root.find_child("object");
        SourceObject source_object =
            object ? read_object(*object, {}, diagnostics_) : SourceObject{};
        if (const auto tileset = root.find_child("tileset"); tileset && source_object.gid != 0) {
            const Gid id = clear_gid_flags(source_object.gid) - tileset->get_int("firstgid", 1);
            source_object.gid = make_gid(clear_gid_flags(get_first_gid(*tileset) + id),
                                         get_gid_flips(source_object.gid));
        }
        return source_object;
    }

    /// A template has its own gid numbering, and may use a tileset that the map does not list.
    Gid get_first_gid(const Element& reference) {
        constexpr Gid gid_range_size = 1 << 20;
        auto& tilesets = source_.tilesets;
        const auto it =
            std::ranges::find(tilesets, reference.get_path("source"), &SourceTileset::file);
        if (it != tilesets.end()) {
            return it->first_gid;
        }
        unlisted_gid_count_ += gid_range_size;
        tilesets.push_back(read_tileset(reference, images_, diagnostics_));
        return tilesets.back().first_gid = gid_number_mask - unlisted_gid_count_;
    }

    SourceMap& source_;
    ImageFileCache& images_;
    Diagnostics& diagnostics_;
    Progress progress_;
    DeclaredTotals totals_;
    double completed_fraction_ = 0;
    std::map<std::string, SourceObject> templates_;
    Gid unlisted_gid_count_ = 0;
};

Map read_map_settings(const Element& element, Diagnostics& diagnostics) {
    if (const std::string orientation = element.get_string("orientation", "orthogonal");
        orientation != "orthogonal") {
        throw Error(std::format("this map is {}, and Ecotone takes only orthogonal maps, not "
                                "isometric or hexagonal ones",
                                orientation));
    }
    const auto read_tile_side = [&](const char* name) {
        return int(element.get_required_int64(name, limits::min_tile_size, limits::max_tile_size));
    };
    const auto read_map_side = [&](const char* name) {
        return element.get_int(name, 0, 0, limits::max_map_side);
    };
    Map map{.size = {read_map_side("width"), read_map_side("height")},
            .tile_size = {read_tile_side("tilewidth"), read_tile_side("tileheight")},
            .next_layer_id = element.get_int("nextlayerid", 1, 0, limits::max_id),
            .next_object_id = element.get_int("nextobjectid", 1, 0, limits::max_id),
            .background = element.get_color("backgroundcolor"),
            .class_name = element.get_string("class"),
            .imported_from = to_absolute_utf8(element.get_file())};
    read_properties(element, map.properties, diagnostics);
    if (element.get_vec("parallaxoriginx", "parallaxoriginy") != Vec{}) {
        diagnostics.add("the map's parallax origin is left out");
    }
    if (element.get_vec("skewx", "skewy") != Vec{}) {
        diagnostics.add("the map's skew is left out");
    }
    return map;
}

void crop_infinite_map(SourceMap& source, Diagnostics& diagnostics) {
    Rect used_bounds;
    for_each_layer(source.layers, [&](const SourceLayer& layer) {
        used_bounds = used_bounds | compute_used_bounds(layer.cells);
    });
    if (!used_bounds.empty()) {
        source.origin = align_to_chunks(used_bounds).get_origin();
        source.map.size = align_to_chunks(used_bounds).size();
    }
    const Size size = source.map.size;
    check_map_size(size);
    diagnostics.add(
        std::format("the infinite map becomes one of {}x{} tiles, whose top left tile was "
                    "at {},{}",
                    size.width, size.height, source.origin.x, source.origin.y));
}

void resize_layers_to_map(SourceMap& source, Diagnostics& diagnostics) {
    std::int64_t cell_count = 0;
    for_each_layer(source.layers, [&](const SourceLayer& source_layer) {
        cell_count += source_layer.cells.is_empty() ? 0 : source.map.size.get_area();
    });
    if (cell_count > max_total_cell_count) {
        throw Error(format_cell_limit_error());
    }
    for_each_layer(source.layers, [&](SourceLayer& source_layer) {
        if (source_layer.layer.as<TileLayer>() == nullptr) {
            return;
        }
        if (const auto removed_tile_count = resize_cells(
                source_layer.cells, Rect::from_origin_size(source.origin, source.map.size))) {
            diagnostics.add(
                std::format("{} tiles of layer \"{}\" lie outside the map, and are left out",
                            removed_tile_count, source_layer.layer.name));
        }
    });
}

} // namespace

SourceMap read_map(const Element& element, Diagnostics& diagnostics, const Progress& progress) {
    SourceMap source{read_map_settings(element, diagnostics)};
    const bool is_infinite = element.get_bool("infinite");
    if (!is_infinite) {
        check_map_size(source.map.size);
    }
    DeclaredTotals totals;
    totals.add_layers(element);
    const std::string render_order = element.get_string("renderorder", "right-down");
    source.is_right_to_left = render_order.starts_with("left");
    source.is_bottom_to_top = render_order.ends_with("up");
    if (source.is_right_to_left || source.is_bottom_to_top) {
        diagnostics.add(std::format(
            "the map keeps the look of its render order, {}, but not the setting", render_order));
    }

    ImageFileCache images;
    for (const Element& tileset : element.get_children("tileset")) {
        if (source.tilesets.size() == limits::max_sheet_count) {
            tileset.throw_error(
                std::format("a map has at most {} tilesets", limits::max_sheet_count));
        }
        source.tilesets.push_back(read_tileset(tileset, images, diagnostics));
    }
    source.layers = MapReader(source, images, diagnostics, progress, totals).read_layers(element);
    std::ranges::stable_sort(source.tilesets, {}, &SourceTileset::first_gid);

    if (is_infinite) {
        crop_infinite_map(source, diagnostics);
    }
    resize_layers_to_map(source, diagnostics);
    return source;
}

} // namespace ecotone::tiled
