#pragma once

#include "map/map.hpp"

namespace ecotone::test {

/// Returns a sample tileset of random pixels, so that any flip or offset changes the rendering.
Tileset make_noise_tileset(Scheme scheme, const TerrainRules& rules = TerrainRules::make_chain(4));

/// Returns a map with one randomly painted terrain layer.
Map make_random_map(const Tileset& tileset, unsigned seed, Size size = {24, 16});

/// Returns a map with every rendered feature: pins, paths, stamps in every orientation, an
/// animation, an image layer, a hidden layer, an offset group, and prop and tile objects.
Map make_full_featured_map();

/// Returns a map with faces, stairs and slopes, and with passages of every origin over terrain,
/// animated and flipped stamps, and objects.
Map make_passage_map(Scheme scheme, unsigned seed);

/// Contains the string, tag, section and path delimiters of every export format.
inline const std::string special_character_text =
    "a \"b\" 'c' ]] ]]> <![CDATA[]]> &amp; --\\n\\\nline\ttab /..: %s {} $x 地図 карта 🌍";

/// Returns a map with every shape and property type, and `special_character_text` in every
/// user-editable string.
Map make_annotated_map();

} // namespace ecotone::test
