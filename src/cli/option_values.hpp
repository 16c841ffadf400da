#pragma once

#include "core/geometry.hpp"
#include "io/paths.hpp"
#include "terrain/scheme.hpp"

#include <optional>
#include <vector>

namespace ecotone::cli {

/// TERRAIN=VALUE, such as "grass=lawn.png".
struct TerrainAssignment {
    std::string terrain;
    std::string value;
};

/// Each overload throws an `Error` that states the expected format.
void parse_value(std::string_view text, std::string& value);
void parse_value(std::string_view text, Path& value);
void parse_value(std::string_view text, int& value);
void parse_value(std::string_view text, std::uint32_t& value);
void parse_value(std::string_view text, double& value);
/// WxH, or N for a square.
void parse_value(std::string_view text, Size& value);
/// X,Y
void parse_value(std::string_view text, Point& value);
/// X,Y,W,H
void parse_value(std::string_view text, Rect& value);
void parse_value(std::string_view text, Scheme& value);
void parse_value(std::string_view text, TerrainAssignment& value);

template <class T>
void parse_value(std::string_view text, std::optional<T>& value) {
    parse_value(text, value.emplace());
}

/// Parses comma-separated integers, one for each part of `metavar`, such as "X,Y".
std::vector<int> parse_integers(std::string_view text, std::string_view metavar);

/// Splits `text` at the "=" with index `separator_index`. Returns nullopt if that is `npos`, or
/// the value is empty.
std::optional<TerrainAssignment> split_assignment(std::string_view text,
                                                  std::size_t separator_index);

} // namespace ecotone::cli
