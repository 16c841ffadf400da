#pragma once

#include "maps.hpp"
#include "measure.hpp"

/// Each benchmark prints its results, and writes its files to the working directory.
namespace ecotone::bench {

void benchmark_retiling();
void benchmark_files();
void benchmark_frames();
void benchmark_objects();
void benchmark_previews();
void benchmark_launch();

/// Times every operation on each of `kinds` at each of `sides`.
void benchmark_operations(std::span<const int> sides, std::span<const MapKind> kinds);
void benchmark_tilesets();

} // namespace ecotone::bench
