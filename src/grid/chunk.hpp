#pragma once

#include "core/copy_on_write.hpp"
#include "core/grid_view.hpp"
#include "grid/strip.hpp"

#include <optional>

namespace ecotone {

/// A 64×64 block of values. A uniform chunk stores a single value; cells are copy-on-write.
template <class T>
class Chunk {
public:
    explicit Chunk(T value = {}) : value_(value) {}

    bool is_uniform() const { return !cells_; }
    T at(int x, int y) const { return cells_ ? get_row(y)[x] : value_; }
    /// Precondition: `is_uniform()` is false.
    const T* get_row(int y) const { return (*cells_)->data() + y * chunk_side; }

    void read_cells(int x, int y, int count, T* output) const {
        if (cells_) {
            std::copy_n(get_row(y) + x, count, output);
        } else {
            std::fill_n(output, count, value_);
        }
    }

    template <class Predicate>
    Bits match_row(int y, Predicate predicate) const {
        if (!cells_) {
            return predicate(value_) ? all_bits : 0;
        }
        return make_mask_if([&, cells = get_row(y)](int x) { return predicate(cells[x]); });
    }

    /// Bitmask of the cells in row `y` that differ from their left neighbor. `previous_value` is
    /// the neighbor of cell 0.
    Bits find_run_starts(int y, T previous_value) const {
        if (!cells_) {
            return value_ != previous_value ? 1 : 0;
        }
        std::array<T, chunk_side + 1> cells{previous_value};
        std::copy_n(get_row(y), chunk_side, &cells[1]);
        return make_mask_if([&](int x) { return cells[x] != cells[x + 1]; });
    }

    Bits diff_row(int y, const Chunk& other) const {
        if (!other.cells_) {
            return match_row(y, [value = other.value_](T cell) { return cell != value; });
        }
        if (!cells_) {
            return other.diff_row(y, *this);
        }
        const T* this_row = get_row(y);
        const T* other_row = other.get_row(y);
        return std::equal(this_row, this_row + chunk_side, other_row)
                   ? 0
                   : make_mask_if([&](int x) { return this_row[x] != other_row[x]; });
    }

    T* get_mutable_row(int y) {
        if (!cells_) {
            cells_.emplace().get_mutable().fill(value_);
        }
        return cells_->get_mutable().data() + y * chunk_side;
    }

    /// Sets the next `count` cells of a new chunk that is being written in row-major order.
    void append_run(int x, int y, int count, T value) {
        if (x == 0 && y == 0) {
            value_ = value;
        } else if (cells_ || value != value_) {
            std::fill_n(get_mutable_row(y) + x, count, value);
        }
    }

    /// Frees the cells if all within `used_size` are equal. Shared cells are skipped: they have not
    /// been modified since the last check.
    void compact(Size used_size) {
        if (cells_ && cells_->is_unique() &&
            are_cells_uniform(make_grid_view(get_row(0), used_size, chunk_side))) {
            *this = Chunk(at(0, 0));
        }
    }

    static Chunk from_cells(GridView<const T> cells) {
        Chunk chunk(cells[0, 0]);
        if (!are_cells_uniform(cells)) {
            for (int y = 0; y < cells.extent(0); ++y) {
                std::copy_n(&cells[y, 0], cells.extent(1), chunk.get_mutable_row(y));
            }
        }
        return chunk;
    }

    /// Constant-time identity check. Chunks that are not identical may still have equal cells.
    bool is_identical_to(const Chunk& other) const {
        return cells_ ? other.cells_ && cells_->shares_storage_with(*other.cells_)
                      : !other.cells_ && value_ == other.value_;
    }

private:
    using Cells = std::array<T, chunk_area>;

    static bool are_cells_uniform(GridView<const T> cells) {
        const std::span first_row(&cells[0, 0], cells.extent(1));
        for (int y = 1; y < cells.extent(0); ++y) {
            if (!std::equal(first_row.begin(), first_row.end(), &cells[y, 0])) {
                return false;
            }
        }
        return std::equal(first_row.begin() + 1, first_row.end(), first_row.begin());
    }

    std::optional<CopyOnWrite<Cells>> cells_;
    T value_;
};

} // namespace ecotone
