#pragma once

// Shared by `tileset detect` and `tileset import`.

#include "cli/options.hpp"
#include "detect/detect.hpp"

namespace ecotone::cli {

/// Adds the options that populate `hints`.
void add_sheet_options(CLI::App& app, SheetHints& hints);

/// If `detection` has no candidates, throws an `Error` with the cause and a suggested fix.
void require_blocks(const Detection& detection, const Image& image, const SheetHints& hints);

/// Example: "godot-12x4 at 0,4".
std::string describe_block(const PlacedBlock& block);
/// Returns the command-line options that select `candidate`.
std::string format_sheet_options(const SheetCandidate& candidate);
/// Empty if `detection` is confident. Otherwise a warning, and the options that select each
/// alternative.
std::string format_confidence_warning(const Detection& detection);

} // namespace ecotone::cli
