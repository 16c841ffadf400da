#include "formats/image/decoders.hpp"

#include "render/renderer.hpp"

#include <cstdio>
#include <tiffio.h>

namespace ecotone {
namespace {

/// Deflate at one bit per pixel.
constexpr std::int64_t max_tiff_pixels_per_byte = 8256;

/// Indexed by the Orientation tag minus 1.
constexpr auto tiff_orientations = std::to_array<Flips>({{false, false, false},
                                                         {true, false, false},
                                                         {true, true, false},
                                                         {false, true, false},
                                                         {false, false, true},
                                                         {true, false, true},
                                                         {true, true, true},
                                                         {false, true, true}});

class TiffReader {
public:
    explicit TiffReader(std::string_view bytes) : bytes_(bytes) {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
            TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
        // The tile size and the sample count can also declare more data than the file holds.
        TIFFOpenOptionsSetMaxSingleMemAlloc(
            options.get(),
            std::max<tmsize_t>(64 << 20, std::ssize(bytes) * max_tiff_pixels_per_byte));
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_error, nullptr);
        tiff_.reset(TIFFClientOpenExt(
            "TIFF", "rm", this, on_read, on_read, on_seek, [](thandle_t) { return 0; },
            [](thandle_t self) { return toff_t(static_cast<TiffReader*>(self)->bytes_.size()); },
            nullptr, nullptr, options.get()));
        if (!tiff_) {
            throw_decode_error(error_message_.data());
        }
    }
    TiffReader(const TiffReader&) = delete;
    TiffReader& operator=(const TiffReader&) = delete;

    Image read() {
        const auto width = get_field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
        const auto height = get_field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
        validate_declared_size(width, height, bytes_, max_tiff_pixels_per_byte);
        const bool is_premultiplied = prepare_alpha();
        // Requesting the stored orientation disables libtiff's handling, which cannot transpose.
        const auto orientation = get_field<std::uint16_t>(TIFFTAG_ORIENTATION);
        // Uninitialized, so that a corrupt file fails before the memory is committed.
        const std::size_t pixel_count = std::size_t{width} * height;
        // NOLINTNEXTLINE(modernize-avoid-c-arrays)
        const auto raster = std::make_unique_for_overwrite<std::uint32_t[]>(pixel_count);
        if (TIFFReadRGBAImageOriented(tiff_.get(), width, height, raster.get(), orientation, 1) ==
            0) {
            throw_decode_error(error_message_.data());
        }
        Image image({int(width), int(height)});
        std::ranges::transform(std::span(raster.get(), pixel_count), image.get_pixels().begin(),
                               [](std::uint32_t abgr) {
                                   return Color{
                                       std::uint8_t(TIFFGetR(abgr)), std::uint8_t(TIFFGetG(abgr)),
                                       std::uint8_t(TIFFGetB(abgr)), std::uint8_t(TIFFGetA(abgr))};
                               });
        if (is_premultiplied) {
            unpremultiply(image.get_pixels());
        }
        return orientation == ORIENTATION_TOPLEFT
                   ? image
                   : image.get_flipped(tiff_orientations.at(orientation - 1));
    }

private:
    template <class Value>
    Value get_field(std::uint32_t tag) const {
        Value value = 0;
        TIFFGetFieldDefaulted(tiff_.get(), tag, &value);
        return value;
    }

    /// Makes libtiff return the color samples as stored. Returns whether they are premultiplied.
    bool prepare_alpha() {
        std::uint16_t extra_sample_count = 0;
        std::uint16_t* extra_samples = nullptr;
        TIFFGetFieldDefaulted(tiff_.get(), TIFFTAG_EXTRASAMPLES, &extra_sample_count,
                              &extra_samples);
        if (extra_sample_count == 0) {
            return false;
        }
        const auto photometric = get_field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
        const bool is_8_bit_gray = photometric <= PHOTOMETRIC_MINISBLACK &&
                                   extra_sample_count == 1 &&
                                   get_field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) == 8;
        if (photometric != PHOTOMETRIC_RGB && !is_8_bit_gray) {
            throw_decode_error(
                "a TIFF with an alpha channel must be RGB or 8-bit gray; save it as a PNG");
        }
        // libtiff premultiplies unassociated alpha, which loses precision, and copies associated.
        std::vector types(extra_samples, extra_samples + extra_sample_count);
        const bool is_premultiplied =
            std::exchange(types[0], EXTRASAMPLE_ASSOCALPHA) == EXTRASAMPLE_ASSOCALPHA;
        TIFFSetField(tiff_.get(), TIFFTAG_EXTRASAMPLES, extra_sample_count, types.data());
        return is_premultiplied;
    }

    static tmsize_t on_read(thandle_t self, void* output, tmsize_t count) {
        auto& reader = *static_cast<TiffReader*>(self);
        const std::size_t copied_count =
            reader.bytes_.copy(static_cast<char*>(output), count,
                               std::min<toff_t>(reader.offset_, reader.bytes_.size()));
        reader.offset_ += copied_count;
        return tmsize_t(copied_count);
    }

    static toff_t on_seek(thandle_t self, toff_t offset, int origin) {
        auto& reader = *static_cast<TiffReader*>(self);
        return reader.offset_ = offset + (origin == SEEK_CUR   ? reader.offset_
                                          : origin == SEEK_END ? reader.bytes_.size()
                                                               : 0);
    }

    /// `self` is null for a warning, which is discarded.
    [[gnu::format(printf, 4, 0)]] static int on_error(TIFF*, void* self, const char*,
                                                      const char* format, va_list arguments) {
        if (auto* reader = static_cast<TiffReader*>(self)) {
            std::vsnprintf(reader->error_message_.data(), reader->error_message_.size(), format,
                           arguments);
        }
        return 1;
    }

    std::string_view bytes_;
    toff_t offset_ = 0;
    std::array<char, 256> error_message_{"the TIFF data is corrupt"};
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

} // namespace

Image decode_tiff(std::string_view bytes) {
    return TiffReader(bytes).read();
}

} // namespace ecotone
