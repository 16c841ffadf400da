#include "ui/panels/tile_palette.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/source/source_art.hpp"

#include <format>
#include <ranges>

namespace ecotone::ui {
namespace {

/// The layout of a collection, in pixels at 100%.
constexpr SheetGrid collection_grid{.tile_size = {48, 48}, .margin = {2, 2}, .spacing = 4};

std::string get_sheet_title(const Tileset& tileset, int sheet_index) {
    const Sheet& sheet = tileset.sheets[sheet_index];
    if (!sheet.source.path.empty()) {
        return ecotone::get_sheet_name(sheet);
    }
    const ResourceLocation& location = sheet.image.get_location();
    return location.kind == ResourceLocation::Kind::file
               ? to_utf8(path_from_utf8(location.name).stem())
               : tileset.name;
}

/// True if `sheet` has one tile, and at most the frames of its animation besides.
bool is_single_image(const Sheet& sheet) {
    try {
        const auto frame_count = std::ssize(sheet.get_tile_metadata({}).animation);
        const int max_side = int(std::sqrt(frame_count)) + 1;
        const Size size = sheet.get_size_in_cells();
        return size == Size{1, 1} ||
               (size == Size{max_side, max_side} &&
                sheet.image.get_location().kind == ResourceLocation::Kind::embedded);
    } catch (const Error&) {
        return false;
    }
}

/// Fits the content if its tiles stay legible, and otherwise starts at its top left corner.
void set_initial_view(Camera& camera, Size content_size, int tile_height) {
    const double legible_zoom =
        std::exp2(std::round(std::log2(em(1.25F) / double(std::min(tile_height, 64)))));
    const Vec viewport_size = Vec::from_size(camera.get_viewport());
    camera.fit_map();
    if (camera.get_zoom() < legible_zoom) {
        camera.zoom_to(std::max(legible_zoom, viewport_size.x / content_size.width));
        camera.center_on(viewport_size / 2 / camera.get_zoom());
    }
}

} // namespace

SheetGrid TilePalette::Page::get_grid() const {
    return is_collection() ? collection_grid : get_first_sheet().grid;
}

Size TilePalette::Page::get_size_in_cells() const {
    const int count = int(sheet_indices.size());
    const int column_count = std::max(int(std::ceil(std::sqrt(count))), std::min(count, 4));
    return is_collection() ? Size{column_count, (count + column_count - 1) / column_count}
                           : get_first_sheet().get_size_in_cells();
}

Size TilePalette::Page::get_pixel_size() const {
    return is_collection() ? collection_grid.get_block_rect(Rect::from_size(get_size_in_cells()))
                                 .get_expanded(collection_grid.margin.x)
                                 .size()
                           : get_first_sheet().image.get_image().size();
}

SheetTile TilePalette::Page::get_tile(Point cell) const {
    if (!is_collection()) {
        return SheetTile::from_cell(sheet_indices.front(), cell);
    }
    const int index = cell.y * get_size_in_cells().width + cell.x;
    return index < std::ssize(sheet_indices) ? SheetTile::from_cell(sheet_indices[index], {})
                                             : SheetTile{};
}

void TilePalette::update_pages(const EditState& state) {
    if (std::vector<TilesetPtr> tilesets = state.map.get_tilesets(); tilesets != tilesets_) {
        tilesets_ = std::move(tilesets);
        const std::vector<Page> old_pages = std::exchange(pages_, {});
        for (const TilesetPtr& tileset : tilesets_) {
            Page collection{tileset, {}, tileset->name};
            for (int index = 0; index < std::ssize(tileset->sheets); ++index) {
                if (is_single_image(tileset->sheets[index])) {
                    collection.sheet_indices.push_back(index);
                } else {
                    pages_.push_back({tileset, {index}, get_sheet_title(*tileset, index)});
                }
            }
            if (!collection.sheet_indices.empty()) {
                pages_.push_back(std::move(collection));
            }
        }
        // Keep the views and the current page when a tileset is edited, added or removed.
        const int old_index = std::exchange(page_index_, 0);
        for (auto&& [index, page] : std::views::enumerate(pages_)) {
            const auto old_page = std::ranges::find_if(old_pages, [&](const Page& candidate) {
                return candidate.name == page.name && candidate.sheet_indices == page.sheet_indices;
            });
            if (old_page != old_pages.end()) {
                page.camera = old_page->camera;
                page.selected_cells = old_page->selected_cells;
                page_index_ = old_page - old_pages.begin() == old_index ? int(index) : page_index_;
            }
        }
    }
    if (const auto* layer = state.get_active<TileLayer>();
        layer != nullptr && std::exchange(synced_tileset_, layer->tileset) != layer->tileset) {
        if (const auto page = std::ranges::find(pages_, layer->tileset, &Page::tileset);
            page != pages_.end() && pages_[page_index_].tileset != layer->tileset) {
            page_index_ = int(page - pages_.begin());
        }
    }
}

void TilePalette::draw(Ui& ui) {
    update_pages(ui.editor.get_document().get_state());
    ImGui::SetNextItemWidth(-4 * ImGui::GetFrameHeight() - em(0.25F));
    draw_combo_box("##sheet", page_index_,
                   pages_ | std::views::transform(&Page::name) | std::ranges::to<std::vector>());
    ImGui::SameLine(0, em(0.25F));
    int zoom_steps = draw_icon_button(icon.minus, "Smaller") ? -1 : 0;
    ImGui::SameLine(0, 0);
    zoom_steps += draw_icon_button(icon.plus, "Larger") ? 1 : 0;
    ImGui::SameLine(0, 0);
    const bool should_fit = draw_icon_button(icon.fit, "Show the whole sheet");
    ImGui::SameLine(0, 0);
    ui.draw_command_button(icon.folder, "Tile Layer from a Sheet…");
    if (pages_.empty()) {
        return;
    }
    try {
        draw_page(ui, pages_[page_index_], zoom_steps, should_fit);
    } catch (const Error& error) {
        draw_paragraph(error.what(), colors::warning);
    }
}

void TilePalette::draw_page(Ui& ui, Page& page, int zoom_steps, bool should_fit) {
    const Rect cells = Rect::from_size(page.get_size_in_cells());
    const SheetGrid grid = page.get_grid();
    Camera& camera = viewport_.get_camera();
    camera = page.camera.value_or(Camera{});
    const ScopeGuard clip = viewport_.begin("sheet", page.get_pixel_size());
    if (!page.camera) {
        set_initial_view(camera, page.get_pixel_size(), grid.tile_size.height);
    } else if (should_fit) {
        camera.fit_map();
    } else if (zoom_steps != 0) {
        camera.zoom_to(camera.get_stepped_zoom(zoom_steps));
    } else if (camera.get_viewport() != page.camera->get_viewport() && !camera.is_fitted()) {
        // Dragging a divider reveals more of the sheet, and leaves its top left in position.
        camera.pan(page.camera->to_screen({}) - camera.to_screen({}));
    }
    page.camera = camera;

    const Rect visible_pixels = camera.get_visible_rect();
    const Rect visible_cells =
        cells &
        Rect::from_corners(pixel_to_sheet_cell(grid, to_vec(get_top_left(visible_pixels))),
                           pixel_to_sheet_cell(grid, to_vec(get_bottom_right(visible_pixels))));
    if (page.is_collection()) {
        draw_collection(ui, page, visible_cells);
    } else {
        viewport_.draw(ui, page.get_first_sheet());
    }
    draw_tile_marks(page, visible_cells);
    if (!cells.empty()) {
        handle_pointer(ui, page);
    }
}

void TilePalette::draw_collection(Ui& ui, const Page& page, Rect visible_cells) const {
    for_each_point(visible_cells, [&](Point cell) {
        const SheetTile tile = page.get_tile(cell);
        if (!tile.has_art()) {
            return;
        }
        const Rect slot = viewport_.to_screen_rect(collection_grid.get_cell_rect(cell));
        const Vec image_size = Vec::from_size(page.tileset->sheets[tile.sheet].grid.tile_size);
        const double scale = slot.width / std::max(image_size.x, image_size.y);
        const Point size = (image_size * (scale > 1 ? std::floor(scale) : scale)).round_to_point();
        fill_rect(slot, colors::field);
        ui.thumbnails.draw(page.tileset, std::format("image {}", tile.sheet),
                           {slot.x + (slot.width - size.x) / 2, slot.y + (slot.height - size.y) / 2,
                            size.x, size.y},
                           [&] { return page.tileset->get_tile_image(tile); });
    });
}

/// A red corner marks a tile that collides, and a white play sign one that is animated.
void TilePalette::draw_tile_marks(const Page& page, Rect visible_cells) const {
    const SheetGrid grid = page.get_grid();
    const double side =
        std::min(grid.tile_size.height * viewport_.get_zoom() * 0.4, double(em(0.6F)));
    const auto draw_mark = [&](Vec origin, Vec third_vertex, Color color) {
        ImDrawList& draw_list = *ImGui::GetWindowDrawList();
        const ImVec2 first = to_imvec2(origin + Vec{0, side});
        const ImVec2 last = to_imvec2(origin + third_vertex * side);
        draw_list.AddTriangle(first, to_imvec2(origin), last, to_imu32(colors::backdrop), 2);
        draw_list.AddTriangleFilled(first, to_imvec2(origin), last, to_imu32(color));
    };
    for_each_point(side >= 3 ? visible_cells : Rect{}, [&](Point cell) {
        const TileMetadata& metadata = page.tileset->get_tile_metadata(page.get_tile(cell));
        if (metadata.collision.empty() && metadata.animation.empty()) {
            return;
        }
        const Rect rect = viewport_.to_screen_rect(grid.get_cell_rect(cell)).get_expanded(-1);
        if (!metadata.collision.empty()) {
            draw_mark(to_vec(get_top_left(rect)), {1, 0}, colors::error);
        }
        if (!metadata.animation.empty()) {
            draw_mark(to_vec(get_bottom_right(rect)) - Vec{side, side}, {1, 0.5}, white);
        }
    });
}

void TilePalette::handle_pointer(Ui& ui, Page& page) const {
    const Viewport::PointerState& pointer = viewport_.get_pointer();
    const SheetGrid grid = page.get_grid();
    const Rect cells = Rect::from_size(page.get_size_in_cells());
    const Point cell = pixel_to_sheet_cell(grid, pointer.position);
    const Point first_cell = pixel_to_sheet_cell(grid, pointer.press_position);
    const auto has_tile = [&](Point position) {
        return cells.contains(position) && page.get_tile(position).has_art();
    };
    if (pointer.is_held && has_tile(first_cell)) {
        page.selected_cells = Rect::from_corners(first_cell, cells.clamp_point(cell));
    } else if (pointer.is_released && has_tile(first_cell)) {
        TileGrid tiles(page.selected_cells.size());
        for_each_point(tiles.get_bounds(), [&](Point offset) {
            tiles.set(offset, page.get_tile(page.selected_cells.get_origin() + offset));
        });
        ui.defer_action([&ui, stamp = make_tile_stamp({page.tileset, std::move(tiles)}),
                         is_additive = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl] {
            select_stamp(ui.editor, stamp, is_additive);
        });
    } else if (pointer.is_hovered && has_tile(cell)) {
        const SheetTile tile = page.get_tile(cell);
        const TileMetadata& metadata = page.tileset->get_tile_metadata(tile);
        std::vector<std::string> notes{
            page.is_collection() ? get_sheet_title(*page.tileset, tile.sheet) : "",
            metadata.class_name, metadata.collision.empty() ? "" : "collides",
            metadata.animation.empty() ? "" : "animated"};
        std::erase(notes, "");
        draw_highlight(viewport_.to_screen_rect(grid.get_cell_rect(cell)), white);
        draw_tooltip(join(notes, ", "));
    }
    if (!page.selected_cells.empty()) {
        draw_highlight(viewport_.to_screen_rect(grid.get_block_rect(page.selected_cells)),
                       colors::accent);
    }
}

} // namespace ecotone::ui
