#include "io/png_references.hpp"

#include "io/file_io.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>
#include <system_error>

namespace ecotone {
namespace {

/// Returns what follows the last character that delimits a file name or that a format may escape,
/// so that a name has the same key in every syntax.
std::string get_reference_key(std::string_view text) {
    return std::string(text.substr(text.find_last_of("\"'/\\&;<>\n") + 1));
}

/// Returns an empty string unless `file` is a readable map or tileset.
std::string read_document_text(const Path& file) {
    constexpr auto map_extensions = std::to_array<std::string_view>(
        {".ecomap", ".ecotiles", ".tmx", ".tmj", ".tsj", ".tscn", ".tres"});
    // Also used for a game's own code, which names an image in order to load its latest version.
    constexpr auto ambiguous_extensions =
        std::to_array<std::string_view>({".json", ".lua", ".tsx"});
    const bool is_ambiguous = std::ranges::contains(ambiguous_extensions, get_extension(file));
    if (!is_ambiguous && !std::ranges::contains(map_extensions, get_extension(file))) {
        return {};
    }
    try {
        std::string text = read_file(file);
        if (is_ambiguous && !text.contains("tilewidth")) {
            text.clear();
        }
        return text;
    } catch (const FileError&) {
        return {}; // An unreadable file must not block writing to its directory.
    }
}

/// True if the string that follows `prefix`, the start of its line, is a custom property's value.
/// Such a file is not drawn, and may be meant to be regenerated, as a minimap is.
bool is_property_prefix(std::string_view prefix) {
    prefix = prefix.substr(0, prefix.find_last_not_of("\" :=") + 1);
    return prefix.ends_with("value") || prefix.ends_with(']') || prefix.starts_with("metadata/");
}

} // namespace

PngReferences PngReferences::from_file(const Path& document) {
    PngReferences references;
    references.add_document(document);
    return references;
}

PngReferences PngReferences::from_siblings(const Path& file) {
    PngReferences references;
    std::error_code error;
    const Path directory = absolute(follow_file_symlink(file)).parent_path();
    for (const Path& sibling : std::filesystem::directory_iterator(directory, error)) {
        if (!equivalent(sibling, file, error)) {
            references.add_document(sibling);
        }
    }
    return references;
}

std::optional<Path> PngReferences::find_document(const Path& image) const {
    auto [it, end] = references_.equal_range(get_reference_key(to_utf8(image.filename())));
    for (std::error_code error; it != end; ++it) {
        const auto& [document, stored_path] = it->second;
        // A path that leads nowhere may contain escapes, or be relative to a project's root.
        const Path target = document.parent_path() / path_from_utf8(stored_path);
        if (!exists(target, error) || equivalent(target, image, error)) {
            return document;
        }
    }
    return std::nullopt;
}

void PngReferences::add_document(const Path& document) {
    constexpr std::size_t max_context_length = 1024;
    const std::string text = read_document_text(document);
    for (const std::string_view suffix : {".png", ".PNG"}) {
        for (std::size_t end = 0; (end = text.find(suffix, end)) != std::string::npos;) {
            end += suffix.size();
            const std::size_t length = std::min(end, max_context_length);
            std::string_view line = std::string_view(text).substr(end - length, length);
            line.remove_prefix(line.rfind('\n') + 1);
            const std::size_t path_start = line.rfind('"') + 1;
            if (!is_property_prefix(line.substr(0, path_start))) {
                references_.emplace(get_reference_key(line),
                                    Reference{document, std::string(line.substr(path_start))});
            }
        }
    }
}

} // namespace ecotone
