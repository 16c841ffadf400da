#include "editor/edits/objects.hpp"
#include "editor/edits/selection_edits.hpp"
#include "editor/tools/object_select_tool.hpp"
#include "ui/canvas/overlays.hpp"

#include <ranges>

namespace ecotone::ui {
namespace {

/// More labelled outlines than this are illegible, and slow to draw in every frame.
constexpr std::size_t max_outline_count = 300;
constexpr std::size_t max_selection_outline_count = 3'000;

void draw_object_name(const OverlayPainter& painter, const Object& object, const Tileset& tileset) {
    const auto* text_art = std::get_if<Text>(&object.art);
    const std::string& name =
        text_art != nullptr && object.name.empty() ? text_art->content : object.name;
    if (name.empty()) {
        return;
    }
    const Rect pixels = get_object_bounds(object, tileset);
    const Size size{int(std::min(measure_text_width(name), em(12)) + em(0.6F)), int(em(1.25F))};
    const Point top_center =
        painter.to_screen({pixels.x + pixels.width / 2.0, double(pixels.y)}).round_to_point();
    const Rect box = Rect::from_origin_size(
        top_center - Point{size.width / 2, size.height + int(em(0.55F))}, size);
    fill_rect(box, with_alpha(colors::backdrop, 215), em(0.25F));
    draw_text_in_rect(box.get_expanded(-1), name, colors::text, 0.5F);
}

void draw_object_handles(const OverlayPainter& painter, const Object& object,
                         const Tileset& tileset) {
    for (std::size_t index = 0; const Vec handle : get_object_handles(object, tileset)) {
        const bool is_midpoint = !object.shape.points.empty() && index++ % 2 == 1;
        const Rect box = Rect::from_origin_size(painter.to_screen(handle).round_to_point(), {})
                             .get_expanded(int(em(is_midpoint ? 0.2F : 0.3F)));
        fill_rect(box, is_midpoint ? colors::accent : white);
        stroke_rect(box, colors::backdrop);
    }
}

void draw_selected_objects(const Document& document, std::span<const ObjectId> ids,
                           Rect screen_rect, bool show_handles) {
    const EditState& state = document.get_live_state();

    for (const LocatedObject& selected : locate_objects(state.map, ids)) {
        const OverlayPainter painter(document.camera, screen_rect, state.map, selected.style);
        painter.draw_shape(get_object_frame(*selected.object, selected.get_tileset()), white);
        if (show_handles && state.selected_object_ids.size() == 1) {
            draw_object_handles(painter, *selected.object, selected.get_tileset());
        }
    }
    const auto handle =
        show_handles && !document.stroke
            ? find_rotation_handle(state, document.camera, em(0.45F) / document.camera.get_zoom())
            : std::nullopt;
    if (handle) {
        const Vec center =
            OverlayPainter(document.camera, screen_rect, state.map).to_screen(handle->position);
        ImGui::GetWindowDrawList()->AddCircleFilled(to_imvec2(center), em(0.6F),
                                                    to_imu32(colors::backdrop));
        draw_text_in_rect(
            Rect::from_origin_size(center.round_to_point(), {}).get_expanded(int(em())),
            icon.rotate_right.to_utf8(), white, 0.5F);
    }
}

/// Outlines the objects that the selected tiles include, unless too many are in view.
void draw_objects_on_selected_tiles(const Editor& editor, Rect screen_rect) {
    const Document& document = editor.get_document();
    const EditState& state = document.get_live_state();
    for (const LayerId id : get_selection_layer_ids(state, editor.toolbox.constraints)) {
        const auto* layer = state.map.find_layer(id)->as<ObjectLayer>();
        const OverlayPainter painter(document.camera, screen_rect, state.map,
                                     state.get_layer_style(id));
        if (layer == nullptr || painter.get_screen_tile_size() < 2) {
            continue;
        }
        const PointSet tiles = state.selection->get_clipped(painter.get_visible_tiles());
        const Projection projection = state.map.get_projection();
        if (layer->objects
                .find_near(projection.get_pixel_bounds(tiles.get_bounds()), 0, max_outline_count)
                .size() < max_outline_count) {
            for (const Object& object : find_objects_in(*layer, projection, tiles)) {
                painter.draw_shape(get_object_frame(object, *layer->tileset), colors::accent);
            }
        }
    }
}

} // namespace

std::vector<ObjectId> ObjectOverlays::find_outlined_selection(const Document& document,
                                                              Rect screen_rect) {
    const EditState& state = document.get_live_state();
    if (state.selected_object_ids.size() <= max_selection_outline_count) {
        return state.selected_object_ids;
    }
    if (large_selection_ != state.selected_object_ids) {
        sorted_selection_ = large_selection_ = state.selected_object_ids;
        std::ranges::sort(sorted_selection_);
    }
    std::vector<ObjectId> ids;
    for (const auto& [layer, style, depth] : state.map.flatten_layers()) {
        const auto* content = layer->as<ObjectLayer>();
        if (content == nullptr) {
            continue;
        }
        const OverlayPainter painter(document.camera, screen_rect, state.map, style);
        for (const Object& object : content->objects.find_near(
                 painter.get_visible_pixels(), compute_prop_reach(*content->tileset),
                 max_selection_outline_count)) {
            if (std::ranges::binary_search(sorted_selection_, object.id)) {
                ids.push_back(object.id);
            }
        }
    }
    return ids;
}

std::vector<LayerId> ObjectOverlays::prepare(const Editor& editor, Rect screen_rect) {
    const Document& document = editor.get_document();
    const Map& map = document.get_displayed_map();
    index_.update(map);
    outlined_selection_ = find_outlined_selection(document, screen_rect);
    layers_.clear();
    std::vector<LayerId> dense_layer_ids;
    std::size_t remaining_count = max_outline_count;
    for (const auto& [layer, style, depth] : map.flatten_layers()) {
        const auto* object_layer = layer->as<ObjectLayer>();
        if (object_layer == nullptr || !style.visible ||
            (!editor.settings.overlays.objects &&
             layer->id != document.get_live_state().active_layer_id)) {
            continue;
        }
        const OverlayPainter painter(document.camera, screen_rect, map, style);
        const ObjectLayer indexed_layer{object_layer->tileset, index_.get_objects(layer->id)};
        ObjectRefs objects = indexed_layer.objects.find_near(
            painter.get_visible_pixels(), compute_prop_reach(*object_layer->tileset),
            remaining_count + 1);
        if (objects.size() <= remaining_count) {
            remaining_count -= objects.size();
        } else {
            dense_layer_ids.push_back(layer->id);
            objects.clear();
            const Object* hovered_object =
                !ImGui::IsMousePosValid()
                    ? nullptr
                    : find_object_at(indexed_layer, painter.to_layer(to_vec(ImGui::GetMousePos())),
                                     em(0.2F) / painter.get_zoom());
            if (hovered_object != nullptr) {
                objects.emplace_back(*hovered_object);
            }
        }
        layers_.push_back({painter, layer->id, object_layer, std::move(objects)});
    }
    return dense_layer_ids;
}

void ObjectOverlays::draw(const Editor& editor, Rect screen_rect) const {
    for (const auto& [painter, layer_id, layer, objects] : layers_) {
        const Color line_color = layer->color.value_or(default_outline_color);
        for (const Object& object : objects | std::views::filter(&Object::visible)) {
            if (!object.has_image()) {
                painter.draw_shape(object.shape, line_color, with_alpha(line_color, 36));
            }
            draw_object_name(painter, object, *layer->tileset);
        }
    }
    const Document& document = editor.get_document();
    if (const EditState& state = document.get_live_state();
        !state.selection->empty() && state.selected_object_ids.empty() &&
        get_tool_info(editor.toolbox.tool).category == ToolCategory::selecting) {
        draw_objects_on_selected_tiles(editor, screen_rect);
    }
    draw_references(editor, screen_rect);
    draw_selected_objects(document, outlined_selection_, screen_rect,
                          editor.toolbox.tool == Tool::object_select);
}

} // namespace ecotone::ui
