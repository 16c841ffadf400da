#include "editor/active_tool.hpp"
#include "editor/commands/command.hpp"
#include "editor/edits/object_arrangement.hpp"
#include "editor/edits/selection_edits.hpp"
#include "editor/edits/stamp_placement.hpp"
#include "editor/pointer_input.hpp"

#include <ranges>

namespace ecotone {
namespace {

/// Returns null, and tells the user, if the selection has no content.
StampPtr capture_current_selection(Editor& editor) {
    auto stamp = capture_selection(editor.get_document().get_state(), editor.toolbox.constraints);
    if (!stamp) {
        editor.notice = "The selection is empty, or its layers are locked.";
    }
    return stamp ? std::make_shared<Stamp>(std::move(*stamp)) : nullptr;
}

void copy_selection(Editor& editor) {
    if (const StampPtr stamp = capture_current_selection(editor)) {
        editor.clipboard = stamp;
    }
}

/// Copies objects at once. Selected tiles become a stamp, and the clipboard stays as it is.
void duplicate_selection(Editor& editor) {
    if (editor.get_document().get_state().selected_object_ids.empty()) {
        if (const StampPtr stamp = capture_current_selection(editor)) {
            take_up_stamp(editor, stamp);
        }
        return;
    }
    editor.edit_async("Duplicate", [](EditState& state, const Progress&) {
        state.check_editable();
        duplicate_selected_objects(state, state.map.get_projection().get_cell_size());
    });
}

void delete_selection(Editor& editor, const std::string& name) {
    editor.edit_async(name, [constraints = editor.toolbox.constraints](EditState& state,
                                                                       const Progress& progress) {
        clear_selected(state, constraints, progress);
    });
}

void paste_in_place(Editor& editor) {
    editor.start_job("Paste in Place",
                     [&editor, state = editor.get_document().get_state(), stamp = editor.clipboard,
                      constraints = editor.toolbox.constraints](
                         const Progress& progress) mutable -> Job::Completion {
                         state.select_tiles({});
                         const StampResult result = apply_stamp(state, *stamp, stamp->source_origin,
                                                                constraints, progress);
                         state.select_tiles(stamp->tiles.get_translated(stamp->source_origin));
                         return [&editor, result, state = std::move(state)] {
                             editor.get_document().commit("Paste in Place", state);
                             if (std::string notice = result.get_notice(); !notice.empty()) {
                                 editor.notice = std::move(notice);
                             }
                         };
                     });
}

/// With the select tool, or on a layer of tiles, selects tiles. Otherwise selects objects.
void select_all(EditState& state, const Toolbox& toolbox) {
    state.clear_selection();
    if (state.get_active<ObjectLayer>() == nullptr || toolbox.tool == Tool::select) {
        state.select_tiles(PointSet(Rect::from_size(state.map.size)));
        return;
    }
    for (const LayerId id : get_selection_layer_ids(state, toolbox.constraints)) {
        if (const auto* layer = state.map.find_layer(id)->as<ObjectLayer>()) {
            state.selected_object_ids.append_range(layer->objects.get_all() |
                                                   std::views::transform(&Object::id));
        }
    }
}

bool is_stamp_active(const Editor& editor) {
    const Toolbox& toolbox = editor.toolbox;
    return !toolbox.stamps.empty() &&
           (toolbox.tool == Tool::stamp || toolbox.tool == Tool::tile_object ||
            (get_tool_info(toolbox.tool).category == ToolCategory::painting &&
             editor.get_document().get_state().get_active<TileLayer>()));
}

void run_transform(Editor& editor, const std::string& name, Point offset, Flips flips) {
    editor.edit_async(name, [=, constraints = editor.toolbox.constraints](
                                EditState& state, const Progress& progress) {
        transform_selected(state, offset, flips, constraints, progress);
    });
}

/// Flips the active stamp, otherwise the active prop, otherwise the selection.
Command make_flip_command(Editor& editor, const std::string& name, const std::string& shortcut,
                          Flips flips) {
    const auto is_prop_active = [&editor] {
        return editor.toolbox.tool == Tool::prop && !editor.toolbox.props.empty();
    };
    const auto run = [=, &editor] {
        Toolbox& toolbox = editor.toolbox;
        if (is_stamp_active(editor)) {
            for (StampPtr& stamp : toolbox.stamps) {
                stamp = std::make_shared<Stamp>(stamp->get_flipped(flips));
            }
        } else if (is_prop_active()) {
            toolbox.prop_flips = toolbox.prop_flips.compose_with(flips);
        } else {
            run_transform(editor, name, {}, flips);
        }
    };
    return {"Edit",
            30,
            name,
            {shortcut},
            run,
            make_document_predicate(editor, [=, &editor](const EditState& state) {
                return is_stamp_active(editor) || is_prop_active() || state.has_selection();
            })};
}

Command make_nudge_command(Editor& editor, const std::string& shortcut, Direction direction) {
    return {"",
            0,
            "Move Selection " + shortcut,
            {shortcut},
            [&editor, direction] { run_transform(editor, "Move", to_offset(direction), {}); },
            make_document_predicate(editor, &EditState::has_selection)};
}

Command make_history_command(Editor& editor, const std::string& name,
                             std::vector<std::string> shortcuts, bool is_undo) {
    const auto is_available = [&editor, is_undo] {
        const Document* document = editor.get_current_document();
        return document != nullptr &&
               (is_undo ? document->get_history().can_undo() : document->get_history().can_redo());
    };
    const auto get_label = [=, &editor] {
        if (!is_available()) {
            return name;
        }
        const auto& history = editor.get_document().get_history();
        return name + " " + history.get_steps()[history.get_position() + (is_undo ? 0 : 1)].name;
    };
    return {"Edit",
            0,
            name,
            std::move(shortcuts),
            [&editor, is_undo] {
                is_undo ? editor.get_document().undo() : editor.get_document().redo();
            },
            is_available,
            {},
            get_label};
}

} // namespace

Commands make_edit_commands(Editor& editor) {
    const Command::Predicate is_open = make_document_predicate(editor);
    const Command::Predicate has_selection =
        make_document_predicate(editor, &EditState::has_selection);
    const auto make_selection_action = [&editor](const Document::Edit& change) {
        return [&editor, change] { editor.get_document().edit_selection(change); };
    };
    const auto cut_selection = [&editor] {
        copy_selection(editor);
        delete_selection(editor, "Cut");
    };
    const auto invert_selection = [](EditState& state) {
        state.select_tiles(PointSet(Rect::from_size(state.map.size)) - *state.selection);
    };
    // clang-format off
    return {
        make_history_command(editor, "Undo", {"Ctrl+Z"}, true),
        make_history_command(editor, "Redo", {"Ctrl+Y", "Ctrl+Shift+Z"}, false),
        {"Edit", 10, "Cut", {"Ctrl+X"}, cut_selection, has_selection},
        {"Edit", 10, "Copy", {"Ctrl+C"}, [&editor] { copy_selection(editor); }, has_selection},
        {"Edit", 10, "Paste", {"Ctrl+V"}, [&editor] { take_up_stamp(editor, editor.clipboard); },
         [&editor, is_open] { return is_open() && editor.clipboard; }},
        {"Edit", 10, "Paste in Place", {"Ctrl+Shift+V"}, [&editor] { paste_in_place(editor); }, [&editor, is_open] { return is_open() && editor.clipboard; }},
        {"Edit", 10, "Duplicate", {"Ctrl+D"}, [&editor] { duplicate_selection(editor); }, has_selection},
        {"Edit", 10, "Delete", {"Delete", "Backspace"}, [&editor] { delete_selection(editor, "Delete"); },
         has_selection},
        {"Edit", 20, "Select All", {"Ctrl+A"}, make_selection_action([&editor](EditState& state) { select_all(state, editor.toolbox); }), is_open},
        {"Edit", 20, "Select None", {"Ctrl+Shift+A"}, make_selection_action(&EditState::clear_selection), is_open},
        {"Edit", 20, "Invert Selection", {"Ctrl+I"}, make_selection_action(invert_selection), is_open},
        make_flip_command(editor, "Flip Horizontally", "X", {.horizontal = true}),
        make_flip_command(editor, "Flip Vertically", "Y", {.vertical = true}),
        make_flip_command(editor, "Rotate Right", "Z", Flips::make_rotation_90()),
        make_flip_command(editor, "Rotate Left", "Shift+Z", Flips::make_rotation_90().get_inverse()),
        make_nudge_command(editor, "Up", north),
        make_nudge_command(editor, "Down", south),
        make_nudge_command(editor, "Left", west),
        make_nudge_command(editor, "Right", east),
        {"", 0, "Finish Shape", {"Enter"}, [&editor] { finish_shape(editor); }, is_open},
        {"", 0, "Cancel", {"Esc"}, [&editor] { cancel_interaction(editor); }, is_open},
    };
    // clang-format on
}

} // namespace ecotone
