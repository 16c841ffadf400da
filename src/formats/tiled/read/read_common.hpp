#pragma once

// Readers shared by maps, tilesets and templates.

#include "formats/image/image_file.hpp"
#include "formats/tiled/read/element.hpp"
#include "formats/tiled/read/source.hpp"

namespace ecotone::tiled {

/// Merges the properties of `parent` into `properties`, replacing those with the same name.
void read_properties(const Element& parent, Properties& properties, Diagnostics& diagnostics);

/// Attributes that `element` omits come from `base`, its template.
SourceObject read_object(const Element& element, SourceObject base, Diagnostics& diagnostics);

/// Decodes eagerly to report errors early. A PNG file is referenced; any other image is stored with
/// the map.
LazyImage read_image(const Element& image, ImageFileCache& images);

/// Reports children not in `known_tags`, which a newer Tiled may have added.
void report_unknown_children(const Element& parent,
                             std::initializer_list<std::string_view> known_tags,
                             Diagnostics& diagnostics);

} // namespace ecotone::tiled
