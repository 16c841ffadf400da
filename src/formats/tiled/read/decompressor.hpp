#pragma once

#include <functional>
#include <span>
#include <string>

namespace ecotone::tiled {

/// Skips whitespace. Throws on any other invalid character.
std::string decode_base64(std::string_view text);

/// Fills the buffer with the next bytes and returns the count, which is short only at the end of
/// the stream.
using Decompressor = std::function<std::size_t(std::span<char>)>;

/// Decompresses on demand, so a decompression bomb cannot exhaust memory. `compression` is "zlib",
/// "gzip", "zstd" or empty. `bytes` must outlive the result.
Decompressor make_decompressor(std::string_view compression, std::string_view bytes);

} // namespace ecotone::tiled
