#include "pack/sprite_regions.hpp"

#include "detect/edges.hpp"

#include <numeric>
#include <ranges>

namespace ecotone {
namespace {

/// Fainter pixels, such as a glow, would connect separate sprites.
constexpr int min_sprite_alpha = 24;
constexpr int max_sprite_side = 512;
constexpr std::array<Point, 4> side_offsets{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

struct SpriteComponent {
    Rect bounds{};
    int pixel_count = 0;
    int perimeter = 0;
    /// The part of `perimeter` where the art is cut off at a cell border, without an outline.
    int cut_length = 0;
};

class SpriteSegmenter {
public:
    SpriteSegmenter(const Image& image, const SheetGrid& grid)
        : image_(image), grid_(grid), labels_(image.get_pixels().size(), -1),
          outline_color_(find_outline_color()) {
        for_each_point(image.get_bounds(), [&](Point p) {
            if (is_visible(p) && get_label(p) < 0) {
                label_component(p);
            }
        });
    }

    std::vector<Rect> find_regions() const {
        std::vector<int> order(components_.size());
        std::ranges::iota(order, 0);
        std::ranges::stable_sort(order, std::greater{}, [&](int label) {
            return components_[label].bounds.size().get_area();
        });
        std::vector<Rect> regions;
        std::vector<bool> is_absorbed(components_.size());
        for (const int label : order) {
            if (!is_absorbed[label] && is_sprite(components_[label])) {
                if (const std::optional<Rect> region = absorb_details(label, is_absorbed)) {
                    regions.push_back(*region);
                }
            }
        }
        std::ranges::sort(regions, {}, [&](Rect region) {
            return std::tuple(get_cell(region.get_origin()), region.get_origin());
        });
        return regions;
    }

private:
    bool is_visible(Point p) const {
        return image_.get_bounds().contains(p) && image_[p].a >= min_sprite_alpha;
    }
    /// `inward` points from `p` to the inside of the sprite.
    bool is_outline(Point p, Point inward) const {
        const auto get_brightness = [&](Point position) {
            return image_[position].r + image_[position].g + image_[position].b;
        };
        // An outline may also be a darker shade of the color beside it.
        return (outline_color_ && compute_color_difference(image_[p], *outline_color_) <= 12) ||
               (is_visible(p + inward) && 6 * get_brightness(p) < 5 * get_brightness(p + inward));
    }
    std::size_t get_index(Point p) const { return std::size_t(p.y) * image_.get_width() + p.x; }
    int get_label(Point p) const { return labels_[get_index(p)]; }

    /// Spacing belongs to the cell before it. `p` may be one pixel outside the image.
    Point get_cell(Point p) const {
        const auto divide = [&](int offset, int side) {
            return offset < 0 ? -1 : offset / (side + grid_.spacing);
        };
        return {divide(p.x - grid_.margin.x, grid_.tile_size.width),
                divide(p.y - grid_.margin.y, grid_.tile_size.height)};
    }

    /// The color of most pixels on the silhouettes, if there is one.
    std::optional<Color> find_outline_color() const {
        std::map<Color, int> counts;
        int total_count = 0;
        for_each_point(image_.get_bounds().get_expanded(-1), [&](Point p) {
            if (is_visible(p) && std::ranges::any_of(side_offsets, [&](Point offset) {
                    return !is_visible(p + offset);
                })) {
                ++counts[image_[p]];
                ++total_count;
            }
        });
        const auto most_frequent =
            std::ranges::max_element(counts, {}, &std::pair<const Color, int>::second);
        return !counts.empty() && 5 * most_frequent->second > 2 * total_count
                   ? std::optional(most_frequent->first)
                   : std::nullopt;
    }

    /// True if the art of `cell` continues into the next cell in the direction `step`.
    bool is_continuous(Point cell, Point step) const {
        const Rect next_cell = grid_.get_cell_rect(cell + step);
        const Rect first_line =
            Rect::from_origin_size(next_cell.get_origin(), step.x != 0 ? Size{1, next_cell.height}
                                                                       : Size{next_cell.width, 1});
        const auto measure_gradient = [&](Point p) {
            const auto get_color = [&](Point position) {
                return is_visible(position) ? image_[position] : Color{};
            };
            return std::min(compute_color_difference(get_color(p - step), get_color(p)), 64);
        };
        int contact_count = 0;
        int outline_count = 0;
        int seam_gradient = 0;
        int inner_gradient = 0;
        for_each_point(first_line, [&](Point p) {
            seam_gradient += measure_gradient(p);
            inner_gradient += measure_gradient(p - step) + measure_gradient(p + step);
            if (is_visible(p) && is_visible(p - step)) {
                ++contact_count;
                outline_count +=
                    is_outline(p, step) || is_outline(p - step, Point{} - step) ? 1 : 0;
            }
        });
        return 10 * outline_count <= 9 * contact_count &&
               seam_gradient <= inner_gradient + 16 * contact_count;
    }

    /// `offset` is one of `side_offsets`, or a diagonal.
    bool is_connected(Point p, Point offset) {
        if (!is_visible(p + offset)) {
            return false;
        }
        const Point cell = get_cell(p);
        const Point step = get_cell(p + offset) - cell;
        if (step == Point{} || (offset.x != 0 && offset.y != 0)) {
            return step == Point{};
        }
        const auto key =
            step.x + step.y > 0 ? std::pair(cell, step) : std::pair(cell + step, Point{} - step);
        const auto [entry, is_new] = seam_continuities_.try_emplace(key);
        if (is_new) {
            entry->second = is_continuous(key.first, key.second);
        }
        return entry->second;
    }

    void label_component(Point seed) {
        SpriteComponent component;
        std::vector pending{seed};
        labels_[get_index(seed)] = int(components_.size());
        while (!pending.empty()) {
            const Point p = pending.back();
            pending.pop_back();
            component.bounds = component.bounds | Rect::from_origin_size(p, {1, 1});
            ++component.pixel_count;
            for (const Direction direction : directions) {
                const Point offset = to_offset(direction);
                if (is_connected(p, offset)) {
                    if (get_label(p + offset) < 0) {
                        labels_[get_index(p + offset)] = get_label(seed);
                        pending.push_back(p + offset);
                    }
                } else if (offset.x == 0 || offset.y == 0) {
                    ++component.perimeter;
                    // A sprite may stand on the bottom of its cell.
                    const bool is_cut = offset.y <= 0 && !is_outline(p, Point{} - offset) &&
                                        !grid_.get_cell_rect(get_cell(p)).contains(p + offset);
                    component.cut_length += is_cut ? 1 : 0;
                }
            }
        }
        components_.push_back(component);
    }

    bool is_sprite(const SpriteComponent& component) const {
        const auto [width, height] = component.bounds.size();
        const auto [tile_width, tile_height] = grid_.tile_size;
        const bool is_whole_cells =
            width % tile_width == 0 && height % tile_height == 0 &&
            100 * std::int64_t{component.pixel_count} > 97 * component.bounds.size().get_area();
        const bool is_large = width > 3 * tile_width / 2 && height > 3 * tile_height / 2;
        return std::min(width, height) >= 3 && std::max(width, height) <= max_sprite_side &&
               component.pixel_count >= std::max(12, tile_width * tile_height / 32) &&
               !is_whole_cells && 6 * component.cut_length <= component.perimeter &&
               (is_large || 4 * component.cut_length <= 3 * tile_width);
    }

    /// Extends a sprite by its detached details: the components within its bounds, or within its
    /// cell if it has only one. Empty if the result would show much of another component.
    std::optional<Rect> absorb_details(int label, std::vector<bool>& is_absorbed) const {
        const SpriteComponent& sprite = components_[label];
        const Rect cell = grid_.get_cell_rect(get_cell(sprite.bounds.get_origin()));
        const bool is_in_one_cell = (cell & sprite.bounds) == sprite.bounds;
        const Rect area = (is_in_one_cell ? cell : sprite.bounds) & image_.get_bounds();
        Rect region = sprite.bounds;
        std::vector<int> detail_labels;
        int foreign_count = 0;
        for_each_point(area, [&](Point p) {
            if (get_label(p) < 0 || get_label(p) == label) {
                return;
            }
            const SpriteComponent& other = components_[get_label(p)];
            if ((other.bounds & area) == other.bounds && !is_absorbed[get_label(p)]) {
                region = region | other.bounds;
                detail_labels.push_back(get_label(p));
            } else {
                foreign_count += sprite.bounds.contains(p) ? 1 : 0;
            }
        });
        if (50 * foreign_count > sprite.pixel_count) {
            return std::nullopt;
        }
        is_absorbed[label] = true;
        for (const int detail_label : detail_labels) {
            is_absorbed[detail_label] = true;
        }
        return region;
    }

    const Image& image_;
    SheetGrid grid_;
    /// For each pixel, an index into `components_`, or -1.
    std::vector<int> labels_;
    std::optional<Color> outline_color_;
    std::vector<SpriteComponent> components_;
    /// By the arguments of `is_continuous`.
    std::map<std::pair<Point, Point>, bool> seam_continuities_;
};

} // namespace

std::vector<Rect> find_sprite_regions(const Image& image, const SheetGrid& grid) {
    return image.is_opaque() ? std::vector<Rect>{} : SpriteSegmenter(image, grid).find_regions();
}

} // namespace ecotone
