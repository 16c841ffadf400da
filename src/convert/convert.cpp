#include "convert/convert.hpp"

#include "convert/block_placer.hpp"
#include "convert/scheme_warnings.hpp"
#include "core/error.hpp"
#include "tileset/coverage.hpp"

#include <format>
#include <numeric>
#include <ranges>
#include <set>

namespace ecotone {
namespace {

/// Returns the variants with positive weight, or the first if there are none.
Variants filter_selectable_variants(Variants variants) {
    const Variant first = variants.front();
    std::erase_if(variants, [](const Variant& variant) { return variant.weight <= 0; });
    return variants.empty() ? Variants{first} : variants;
}

/// True if both variant lists render the same pixels at every position and time.
bool are_renders_equal(const Tileset& a, const Variants& variants_a, const Tileset& b,
                       const Variants& variants_b) {
    return std::ranges::equal(variants_a, variants_b, [&](const Variant& x, const Variant& y) {
        std::vector<int> times{0};
        for (const auto& durations :
             {compute_frame_durations(a, x.recipe), compute_frame_durations(b, y.recipe)}) {
            std::partial_sum(durations.begin(), durations.end(), std::back_inserter(times));
        }
        return (variants_a.size() == 1 || x.weight == y.weight) &&
               std::ranges::all_of(times, [&](int time) {
                   return render_recipe(a, x.recipe, time) == render_recipe(b, y.recipe, time);
               });
    });
}

class TilesetConverter {
public:
    TilesetConverter(const TilesetPtr& source, const Layout& layout, Scheme scheme,
                     SourceSheets source_sheets)
        : source_(source), layout_(layout), uses_quarters_(layout.uses_only_quarters(scheme)),

          tile_converter_(source, scheme), source_composer_(source, source->scheme),
          block_sheet_(source), overflow_sheet_(source), result_(*source) {
        result_.location = {};
        result_.scheme = scheme;
        result_.transforms = {};
        if (source_sheets == SourceSheets::drop) {
            result_.sheets.clear();
        }
        block_sheet_index_ = int(result_.sheets.size());
        // Only the new sheets supply terrain tiles.
        for (Sheet& sheet : result_.sheets) {
            for (TileMetadata& metadata : sheet.tile_metadata | std::views::values) {
                metadata.pattern.reset();
            }
            std::erase_if(sheet.tile_metadata,
                          [](const auto& entry) { return entry.second == TileMetadata{}; });
        }
        for (TerrainDefinition& definition : result_.terrains) {
            definition.blocks.clear();
            definition.fills.clear();
        }
    }

    ConversionResult run() && {
        const BlockPlacer placer = place_blocks();
        add_overflow_fills(placer);
        convert_features();
        if (placer.get_slot_layout().has_tiles_for(source_->scheme)) {
            preserve_mismatched_tiles();
        } else {
            warnings_.append_range(list_scheme_warnings(*source_, result_.scheme));
        }
        return {build_tileset(), std::move(warnings_)};
    }

private:
    bool is_alias(Terrain terrain) const {
        return source_->terrains[terrain].role != TerrainRole::plain;
    }

    /// One row of blocks for each terrain's junior, and one for each terrain that it has a block
    /// against.
    BlockPlacer place_blocks() {
        BlockPlacer placer(result_, block_sheet_, tile_converter_, layout_);
        for (Terrain terrain = 0; terrain < Terrain(result_.terrains.size()); ++terrain) {
            if ((terrain == 0) != (result_.scheme == Scheme::base_n) || is_alias(terrain)) {
                continue;
            }
            std::set<std::optional<Terrain>> neighbors{std::nullopt};
            neighbors.insert_range(source_->terrains[terrain].blocks |
                                   std::views::transform(&Block::against));
            for (const std::optional<Terrain> against : neighbors) {
                placer.place_blocks(terrain, against);
            }
        }
        return placer;
    }

