#include "generate/tileset/sheet_builder.hpp"

#include "core/error.hpp"
#include "image/png.hpp"

#include <format>
#include <ranges>

namespace ecotone::generator {

Point SheetBuilder::allocate(Size size) {
    if (next_cell_.x + size.width > width_) {
        start_row();
    }
    const Point cell = next_cell_;
    next_cell_.x += size.width;
    used_cells_ = used_cells_ | Rect::from_origin_size(cell, size);
    return cell;
}

Size SheetBuilder::get_validated_size() const {
    const Size size = grid_.get_block_rect(used_cells_).size();
    try {
        validate_image_size(size.width, size.height);
    } catch (const Error& error) {
        throw Error(std::format("the sheet {}; use smaller tiles, or fewer terrains or variants",
                                error.what()));
    }
    return size;
}

Sheet SheetBuilder::build_sheet(std::span<BlockPainter> painters) && {
    constexpr int frame_duration_ms = 280;
    Image image(get_validated_size());
    Sheet sheet{.grid = grid_};
    std::map<Point, Image> later_frames;
    start_row();
    for (const Entry& entry : entries_) {
        const auto frames = painters.first(entry.can_animate ? painters.size() : 1) |
                            std::views::transform(entry.draw) | std::ranges::to<std::vector>();
        image.paste(frames.front(), grid_.get_cell_rect(entry.cell).get_origin());
        if (frames.size() == 1) {
            continue;
        }
        for_each_point(Rect::from_size(grid_.get_size_in_cells(frames.front().size())),
                       [&](Point cell) {
                           const auto crop_tile = [&](const Image& frame) {
                               return frame.get_cropped(grid_.get_cell_rect(cell));
                           };
                           if (std::ranges::count(frames, crop_tile(frames.front()), crop_tile) ==
                               std::ssize(frames)) {
                               return;
                           }
                           auto& animation = sheet.tile_metadata[entry.cell + cell].animation;
                           animation.push_back({entry.cell + cell, frame_duration_ms});
                           for (const Image& frame : frames | std::views::drop(1)) {
                               animation.push_back({allocate({1, 1}), frame_duration_ms});
                               later_frames[animation.back().cell] = crop_tile(frame);
                           }
                       });
    }
    image = image.get_cropped(Rect::from_size(get_validated_size()));
    for (const auto& [cell, frame] : later_frames) {
        image.paste(frame, grid_.get_cell_rect(cell).get_origin());
    }
    sheet.image = LazyImage(std::move(image));
    return sheet;
}

} // namespace ecotone::generator
