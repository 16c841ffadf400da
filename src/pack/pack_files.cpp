#include "pack/pack_files.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "detect/detect.hpp"
#include "formats/image/image_file.hpp"
#include "formats/source/tile_directory.hpp"

#include <format>
#include <set>

namespace ecotone {
namespace {

constexpr int max_directory_depth = 4;
constexpr std::size_t max_pack_file_count = 20'000;

/// Packs include pictures of finished levels, which are no sheets.
bool is_preview_image(const Path& file) {
    const std::string stem = fold_case(to_utf8(file.stem()));
    return std::ranges::any_of(
        std::to_array<std::string_view>({"preview", "sample", "screenshot", "mockup"}),
        [&](std::string_view word) { return stem.starts_with(word); });
}

bool has_aseprite_original(const Path& file) {
    return get_extension(file) == ".png" &&
           std::ranges::any_of(std::array{".aseprite", ".ase"}, [&](const char* extension) {
               std::error_code error;
               return exists(Path(file).replace_extension(extension), error);
           });
}

/// True if the image follows a known layout, and so holds many tiles.
bool is_template_sheet(const Image& image) {
    const Detection detection = detect_sheet(image);
    return detection.is_confident &&
           std::ranges::any_of(detection.candidates.front().blocks, [](const PlacedBlock& block) {
               return block.layout.name != gathered_layout_name;
           });
}

/// The size of those `arts` that are single tiles, if any are.
std::optional<Size> find_tile_file_size(std::span<const SourceArt> arts) {
    std::map<Point, std::vector<const Image*>> images_by_size;
    for (const SourceArt& art : arts) {
        const auto [width, height] = art.get_first_frame().size();
        if (!art.source.tag && std::min(width, height) >= limits::min_tile_size &&
            std::max(width, height) <= limits::max_tile_size) {
            images_by_size[{width, height}].push_back(&art.get_first_frame());
        }
    }
    if (images_by_size.empty()) {
        return std::nullopt;
    }
    const auto& [size, images] = *std::ranges::max_element(
        images_by_size, {}, [](const auto& entry) { return entry.second.size(); });
    const auto is_sheet_at = [&](std::size_t quarter) {
        return is_template_sheet(*images[quarter * images.size() / 4]);
    };
    const bool are_tiles =
        std::max(size.x, size.y) <= 32 ||
        (images.size() >= 4 && std::ranges::count_if(std::array{1U, 2U, 3U}, is_sheet_at) < 2);
    return are_tiles ? std::optional(Size{size.x, size.y}) : std::nullopt;
}

class PackReader {
public:
    PackReader(std::optional<Size> tile_size, const Progress& progress)
        : tile_size_(tile_size), progress_(progress) {}

    PackArt read(std::span<const Path> paths) && {
        for (const Path& path : paths) {
            const Path absolute_path = path_from_utf8(to_absolute_utf8(path));
            if (std::error_code error; is_directory(path, error)) {
                add_directory(
                    absolute_path.has_filename() ? absolute_path : absolute_path.parent_path(), 0);
            } else {
                add_file(absolute_path.parent_path(), path);
            }
        }
        for (const auto& [directory, files] : files_by_directory_) {
            read_files(directory, files);
        }
        if (pack_.arts.empty()) {
            throw first_error_.value_or(FileError(paths.front(), "contains no images"));
        }
        return std::move(pack_);
    }

private:
    void add_file(const Path& directory, const Path& file) {
        if (++file_count_ > max_pack_file_count) {
            throw FileError(directory, std::format("exceeds the limit of {} images in one import",
                                                   max_pack_file_count));
        }
        files_by_directory_[directory].push_back(file);
    }

    void add_directory(const Path& directory, int depth) {
        progress_.throw_if_cancelled();
        for (const Path& file : list_image_files(directory)) {
            if (is_preview_image(file) || has_aseprite_original(file)) {
                pack_.messages.push_back(
                    std::format("Left out {}, which is {}", to_utf8(file.filename()),
                                is_preview_image(file) ? "named like a preview"
                                                       : "also there as an Aseprite file"));
            } else {
                add_file(directory, file);
            }
        }
        std::set<Path> subdirectories;
        std::error_code error;
        for (const auto& entry : std::filesystem::directory_iterator(directory, error)) {
            const std::string name = to_utf8(entry.path().filename());
            if (depth < max_directory_depth && entry.is_directory(error) &&
                !entry.is_symlink(error) && !name.starts_with('.') && name != "__MACOSX") {
                subdirectories.insert(entry);
            }
        }
        for (const Path& subdirectory : subdirectories) {
            add_directory(subdirectory, depth + 1);
        }
    }

    void read_files(const Path& directory, std::span<const Path> files) {
        std::vector<SourceArt> arts;
        for (const Path& file : files) {
            progress_.report(double(read_count_++), double(file_count_));
            try {
                arts.append_range(load_source_arts(file));
            } catch (const FileError& error) {
                first_error_ = first_error_.value_or(error);
                pack_.messages.push_back(std::format("Left out {}", error.what()));
            }
        }
        const std::optional<Size> size =
            arts.size() < 2 ? std::nullopt
                            : tile_size_.or_else([&] { return find_tile_file_size(arts); });
        const auto tile_arts = std::ranges::stable_partition(arts, [&](const SourceArt& art) {
            return art.source.tag || art.get_first_frame().size() != size;
        });
        if (tile_arts.size() > 1) {
            std::vector<TileFile> tiles;
            for (const SourceArt& art : tile_arts) {
                tiles.push_back({to_utf8(art.path.filename()), art.get_first_frame()});
            }
            pack_.arts.push_back(run_with_file_context(directory, [&] {
                return pack_tile_directory(arrange_tile_files(directory, tiles));
            }));
            arts.erase(tile_arts.begin(), tile_arts.end());
        }
        pack_.arts.append_range(std::views::as_rvalue(arts));
    }

    std::optional<Size> tile_size_;
    const Progress& progress_;
    std::map<Path, std::vector<Path>> files_by_directory_;
    std::size_t file_count_ = 0;
    std::size_t read_count_ = 0;
    std::optional<FileError> first_error_;
    PackArt pack_{};
};

} // namespace

bool is_pack_path(const Path& path) {
    std::error_code error;
    return is_image_file(path) || is_directory(path, error);
}

PackArt load_pack_art(std::span<const Path> paths, std::optional<Size> tile_size,
                      const Progress& progress) {
    return PackReader(tile_size, progress).read(paths);
}

} // namespace ecotone
