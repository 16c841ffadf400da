#include "io/assets.hpp"

#include "core/error.hpp"

#include <algorithm>
#include <format>

namespace ecotone {

std::string_view get_asset(std::string_view name) {
    const auto files = get_embedded_assets();
    const auto it = std::ranges::find(files, name, &EmbeddedFile::name);
    if (it == files.end()) {
        throw Error(std::format("nothing called \"{}\" is built in", name));
    }
    return it->bytes;
}

std::vector<std::string> list_asset_stems(std::string_view extension) {
    std::vector<std::string> stems;
    for (const EmbeddedFile& file : get_embedded_assets()) {
        if (file.name.ends_with(extension)) {
            stems.emplace_back(file.name.substr(0, file.name.size() - extension.size()));
        }
    }
    std::ranges::sort(stems);
    return stems;
}

} // namespace ecotone
