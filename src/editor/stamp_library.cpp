#include "editor/stamp_library.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/unique_names.hpp"
#include "io/file_io.hpp"
#include "io/map_file.hpp"

#include <charconv>
#include <format>

namespace ecotone {
namespace {

/// Percent-encodes the characters that some file system forbids, and a leading dot.
std::string encode_stamp_name(std::string_view name) {
    std::string stem;
    for (const char character : name) {
        const bool is_reserved = std::string_view(R"(/\:*?"<>|%)").contains(character) ||
                                 std::uint8_t(character) < 0x20 ||
                                 (character == '.' && stem.empty());
        stem += is_reserved ? std::format("%{:02X}", std::uint8_t(character))
                            : std::string(1, character);
    }
    return stem;
}

std::string decode_stamp_name(std::string_view stem) {
    std::string name;
    for (std::size_t index = 0; index < stem.size(); ++index) {
        const std::string_view digits = stem.substr(index + 1, 2);
        std::uint8_t code = 0;
        const char* const digits_end = std::to_address(digits.end());
        const bool is_escape =
            stem[index] == '%' && digits.size() == 2 &&
            std::from_chars(std::to_address(digits.begin()), digits_end, code, 16).ptr ==
                digits_end &&
            code < 0x80;
        name += is_escape ? char(code) : stem[index];
        index += is_escape ? 2 : 0;
    }
    return name;
}

void throw_if_failed(const std::error_code& error, const Path& file) {
    if (error) {
        throw FileError(file, error.message());
    }
}

} // namespace

void StampLibrary::refresh() {
    std::vector<Entry> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator item(directory_, error), end; !error && item != end;
         item.increment(error)) {
        const Path& file = item->path();
        if (get_extension(file) != map_extension) {
            continue;
        }
        const FileStamp file_stamp = FileStamp::from_file_without_waiting(file);
        const auto known = std::ranges::find(entries_, file, &Entry::file);
        entries.push_back(known != entries_.end() && known->file_stamp == file_stamp
                              ? *known
                              : Entry{decode_stamp_name(to_utf8(file.stem())), file, file_stamp});
    }
    std::ranges::sort(entries, {}, [](const Entry& entry) { return fold_case(entry.name); });
    entries_ = std::move(entries);
}

const StampPtr& StampLibrary::load_stamp(Entry& entry) {
    try {
        if (!entry.stamp && entry.error.empty()) {
            entry.stamp = std::make_shared<Stamp>(run_with_file_context(
                entry.file, [&] { return convert_map_to_stamp(load_map(entry.file)); }));
        }
    } catch (const Error& error) {
        entry.error = error.what();
    }
    return entry.stamp;
}

std::string StampLibrary::save_stamp(std::string_view name, const Stamp& stamp) {
    std::string free_name = make_free_name(name);
    const Path file = get_stamp_file(free_name);
    std::error_code error;
    std::filesystem::create_directories(directory_, error);
    throw_if_failed(error, directory_);
    FileTransaction transaction;
    transaction.require_unchanged(file, {});
    stage_map(convert_stamp_to_map(stamp), file, transaction);
    transaction.commit();
    refresh();
    return free_name;
}

std::string StampLibrary::rename_stamp(const Path& file, std::string_view name) {
    std::string free_name = make_free_name(name, file);
    std::error_code error;
    std::filesystem::rename(file, get_stamp_file(free_name), error);
    throw_if_failed(error, file);
    refresh();
    return free_name;
}

void StampLibrary::delete_stamp(const Path& file) {
    std::error_code error;
    std::filesystem::remove(file, error);
    throw_if_failed(error, file);
    refresh();
}

std::string StampLibrary::make_free_name(std::string_view name, const Path& ignored_file) {
    refresh();
    name = trim_whitespace(name);
    // Some file systems ignore case.
    return make_unique_name(name.empty() ? "Stamp" : name, [&](std::string_view candidate) {
        return std::ranges::any_of(entries_, [&](const Entry& entry) {
            return entry.file != ignored_file && fold_case(entry.name) == fold_case(candidate);
        });
    });
}

Path StampLibrary::get_stamp_file(std::string_view name) const {
    return directory_ / path_from_utf8(encode_stamp_name(name).append(map_extension));
}

} // namespace ecotone
