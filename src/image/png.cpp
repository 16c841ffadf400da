#include "image/png.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"

#include <format>
#include <png.h>

namespace ecotone {
namespace {

/// libpng reports errors with `longjmp`, so each call runs in a stack frame that owns no resources.
class PngReader {
public:
    explicit PngReader(std::string_view bytes)
        : remaining_bytes_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) {
            throw std::bad_alloc();
        }
        png_set_read_fn(png_, this, on_read);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Image read() {
        call_with_error_handler([this] { png_read_info(png_, info_); });
        const png_uint_32 width = png_get_image_width(png_, info_);
        const png_uint_32 height = png_get_image_height(png_, info_);
        validate_image_size(width, height);
        constexpr std::size_t max_deflate_ratio = 1032;
        if (remaining_bytes_.size() < png_get_rowbytes(png_, info_) * height / max_deflate_ratio) {
            throw Error("is a damaged PNG: it is cut short");
        }

        Image image({int(width), int(height)});
        std::vector<png_bytep> rows(height);
        for (int y = 0; y < image.get_height(); ++y) {
            rows[y] = reinterpret_cast<png_bytep>(image.get_row(y).data());
        }
        call_with_error_handler([&] {
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
            png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
            png_read_image(png_, rows.data());
        });
        return image;
    }

private:
    template <class Function>
    void call_with_error_handler(Function function) {
        if (setjmp(png_jmpbuf(png_)) != 0) { // NOLINT(modernize-avoid-setjmp-longjmp)
            throw Error("is a damaged PNG: " + error_message_);
        }
        function();
    }

    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->error_message_ = message;
        png_longjmp(png, 1);
    }
    static void on_warning(png_structp, png_const_charp) {}
    static void on_read(png_structp png, png_bytep output, std::size_t count) {
        std::string_view& remaining_bytes =
            static_cast<PngReader*>(png_get_io_ptr(png))->remaining_bytes_;
        if (count > remaining_bytes.size()) {
            png_error(png, "it is cut short");
        }
        std::ranges::copy(remaining_bytes.substr(0, count), output);
        remaining_bytes.remove_prefix(count);
    }

    std::string_view remaining_bytes_;
    std::string error_message_;
    png_structp png_;
    png_infop info_;
};

} // namespace

void validate_image_size(std::int64_t width, std::int64_t height) {
    if (std::max(width, height) > limits::max_sheet_side ||
        width * height > limits::max_sheet_pixels) {
        throw Error(std::format("is {}x{} pixels; a picture has at most {} a side and {} in all",
                                width, height, limits::max_sheet_side, limits::max_sheet_pixels));
    }
}

bool is_png(std::string_view bytes) {
    return bytes.starts_with("\x89PNG");
}

Image decode_png(std::string_view bytes) {
    if (!is_png(bytes)) {
        throw Error("is not a PNG picture; save it as one from a paint program");
    }
    return PngReader(bytes).read();
}

std::string encode_png(const Image& image) {
    png_image descriptor{.version = PNG_IMAGE_VERSION,
                         .width = png_uint_32(image.get_width()),
                         .height = png_uint_32(image.get_height()),
                         .format = PNG_FORMAT_RGBA,
                         .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(descriptor);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&descriptor, bytes.data(), &size, 0, image.get_pixels().data(), 0,
                                  nullptr) == 0) {
        throw Error(std::format("cannot be made into a PNG: {}", descriptor.message));
    }
    bytes.resize(size);
    return bytes;
}

} // namespace ecotone
