#include "core/limits.hpp"
#include "formats/collider_properties.hpp"
#include "formats/source/source_art.hpp"
#include "formats/tiled/read/read.hpp"
#include "formats/tiled/read/read_common.hpp"
#include "image/png.hpp"

#include <format>

namespace ecotone::tiled {
namespace {

/// `name` is an alignment such as "topleft" or "center".
Vec parse_object_alignment(std::string_view name) {
    if (name == "unspecified") {
        return {0, 1};
    }
    return {name.ends_with("left")    ? 0
            : name.ends_with("right") ? 1
                                      : 0.5,
            name.starts_with("top")      ? 0
            : name.starts_with("bottom") ? 1
                                         : 0.5};
}

class TilesetReader {
public:
    TilesetReader(const Element& element, SourceTileset& tileset, ImageFileCache& images,
                  Diagnostics& diagnostics)
        : element_(element), tileset_(tileset), images_(images), diagnostics_(diagnostics) {}

    void read() {
        read_settings();
        const std::vector<Element> tiles = element_.get_children("tile");
        if (const auto image = element_.find_child("image")) {
            add_sheet(*image);
        } else {
            for (const Element& tile : tiles) {
                add_collection_image(tile);
            }
        }
        if (!tileset_.sheets.empty()) {
            read_properties(element_, tileset_.sheets.front().properties, diagnostics_);
        }
        for (const Element& tile : tiles) {
            read_tile_metadata(tile);
        }
        tileset_.wang_sets = read_wang_sets(element_, diagnostics_);
        report_unknown_children(element_,
                                {"image", "tile", "tileoffset", "grid", "transformations",
                                 "terraintypes", "wangsets", "editorsettings"},
                                diagnostics_);
    }

private:
    void read_settings() {
        tileset_.name = element_.get_string("name", tileset_.name);
        tileset_.tile_size = {element_.get_int("tilewidth", 0, 0, limits::max_map_side),
                              element_.get_int("tileheight", 0, 0, limits::max_map_side)};
        tileset_.anchor =
            parse_object_alignment(element_.get_string("objectalignment", "unspecified"));
        tileset_.is_drawn_at_grid_size = element_.get_string("tilerendersize") == "grid";
        tileset_.preserves_aspect_ratio = element_.get_string("fillmode") == "preserve-aspect-fit";
        if (const auto offset = element_.find_child("tileoffset")) {
            tileset_.offset = {offset->get_double("x", 0, limits::max_sheet_side),
                               offset->get_double("y", 0, limits::max_sheet_side)};
        }
        if (const auto transformations = element_.find_child("transformations")) {
            tileset_.transforms = {transformations->get_bool("hflip"),
                                   transformations->get_bool("vflip"),
                                   transformations->get_bool("rotate"),
                                   transformations->get_bool("preferuntransformed")};
        }
        if (!element_.get_string("class").empty()) {
            diagnostics_.add(
                std::format("the class of {} is left out", element_.get_description()));
        }
    }

    void add_sheet(const Element& image) {
        if (Rect::from_size(tileset_.tile_size).empty()) {
            element_.throw_error("its tiles have no size");
        }
        validate_image_size(tileset_.tile_size.width, tileset_.tile_size.height);
        const int margin = element_.get_int("margin", 0, 0, limits::max_sheet_side);
        const int spacing = element_.get_int("spacing", 0, 0, limits::max_tile_size);
        tileset_.sheets.push_back({read_image(image, images_),
                                   {tileset_.tile_size, {margin, margin}, spacing},
                                   image.get_color("trans")});
        if (tileset_.sheets.back().image.get_image().get_bounds().empty()) {
            image.throw_error("names no picture");
        }
        if (const std::string file = image.get_path("source");
            !file.empty() &&
            tileset_.sheets.back().image.get_location().kind == ResourceLocation::Kind::embedded) {
            tileset_.sheets.back().source = make_still_source(path_from_utf8(file));
        }
    }

    void add_collection_image(const Element& tile) {
        const auto image = tile.find_child("image");
        if (!image) {
            return;
        }
        if (tileset_.sheets.size() == limits::max_sheet_count) {
            element_.throw_error(
                std::format("a collection has at most {} pictures", limits::max_sheet_count));
        }
        LazyImage pixels;
        try {
            pixels = read_image(*image, images_);
        } catch (const Error& error) {
            tileset_.load_error = error.what();
            return;
        }
        const auto read_dimension = [&](const char* name) {
            return tile.get_int(name, 0, 0, limits::max_sheet_side);
        };
        const Rect image_bounds = pixels.get_image().get_bounds();
        const Rect declared_region{read_dimension("x"), read_dimension("y"),
                                   read_dimension("width"), read_dimension("height")};
        const Rect region = declared_region.empty() ? image_bounds : declared_region & image_bounds;
        if (std::max(region.width, region.height) > limits::max_map_side) {
            tile.throw_error(
                std::format("a tile is at most {} pixels a side", limits::max_map_side));
        }
        if (!region.empty()) {
            tileset_.sheet_index_by_tile_id[tile.get_int("id")] = int(tileset_.sheets.size());
            tileset_.sheets.push_back({pixels, {region.size(), region.get_origin()}});
        }
    }

