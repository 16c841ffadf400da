#pragma once

#include "image/image.hpp"
#include "io/paths.hpp"

namespace ecotone::test {

/// Runs `arguments` headless and returns its stdout. Throws on a nonzero exit status.
std::string run_subprocess(const std::vector<std::string>& arguments);

/// Renders `map_path` with Tiled's tmxrasterizer.
Image render_with_tiled(const Path& map_path, std::vector<std::string> options = {});

} // namespace ecotone::test
