#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ecotone {

struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

/// The files in assets/, embedded in the executable.
std::span<const EmbeddedFile> get_embedded_assets();

/// Throws if no asset is named `name`.
std::string_view get_asset(std::string_view name);

/// Returns the names of the assets that end in `extension`, with the extension removed.
std::vector<std::string> list_asset_stems(std::string_view extension);

} // namespace ecotone
