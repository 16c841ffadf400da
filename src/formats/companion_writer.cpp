#include "formats/companion_writer.hpp"

#include "formats/image/png_stream.hpp"
#include "image/png.hpp"

#include <format>

#include <zlib.h>

namespace ecotone {
namespace {

/// The signature and the IHDR chunk.
constexpr std::size_t png_header_size = 33;

std::uint32_t compute_crc(std::string_view bytes) {
    return std::uint32_t(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// An iTXt chunk. Its size depends only on `output_path`.
std::string make_mark(std::string_view png, const Path& output_path) {
    using namespace std::string_literals;
    return make_png_chunk(
        "iTXt", "Ecotone export\0\0\0\0\0"s +
                    std::format("{:08x} {}", compute_crc(png), to_utf8(output_path.filename())));
}

/// Returns `bytes` without its mark, if the mark names `output_path` and matches the content.
std::optional<std::string> remove_mark(const std::string& bytes, const Path& output_path) {
    const std::size_t mark_size = make_mark({}, output_path).size();
    if (bytes.size() < png_header_size + mark_size) {
        return std::nullopt;
    }
    std::string png = auto(bytes).erase(png_header_size, mark_size);
    return bytes.compare(png_header_size, mark_size, make_mark(png, output_path)) == 0
               ? std::optional(std::move(png))
               : std::nullopt;
}

} // namespace

std::string CompanionWriter::add_image(const Image& image, std::string_view role) {
    const std::string_view pixels(reinterpret_cast<const char*>(image.get_pixels().data()),
                                  image.get_pixels().size_bytes());
    std::string& name =
        names_by_image_[{image.get_width(), image.get_height(),
                         std::hash<std::string_view>{}(pixels), compute_crc(pixels)}];
    if (name.empty()) {
        name = stage_png(encode_png(image), roles_.generate_name(role));
    }
    return name;
}

std::string CompanionWriter::stage_png(const std::string& png, const std::string& role) {
    const std::string output_name = to_utf8(output_path_.filename());
    std::string chosen_name;
    FileState chosen_state = FileState::foreign;
    FileStamp chosen_stamp;
    // The last name that this output owns is the one that it used most recently. Without one, the
    // first free name is taken.
    for (int attempt = 0;; ++attempt) {
        const std::string name =
            attempt == 0   ? std::format("{}.{}.png", to_utf8(output_path_.stem()), role)
            : attempt == 1 ? std::format("{}.{}.png", output_name, role)
                           : std::format("{}.{}.{}.png", output_name, role, attempt);
        const FileStamp stamp = FileStamp::from_file(get_path(name));
        const FileState state = get_file_state(name, png);
        if (state == FileState::absent ? chosen_name.empty() : state != FileState::foreign) {
            chosen_name = name;
            chosen_state = state;
            chosen_stamp = stamp;
        }
        if (attempt > 0 && state == FileState::absent) {
            break;
        }
    }
    // A parallel export may choose the same name.
    transaction_.require_unchanged(get_path(chosen_name), chosen_stamp);
    if (chosen_state != FileState::current) {
        transaction_.add_file(get_path(chosen_name),
                              auto(png).insert(png_header_size, make_mark(png, output_path_)));
    }
    return chosen_name;
}

auto CompanionWriter::get_file_state(const std::string& name, const std::string& png) -> FileState {
    const Path path = get_path(name);
    std::error_code error;
    if (!exists(symlink_status(path, error))) {
        return protected_files_.contains(path) ? FileState::foreign : FileState::absent;
    }
    try {
        const std::string bytes = read_file(path);
        const std::optional<std::string> content = remove_mark(bytes, output_path_);
        if (!content && !is_unmarked_companion(name, bytes)) {
            return FileState::foreign;
        }
        if (content.value_or(bytes) == png) {
            return FileState::current;
        }
    } catch (const Error&) {
        return FileState::foreign;
    }
    return protected_files_.contains(path) || is_referenced_elsewhere(name) ? FileState::foreign
                                                                            : FileState::outdated;
}

/// The first release wrote no mark. Its companions are referenced by the previous output, and are
/// byte for byte what `encode_png` produces, which a file saved by an image editor is not.
bool CompanionWriter::is_unmarked_companion(const std::string& name, const std::string& bytes) {
    if (!own_references_) {
        own_references_ = PngReferences::from_file(output_path_);
    }
    return own_references_->find_document(get_path(name)) && encode_png(decode_png(bytes)) == bytes;
}

bool CompanionWriter::is_referenced_elsewhere(const std::string& name) {
    if (!other_references_) {
        other_references_ = PngReferences::from_siblings(output_path_);
    }
    return other_references_->find_document(get_path(name)).has_value();
}

} // namespace ecotone
