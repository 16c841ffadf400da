#include "editor/commands/command.hpp"
#include "editor/edits/object_arrangement.hpp"
#include "editor/edits/selection_edits.hpp"

namespace ecotone {
namespace {

using ObjectEdit = std::function<void(EditState&, std::span<const ObjectId>)>;

/// Applies `change` to the objects of the selection. Shows `no_change_message` if it has no effect.
void edit_selection_objects(Editor& editor, const std::string& name, const ObjectEdit& change,
                            const std::string& no_change_message) {
    editor.start_job(
        name,
        [=, &editor, constraints = editor.toolbox.constraints,
         state = editor.get_document().get_state()](const Progress&) mutable -> Job::Completion {
            if (!state.selected_object_ids.empty() || !constraints.selects_all_layers) {
                state.check_editable();
            }
            const std::vector<ObjectId> ids = find_selection_object_ids(state, constraints);
            change(state, ids);
            return [=, &editor, has_objects = !ids.empty(), state = std::move(state)] {
                const std::size_t layer_count =
                    editor.get_document().get_map().flatten_layers().size();
                if (!editor.get_document().commit(name, state)) {
                    editor.notice =
                        has_objects ? no_change_message : "The selection has no objects.";
                } else if (state.map.flatten_layers().size() > layer_count) {
                    editor.notice = "Their layer draws lower objects in front, so they moved to a "
                                    "layer of their own.";
                }
            };
        });
}

} // namespace

Commands make_object_commands(Editor& editor) {
    Commands commands;
    const auto add_command = [&](const char* menu, const std::string& name,
                                 std::vector<std::string> shortcuts, const ObjectEdit& change,
                                 const char* no_change_message) {
        commands.push_back(
            {menu, 30, name, std::move(shortcuts),
             [=, &editor] { edit_selection_objects(editor, name, change, no_change_message); },
             make_document_predicate(editor, &EditState::has_selection)});
    };

    for (const auto& [name, axis, fraction] : {std::tuple("Align Left", Axis::x, 0.0),
                                               {"Align Centres Across", Axis::x, 0.5},
                                               {"Align Right", Axis::x, 1.0},
                                               {"Align Top", Axis::y, 0.0},
                                               {"Align Centres Down", Axis::y, 0.5},
                                               {"Align Bottom", Axis::y, 1.0}}) {
        add_command(
            "Edit/Align", name, {},
            [=](EditState& state, auto ids) { align_objects(state.map, ids, axis, fraction); },
            "They are aligned already.");
    }
    for (const auto& [name, axis] :
         {std::pair("Distribute Across", Axis::x), {"Distribute Down", Axis::y}}) {
        add_command(
            "Edit/Align", name, {},
            [=](EditState& state, auto ids) { distribute_objects(state.map, ids, axis); },
            "That needs three or more objects with uneven gaps.");
    }
    using enum Restacking;
    for (const auto& [name, shortcut, restacking] :
         {std::tuple("Raise to Top", "Shift+Home", raise_to_top),
          {"Raise", "Shift+PageUp", raise},
          {"Lower", "Shift+PageDown", lower},
          {"Lower to Bottom", "Shift+End", lower_to_bottom}}) {
        add_command(
            "Edit/Order", name, {shortcut},
            [=](EditState& state, auto ids) { restack_objects(state, ids, restacking); },
            restacking == raise || restacking == raise_to_top
                ? "Nothing on their layer covers them."
                : "They cover nothing on their layer.");
    }
    for (const auto& [key, direction] :
         {std::pair("Up", north), {"Down", south}, {"Left", west}, {"Right", east}}) {
        add_command(
            "", std::string("Nudge Objects ") + key, {std::string("Shift+") + key},
            [offset = Vec::from_point(to_offset(direction))](EditState& state, auto ids) {
                translate_objects(state.map, ids, offset);
            },
            "");
    }
    return commands;
}

} // namespace ecotone
