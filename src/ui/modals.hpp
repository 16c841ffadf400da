#pragma once

#include "ui/ui.hpp"

namespace ecotone::ui {

/// Draws the modal layer: the running job or else the top dialog, and the latest notice.
class Modals {
public:
    void draw(Ui& ui);

private:
    void draw_notice(Ui& ui);

    /// The job or dialog being shown, and its unique serial number.
    const void* current_modal_ = nullptr;
    int modal_serial_ = 0;
    Uint64 open_time_ms_ = 0;
    std::string notice_text_;
    Uint64 notice_deadline_ms_ = 0;
};

} // namespace ecotone::ui
