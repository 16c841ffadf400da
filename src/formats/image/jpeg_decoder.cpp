#include "formats/image/decoders.hpp"

#include <csetjmp>
#include <cstdio>
// After <cstdio>, which it needs.
#include <jpeglib.h>
// After <jpeglib.h>, which it needs.
#include <jerror.h>

namespace ecotone {
namespace {

/// libjpeg reports errors with `longjmp`, so each call runs in a stack frame that owns no
/// resources.
class JpegReader {
public:
    JpegReader() {
        state_.err = jpeg_std_error(&errors_);
        state_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&state_); }

    Image read(std::string_view bytes) {
        call_with_error_handler([&] {
            jpeg_create_decompress(&state_);
            jpeg_mem_src(&state_, reinterpret_cast<const unsigned char*>(bytes.data()),
                         bytes.size());
            jpeg_read_header(&state_, TRUE);
        });
        validate_declared_size(state_.image_width, state_.image_height, bytes, 512);
        const bool is_cmyk = state_.out_color_space == JCS_CMYK;
        state_.out_color_space = is_cmyk ? JCS_CMYK : JCS_EXT_RGBA;
        Image image({int(state_.image_width), int(state_.image_height)});
        call_with_error_handler([&] {
            jpeg_start_decompress(&state_);
            for (int y = 0; y < image.get_height(); ++y) {
                auto* row = reinterpret_cast<JSAMPROW>(image.get_row(y).data());
                jpeg_read_scanlines(&state_, &row, 1);
            }
        });
        if (is_cmyk) {
            std::ranges::transform(image.get_pixels(), image.get_pixels().begin(), convert_cmyk);
        }
        return image;
    }

private:
    /// The channels of `inks` are C, M, Y and K, inverted as Adobe's programs write them.
    static Color convert_cmyk(Color inks) {
        const auto apply_black = [&](int channel) {
            return std::uint8_t((channel * inks.a + 127) / 255);
        };
        return {apply_black(inks.r), apply_black(inks.g), apply_black(inks.b), 255};
    }

    template <class Function>
    void call_with_error_handler(Function function) {
        if (setjmp(jump_buffer_) != 0) { // NOLINT(modernize-avoid-setjmp-longjmp)
            throw_decode_error(error_message_.data());
        }
        function();
    }

    [[noreturn]] static void on_error(j_common_ptr state) {
        auto* reader = static_cast<JpegReader*>(state->client_data);
        state->err->format_message(state, reader->error_message_.data());
        std::longjmp(reader->jump_buffer_, 1); // NOLINT(modernize-avoid-setjmp-longjmp)
    }

    /// libjpeg only warns about missing data, and substitutes gray.
    static void on_message(j_common_ptr state, int) {
        if (state->err->msg_code == JWRN_JPEG_EOF || state->err->msg_code == JWRN_HIT_MARKER) {
            on_error(state);
        }
    }

    jpeg_decompress_struct state_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf jump_buffer_{};
    std::array<char, JMSG_LENGTH_MAX> error_message_{};
};

} // namespace

Image decode_jpeg(std::string_view bytes) {
    return JpegReader().read(bytes);
}

} // namespace ecotone
