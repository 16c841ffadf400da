#pragma once

#include "io/json_reader.hpp"
#include "io/json_writer.hpp"
#include "io/paths.hpp"
#include "io/unknown_members.hpp"
#include "tileset/layout.hpp"

namespace ecotone {

/// The layouts in assets/layouts.json. Excludes `base-n`, whose size depends on the tileset.
const std::vector<Layout>& get_built_in_layouts();
/// Precondition: `name` is a built-in layout.
const Layout& get_built_in_layout(std::string_view name);

/// Loads a file that maps names to layouts, in the format of assets/layouts.json.
std::vector<Layout> load_layouts(const Path& path);

/// Returns the built-in layouts, followed by those of each .json file in the `layouts` subdirectory
/// of the user's config directory.
std::vector<Layout> load_all_layouts();

/// `name` is a layout name, or the path of a layout file whose first layout is returned. For an
/// unknown name, throws an error that lists the valid names.
Layout get_layout_by_name(std::string_view name, int terrain_count);

/// Writes a built-in layout by name and any other inline, so the tileset needs no external layout
/// file.
void write_layout(JsonWriter& out, const Layout& layout,
                  const UnknownMembers& unknown_members = {});
Layout read_layout(const JsonReader& node);

Scheme read_scheme(const JsonReader& node);

} // namespace ecotone
