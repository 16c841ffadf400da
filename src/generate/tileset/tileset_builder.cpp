#include "generate/tileset/tileset_builder.hpp"

#include "core/error.hpp"
#include "generate/tileset/props.hpp"
#include "generate/tileset/sheet_builder.hpp"

namespace ecotone::generator {
namespace {

/// The borders of raised terrains and slopes have many tiles and cover little of a map.
constexpr int max_feature_variants = 2;

/// Returns the tileset's metadata, without sheets or blocks.
Tileset make_tileset_skeleton(const TilesetOptions& options) {
    Tileset tileset{.name = options.name,
                    .scheme = options.layout.scheme,
                    .tile_size = options.tile_size,
                    .terrains = {},
                    .extra_borders = {.allow_all = options.any_borders}};
    for (const TerrainDefinition& definition : options.terrains) {
        tileset.terrains.push_back({.name = definition.name,
                                    .color = {},
                                    .junior = definition.junior,
                                    .role = definition.role,
                                    .face = {definition.face.height}});
    }
    tileset.validate();
    if (options.paths && !tileset.has_empty_terrain()) {
        throw Error("paths lie over nothing, so list \"empty\" as the first terrain");
    }
    return tileset;
}

/// A structure has no area, so it is kept only for paths, or for a `sides` set with no senior.
std::vector<Material> resolve_usable_materials(const TilesetOptions& options) {
    std::vector<Material> materials = resolve_materials(options);
    for (Terrain terrain = 0; Material& material : materials) {
        const bool is_raised = options.terrains[terrain].face.height > 0;
        const bool is_junior =
            std::ranges::contains(options.terrains, terrain++, &TerrainDefinition::junior);
        if (!options.paths && (is_raised || is_junior || options.layout.scheme != Scheme::sides)) {
            material.draw_structure = nullptr;
        }
        if (is_raised) {
            // The border must stay on top of the wall, whose outline is fixed.
            material.inset = 10.0 / 32;
            material.coarse_roughness = std::min(material.coarse_roughness, 0.55F);
            material.fine_roughness *= 0.7F;
            material.collision = Collision::edge;
        }
    }
    return materials;
}

/// Among terrains over nothing, a platform reaches a wall, and a platform and a ladder reach each
/// other.
void add_joins(Tileset& tileset, std::span<const Material> materials) {
    const auto joins = [&](int viewer, int other) {
        const std::pair collisions(materials[viewer].collision, materials[other].collision);
        using enum Collision;
        return std::ranges::contains(std::array{std::pair(one_way, solid),
                                                std::pair(one_way, ladder),
                                                std::pair(ladder, one_way)},
                                     collisions);
    };
    const std::vector<TerrainDefinition>& terrains = tileset.terrains;
    const int count = int(terrains.size());
    for (int viewer = 1; viewer < count; ++viewer) {
        for (int other = 1; other < count; ++other) {
            if (terrains[viewer].junior == 0 && terrains[other].junior == 0 &&
                joins(viewer, other)) {
                tileset.extra_borders.joins.emplace_back(viewer, other);
            }
        }
    }
}

/// Lays out the sheet, and refers the terrains and props to their cells.
class TilesetBuilder {
public:
    /// `options` must outlive the builder.
    explicit TilesetBuilder(const TilesetOptions& options)
        : options_(options), tileset_(make_tileset_skeleton(options)),
          materials_(resolve_usable_materials(options)),
          sheet_(options.tile_size, compute_sheet_width()) {
        for (int frame = 0; frame < (options.animated ? animation_frame_count : 1); ++frame) {
            painters_.emplace_back(options, tileset_, materials_, frame);
        }
    }

    /// The terrains from the first raised one or alias on are placed below the props, so appending
    /// them to a tileset moves none of its tiles.
    Tileset build_tileset() && {
        const int terrain_count = int(tileset_.terrains.size());
        int flat_count = 1;
        while (flat_count < terrain_count && is_flat(Terrain(flat_count))) {
            ++flat_count;
        }
        add_terrains(0, flat_count);
        if (options_.props) {
            add_props();
        }
        add_terrains(flat_count, terrain_count);
        if (tileset_.has_empty_terrain() && !options_.any_borders && !options_.paths) {
            add_joins(tileset_, materials_);
        }
        tileset_.sheets.push_back(std::move(sheet_).build_sheet(painters_));
        return std::move(tileset_);
    }

private:
    bool is_base_n() const { return tileset_.scheme == Scheme::base_n; }
    bool is_plain(Terrain terrain) const {
        return tileset_.terrains[terrain].role == TerrainRole::plain;
    }
    bool is_flat(Terrain terrain) const {
        return is_plain(terrain) && tileset_.terrains[terrain].face.height == 0;
    }
    bool is_empty(Terrain terrain) const { return terrain == 0 && tileset_.has_empty_terrain(); }
    int get_variant_count(Terrain terrain) const {
        return is_flat(terrain) ? options_.variants
                                : std::min(options_.variants, max_feature_variants);
    }
    /// A border tile shows the terrain's junior, and a `base-n` block every terrain.
    bool can_animate(Terrain terrain) const {
        return is_base_n() || materials_[terrain].is_animated ||
               materials_[tileset_.terrains[terrain].junior].is_animated;
    }
    int compute_sheet_width() const {
        const int sets_per_row = int(tileset_.terrains.size()) / 32 + 1;
        return std::max(
            options_.layout.size.width * (is_base_n() ? 1 : options_.variants) * sets_per_row, 4);
    }

