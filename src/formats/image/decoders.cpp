#include "formats/image/decoders.hpp"

#include "core/error.hpp"
#include "formats/aseprite/sprite.hpp"
#include "image/png.hpp"

#include <SDL_image.h>
#include <cstring>
#include <format>
#include <memory>
#include <stb/stb_image.h>
#include <webp/decode.h>

namespace ecotone {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view truncation_cause = "the file is truncated";

const std::uint8_t* to_unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

/// Reads a little-endian header field.
template <class Integer>
Integer read_header_field(std::string_view bytes, std::size_t offset) {
    if (bytes.size() < offset + sizeof(Integer)) {
        throw_decode_error(truncation_cause);
    }
    Integer value = 0;
    std::memcpy(&value, &bytes[offset], sizeof value);
    return std::endian::native == std::endian::little ? value : std::byteswap(value);
}

/// `pixels` are tightly packed RGBA.
Image copy_decoded_pixels(const void* pixels, Size size) {
    Image image(size);
    std::copy_n(static_cast<const Color*>(pixels), size.get_area(), image.get_pixels().begin());
    return image;
}

/// Returns the image and the number of bytes that the decoder read.
std::pair<Image, std::size_t> decode_with_sdl(std::string_view bytes,
                                              SDL_Surface* (*load)(SDL_RWops*)) {
    const auto wrap_surface = [](SDL_Surface* surface) {
        if (surface == nullptr) {
            throw_decode_error(SDL_GetError());
        }
        return std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>(surface, SDL_FreeSurface);
    };
    const std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)> stream(
        SDL_RWFromConstMem(bytes.data(), int(bytes.size())), SDL_RWclose);
    const auto surface = wrap_surface(load(stream.get()));
    const auto rgba =
        wrap_surface(SDL_ConvertSurfaceFormat(surface.get(), SDL_PIXELFORMAT_RGBA32, 0));
    return {copy_decoded_pixels(rgba->pixels, {rgba->w, rgba->h}),
            std::size_t(SDL_RWtell(stream.get()))};
}

Image decode_bmp(std::string_view bytes) {
    const bool has_os2_header = read_header_field<std::uint32_t>(bytes, 14) == 12;
    const auto read_side = [&](std::size_t index) {
        return std::abs(has_os2_header
                            ? std::int64_t{read_header_field<std::uint16_t>(bytes, 18 + 2 * index)}
                            : std::int64_t{read_header_field<std::int32_t>(bytes, 18 + 4 * index)});
    };
    validate_declared_size(read_side(0), read_side(1), bytes, 128);
    return decode_with_sdl(bytes, IMG_LoadBMP_RW).first;
}

Image decode_pcx(std::string_view bytes) {
    const auto read_side = [&](std::size_t offset) {
        return read_header_field<std::int16_t>(bytes, offset + 4) -
               read_header_field<std::int16_t>(bytes, offset) + 1;
    };
    validate_declared_size(read_side(4), read_side(6), bytes, 256);
    return decode_with_sdl(bytes, IMG_LoadPCX_RW).first;
}

Image decode_qoi(std::string_view bytes) {
    validate_declared_size(std::byteswap(read_header_field<std::uint32_t>(bytes, 4)),
                           std::byteswap(read_header_field<std::uint32_t>(bytes, 8)), bytes, 62);
    if (!bytes.ends_with("\0\0\0\0\0\0\0\1"sv)) {
        throw_decode_error(truncation_cause);
    }
    return decode_with_sdl(bytes, IMG_LoadQOI_RW).first;
}

Image decode_tga(std::string_view bytes) {
    validate_declared_size(read_header_field<std::uint16_t>(bytes, 12),
                           read_header_field<std::uint16_t>(bytes, 14), bytes, 64);
    // SDL_image ignores a short read, so padding reveals whether it reads past the end.
    auto [image, read_byte_count] =
        decode_with_sdl(std::string(bytes).append(8, '\0'), IMG_LoadTGA_RW);
    if (read_byte_count > bytes.size()) {
        throw_decode_error(truncation_cause);
    }
    return std::move(image);
}