    void add_overflow_fills(const BlockPlacer& placer) {
        for (Terrain terrain = 0; terrain < Terrain(result_.terrains.size()); ++terrain) {
            const CompositeTiles fills =
                is_alias(terrain) ? CompositeTiles{} : tile_converter_.make_fills(terrain);
            const std::size_t placed_count =
                is_stored_as_background(terrain, fills) ? 1 : placer.get_placed_fill_count(terrain);
            for (std::size_t i = placed_count; i < fills.size(); ++i) {
                result_.terrains[terrain].fills.push_back(SheetTile::from_cell(
                    block_sheet_index_ + 1, overflow_sheet_.append_tile(fills[i])));
            }
        }
    }

    /// Faces and slopes have no slots in a layout, so their tiles go in the overflow sheet.
    void convert_features() {
        const bool supports_slopes =
            result_.scheme == Scheme::blob || result_.scheme == Scheme::sides;
        const auto copy_tile = [&](SheetTile& tile) {
            const Variant variant{.recipe = {Piece{tile}},
                                  .weight = source_->get_tile_metadata(tile).weight,
                                  .source = tile};
            tile = SheetTile::from_cell(block_sheet_index_ + 1,
                                        overflow_sheet_.append_tile(CompositeTile::from_variant(
                                            variant, source_->tile_size)));
        };
        bool has_feature_tiles = false;
        for (TerrainDefinition& definition : result_.terrains) {
            if (definition.role == TerrainRole::slope && !supports_slopes) {
                replace_slope(definition);
            }
            std::ranges::for_each(definition.face.tiles, copy_tile, &FaceTile::tile);
            std::ranges::for_each(definition.slope_tiles, copy_tile, &SlopeTile::tile);
            has_feature_tiles = has_feature_tiles || !definition.face.tiles.empty() ||
                                !definition.slope_tiles.empty();
        }
        if (has_feature_tiles) {
            warnings_.push_back(std::format(
                "{} has no slots for faces and slopes. Their tiles are kept in a second sheet.",
                layout_.name));
        }
    }

    /// The terrain stays, as an alias that changes nothing on flat ground, so that maps still load.
    void replace_slope(TerrainDefinition& definition) {
        warnings_.push_back(std::format(
            R"(The slopes of "{}" are lost, and become square steps: only blob and sides tilesets have slopes.)",
            definition.name));
        definition.role = TerrainRole::opening;
        definition.collision = result_.terrains[definition.junior].collision;
        definition.slope_tiles.clear();
    }

    /// A single fill of the first terrain needs no overflow tile if a block already contains it.
    bool is_stored_as_background(Terrain terrain, const CompositeTiles& fills) const {
        return terrain == 0 && fills.size() == 1 && !uses_quarters_ &&
               DrawnTileIndex(build_tileset(), result_.scheme)
                       .get_tiles(Pattern::make_uniform(0))
                       .size() == 1;
    }

    std::set<Pattern> collect_source_patterns() const {
        const std::vector<Pattern> standard_list =
            get_standard_patterns(source_->scheme, source_composer_.get_rules());
        std::set<Pattern> patterns(standard_list.begin(), standard_list.end());
        patterns.insert(source_composer_.get_tile_index().get_patterns().begin(),
                        source_composer_.get_tile_index().get_patterns().end());
        for (const SetCoverage& set : compute_coverage(source_).sets) {
            for (const KeyCoverage& key : set.keys) {
                if (key.status != CoverageStatus::impossible) {
                    patterns.insert(key.pattern);
                }
            }
        }
        return patterns;
    }

