#include "map/box_merger.hpp"

#include <set>

namespace ecotone {

void BoxMerger::add_batch(std::vector<Rect> batch) {
    std::ranges::sort(batch, {}, &Rect::x);
    std::set<int> y_edges;
    for (const Rect box : batch) {
        y_edges.insert({box.y, box.get_bottom()});
    }
    for (int top = y_edges.empty() ? 0 : *y_edges.begin(); const int bottom : y_edges) {
        std::vector<Rect> runs;
        for (const Rect box : batch) {
            const Rect slice = box & Rect::from_edges(box.x, top, box.get_right(), bottom);
            if (slice.empty()) {
                continue;
            }
            if (!runs.empty() && runs.back().get_right() >= slice.x) {
                runs.back() = runs.back() | slice;
            } else {
                runs.push_back(slice);
            }
        }
        if (!runs.empty()) {
            extend_boxes(std::move(runs));
        }
        top = bottom;
    }
}

void BoxMerger::extend_boxes(std::vector<Rect> runs) {
    auto run = runs.begin();
    for (const Rect box : open_boxes_) {
        run = std::find_if(run, runs.end(), [&](Rect candidate) { return candidate.x >= box.x; });
        if (run != runs.end() && run->x == box.x && run->width == box.width &&
            run->y == box.get_bottom()) {
            *run = *run | box;
        } else {
            closed_boxes_.push_back(box);
        }
    }
    open_boxes_ = std::move(runs);
}

std::vector<Rect> BoxMerger::finish() && {
    extend_boxes({});
    return std::move(closed_boxes_);
}

} // namespace ecotone