/// Decodes the first frame. Unlike SDL_image, stb_image confines it to the declared canvas.
Image decode_gif(std::string_view bytes) {
    validate_declared_size(read_header_field<std::uint16_t>(bytes, 6),
                           read_header_field<std::uint16_t>(bytes, 8), bytes, 4096);
    if (bytes[bytes.find_last_not_of("\0\r\n\x1A"sv)] != ';') {
        throw_decode_error(truncation_cause);
    }
    Size size;
    int channel_count = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(to_unsigned_bytes(bytes), int(bytes.size()), &size.width,
                              &size.height, &channel_count, 4),
        stbi_image_free);
    if (!pixels) {
        throw_decode_error("the GIF data is corrupt");
    }
    return copy_decoded_pixels(pixels.get(), size);
}

Image decode_webp(std::string_view bytes) {
    WebPBitstreamFeatures header{};
    if (WebPGetFeatures(to_unsigned_bytes(bytes), bytes.size(), &header) != VP8_STATUS_OK) {
        throw_decode_error("the WebP header is corrupt");
    }
    if (header.has_animation != 0) {
        throw_decode_error("it is an animated WebP; save one frame as a PNG");
    }
    // A lossless WebP of one color has a constant size, so this ratio is a policy.
    validate_declared_size(header.width, header.height, bytes, 1 << 16);
    const std::unique_ptr<std::uint8_t, decltype(&WebPFree)> pixels(
        WebPDecodeRGBA(to_unsigned_bytes(bytes), bytes.size(), &header.width, &header.height),
        WebPFree);
    if (!pixels) {
        throw_decode_error("the WebP data is corrupt or truncated");
    }
    return copy_decoded_pixels(pixels.get(), {header.width, header.height});
}

struct ImageDecoder {
    std::string_view signature;
    Image (*decode)(std::string_view bytes);
};

constexpr auto image_decoders = std::to_array<ImageDecoder>({
    {"\x89PNG", decode_png},
    {"\xFF\xD8\xFF", decode_jpeg},
    {"GIF8", decode_gif},
    {"BM", decode_bmp},
    {"II*\0"sv, decode_tiff},
    {"MM\0*"sv, decode_tiff},
    {"II+\0"sv, decode_tiff},
    {"MM\0+"sv, decode_tiff},
    {"RIFF", decode_webp},
    {"qoif", decode_qoi},
    {"\x0A\x05", decode_pcx},
});

} // namespace

Image decode_image(std::string_view bytes, std::string_view extension) {
    if (bytes.empty()) {
        throw Error("is empty");
    }
    // An Aseprite file starts with its size, which can equal the signature of a BMP or PCX file.
    if (aseprite::is_sprite(bytes)) {
        return std::move(
            aseprite::render_frames(aseprite::parse_sprite(bytes), std::array{0}).front());
    }
    for (const auto& [signature, decode] : image_decoders) {
        if (bytes.starts_with(signature)) {
            return decode(bytes);
        }
    }
    if (extension == ".tga") {
        return decode_tga(bytes);
    }
    throw_decode_error(
        "it is not a PNG, BMP, GIF, JPEG, PCX, QOI, TGA, TIFF, WebP or Aseprite file");
}

void validate_declared_size(std::int64_t width, std::int64_t height, std::string_view bytes,
                            std::int64_t max_pixels_per_byte) {
    constexpr std::int64_t max_unchecked_pixel_count = 1 << 22;
    if (width <= 0 || height <= 0) {
        throw_decode_error(std::format("its header declares {}x{} pixels", width, height));
    }
    validate_image_size(width, height);
    if (width * height >
        std::max(max_unchecked_pixel_count, std::ssize(bytes) * max_pixels_per_byte)) {
        throw_decode_error(std::format(
            "its header declares {}x{} pixels, which is too many for a file of {} bytes", width,
            height, bytes.size()));
    }
}

void throw_decode_error(std::string_view cause) {
    throw Error(std::format("cannot be read as a picture: {}", cause));
}

} // namespace ecotone
