#include "render/patch_grid.hpp"

#include "image/blend.hpp"

namespace ecotone {
namespace {

using Patch = PatchPool::Patch;

/// Maps each target pixel along one axis to a cell and a texel of that cell's patch.
struct AxisMapping {
    AxisMapping(int begin_pixel, int end_pixel, double origin, double cell_length, int cell_count,
                int texel_count) {
        for (int pixel = begin_pixel; pixel < end_pixel; ++pixel) {
            const double cell_position = (pixel + 0.5 - origin) / cell_length;
            if (cell_position < 0 || cell_position >= cell_count) {
                continue;
            }
            const int cell = int(cell_position);
            if (texels.empty()) {
                first_pixel = pixel;
                first_cell = cell;
            }
            cell_offsets.resize(cell - first_cell + 1, int(texels.size()));
            texels.push_back(std::uint32_t((cell_position - cell) * texel_count));
        }
        cell_offsets.push_back(int(texels.size()));
    }

    int get_cell_count() const { return int(cell_offsets.size()) - 1; }

    int first_pixel = 0;
    int first_cell = 0;
    /// Start index in `texels` of each cell, followed by the end index of the last cell.
    std::vector<int> cell_offsets;
    std::vector<std::uint32_t> texels;
};

class PatchGridPainter {
public:
    PatchGridPainter(const Surface& surface, Size grid_size, Vec cell_size, const PatchPool& pool)
        : surface_(surface), pool_(pool),
          x_axis_(surface.clip_rect.x, surface.clip_rect.get_right(), surface.origin.x, cell_size.x,
                  grid_size.width, pool.size().width),
          y_axis_(surface.clip_rect.y, surface.clip_rect.get_bottom(), surface.origin.y,
                  cell_size.y, grid_size.height, pool.size().height),
          gather_offsets_(x_axis_.texels.size()), scratch_(gather_offsets_.size()) {}

    void paint(const PatchRowReader& read_patch_row) {
        std::vector<Patch> patches(x_axis_.get_cell_count());
        for (int row = 0; row < y_axis_.get_cell_count() && !patches.empty(); ++row) {
            read_patch_row({x_axis_.first_cell, y_axis_.first_cell + row}, patches);
            for (int first = 0; first < x_axis_.get_cell_count();) {
                first = patches[first].offset == Patch::no_offset ? first + 1
                                                                  : paint_run(patches, first, row);
            }
        }
    }

private:
    /// Paints from index `first` up to the next empty patch, and returns the end index.
    int paint_run(std::span<const Patch> patches, int first, int row) {
        bool is_opaque = surface_.tint == white;
        int last = first;
        for (; last < std::ssize(patches) && patches[last].offset != Patch::no_offset; ++last) {
            is_opaque = is_opaque && patches[last].opaque;
            for (int x = x_axis_.cell_offsets[last], end = x_axis_.cell_offsets[last + 1]; x < end;
                 ++x) {
                gather_offsets_[x] = patches[last].offset + x_axis_.texels[x];
            }
        }
        const int left = x_axis_.cell_offsets[first];
        const int count = x_axis_.cell_offsets[last] - left;
        const Color* gathered_row = nullptr;
        for (int y = y_axis_.cell_offsets[row]; y < y_axis_.cell_offsets[row + 1]; ++y) {
            Color* target = &surface_.target[{x_axis_.first_pixel + left, y_axis_.first_pixel + y}];
            if (gathered_row == nullptr || y_axis_.texels[y] != y_axis_.texels[y - 1]) {
                Color* out = is_opaque ? target : scratch_.data();
                gather_row(pool_.data() + std::size_t{y_axis_.texels[y]} * pool_.size().width,
                           &gather_offsets_[left], out, count);
                gathered_row = out;
            }
            if (!is_opaque) {
                blend_row(gathered_row, target, count, surface_.tint);
            } else if (gathered_row != target) {
                std::copy_n(gathered_row, count, target);
            }
        }
        return last;
    }

    const Surface& surface_;
    const PatchPool& pool_;
    AxisMapping x_axis_;
    AxisMapping y_axis_;
    std::vector<std::uint32_t> gather_offsets_;
    std::vector<Color> scratch_;
};

} // namespace

Patch PatchPool::add_patch(std::span<const Color> source_pixels) {
    std::uint8_t alpha_or = 0;
    std::uint8_t alpha_and = 255;
    for (const Color pixel : source_pixels) {
        alpha_or |= pixel.a;
        alpha_and &= pixel.a;
    }
    if (alpha_or == 0) {
        return {};
    }
    const auto offset = std::uint32_t(pixels_.size());
    pixels_.insert(pixels_.end(), source_pixels.begin(), source_pixels.end());
    return {offset, alpha_and == 255};
}

void draw_patch_grid(const Surface& surface, Size grid_size, Vec cell_size, const PatchPool& pool,
                     const PatchRowReader& read_patch_row) {
    PatchGridPainter(surface, grid_size, cell_size, pool).paint(read_patch_row);
}

} // namespace ecotone
