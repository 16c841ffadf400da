#pragma once

#include "editor/safety/recovery.hpp"
#include "ui/ui.hpp"

namespace ecotone::ui {

/// Prompts to restore unsaved documents from a crashed session, if there are any.
void prompt_for_recovery(Ui& ui, CrashRecovery& recovery);

/// Reloads the current map if its file has changed. Prompts first if it has unsaved edits.
void handle_external_change(Ui& ui);

} // namespace ecotone::ui