    /// Stores every pattern that would render differently as exact tiles. These become new sources
    /// for assembly, so repeat until nothing differs.
    void preserve_mismatched_tiles() {
        std::set<Pattern> pending_patterns = collect_source_patterns();
        int mismatch_count = 0;
        for (std::size_t added_count = 1; added_count > 0;) {
            const TilesetPtr converted_tileset = make_shared_tileset(build_tileset());
            TileComposer composer(converted_tileset, source_->scheme);
            added_count = std::erase_if(pending_patterns, [&](const Pattern& pattern) {
                const Variants expected_variants =
                    filter_selectable_variants(source_composer_.compose(pattern));
                if (are_renders_equal(*source_, expected_variants, *converted_tileset,
                                      filter_selectable_variants(composer.compose(pattern)))) {
                    return false;
                }
                add_exact_tiles(pattern, expected_variants, composer.get_tile_index());
                mismatch_count += pattern.is_uniform() ? 0 : 1;
                return true;
            });
        }
        if (mismatch_count > 0) {
            warnings_.push_back(std::format(
                "{} cannot hold {} of the tiles as they are. They are kept in a second sheet, so "
                "maps look the same, but a program that reads only the layout loses them.",
                layout_.name, mismatch_count));
        }
        if (has_corner_tiles(source_->scheme) && !source_composer_.get_rules().is_tree()) {
            warnings_.emplace_back("Where three terrains meet with no tile drawn for it, the "
                                   "assembled tile may be cut from other tiles than before.");
        }
    }

    void add_exact_tiles(const Pattern& pattern, const Variants& expected_variants,
                         const DrawnTileIndex& converted_art) {
        for (const DrawnTile& drawn_tile : converted_art.get_tiles(pattern)) {
            (drawn_tile.tile.sheet == block_sheet_index_ ? block_sheet_ : overflow_sheet_)
                .set_weight(drawn_tile.tile.get_cell(), 0);
        }
        if (uses_quarters_ && pattern.is_uniform()) {
            for (const Block& block : result_.terrains[pattern.center].blocks) {
                const Point cell = layout_.quarters->at(corners.front(), QuarterCase::fill);
                block_sheet_.set_weight(block.origin + cell, 0);
            }
        }
        for (const Variant& variant : expected_variants) {
            overflow_sheet_.append_tile(CompositeTile::from_variant(variant, source_->tile_size),
                                        pattern);
        }
    }

    Tileset build_tileset() const {
        Tileset tileset = result_;
        tileset.sheets.push_back(block_sheet_.build());
        if (!source_->sheets.empty()) {
            tileset.sheets.back().properties = source_->sheets.front().properties;
        }
        if (!overflow_sheet_.empty()) {
            tileset.sheets.push_back(overflow_sheet_.build());
        }
        if (!result_.sheets.empty()) {
            return tileset;
        }
        std::map<int, int> prop_sheets;
        for (Prop& prop : tileset.props) {
            const auto [it, is_new] = prop_sheets.try_emplace(prop.sheet, tileset.sheets.size());
            if (is_new) {
                const Sheet& sheet = source_->sheets[prop.sheet];
                tileset.sheets.push_back({sheet.image, sheet.grid, sheet.color_key});
            }
            prop.sheet = it->second;
        }
        return tileset;
    }

    TilesetPtr source_;
    Layout layout_;
    bool uses_quarters_;

    TileConverter tile_converter_;
    TileComposer source_composer_;
    SheetBuilder block_sheet_;
    SheetBuilder overflow_sheet_;
    /// The output tileset, without its new sheets.
    Tileset result_;
    /// The overflow sheet follows it.
    int block_sheet_index_ = 0;

    std::vector<std::string> warnings_;
};

} // namespace

bool can_convert(Scheme source_scheme, const Layout& layout) {
    return can_convert_scheme(source_scheme, layout.scheme);
}

ConversionResult convert_tileset(const TilesetPtr& source, const Layout& layout,
                                 std::optional<Scheme> scheme, SourceSheets source_sheets) {
    if (!can_convert(source->scheme, layout)) {
        throw Error(std::format("{} tiles cannot be cut into the {} tiles of {}; only blob, sides, "
                                "corners and reduced convert into one another",
                                get_name(source->scheme), get_name(layout.scheme), layout.name));
    }
    if (scheme && !layout.supports_scheme(*scheme)) {
        throw Error(std::format("{} has no {} tiles", layout.name, get_name(*scheme)));
    }
    return TilesetConverter(source, layout, scheme.value_or(layout.scheme), source_sheets).run();
}

} // namespace ecotone
