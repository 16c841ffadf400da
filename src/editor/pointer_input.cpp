#include "editor/pointer_input.hpp"

#include "core/hash.hpp"
#include "editor/active_tool.hpp"
#include "editor/edits/objects.hpp"

#include <ranges>

namespace ecotone {
namespace {

LayerPointer to_layer_pointer(const Document& document, MouseInput mouse) {
    const Camera& camera = document.camera;
    return {camera.to_map(mouse.position) -
                camera.get_layer_origin(document.get_state().get_active_style()),
            mouse.modifiers, mouse.hit_tolerance / camera.get_zoom()};
}

/// Until it has a result, the stroke shows that of the current preview.
Stroke begin_stroke(Editor& editor, Tool tool, LayerPointer pointer, bool is_hover) {
    const Document& document = editor.get_document();
    EditTransaction transaction(document.get_state(), editor.toolbox, document.camera,
                                hash_position(0, int(document.get_history().get_position()), 0),
                                editor.get_atlas_cache());
    transaction.toolbox.tool = tool;
    LayerPointer start = pointer;
    if (pointer.modifiers.shift && get_tool_info(tool).gesture == Gesture::freehand &&
        tool != Tool::stamp) {
        start.position = document.last_point.value_or(pointer.position);
    }
    Stroke stroke(editor.get_stroke_queue(), std::move(transaction), start, is_hover);
    stroke.move_to(pointer);
    if (document.preview) {
        stroke.inherit_result(*document.preview);
    }
    return stroke;
}

std::string get_undo_name(const Stroke& stroke) {
    const EditTransaction& transaction = stroke.get_transaction();
    const auto* layer = transaction.state.get_active<TerrainLayer>();
    switch (stroke.get_tool().tool) {
    case Tool::brush:
    case Tool::line:
    case Tool::rectangle:
    case Tool::ellipse:
    case Tool::fill:
    case Tool::replace:
        return std::string(stroke.get_tool().name) + ": " +
               (layer ? layer->tileset->terrains[transaction.toolbox.resolve_terrain(*layer)].name
                      : "tiles");
    case Tool::select: return "Move";
    case Tool::object_select: return "Move or Reshape";
    default: return std::string(stroke.get_tool().name);
    }
}

void commit_stroke(Editor& editor, Document& document, const Stroke& stroke) {
    document.last_point = stroke.get_drag().current;
    // A layer that the tool added implicitly does not count as a change by itself.
    const EditTransaction& transaction = stroke.get_transaction();
    if (transaction.state.map != transaction.base_state.map) {
        document.commit(get_undo_name(stroke), transaction.state);
        if (!transaction.notice.empty()) {
            editor.notice = transaction.notice;
        }
        return;
    }
    if (transaction.state.map == document.get_map()) {
        document.commit("", transaction.state);
    }
    if (std::string message = stroke.get_no_change_message(); !message.empty()) {
        editor.notice = std::move(message);
    }
}

void finish_picking(Editor& editor, const Stroke& stroke) {
    const Document& document = editor.get_document();
    if (stroke.get_transaction().footprint.count_points() <= 1) {
        pick_at(editor, stroke.get_drag().current + document.camera.get_layer_origin(
                                                        document.get_state().get_active_style()));
    } else if (auto stamp =
                   capture_tiles(document.get_state(), stroke.get_transaction().footprint)) {
        select_stamp(editor, std::move(*stamp));
    } else {
        editor.notice = "Stamps come from terrain, path and tile layers.";
    }
}

/// Commits the result for the final input. A result that is not ready is awaited by a job.
void finish_stroke(Editor& editor) {
    Document& document = editor.get_document();
    const auto stroke = std::make_shared<Stroke>(std::move(*document.stroke));
    document.stroke.reset();
    Job::Completion apply_result = [&editor, &document, stroke] {
        stroke->get_tool().tool == Tool::picker ? finish_picking(editor, *stroke)
                                                : commit_stroke(editor, document, *stroke);
    };
    stroke->update();
    if (stroke->is_up_to_date()) {
        apply_result();
        return;
    }
    editor.start_job(std::string(stroke->get_tool().name),
                     [stroke, apply_result](const Progress& progress) {
                         stroke->wait_for_result(progress);
                         return apply_result;
                     });
}

} // namespace

void update_hover(Editor& editor, const std::optional<MouseInput>& mouse) {
    follow_renamed_terrains(editor);
    Document& document = editor.get_document();
    if (document.stroke || !mouse || document.reference_picker) {
        document.preview.reset();
    }
    if (Stroke* stroke = get_displayed_stroke(document)) {
        stroke->update();
    }
    if (document.stroke || !mouse || document.reference_picker) {
        return;
    }
    const LayerPointer pointer = to_layer_pointer(document, *mouse);
    if (const std::optional<Stroke>& preview = document.preview;
        !preview ||
        (!preview->is_preview_valid(editor.toolbox, pointer) && !preview->has_recent_work())) {
        document.preview.emplace(begin_stroke(editor, editor.toolbox.tool, pointer, true)).update();
    }
}

Stroke* get_displayed_stroke(Document& document) {
    return document.stroke ? &*document.stroke : document.preview ? &*document.preview : nullptr;
}

void handle_press(Editor& editor, MouseInput mouse, bool use_picker) {
    follow_renamed_terrains(editor);
    Document& document = editor.get_document();
    if (document.reference_picker) {
        if (use_picker) {
            document.reference_picker = nullptr;
        } else if (const ObjectId id = find_object_under_mouse(document, mouse)) {
            finish_reference_picking(editor, id);
        } else {
            editor.notice = "There is no object there. Click one, or press Esc.";
        }
        return;
    }
    const LayerPointer pointer = to_layer_pointer(document, mouse);
    if (document.stroke) {
        if (document.stroke->get_tool().gesture == Gesture::vertices) {
            document.stroke->move_to(pointer);
            if (use_picker || document.stroke->add_vertex()) {
                finish_shape(editor);
            }
        }
        return;
    }
    const Tool tool = use_picker ? Tool::picker : editor.toolbox.tool;
    // These previews can be slow, and are the result of the click.
    if ((tool == Tool::stamp || tool == Tool::fill || tool == Tool::replace) && document.preview &&
        document.preview->is_preview_valid(editor.toolbox, pointer)) {
        document.stroke.emplace(std::move(*document.preview)).press();
    } else {
        document.stroke.emplace(begin_stroke(editor, tool, pointer, false));
    }
    document.preview.reset();
    if (get_tool_info(tool).gesture == Gesture::region) {
        finish_stroke(editor);
    }
}

void handle_drag(Editor& editor, MouseInput mouse) {
    if (Document& document = editor.get_document(); document.stroke) {
        document.stroke->move_to(to_layer_pointer(document, mouse));
    }
}

void handle_release(Editor& editor) {
    const std::optional<Stroke>& stroke = editor.get_document().stroke;
    if (stroke &&
        (stroke->get_tool().gesture != Gesture::vertices || !stroke->get_error().empty())) {
        finish_stroke(editor);
    }
}

ObjectId find_object_under_mouse(const Document& document, MouseInput mouse) {
    const Camera& camera = document.camera;
    ObjectPicker picker(mouse.hit_tolerance / camera.get_zoom());
    for (const auto& [layer, style, depth] :
         document.get_map().flatten_layers() | std::views::reverse) {
        if (const auto* object_layer = layer->as<ObjectLayer>(); object_layer && style.visible) {
            picker.test_layer(*object_layer,
                              camera.to_map(mouse.position) - camera.get_layer_origin(style));
        }
    }
    return picker.get_object() != nullptr ? picker.get_object()->id : 0;
}

bool prepare_context_menu(Editor& editor, MouseInput mouse) {
    const Document& document = editor.get_document();
    const EditState& state = document.get_state();
    const Tool tool = editor.toolbox.tool;
    if (document.reference_picker) {
        return false;
    }
    if (tool == Tool::select || tool == Tool::wand) {
        return state.selection->contains(
            state.map.get_projection().get_cell_at(to_layer_pointer(document, mouse).position));
    }
    const ObjectId id = tool == Tool::object_select ? find_object_under_mouse(document, mouse) : 0;
    if (id != 0 && !std::ranges::contains(state.selected_object_ids, id)) {
        select_objects(editor, {id});
    }
    return id != 0;
}

void finish_reference_picking(Editor& editor, ObjectId id) {
    Document& document = editor.get_document();
    const auto assign_reference = std::exchange(document.reference_picker, nullptr);
    document.edit("Set Reference", [&](EditState& state) { assign_reference(state, id); });
}

void finish_shape(Editor& editor) {
    if (auto& stroke = editor.get_document().stroke;
        stroke && stroke->get_tool().gesture == Gesture::vertices) {
        stroke->end_at_last_vertex();
        finish_stroke(editor);
    }
}

void cancel_interaction(Editor& editor) {
    Document& document = editor.get_document();
    if (document.stroke) {
        document.stroke.reset();
    } else if (document.reference_picker) {
        document.reference_picker = nullptr;
    } else if (editor.toolbox.tool == Tool::stamp) {
        select_tool(editor, document.get_state().get_active<ObjectLayer>() ? Tool::object_select
                                                                           : Tool::brush);
    } else {
        document.edit_selection(&EditState::clear_selection);
    }
}

} // namespace ecotone
