#pragma once

#include "core/copy_on_write.hpp"
#include "grid/chunk.hpp"
#include "grid/point_set.hpp"

#include <span>
#include <vector>

namespace ecotone {

/// A 2D array stored as bands (rows) of copy-on-write chunks. Copying costs one pointer per band;
/// comparing two copies takes time proportional to their differences.
template <class T>
class Grid {
public:
    Grid() = default;
    explicit Grid(Size size, T value = {})
        : size_(size), bands_(count_chunks(size.height),
                              CopyOnWrite(Band(count_chunks(size.width), Chunk<T>(value)))) {}

    /// Calls `write_row(y, std::span<T>)` for each row, from the top.
    template <class RowWriter>
    static Grid from_rows(Size size, RowWriter write_row) {
        Grid grid(size);
        const auto width = std::size_t(size.width);
        std::vector<T> rows(width * std::min(chunk_side, size.height));
        for (int band = 0; band < count_chunks(size.height); ++band) {
            for (int y = 0; y < grid.get_clipped_chunk_rect({0, band}).height; ++y) {
                write_row(band * chunk_side + y, std::span(rows).subspan(y * width, width));
            }
            for (int column = 0; column < count_chunks(size.width); ++column) {
                grid.get_mutable_chunk({column, band}) = Chunk<T>::from_cells(
                    make_grid_view(&rows[column * chunk_side],
                                   grid.get_clipped_chunk_rect({column, band}).size(), size.width));
            }
        }
        return grid;
    }

    /// Calls `write_row(y, add)` for each row, from the top; it must call `add(value, length)`
    /// until the row is full. Uniform chunks allocate no cells, so a sparse grid is cheap.
    template <class RowWriter>
    static Grid from_runs(Size size, RowWriter write_row) {
        Grid grid(size);
        grid.is_unmodified_ = false;
        for (int band = 0; band < count_chunks(size.height); ++band) {
            Band chunks =
                make_band_from_runs(grid.get_clipped_chunk_rect({0, band}), size.width, write_row);
            const bool repeats_previous_band =
                band > 0 &&
                std::ranges::equal(chunks, *grid.bands_[band - 1], &Chunk<T>::is_identical_to);
            grid.bands_[band] =
                repeats_previous_band ? grid.bands_[band - 1] : CopyOnWrite(std::move(chunks));
        }
        return grid;
    }

    Size size() const { return size_; }
    Rect get_bounds() const { return Rect::from_size(size_); }
    /// True if nothing has been written since construction from a single value.
    bool is_unmodified() const { return is_unmodified_; }
    const Chunk<T>& get_chunk(Point index) const { return (*bands_[index.y])[index.x]; }

    T at(Point p) const {
        return get_chunk({to_chunk_index(p.x), to_chunk_index(p.y)})
            .at(to_chunk_offset(p.x), to_chunk_offset(p.y));
    }

    void set(Point p, T value) {
        if (at(p) != value) {
            get_mutable_strip({p.y, to_chunk_index(p.x)})[to_chunk_offset(p.x)] = value;
        }
    }

    /// Copies `area`, which must be in bounds, to `output`.
    void read_area(Rect area, GridView<T> output) const {
        for_each_point(get_overlapping_chunks(area), [&](Point index) {
            const Rect overlap = get_chunk_rect(index) & area;
            const Chunk<T>& source = get_chunk(index);
            for (int y = overlap.y; y < overlap.get_bottom(); ++y) {
                source.read_cells(to_chunk_offset(overlap.x), to_chunk_offset(y), overlap.width,
                                  &output[y - area.y, overlap.x - area.x]);
            }
        });
    }

    void read_row(int y, std::span<T> output) const {
        read_area({0, y, size_.width, 1}, make_grid_view(output, {size_.width, 1}));
    }

    /// Samples the points `first`, `first + step`, ... of one row, clamped to the grid, and calls
    /// `write(element, value)` for each element of `output`.
    template <class Output, class Writer>
    void sample_row(Point first, int step, std::span<Output> output, Writer write) const {
        const int y = std::min(first.y, size_.height - 1);
        const auto fill = [&](std::span<Output> elements, T value) {
            for (Output& element : elements) {
                write(element, value);
            }
        };
        for (int x = first.x; !output.empty() && x < size_.width;) {
            const Chunk<T>& chunk = get_chunk({to_chunk_index(x), to_chunk_index(y)});
            const int width = std::min(chunk_side - to_chunk_offset(x), size_.width - x);
            const int count = std::min((width + step - 1) / step, int(output.size()));
            if (chunk.is_uniform()) {
                fill(output.first(count), chunk.at(0, 0));
            } else {
                const T* cells = chunk.get_row(to_chunk_offset(y)) + to_chunk_offset(x);
                for (int i = 0; i < count; ++i) {
                    write(output[i], cells[i * step]);
                }
            }
            output = output.subspan(count);
            x += count * step;
        }
        if (!output.empty()) {
            fill(output, at({size_.width - 1, y}));
        }
    }

