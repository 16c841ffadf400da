#pragma once

#include "editor/edit_state.hpp"

namespace ecotone {

/// Allows a map to be displayed and edited while some of its images cannot be loaded.
class MissingImages {
public:
    struct LoadFailure {
        LazyImage image;
        std::string message;
    };

    /// Loads each of the map's images and records the failures.
    void scan_map(const Map& map);
    const std::vector<LoadFailure>& get_failures() const { return failures_; }
    /// Returns `map` with flat colors for every tileset that has a missing image.
    Map substitute_placeholders(Map map);

private:
    bool is_missing(const LazyImage& image) const;

    std::vector<LoadFailure> failures_;
    std::map<TilesetPtr, TilesetPtr> placeholder_tilesets_;
    LazyImage placeholder_image_;
};

/// Replaces `missing` with `replacement`. It is an edit of each tileset that has the image.
void relink_image(EditState& state, const LazyImage& missing, const LazyImage& replacement);

} // namespace ecotone
