#include "formats/source/source_art.hpp"

#include "core/limits.hpp"
#include "formats/aseprite/sprite.hpp"
#include "formats/image/decoders.hpp"
#include "formats/source/tile_directory.hpp"
#include "image/png.hpp"
#include "io/file_io.hpp"
#include "io/image_file.hpp"

#include <format>
#include <ranges>
#include <zlib.h>

namespace ecotone {
namespace {

std::string compute_bytes_checksum(std::string_view bytes) {
    return std::format("{:08x}",
                       crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::optional<SheetGrid> find_sprite_grid(const aseprite::Sprite& sprite) {
    Rect cell = sprite.grid_cell;
    for (const auto& [layer_index, cel] : sprite.frames.front().cels) {
        const aseprite::SpriteLayer& layer = sprite.layers[layer_index];
        if (layer.is_visible && layer.tileset_id && sprite.tilesets.contains(*layer.tileset_id)) {
            cell = Rect::from_origin_size(cel.position,
                                          sprite.tilesets.at(*layer.tileset_id).tile_size);
        }
    }
    const auto is_valid_side = [](int side, int canvas_side) {
        return side >= limits::min_tile_size &&
               side <= std::min(canvas_side, limits::max_tile_size);
    };
    if (!is_valid_side(cell.width, sprite.size.width) ||
        !is_valid_side(cell.height, sprite.size.height)) {
        return std::nullopt;
    }
    const auto wrap_offset = [](int offset, int period) {
        return (offset % period + period) % period;
    };
    return SheetGrid{cell.size(),
                     {wrap_offset(cell.x, cell.width), wrap_offset(cell.y, cell.height)}};
}

std::vector<int> list_untagged_frames(const aseprite::Sprite& sprite) {
    std::vector<int> tagged_ends(sprite.frames.size());
    for (const aseprite::Tag& tag : sprite.tags) {
        tagged_ends[tag.first_frame] = std::max(tagged_ends[tag.first_frame], tag.last_frame + 1);
    }
    std::vector<int> frame_indices;
    for (int index = 0, tagged_end = 0; index < std::ssize(sprite.frames); ++index) {
        tagged_end = std::max(tagged_end, tagged_ends[index]);
        if (index >= tagged_end) {
            frame_indices.push_back(index);
        }
    }
    return frame_indices;
}

/// The frames of one tag, or those outside all tags.
struct SpriteClip {
    std::string tag_name;
    std::vector<int> frame_indices{};
    std::vector<SourceStep> animation{};
};

SpriteClip make_sprite_clip(const aseprite::Sprite& sprite, const std::string& tag_name) {
    aseprite::Tag tag{tag_name, 0, int(sprite.frames.size()) - 1};
    SpriteClip clip{tag_name};
    if (tag_name.empty()) {
        // If every frame has been tagged since the import, the sheet keeps them all.
        clip.frame_indices = list_untagged_frames(sprite);
    } else if (const auto it = std::ranges::find(sprite.tags, tag_name, &aseprite::Tag::name);
               it != sprite.tags.end()) {
        tag = *it;
    } else {
        throw Error(std::format("has no tag \"{}\"", tag_name));
    }
    if (clip.frame_indices.empty()) {
        clip.frame_indices.assign_range(std::views::iota(tag.first_frame, tag.last_frame + 1));
    }
    for (int index = 0; const int frame_index : clip.frame_indices) {
        clip.animation.push_back({index++, sprite.frames[frame_index].duration_ms});
    }
    if (tag.is_reversed) {
        std::ranges::reverse(clip.animation);
    }
    for (auto index = std::ssize(clip.animation) - 2; tag.is_ping_pong && index > 0; --index) {
        clip.animation.push_back(clip.animation[index]);
    }
    if (clip.animation.size() > limits::max_frame_count) {
        throw Error(
            std::format("has an animation of {} frames, and the limit is {}; split it by tags",
                        clip.animation.size(), limits::max_frame_count));
    }
    clip.animation.resize(clip.animation.size() > 1 ? clip.animation.size() : 0);
    return clip;
}

/// Reads the clip that `tag_name` names, or else all clips.
std::vector<SourceArt> read_sprite_arts(const Path& file, std::string_view bytes,
                                        const std::optional<std::string>& tag_name) {
    const aseprite::Sprite sprite = aseprite::parse_sprite(bytes);
    if (sprite.tags.size() >= limits::max_sheet_count) {
        throw Error(std::format("has {} tags, and a tileset has at most {} sheets",
                                sprite.tags.size(), limits::max_sheet_count));
    }
    std::vector<SpriteClip> clips;
    if (tag_name || !list_untagged_frames(sprite).empty()) {
        clips.push_back(make_sprite_clip(sprite, tag_name.value_or("")));
    }
    for (const aseprite::Tag& tag :
         std::span(sprite.tags).first(tag_name ? 0 : sprite.tags.size())) {
        clips.push_back(make_sprite_clip(sprite, tag.name));
    }
    std::vector<Image> images =
        aseprite::render_frames(sprite, clips | std::views::transform(&SpriteClip::frame_indices) |
                                            std::views::join | std::ranges::to<std::vector>());

    const std::string checksum = compute_bytes_checksum(bytes);
    std::vector<SourceArt> arts;
    for (auto image = images.begin(); const SpriteClip& clip : clips) {
        SourceArt art{.path = file,
                      .source = SheetSource{to_absolute_utf8(file), checksum, clip.tag_name},
                      .animation = clip.animation,
                      .grid = find_sprite_grid(sprite)};
        while (art.frames.size() < clip.frame_indices.size()) {
            art.frames.emplace_back(std::move(*image++));
        }
        for (const auto& [name, frame_index, region, pivot] : sprite.slices) {
            if (std::ranges::binary_search(clip.frame_indices, frame_index)) {
                art.slices.push_back({name, region, pivot});
            }
        }
        arts.push_back(std::move(art));
    }
    return arts;
}

SourceArt read_still_art(const Path& file, std::string_view bytes) {
    return {file,
            SheetSource{to_absolute_utf8(file), compute_bytes_checksum(bytes)},
            {LazyImage(decode_image(bytes, get_extension(file)))}};
}

} // namespace

std::vector<SourceArt> load_source_arts(const Path& file) {
    return run_with_file_context(file, [&]() -> std::vector<SourceArt> {
        const std::string bytes = read_file(file);
        if (is_png(bytes)) {
            return {{file, {}, {LazyImage(decode_png(bytes), open_image(file).get_location())}}};
        }
        return aseprite::is_sprite(bytes) ? read_sprite_arts(file, bytes, std::nullopt)
                                          : std::vector{read_still_art(file, bytes)};
    });
}

SourceArt reload_source_art(const Sheet& sheet) {
    const Path path = path_from_utf8(sheet.source.path);
    return run_with_file_context(path, [&] {
        if (sheet.source.is_directory()) {
            return pack_tile_directory(sheet.source, sheet.image);
        }
        const std::string bytes = read_file(path);
        return sheet.source.tag && aseprite::is_sprite(bytes)
                   ? read_sprite_arts(path, bytes, sheet.source.tag).front()
                   : read_still_art(path, bytes);
    });
}

SheetSource make_still_source(const Path& file) {
    const std::string bytes = read_file(file);
    return is_png(bytes) ? SheetSource{}
                         : SheetSource{to_absolute_utf8(file), compute_bytes_checksum(bytes)};
}

std::string get_sheet_name(const Sheet& sheet) {
    const std::string& path =
        sheet.source.path.empty() ? sheet.image.get_location().name : sheet.source.path;
    const std::string tag = sheet.source.tag.value_or("");
    return to_utf8(path_from_utf8(path).filename()) + (tag.empty() ? "" : ": " + tag);
}

std::vector<Path> list_source_files(const SheetSource& source) {
    const Path path = path_from_utf8(source.path);
    if (std::error_code error; source.path.empty() || !exists(path, error)) {
        return {};
    }
    return source.is_directory() ? list_image_files(path) : std::vector{path};
}

std::string compute_source_checksum(const SheetSource& source) {
    if (!source.is_directory()) {
        return compute_bytes_checksum(read_file(path_from_utf8(source.path)));
    }
    std::string listing;
    for (const Path& file : list_source_files(source)) {
        listing += to_utf8(file.filename()) + compute_bytes_checksum(read_file(file));
    }
    return compute_bytes_checksum(listing);
}

} // namespace ecotone