    void add_terrains(int begin, int end) {
        for (const auto add_tiles : {&TilesetBuilder::add_blocks, &TilesetBuilder::add_fills,
                                     &TilesetBuilder::add_features}) {
            sheet_.start_row();
            for (int terrain = begin; terrain < end; ++terrain) {
                (this->*add_tiles)(Terrain(terrain));
            }
        }
        for (int terrain = begin; terrain < end; ++terrain) {
            assign_attributes(Terrain(terrain));
        }
    }

    void assign_attributes(Terrain terrain) {
        TerrainDefinition& definition = tileset_.terrains[terrain];
        const SetPainter& painter = painters_.front().get_set_painter(terrain);
        if (is_empty(terrain)) {
            return;
        }
        definition.color = painter.get_color();
        definition.collision = materials_[terrain].collision;
        if (definition.role == TerrainRole::slope) {
            definition.color = materials_[terrain].ramp[ColorRamp::base_tone + 1];
        }
        if (terrain != 0 && !has_corner_tiles(tileset_.scheme) &&
            definition.role != TerrainRole::opening) {
            definition.border_inset = painter.get_border_inset();
        }
    }

    void add_blocks(Terrain terrain) {
        const int count = is_base_n()                         ? int(terrain == 0)
                          : terrain != 0 && is_plain(terrain) ? get_variant_count(terrain)
                                                              : 0;
        for (int variant = 0; variant < count; ++variant) {
            const Point origin = sheet_.allocate(options_.layout.size);
            tileset_.terrains[terrain].blocks.push_back({0, origin, options_.layout});
            sheet_.add_image(
                origin, [=](BlockPainter& painter) { return painter.draw_block(terrain, variant); },
                can_animate(terrain));
        }
    }

    void add_fills(Terrain terrain) {
        if (is_empty(terrain) || !is_plain(terrain) ||
            (terrain != 0 && painters_.front().get_set_painter(terrain).is_narrow())) {
            return;
        }
        TerrainDefinition& definition = tileset_.terrains[terrain];
        const int count = 7 * (options_.variants - 1) + (terrain == 0 ? options_.variants : 0);
        for (int i = 0; i < count; ++i) {
            const int variant = int(definition.blocks.size()) + i;
            definition.fills.push_back(
                add_tile(terrain, sheet_.allocate({1, 1}), [=](BlockPainter& painter) {
                    return painter.draw_fill(terrain, variant);
                }));
        }
    }

    void add_features(Terrain terrain) {
        const TerrainRole role = tileset_.terrains[terrain].role;
        for (int variant = 0; !is_flat(terrain) && variant < options_.variants; ++variant) {
            if (role == TerrainRole::slope && variant < max_feature_variants) {
                add_slopes(terrain, variant);
            } else if (role == TerrainRole::plain ||
                       (role == TerrainRole::opening && variant == 0)) {
                add_face(terrain, variant);
            }
        }
    }

    /// The block shows a wall three tiles wide beside a single column.
    void add_face(Terrain terrain, int variant) {
        const int rim_count = is_plain(terrain) ? 0 : 1;
        const Size size{4, 3 + rim_count};
        const Point origin = sheet_.allocate(size);
        for_each_point(Rect::from_size(size), [&](Point cell) {
            const FaceRow row = cell.y < rim_count ? FaceRow::rim : FaceRow(cell.y - rim_count);
            const auto column = FaceColumn(cell.x);
            tileset_.terrains[terrain].face.tiles.push_back(
                {row, column, add_tile(terrain, origin + cell, [=](BlockPainter& painter) {
                     return painter.draw_face(terrain, row, column, variant);
                 })});
        });
    }

    /// One block per direction: the floors over their backing, then the ceilings under theirs.
    void add_slopes(Terrain terrain, int variant) {
        const Terrain base = tileset_.terrains[terrain].junior;
        for (const bool is_mirrored : {false, true}) {
            const Point origin = sheet_.allocate({3, 4});
            for_each_point({0, 0, 3, 4}, [&](Point cell) {
                const SlopeShape shape{SlopeShape::Part(is_mirrored ? 2 - cell.x : cell.x),
                                       is_mirrored, cell.y >= 2, cell.y == 1 || cell.y == 2};
                tileset_.terrains[terrain].slope_tiles.push_back(
                    {shape, add_tile(base, origin + cell, [=](BlockPainter& painter) {
                         return painter.draw_slope(base, shape, variant);
                     })});
            });
        }
    }

    SheetTile add_tile(Terrain terrain, Point cell, SheetBuilder::DrawFunction draw) {
        sheet_.add_image(cell, std::move(draw), can_animate(terrain));
        return SheetTile::from_cell(0, cell);
    }

    void add_props() {
        const Size tile_size = options_.tile_size;
        const SheetGrid& grid = sheet_.get_grid();
        const bool is_side_view = std::ranges::contains(materials_, "ledge", &Material::get_name);
        for (auto& [prop, image] :
             draw_props(is_side_view ? Perspective::side_view : Perspective::top_down,
                        std::min(tile_size.width, tile_size.height), options_.seed)) {
            const Point cell = sheet_.allocate(
                grid.get_size_in_cells({image.get_width() + tile_size.width - 1,
                                        image.get_height() + tile_size.height - 1}));
            prop.region =
                Rect::from_origin_size(grid.get_cell_rect(cell).get_origin(), image.size());
            tileset_.props.push_back(prop);
            sheet_.add_image(cell, [image](BlockPainter&) { return image; });
        }
    }

    const TilesetOptions& options_;
    Tileset tileset_;
    std::vector<Material> materials_;
    SheetBuilder sheet_;
    /// One per frame.
    std::vector<BlockPainter> painters_;
};

} // namespace

Tileset build_tileset(const TilesetOptions& options) {
    return TilesetBuilder(options).build_tileset();
}

} // namespace ecotone::generator