    /// Visits each run of equal values in a row as (value, length).
    template <class Visitor>
    void for_each_run(int y, Visitor visit) const {
        T value = at({0, y});
        int start = 0;
        for (Point index{0, to_chunk_index(y)}; index.x < count_chunks(size_.width); ++index.x) {
            const int left = index.x * chunk_side;
            const Bits run_starts = get_chunk(index).find_run_starts(to_chunk_offset(y), value);
            for_each_bit(run_starts & make_bit_mask(0, size_.width - left), [&](int x) {
                visit(value, left + x - start);
                value = get_chunk(index).at(x, to_chunk_offset(y));
                start = left + x;
            });
        }
        visit(value, size_.width - start);
    }

    /// Sets `points`, which must be in bounds, to `value`. Returns the changed points.
    PointSet fill(const PointSet& points, T value) {
        PointSet changed_points = find_points(points, [value](T cell) { return cell != value; });
        if (points.get_strips().size() >= chunk_side) {
            fill_covered_chunks(points, value);
        }
        for (const Strip& strip : changed_points.get_strips()) {
            if (!get_chunk(strip.get_chunk_index()).is_identical_to(Chunk<T>(value))) {
                for_each_bit_run(strip.bits,
                                 [cells = get_mutable_strip(strip), value](int x, int count) {
                                     std::fill_n(cells + x, count, value);
                                 });
            }
        }
        return changed_points;
    }

    /// Replaces the value at each of `points` with `mapper(value)`. Returns the changed points.
    template <class Mapper>
    PointSet transform(const PointSet& points, Mapper mapper) {
        PointSet::Builder changed_points(points.get_strips().size());
        for (const Strip& strip : points.get_strips()) {
            const Chunk<T>* source = &get_chunk(strip.get_chunk_index());
            T* cells = nullptr;
            Bits bits = 0;
            for_each_bit(strip.bits, [&](int x) {
                const T old_value = cells ? cells[x] : source->at(x, to_chunk_offset(strip.y));
                if (const T value = mapper(old_value); value != old_value) {
                    cells = cells ? cells : get_mutable_strip(strip);
                    cells[x] = value;
                    bits |= Bits{1} << x;
                }
            });
            changed_points.add({strip.y, strip.column, bits});
        }
        return std::move(changed_points).build();
    }

    /// The subset of `points`, which must be in bounds, whose values satisfy `predicate`.
    template <class Predicate>
    PointSet find_points(const PointSet& points, Predicate predicate) const {
        PointSet::Builder result(points.get_strips().size());
        for (Strip strip : points.get_strips()) {
            strip.bits &=
                get_chunk(strip.get_chunk_index()).match_row(to_chunk_offset(strip.y), predicate);
            result.add(strip);
        }
        return std::move(result).build();
    }

    template <class Predicate>
    PointSet find_points(Predicate predicate) const {
        PointSet::Builder result;
        std::vector<int> columns;
        for (int band = 0; band < std::ssize(bands_); ++band) {
            collect_columns(band, columns, [&](Point chunk_index) {
                return !get_chunk(chunk_index).is_uniform() ||
                       predicate(get_chunk(chunk_index).at(0, 0));
            });
            add_band(result, band, columns, [&](Point chunk_index, int y) {
                return get_chunk(chunk_index).match_row(y, predicate);
            });
        }
        return std::move(result).build();
    }

    /// The points whose values differ in `other`, which must have the same size.
    PointSet find_differences(const Grid& other) const {
        PointSet::Builder result;
        for (int band = 0; band < std::ssize(bands_); ++band) {
            add_differences(result, band, other);
        }
        return std::move(result).build();
    }

    /// The runs of chunks that are not shared with `other`, which must have the same size. They
    /// cover every difference, and no cell is read to find them.
    std::vector<Rect> find_unshared_chunks(const Grid& other) const {
        std::vector<Rect> runs;
        for (int band = 0; band < std::ssize(bands_); ++band) {
            if (bands_[band].shares_storage_with(other.bands_[band])) {
                continue;
            }
            for (Point index{0, band}; index.x < count_chunks(size_.width); ++index.x) {
                if (get_chunk(index).is_identical_to(other.get_chunk(index))) {
                    continue;
                }
                const Rect rect = get_clipped_chunk_rect(index);
                if (!runs.empty() && runs.back().y == rect.y && runs.back().get_right() == rect.x) {
                    runs.back().width += rect.width;
                } else {
                    runs.push_back(rect);
                }
            }
        }
        return runs;
    }

