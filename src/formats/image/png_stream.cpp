#include "formats/image/png_stream.hpp"

#include <numeric>

#include <zlib.h>

namespace ecotone {
namespace {

using namespace std::string_literals;

std::string to_big_endian(std::uint32_t number) {
    return {char(number >> 24), char(number >> 16), char(number >> 8), char(number)};
}

const Bytef* to_zlib_bytes(const void* data) {
    return static_cast<const Bytef*>(data);
}

/// Includes the filter type byte that starts each row.
std::size_t get_filtered_size(const Image& image) {
    return image.get_pixels().size_bytes() + image.get_height();
}

/// Tiles repeat exactly, so on textured art filtering only hides matches from deflate. On flat art
/// most rows nearly equal the previous row, which is outside deflate's window, so those rows use
/// the Up filter.
class RowDeflater {
public:
    explicit RowDeflater(std::span<char> out) {
        if (deflateInit2(&stream_, compression_level, Z_DEFLATED, -MAX_WBITS, 6,
                         Z_DEFAULT_STRATEGY) != Z_OK) {
            throw std::bad_alloc();
        }
        stream_.next_out = reinterpret_cast<Bytef*>(out.data());
        stream_.avail_out = uInt(out.size());
    }
    RowDeflater(const RowDeflater&) = delete;
    RowDeflater& operator=(const RowDeflater&) = delete;
    ~RowDeflater() { deflateEnd(&stream_); }

    void add_row(std::span<const Color> row, std::span<const Color> previous_row) {
        const int changed_pixel_count = std::transform_reduce(
            row.begin(), row.end(), previous_row.begin(), 0, std::plus{}, [](Color a, Color b) {
                return int(std::bit_cast<std::uint32_t>(a) != std::bit_cast<std::uint32_t>(b));
            });
        const std::span pixels(to_zlib_bytes(row.data()), row.size_bytes());
        deflateParams(&stream_, compression_level,
                      changed_pixel_count == 0 ? Z_RLE : Z_DEFAULT_STRATEGY);
        if (changed_pixel_count > std::ssize(row) / 10) {
            deflateTune(&stream_, 4, 6, 32, 32);
            deflate_row(no_filter, pixels);
        } else {
            // Hashing every byte of a long match keeps runs of zeros cheap.
            deflateTune(&stream_, 4, max_match_length, max_match_length, 8);
            differences_.resize(pixels.size());
            std::ranges::transform(pixels,
                                   std::span(to_zlib_bytes(previous_row.data()), pixels.size()),
                                   differences_.begin(), std::minus{});
            deflate_row(up_filter, differences_);
        }
    }

    /// Flushes to a byte boundary without a final block, so that strips concatenate into one
    /// stream. Returns the compressed size.
    std::size_t finish() {
        deflate(&stream_, Z_SYNC_FLUSH);
        return stream_.total_out;
    }
    std::uint32_t get_adler() const { return adler_; }

private:
    static constexpr int compression_level = 3;
    static constexpr int max_match_length = 258;
    static constexpr Bytef no_filter = 0;
    static constexpr Bytef up_filter = 2;

    void deflate_row(Bytef filter, std::span<const Bytef> row) {
        for (const auto part : {std::span<const Bytef>(&filter, 1), row}) {
            stream_.next_in = part.data();
            stream_.avail_in = uInt(part.size());
            adler_ = adler32_z(adler_, part.data(), part.size());
            deflate(&stream_, Z_NO_FLUSH);
        }
    }

    z_stream stream_{};
    std::vector<Bytef> differences_;
    std::uint32_t adler_ = 1;
};

} // namespace

PngStream::PngStream(Size size, StagedFile& out)
    : last_row_(size.width), out_(out),
      workers_(std::clamp(std::thread::hardware_concurrency(), 1U, 8U)) {
    const std::string eight_bit_rgba = "\x08\x06\0\0\0"s;
    const std::string zlib_header = "\x78\x01";
    out_.write("\x89PNG\r\n\x1A\n");
    write_chunk("IHDR", to_big_endian(size.width) + to_big_endian(size.height) + eight_bit_rgba);
    write_chunk("IDAT", zlib_header);
}

void PngStream::add_strip(int row_count, const std::function<void(Image&)>& draw) {
    Strip strip = pending_strips_.size() > workers_.size() ? write_oldest_strip() : Strip{};
    if (strip.image.get_height() != row_count) {
        strip.image = Image({int(last_row_.size()), row_count});
    }
    draw(strip.image);
    strip.row_above = last_row_;
    std::ranges::copy(strip.image.get_row(row_count - 1), last_row_.begin());
    TaskQueue& worker = workers_[strip_count_++ % workers_.size()];
    pending_strips_.push_back(worker.submit([strip = std::move(strip)](const Progress&) mutable {
        return compress_strip(std::move(strip));
    }));
}

void PngStream::finish() {
    while (!pending_strips_.empty()) {
        write_oldest_strip();
    }
    const std::string empty_last_block = "\x03\0"s;
    write_chunk("IDAT", empty_last_block + to_big_endian(adler_));
    write_chunk("IEND", {});
}

PngStream::Strip PngStream::compress_strip(Strip strip) {
    const Image& image = strip.image;
    // Any row may start a block. With a null stream, `deflateBound` holds for all settings.
    constexpr std::size_t block_overhead = 16;
    strip.compressed_data.resize(deflateBound(nullptr, get_filtered_size(image)) +
                                 block_overhead * image.get_height());
    RowDeflater deflater(strip.compressed_data);
    for (int y = 0; y < image.get_height(); ++y) {
        deflater.add_row(image.get_row(y), y == 0 ? strip.row_above : image.get_row(y - 1));
    }
    strip.compressed_data.resize(deflater.finish());
    strip.adler = deflater.get_adler();
    return strip;
}

PngStream::Strip PngStream::write_oldest_strip() {
    Strip strip = std::move(pending_strips_.front()).take_result();
    pending_strips_.pop_front();
    write_chunk("IDAT", strip.compressed_data);
    adler_ = adler32_combine(adler_, strip.adler, z_off_t(get_filtered_size(strip.image)));
    return strip;
}

std::string make_png_chunk(std::string_view type, std::string_view data) {
    std::string chunk = to_big_endian(std::uint32_t(data.size()));
    chunk.reserve(data.size() + 12);
    chunk.append(type).append(data);
    chunk += to_big_endian(std::uint32_t(crc32_z(0, to_zlib_bytes(&chunk[4]), chunk.size() - 4)));
    return chunk;
}

} // namespace ecotone
