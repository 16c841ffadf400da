#pragma once

#include "editor/stamp_library.hpp"
#include "ui/ui.hpp"

namespace ecotone::ui {

/// The user's library of stamps, as thumbnails.
class StampPalette {
public:
    StampPalette();

    void draw(Ui& ui);
    /// The command that saves a stamp. It calls `on_saved` afterwards.
    Command make_save_command(Ui& ui, const std::function<void()>& on_saved);

private:
    void draw_entry(Ui& ui, StampLibrary::Entry& entry, int index);
    void draw_entry_menu(Ui& ui, const StampLibrary::Entry& entry);

    StampLibrary library_;
    std::string filter_;
    Uint64 next_refresh_ms_ = 0;
};

} // namespace ecotone::ui
