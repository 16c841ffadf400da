#include "tileset/atlas.hpp"

#include "core/error.hpp"
#include "tileset/feature_composer.hpp"

#include <cstring>

namespace ecotone {
namespace {

constexpr std::size_t buckets_per_selector = 256;
constexpr std::size_t max_bucket_count = std::size_t{1} << 24;

/// Assigns buckets in proportion to weight, with at least one per variant of positive weight.
std::vector<TileId> distribute_buckets(std::span<const BakedTile> tiles,
                                       std::vector<TileId> variants) {
    const auto get_weight = [&](TileId id) { return tiles[id].variant.weight; };
    const TileId first_variant = variants.front();
    std::erase_if(variants, [&](TileId id) { return get_weight(id) <= 0; });
    if (variants.size() <= 1) {
        return {variants.empty() ? first_variant : variants.front()};
    }
    variants.resize(std::min(variants.size(), buckets_per_selector));
    double total_weight = 0;
    for (const TileId id : variants) {
        total_weight += get_weight(id);
    }
    std::vector<TileId> buckets;
    double cumulative_weight = 0;
    for (std::size_t remaining_count = variants.size(); const TileId id : variants) {
        cumulative_weight += get_weight(id);
        const auto bucket_end =
            std::size_t(std::lround(cumulative_weight / total_weight * buckets_per_selector));
        buckets.resize(
            std::clamp(bucket_end, buckets.size() + 1, buckets_per_selector - --remaining_count),
            id);
    }
    return buckets;
}

} // namespace

Atlas::Atlas(TilesetPtr tileset, Scheme scheme)
    : tileset_(std::move(tileset)), scheme_(scheme), composer_(tileset_, scheme),
      selector_table_(std::size_t{1} << 16) {
    for (const Pattern& pattern : get_standard_patterns(scheme, get_rules())) {
        get_or_create_entry(pattern);
    }
}

Image Atlas::render_tile(TileId id) const {
    return render_recipe(*tileset_, tiles_[id].variant.recipe, tiles_[id].start_ms);
}

TileId Atlas::get_frame_at(TileId id, std::int64_t time_ms) const {
    const std::vector<Frame>& frames = tiles_[id].frames;
    if (frames.empty()) {
        return id;
    }
    time_ms %= tiles_[frames.back().tile].start_ms + frames.back().duration_ms;
    return std::ranges::find_if(frames, [&](Frame f) { return (time_ms -= f.duration_ms) < 0; })
        ->tile;
}

std::vector<TileId> Atlas::get_variants(const Pattern& pattern) {
    return get_or_create_entry(pattern).variants;
}

TileId Atlas::get_dominant_variant(const Pattern& pattern) {
    return std::ranges::max(get_or_create_entry(pattern).variants, {},
                            [this](TileId id) { return tiles_[id].variant.weight; });
}

VariantSelector Atlas::get_selector(const Pattern& pattern) {
    Entry& entry = get_or_create_entry(pattern);
    if (entry.selector == VariantSelector::unresolved) {
        entry.selector = create_selector(entry.variants);
    }
    return entry.selector;
}

VariantSelector Atlas::get_selector(TileId plain_tile, const CellFeatures& features) {
    if (const auto it = feature_selectors_.find({plain_tile, features});
        it != feature_selectors_.end()) {
        return it->second;
    }
    const BakedTile plain = tiles_[plain_tile];
    std::vector<TileId> variants;
    for (Variant& variant : compose_features(composer_, plain.variant, features)) {
        // A tile that is not covered keeps its plain tile's collision, so it is never merged.
        const bool is_covered = features.wall || features.slope_terrain != 0;
        composer_.remove_hidden_pieces(variant.recipe);
        const auto [it, is_new] = feature_tiles_.try_emplace({variant.recipe, features});
        if (is_new || !is_covered) {
            it->second = append_tile(std::move(variant), plain.pattern.value_or(Pattern{}),
                                     features, plain_tile);
        }
        variants.push_back(it->second);
    }
    return feature_selectors_[{plain_tile, features}] = create_selector(variants);
}

VariantSelector Atlas::create_selector(const std::vector<TileId>& variants) {
    const std::vector<TileId> buckets = distribute_buckets(tiles_, variants);
    if (buckets_.size() + buckets.size() > max_bucket_count) {
        throw Error("the map mixes terrains in more ways than one atlas can hold");
    }
    const auto selector = VariantSelector(buckets_.size() << 8 | (buckets.size() - 1));
    buckets_.append_range(buckets);
    return selector;
}

std::size_t Atlas::FeatureKeyHash::operator()(const FeatureKey& key) const {
    // The first 16 bytes omit only `SlopeShape::is_backing` and the opposite slope.
    std::array<std::uint64_t, 2> words{};
    std::memcpy(words.data(), &key.features, sizeof words);
    const std::uint64_t hash =
        ((words[0] + key.plain_tile) * 0x9E3779B97F4A7C15U ^ words[1]) * 0xC2B2AE3D27D4EB4FU;
    return hash ^ hash >> 32;
}

TileId Atlas::get_stamped_tile(SheetTile tile) {
    if (!tile.has_art()) {
        return blank_tile;
    }
    const auto [it, is_new] = stamped_tiles_.try_emplace(std::bit_cast<std::uint64_t>(tile));
    if (is_new) {
        it->second = append_tile({.recipe = {Piece{tile}}, .source = tile}, std::nullopt);
    }
    return it->second;
}

TileId Atlas::get_pinned_tile(const Pattern& pattern, SheetTile pin) {
    // An exact tile is used unmodified, even if the pattern would stack it on other tiles.
    const bool is_exact_tile = tileset_->get_tile_metadata(pin).pattern.has_value();
    for (const TileId id : get_or_create_entry(pattern).variants) {
        if (const Variant& variant = tiles_[id].variant;
            variant.source == pin && (variant.is_exact || !is_exact_tile)) {
            return id;
        }
    }
    return get_stamped_tile(pin);
}

Atlas::Entry& Atlas::get_or_create_entry(const Pattern& pattern) {
    if (const auto it = entries_.find(pattern); it != entries_.end()) {
        return it->second;
    }
    Entry new_entry;
    for (Variant& variant : composer_.compose(pattern)) {
        new_entry.variants.push_back(append_tile(std::move(variant), pattern));
    }
    return entries_[pattern] = std::move(new_entry);
}

TileId Atlas::append_tile(Variant variant, const std::optional<Pattern>& pattern,
                          const CellFeatures& features, TileId plain_tile) {
    if (variant.recipe.empty()) {
        return blank_tile;
    }
    const TileId id = get_tile_count();
    const std::vector<int> durations = compute_frame_durations(*tileset_, variant.recipe);
    tiles_.push_back({.variant = std::move(variant),
                      .pattern = pattern,
                      .features = features,
                      .plain_tile = plain_tile});
    for (int start_ms = 0; const int duration_ms : durations) {
        tiles_[id].frames.push_back({get_tile_count(), duration_ms});
        tiles_.push_back({.variant = tiles_[id].variant, .start_ms = start_ms});
        start_ms += duration_ms;
    }
    return id;
}

std::shared_ptr<Atlas> AtlasCache::get_atlas(const TilesetPtr& tileset, Scheme scheme) {
    const std::pair key(tileset.get(), scheme);
    if (!atlases_.contains(key)) {
        std::erase_if(atlases_, [](const auto& entry) { return entry.second.use_count() == 1; });
        atlases_.emplace(key, std::make_shared<Atlas>(tileset, scheme));
    }
    return atlases_.at(key);
}

} // namespace ecotone
