#pragma once

#include "core/task_queue.hpp"
#include "map/map.hpp"

#include <ranges>

namespace ecotone::ui {

/// Keeps a `Tracker` up to date with a map's terrain on a background thread, so that a large edit
/// blocks no frame. Each task calls `update` on a copy of the last tracker.
template <class Tracker>
class MapAnalysis {
public:
    /// The last finished result.
    const Tracker& get_result() const { return *result_; }

    /// Call once per frame. Returns true if the result is up to date.
    bool update(const Map& map, auto... arguments) {
        collect_result({});
        if (!task_ && !has_same_terrain(map)) {
            map_ = map;
            task_ = queue_.submit([=, previous = result_](const Progress&) -> TrackerPtr {
                const auto tracker = std::make_shared<Tracker>(*previous);
                tracker->update(map, arguments...);
                return tracker;
            });
            collect_result(std::chrono::milliseconds(1));
        }
        return !task_;
    }

private:
    using TrackerPtr = std::shared_ptr<const Tracker>;

    bool has_same_terrain(const Map& map) const {
        const auto get_terrain_layers = [](const Map& source) {
            return source.flatten_layers() | std::views::transform(&ResolvedLayer::layer) |
                   std::views::filter(
                       [](const Layer* layer) { return layer->as<TerrainLayer>() != nullptr; });
        };
        return std::ranges::equal(get_terrain_layers(map), get_terrain_layers(map_),
                                  [](const Layer* a, const Layer* b) {
                                      return a->id == b->id && a->content == b->content;
                                  });
    }

    void collect_result(std::chrono::microseconds timeout) {
        if (task_ && task_->wait_for(timeout)) {
            queue_.release_in_background(
                std::exchange(result_, (*std::exchange(task_, std::nullopt)).take_result()));
        }
    }

    /// The map of the last task.
    Map map_;
    TrackerPtr result_ = std::make_shared<const Tracker>();
    std::optional<Task<TrackerPtr>> task_;
    TaskQueue queue_;
};

} // namespace ecotone::ui