    void read_tile_metadata(const Element& element) {
        const SheetTile tile = tileset_.find_tile(element.get_int("id"));
        if (!tile.has_art()) {
            diagnostics_.add(std::format("{} of {} has no picture, and is left out",
                                         element.get_description(), element_.get_description()));
            return;
        }
        Sheet& sheet = tileset_.sheets[tile.sheet];
        TileMetadata metadata = sheet.get_tile_metadata(tile.get_cell());
        metadata.weight = std::max(element.get_double("probability", metadata.weight, 1e6), 0.0);
        metadata.class_name =
            element.get_string("class", element.get_string("type", metadata.class_name));
        for (const Element& group : element.get_children("objectgroup")) {
            read_properties(group, metadata.properties, diagnostics_);
            read_collision(group, metadata.collision);
        }
        read_properties(element, metadata.properties, diagnostics_);
        read_animation(element, sheet, metadata.animation);
        if (metadata != TileMetadata{}) {
            sheet.tile_metadata[tile.get_cell()] = std::move(metadata);
        }
    }

    void read_collision(const Element& group, Colliders& colliders) {
        for (const Element& element : group.get_children("object")) {
            Object object = read_object(element, {}, diagnostics_).object;
            colliders.push_back({object.shape, extract_collider_kind(object.properties)});
            if (!object.name.empty() || !object.class_name.empty() || !object.properties.empty()) {
                diagnostics_.add(std::format(
                    "the names, classes and properties of the collision shapes in {} are left out",
                    element_.get_description()));
            }
        }
    }

    void read_animation(const Element& element, Sheet& sheet, std::vector<SheetFrame>& animation) {
        std::vector<SheetTile> frames;
        for (const Element& frame : element.get_list_items("animation", "frame")) {
            const SheetTile frame_tile = tileset_.find_tile(frame.get_int("tileid"));
            if (!frame_tile.has_art()) {
                diagnostics_.add(std::format("a frame of {} of {} has no picture, and is left out",
                                             element.get_description(),
                                             element_.get_description()));
                continue;
            }
            if (frames.size() == limits::max_frame_count) {
                diagnostics_.add(std::format("{} of {} keeps only its first {} frames",
                                             element.get_description(), element_.get_description(),
                                             limits::max_frame_count));
                break;
            }
            // Tiled holds a frame with duration 0 indefinitely.
            const int duration_ms =
                std::min(frame.get_int("duration"), limits::max_frame_duration_ms);
            animation.push_back({frame_tile.get_cell(),
                                 duration_ms == 0 ? limits::max_frame_duration_ms : duration_ms});
            frames.push_back(frame_tile);
        }
        if (!frames.empty() && !tileset_.sheet_index_by_tile_id.empty()) {
            pack_animation_frames(sheet, frames, animation);
        }
    }

    /// Frames must be in their tile's sheet, so an image collection tile gets a new sheet that
    /// contains them.
    void pack_animation_frames(Sheet& sheet, std::span<const SheetTile> frames,
                               std::span<SheetFrame> animation) const {
        const Size size = sheet.grid.tile_size;
        const int column_count = int(std::sqrt(frames.size())) + 1;
        validate_image_size(std::int64_t{column_count} * size.width,
                            std::int64_t{column_count} * size.height);
        const SheetGrid grid{size};
        Image packed_image({column_count * size.width, column_count * size.height});
        packed_image.paste(sheet.get_tile_image({}), {});
        for (int i = 0; i < std::ssize(frames); ++i) {
            animation[i].cell = {(i + 1) % column_count, (i + 1) / column_count};
            packed_image.paste(
                tileset_.sheets[frames[i].sheet].get_tile_image({}).get_resized(size),
                grid.get_cell_rect(animation[i].cell).get_origin());
        }
        sheet.image = LazyImage(std::move(packed_image));
        sheet.grid = grid;
    }

    const Element& element_;
    SourceTileset& tileset_;
    ImageFileCache& images_;
    Diagnostics& diagnostics_;
};

} // namespace

SourceTileset read_external_tileset(const Element& root, Diagnostics& diagnostics) {
    SourceTileset tileset{.name = to_utf8(root.get_file().stem())};
    ImageFileCache images;
    TilesetReader(root, tileset, images, diagnostics).read();
    if (!tileset.load_error.empty()) {
        throw Error(tileset.load_error);
    }
    return tileset;
}

SourceTileset read_tileset(const Element& element, ImageFileCache& images,
                           Diagnostics& diagnostics) {
    const Path file = path_from_utf8(element.get_path("source"));
    SourceTileset tileset{Gid(element.get_int("firstgid", 1, 1, gid_number_mask)),
                          to_utf8(file.stem()), to_utf8(file)};
    try {
        const Element root = file.empty() ? element : Element::open(file, "tileset");
        TilesetReader(root, tileset, images, diagnostics).read();
    } catch (const FileError& error) {
        tileset = {tileset.first_gid, tileset.name, tileset.file, error.what()};
    }
    return tileset;
}

} // namespace ecotone::tiled
