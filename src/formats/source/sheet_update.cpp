#include "formats/source/sheet_update.hpp"

#include "core/unique_names.hpp"
#include "image/png.hpp"
#include "map/map_resources.hpp"
#include "tileset/prop_placement.hpp"

#include <format>
#include <ranges>

namespace ecotone {
namespace {

/// Null if the image cannot be loaded.
const Image* try_load_sheet_image(const Sheet& sheet) {
    try {
        return &sheet.image.get_image();
    } catch (const Error&) {
        return nullptr;
    }
}

/// Pastes each frame a whole number of rows below the last, so that all are on `grid`.
void stack_source_frames(const SourceArt& art, SheetGrid grid, SheetUpdate& update) {
    const Image& first_frame = art.get_first_frame();
    const int row_pitch = grid.tile_size.height + grid.spacing;
    const int rows_per_frame = (first_frame.get_height() + row_pitch - 1) / row_pitch;
    const std::int64_t height =
        (std::ssize(art.frames) - 1) * rows_per_frame * row_pitch + first_frame.get_height();
    validate_image_size(first_frame.get_width(), height);
    Image image({first_frame.get_width(), int(height)});
    for (int index = 0; const LazyImage& frame : art.frames) {
        image.paste(frame.get_image(), {0, index++ * rows_per_frame * row_pitch});
    }
    update.image = LazyImage(std::move(image));

    for_each_point(Rect::from_size(grid.get_size_in_cells(first_frame.size())), [&](Point cell) {
        const Image tile = first_frame.get_cropped(grid.get_cell_rect(cell));
        if (std::ranges::all_of(art.frames, [&](const LazyImage& frame) {
                return frame.get_image().get_cropped(grid.get_cell_rect(cell)) == tile;
            })) {
            return;
        }
        for (const auto& [frame_index, duration_ms] : art.animation) {
            (*update.animations)[cell].push_back(
                {cell + Point{0, frame_index * rows_per_frame}, duration_ms});
        }
    });
}

} // namespace

SheetUpdate make_sheet_update(const SourceArt& art, const Sheet& sheet) {
    SheetUpdate update{art.source, art.frames.front()};
    const Image* previous_image = try_load_sheet_image(sheet);
    const bool had_frames = previous_image != nullptr &&
                            previous_image->get_height() > art.get_first_frame().get_height();
    // The animations of a sheet that has always been a still image are the user's.
    if (!art.animation.empty() || (art.source.tag && had_frames)) {
        update.animations.emplace();
        stack_source_frames(art, sheet.grid, update);
    }
    if (previous_image != nullptr && *previous_image == update.image.get_image()) {
        update.image = sheet.image;
    }
    for (const auto& [name, region, pivot] : art.slices) {
        Prop prop = make_prop(art.get_first_frame().get_cropped(region), region, 0);
        prop.name = name;
        prop.id = std::format("{}/{}", to_utf8(art.path.stem()), name);
        prop.anchor = pivot.value_or(prop.anchor);
        update.props.push_back(std::move(prop));
    }
    return update;
}

std::optional<SheetUpdate> find_sheet_update(const Sheet& sheet) {
    if (list_source_files(sheet.source).empty() ||
        (compute_source_checksum(sheet.source) == sheet.source.checksum &&
         try_load_sheet_image(sheet) != nullptr)) {
        return std::nullopt;
    }
    return run_with_file_context(path_from_utf8(sheet.source.path), [&] {
        return make_sheet_update(reload_source_art(sheet), sheet);
    });
}

void apply_sheet_update(Tileset& tileset, int sheet_index, const SheetUpdate& update) {
    Sheet& sheet = tileset.sheets[sheet_index];
    sheet.source = update.source;
    sheet.image = update.image;
    if (update.animations) {
        for (TileMetadata& metadata : std::views::values(sheet.tile_metadata)) {
            metadata.animation.clear();
        }
        for (const auto& [cell, frames] : *update.animations) {
            sheet.tile_metadata[cell].animation = frames;
        }
        std::erase_if(sheet.tile_metadata,
                      [](const auto& entry) { return entry.second == TileMetadata{}; });
    }
    for (Prop prop : update.props) {
        const auto existing = std::ranges::find(tileset.props, prop.id, &Prop::id);
        if (existing == tileset.props.end()) {
            prop.sheet = sheet_index;
            prop.name = make_unique_name(prop.name, [&](std::string_view name) {
                return tileset.find_prop_by_name(name) != nullptr;
            });
            tileset.props.push_back(std::move(prop));
        } else if (existing->sheet == sheet_index && existing->region != prop.region) {
            existing->region = prop.region;
            existing->anchor = prop.anchor;
            existing->footprint = prop.footprint;
        }
    }
}

Tileset refresh_sheets(Tileset tileset) {
    for (int index = 0; index < std::ssize(tileset.sheets); ++index) {
        if (const std::optional<SheetUpdate> update = find_sheet_update(tileset.sheets[index])) {
            apply_sheet_update(tileset, index, *update);
        }
    }
    return tileset;
}

Map refresh_sheets(Map map) {
    transform_tilesets(map, [](const TilesetPtr& tileset) {
        Tileset refreshed = refresh_sheets(*tileset);
        return refreshed == *tileset ? tileset : make_shared_tileset(std::move(refreshed));
    });
    return map;
}

} // namespace ecotone
