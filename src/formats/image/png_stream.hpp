#pragma once

#include "core/task_queue.hpp"
#include "image/image.hpp"
#include "io/file_io.hpp"

#include <deque>
#include <functional>

namespace ecotone {

/// Adds the length, `type` and checksum to `data`.
std::string make_png_chunk(std::string_view type, std::string_view data);

/// Streams a PNG in strips that are compressed in parallel. The output is independent of the thread
/// count.
class PngStream {
public:
    PngStream(Size size, StagedFile& out);

    /// Appends the next `row_count` rows. `draw` must set every pixel.
    void add_strip(int row_count, const std::function<void(Image&)>& draw);
    void finish();

private:
    struct Strip {
        Image image;
        std::vector<Color> row_above;
        std::string compressed_data;
        std::uint32_t adler = 0;
    };

    static Strip compress_strip(Strip strip);
    /// Returns the strip, so that its buffers can be reused.
    Strip write_oldest_strip();
    void write_chunk(std::string_view type, std::string_view data) {
        out_.write(make_png_chunk(type, data));
    }

    /// Initially zeros, which PNG assumes above the first row.
    std::vector<Color> last_row_;
    StagedFile& out_;
    /// Strips are assigned round-robin.
    std::vector<TaskQueue> workers_;
    std::size_t strip_count_ = 0;
    std::deque<Task<Strip>> pending_strips_;
    std::uint32_t adler_ = 1;
};

} // namespace ecotone