    /// Bytes of memory that this grid does not share with `other`.
    std::size_t count_unshared_bytes(const Grid& other) const {
        const bool has_same_size = size_ == other.size_;
        std::size_t bytes = bands_.size() * sizeof(CopyOnWrite<Band>);
        for (int band = 0; band < std::ssize(bands_); ++band) {
            if (has_same_size && bands_[band].shares_storage_with(other.bands_[band])) {
                continue;
            }
            for (Point chunk_index{0, band}; chunk_index.x < count_chunks(size_.width);
                 ++chunk_index.x) {
                const bool is_uniform_or_shared =
                    get_chunk(chunk_index).is_uniform() ||
                    (has_same_size &&
                     get_chunk(chunk_index).is_identical_to(other.get_chunk(chunk_index)));
                bytes += sizeof(Chunk<T>) + (is_uniform_or_shared ? 0 : sizeof(T) * chunk_area);
            }
        }
        return bytes;
    }

    /// Frees the cells of edited chunks that have become uniform.
    void compact() {
        for (int band = 0; band < std::ssize(bands_) && !is_unmodified_; ++band) {
            for (Point chunk_index{0, band};
                 bands_[band].is_unique() && chunk_index.x < count_chunks(size_.width);
                 ++chunk_index.x) {
                get_mutable_chunk(chunk_index).compact(get_clipped_chunk_rect(chunk_index).size());
            }
        }
    }

    friend bool operator==(const Grid& a, const Grid& b) {
        if (a.size_ != b.size_) {
            return false;
        }
        for (int band = 0; band < std::ssize(a.bands_); ++band) {
            PointSet::Builder changed_points;
            a.add_differences(changed_points, band, b);
            if (!std::move(changed_points).build().empty()) {
                return false;
            }
        }
        return true;
    }

private:
    using Band = std::vector<Chunk<T>>;

    template <class RowWriter>
    static Band make_band_from_runs(Rect rows, int width, RowWriter& write_row) {
        Band chunks(count_chunks(width));
        bool is_uniform_band = true;
        for (int y = 0; y < rows.height; ++y) {
            write_row(rows.y + y, [&, x = 0](T value, int length) mutable {
                is_uniform_band =
                    is_uniform_band && length == width && (y == 0 || value == chunks[0].at(0, 0));
                if (is_uniform_band && y > 0) {
                    return;
                }
                for (const int end = x + length; x < end;) {
                    const int count = std::min(end - x, chunk_side - to_chunk_offset(x));
                    chunks[to_chunk_index(x)].append_run(to_chunk_offset(x), y, count, value);
                    x += count;
                }
            });
        }
        return chunks;
    }

    Rect get_clipped_chunk_rect(Point index) const { return get_chunk_rect(index) & get_bounds(); }
    Chunk<T>& get_mutable_chunk(Point index) {
        is_unmodified_ = false;
        return bands_[index.y].get_mutable()[index.x];
    }
    T* get_mutable_strip(Strip strip) {
        return get_mutable_chunk(strip.get_chunk_index()).get_mutable_row(to_chunk_offset(strip.y));
    }

    template <class Predicate>
    void collect_columns(int band, std::vector<int>& columns, Predicate predicate) const {
        columns.clear();
        for (int column = 0; column < count_chunks(size_.width); ++column) {
            if (predicate(Point{column, band})) {
                columns.push_back(column);
            }
        }
    }

    template <class RowMaskFunction>
    void add_band(PointSet::Builder& points, int band, std::span<const int> columns,
                  RowMaskFunction get_row_mask) const {
        for (int y = 0; y < get_clipped_chunk_rect({0, band}).height; ++y) {
            for (const int column : columns) {
                const Bits bounds_mask = make_bit_mask(0, size_.width - column * chunk_side);
                points.add(
                    {band * chunk_side + y, column, get_row_mask({column, band}, y) & bounds_mask});
            }
        }
    }

    void add_differences(PointSet::Builder& points, int band, const Grid& other) const {
        if (bands_[band].shares_storage_with(other.bands_[band])) {
            return;
        }
        std::vector<int> columns;
        collect_columns(band, columns, [&](Point chunk_index) {
            return !get_chunk(chunk_index).is_identical_to(other.get_chunk(chunk_index));
        });
        add_band(points, band, columns, [&](Point chunk_index, int y) {
            return get_chunk(chunk_index).diff_row(y, other.get_chunk(chunk_index));
        });
    }

    /// Replaces fully covered chunks with uniform ones, so a large fill allocates no cells for
    /// them.
    void fill_covered_chunks(const PointSet& points, T value) {
        // For each column, the row that would continue a run of full strips from the top of a
        // chunk.
        std::vector<int> next_rows(count_chunks(size_.width));
        for (const Strip& strip : points.get_strips()) {
            int& expected_row = next_rows[strip.column];
            const int y = to_chunk_offset(strip.y);
            const bool continues_run = y == 0 || expected_row == strip.y;
            expected_row = strip.bits == all_bits && continues_run ? strip.y + 1 : 0;
            if (expected_row != 0 && y == chunk_side - 1) {
                get_mutable_chunk(strip.get_chunk_index()) = Chunk<T>(value);
            }
        }
    }

    Size size_;
    std::vector<CopyOnWrite<Band>> bands_;
    bool is_unmodified_ = true;
};

} // namespace ecotone
