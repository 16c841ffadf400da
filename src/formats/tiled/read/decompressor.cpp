#include "formats/tiled/read/decompressor.hpp"

#include "core/error.hpp"

#include <array>
#include <cstdint>
#include <format>
#include <memory>
#include <zlib.h>
#include <zstd.h>

namespace ecotone::tiled {
namespace {

Decompressor make_passthrough_reader(std::string_view bytes) {
    return [bytes](std::span<char> out) mutable {
        const std::size_t count = bytes.copy(out.data(), out.size());
        bytes.remove_prefix(count);
        return count;
    };
}

Decompressor make_zlib_decompressor(std::string_view bytes) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    const std::shared_ptr<z_stream> stream(new z_stream{}, [](z_stream* owned_stream) {
        inflateEnd(owned_stream);
        delete owned_stream;
    });
    stream->next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream->avail_in = uInt(bytes.size());
    if (inflateInit2(stream.get(), zlib_or_gzip) != Z_OK) {
        throw std::bad_alloc();
    }
    return [stream](std::span<char> out) {
        stream->next_out = reinterpret_cast<Bytef*>(out.data());
        stream->avail_out = uInt(out.size());
        const int status = inflate(stream.get(), Z_SYNC_FLUSH);
        if (status != Z_STREAM_END && (status != Z_OK || stream->avail_out != 0)) {
            throw Error(std::format("its compressed data is damaged: {}",
                                    stream->msg != nullptr ? stream->msg : "it is cut short"));
        }
        return out.size() - stream->avail_out;
    };
}

Decompressor make_zstd_decompressor(std::string_view bytes) {
    const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) {
        throw std::bad_alloc();
    }
    return [context,
            in = ZSTD_inBuffer{bytes.data(), bytes.size(), 0}](std::span<char> buffer) mutable {
        ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
        do {
            const std::size_t status = ZSTD_decompressStream(context.get(), &out, &in);
            if (ZSTD_isError(status) != 0) {
                throw Error(
                    std::format("its compressed data is damaged: {}", ZSTD_getErrorName(status)));
            }
        } while (out.pos < out.size && in.pos < in.size);
        return out.pos;
    };
}

} // namespace

std::string decode_base64(std::string_view text) {
    static constexpr std::uint8_t ignored_character = 64;
    static constexpr std::uint8_t invalid_character = 65;
    static constexpr auto values = [] {
        std::array<std::uint8_t, 256> table{};
        table.fill(invalid_character);
        for (std::uint8_t value = 0;
             const char digit :
             std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")) {
            table[std::uint8_t(digit)] = value++;
        }
        for (const char character : std::string_view(" \t\r\n=")) {
            table[std::uint8_t(character)] = ignored_character;
        }
        return table;
    }();

    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    unsigned bits = 0;
    int bit_count = 0;
    for (const char digit : text) {
        const std::uint8_t value = values[std::uint8_t(digit)];
        if (value == invalid_character) {
            throw Error("its data is not valid base64");
        }
        if (value != ignored_character) {
            bits = bits << 6 | value;
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes.push_back(char(bits >> bit_count));
        }
    }
    return bytes;
}

Decompressor make_decompressor(std::string_view compression, std::string_view bytes) {
    if (compression.empty()) {
        return make_passthrough_reader(bytes);
    }
    if (compression == "zlib" || compression == "gzip") {
        return make_zlib_decompressor(bytes);
    }
    if (compression == "zstd") {
        return make_zstd_decompressor(bytes);
    }
    throw Error(std::format("its compression is \"{}\", not zlib, gzip or zstd", compression));
}

} // namespace ecotone::tiled
