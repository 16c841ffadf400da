#pragma once

#include "io/paths.hpp"

#include <optional>

namespace ecotone::ui {

/// Opens the window with `file`, or an example map, and returns when the user quits. Throws if
/// there is no display.
void run_editor(const std::optional<Path>& file);

} // namespace ecotone::ui
