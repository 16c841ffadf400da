#include "ui/recovery_prompts.hpp"

#include "core/text.hpp"
#include "editor/safety/external_changes.hpp"
#include "ui/dialogs/dialogs.hpp"

#include <format>

namespace ecotone::ui {

void prompt_for_recovery(Ui& ui, CrashRecovery& recovery) {
    if (const std::vector<std::string> names = recovery.claim_orphaned_backups(); !names.empty()) {
        show_question_dialog(
            ui, "Recover unsaved work?",
            std::format(
                "Ecotone stopped with unsaved changes to {}. Cancel keeps them for next time.",
                join(names, ", ")),
            {{"Recover", [&] { recovery.restore_orphaned_backups(ui.editor); }},
             {"Discard Them", [&] { recovery.discard_orphaned_backups(); }}});
    }
}

void handle_external_change(Ui& ui) {
    if (!ui.dialogs.empty() || !poll_external_changes(ui.editor)) {
        return;
    }
    Document& document = ui.editor.get_document();
    show_question_dialog(
        ui, "The map has changed on the disk",
        "Another program has written " + document.get_name() +
            ", and you have edits of your own. If you reload it, Undo brings yours back.",
        {{"Reload", [&] { reload_document(ui.editor, document); }},
         {"Keep Mine", [&] { ignore_external_changes(document); }}});
}

} // namespace ecotone::ui
