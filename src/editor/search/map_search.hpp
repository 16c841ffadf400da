#pragma once

#include "map/map.hpp"

/// Find and replace in one map. It needs no editor, so it also works on a map that is not open.
namespace ecotone {

enum class SearchKind : std::uint8_t {
    /// The next four, and the content of text objects.
    any_text,
    name,
    class_name,
    property_name,
    property_value,
    tile,
    terrain,
    prop,
};

inline bool is_text_search(SearchKind kind) {
    return kind < SearchKind::tile;
}

/// What to find, or what to replace it with.
struct SearchTerm {
    /// The text, or the name of a terrain or prop.
    std::string text{};
    /// For `SearchKind::tile`. It matches with any flips, and in any tileset that has its sheet.
    TilesetPtr tileset{};
    SheetTile tile{};

    friend bool operator==(const SearchTerm&, const SearchTerm&) = default;
};

struct SearchQuery {
    SearchKind kind = SearchKind::any_text;
    SearchTerm term{};
    /// Text matches only a whole value with the same case. Otherwise it matches any part in any
    /// case, but a number or flag only whole.
    bool is_exact = false;

    friend bool operator==(const SearchQuery&, const SearchQuery&) = default;
};

/// An object, a connected area of tiles, a layer, or the map.
struct SearchMatch {
    /// 0 for the map.
    LayerId layer_id = 0;
    ObjectId object_id = 0;
    PointSet tiles{};
    /// For display: what matched, and where.
    std::string label{};
    std::string detail{};
};

/// From the top layer down. An empty term matches nothing.
std::vector<SearchMatch> find_matches(const Map& map, const SearchQuery& query);

/// Replaces `matches`, which `find_matches` returned for this map and `query`. Returns the number
/// that it replaced: it skips those on a locked layer, or on one whose tileset lacks `replacement`.
/// Throws if a property would get the name of another, or a value of the wrong type.
std::size_t replace_matches(Map& map, const SearchQuery& query, const SearchTerm& replacement,
                            std::span<const SearchMatch> matches, const Progress& progress = {});

} // namespace ecotone
