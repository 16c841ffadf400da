#pragma once

#include "editor/search/map_search.hpp"
#include "ui/ui.hpp"

#include <map>

namespace ecotone::ui {

/// Find and replace in the current map. The search runs in the background after each change.
class FindPanel {
public:
    void draw(Ui& ui);
    /// Marks the matches in the current window, which shows the canvas in `screen_rect`.
    void draw_highlights(const Editor& editor, Rect screen_rect) const;
    /// Gives the search field the keyboard focus in the next frame.
    void focus() { needs_focus_ = true; }

private:
    struct Results {
        Map map;
        SearchQuery query;
        std::vector<SearchMatch> matches{};
        /// All matching tiles of each layer.
        std::map<LayerId, PointSet> tiles{};
    };
    using ResultsPtr = std::shared_ptr<const Results>;

    /// Returns true if `results_` describes `map` and `query_`.
    bool update_results(const Map& map);
    void draw_term(Ui& ui, SearchTerm& term, const char* hint);
    void draw_tile_term(Ui& ui, SearchTerm& term);
    void draw_actions(Ui& ui);
    void draw_matches(Ui& ui);
    void reveal_match(Ui& ui, std::size_t index);
    void start_replacement(Ui& ui, std::span<const SearchMatch> matches);

    SearchQuery query_;
    SearchTerm replacement_;
    /// The term that takes the next tile chosen in the palette or picked from the map.
    SearchTerm* pending_tile_term_ = nullptr;
    StampPtr last_stamp_;
    bool needs_focus_ = false;
    std::optional<std::size_t> current_index_;
    ResultsPtr results_ = std::make_shared<Results>();
    std::optional<Task<ResultsPtr>> task_;
    TaskQueue queue_;
};

} // namespace ecotone::ui
