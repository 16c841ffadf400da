#pragma once

#include "image/image.hpp"
#include "io/paths.hpp"

#include <nlohmann/json.hpp>

namespace ecotone::test {

/// A .tscn parser that shares no code with the exporter. A constructor such as Vector2(1, 2)
/// becomes the array of its arguments.
class GodotScene {
public:
    struct Section {
        std::string kind;
        nlohmann::json header;
        nlohmann::json values = nlohmann::json::object();
    };

    struct Cell {
        Point position;
        int source_id = 0;
        Point atlas_coords;
        int alternative = 0;
        friend bool operator==(const Cell&, const Cell&) = default;
    };

    explicit GodotScene(const Path& file);

    static std::vector<Cell> decode_cells(const nlohmann::json& bytes);

    std::vector<const Section*> find_sections_by_type(std::string_view type) const;
    const Section& get_tile_set() const { return *find_sections_by_type("TileSet").at(0); }
    /// Returns the properties of the tile of `cell`, without the "x:y/" key prefix. Throws if the
    /// tile is not declared.
    nlohmann::json get_tile_properties(const Cell& cell) const;

    /// Renders the tile layers and sprites in Godot's draw order. Animations show their first
    /// frame.
    Image draw(Size size) const;

private:
    const Section& resolve_reference(std::string_view kind, const nlohmann::json& reference) const;
    const Section& get_atlas_source(const Cell& cell) const;
    Image load_texture(const Section& section) const;
    void draw_node(Image& target, const Section& node, Vec origin) const;
    void draw_tiles(Image& target, const Section& layer, Vec origin) const;
    void draw_sprite(Image& target, const Section& sprite, Vec origin) const;

    Path directory_;
    std::vector<Section> sections_;
};

} // namespace ecotone::test
