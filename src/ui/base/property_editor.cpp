#include "ui/base/property_editor.hpp"

#include "core/unique_names.hpp"
#include "editor/search/object_filter.hpp"
#include "io/paths.hpp"
#include "ui/base/widgets.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/panels/object_list.hpp"

#include <format>

namespace ecotone::ui {
namespace {

/// What the rows of one level of properties share.
struct PropertyRowContext {
    Ui& ui;
    const PropertyEditApplier& apply_edit;
    /// See `PropertyEdit::parents`.
    Properties parents{};
};

void begin_reference_picking(const PropertyRowContext& context, const Property& property) {
    context.ui.defer_action(
        [&editor = context.ui.editor, apply_edit = context.apply_edit,
         edit = PropertyEdit{.property = property, .parents = context.parents}] {
            editor.get_document().reference_picker = [=](EditState& state, ObjectId id) {
                PropertyEdit assignment = edit;
                assignment.property.value = ObjectValue{id};
                apply_edit(state, assignment);
            };
        });
}

bool edit_object_reference(const PropertyRowContext& context, const Property& property,
                           ObjectValue& value) {
    Ui& ui = context.ui;
    if (!context.apply_edit) {
        draw_label(value.id == 0 ? "none" : std::to_string(value.id));
        return false;
    }
    const auto targets = locate_objects(ui.editor.get_document().get_map(), std::array{value.id});
    const std::string label =
        !targets.empty() ? get_object_label(*targets.front().object, targets.front().get_tileset())
        : value.id == 0  ? "choose…"
                         : "(gone)";
    if (ImGui::Button("##value", {ImGui::CalcItemWidth(), 0})) {
        begin_reference_picking(context, property);
    }
    draw_text_in_rect(get_item_rect().get_expanded(-int(em(0.3F))), icon.target.make_label(label),
                      value.id == 0     ? colors::dim
                      : targets.empty() ? colors::warning
                                        : colors::text);
    draw_tooltip(value.id > 0 ? std::format("{}, object {}", label, value.id) : "No object", {},
                 "Click here, then on the object to refer to. Right-click for more.");
    if (!ImGui::BeginPopupContextItem("reference")) {
        return false;
    }
    const ScopeGuard popup(ImGui::EndPopup);
    if (ImGui::MenuItem("Go to the Object", nullptr, false, !targets.empty())) {
        ui.defer_action([&ui, id = value.id] { reveal_object(ui.editor, id); });
    }
    return ImGui::MenuItem("Clear", nullptr, false, value.id != 0) &&
           std::exchange(value.id, 0) != 0;
}

/// Shows the path relative to the map, if that has a file.
bool edit_file_value(Ui& ui, FileValue& value) {
    const ImGuiID id = ImGui::GetID("file");
    const Path& map_file = ui.editor.get_document().get_path();
    const bool is_relative = !map_file.empty();
    std::string path_text =
        is_relative && !value.path.empty() ? make_stored_path(value.path, map_file) : value.path;
    ImGui::BeginGroup();
    ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - ImGui::GetFrameHeight());
    bool changed = draw_text_field("##value", path_text, "path");
    draw_tooltip(value.path);
    if (changed) {
        value.path = path_text.empty() ? path_text
                     : is_relative     ? resolve_stored_path(path_text, map_file)
                                       : to_absolute_utf8(path_from_utf8(path_text));
    }
    ImGui::SameLine(0, 0);
    if (draw_icon_button(icon.folder, "Browse…")) {
        ui.defer_action(
            [&ui, id,
             initial_path = path_from_utf8(value.path.empty() ? to_utf8(map_file) : value.path)
                                .parent_path()] {
                show_file_dialog(ui, {"Choose a File", {}, false, initial_path},
                                 [&ui, id](const Path& file) { ui.chosen_file = {id, file}; });
            });
    }
    ImGui::EndGroup();
    if (ui.chosen_file && ui.chosen_file->first == id) {
        value.path = to_absolute_utf8(std::exchange(ui.chosen_file, std::nullopt)->second);
        changed = true;
    }
    return changed;
}

bool edit_property_value(const PropertyRowContext& context, Property& property) {
    return std::visit(
        Overloaded{
            [](std::string& text) { return draw_text_field("##value", text); },
            [](std::int64_t& integer) {
                return ImGui::InputScalar("##value", ImGuiDataType_S64, &integer);
            },
            [](double& number) { return draw_number_field("##value", number); },
            [](bool& flag) { return ImGui::Checkbox("##value", &flag); },
            [](Color& color) { return draw_color_field("##value", color); },
            [&](FileValue& file) { return edit_file_value(context.ui, file); },
            [&](ObjectValue& object) { return edit_object_reference(context, property, object); },
            [](Properties&) {
                draw_label("");
                return false;
            },
        },
        property.value);
}

/// Draws the popup `id`, if it is open. Returns the chosen type's name and default value.
std::optional<Property> draw_property_type_menu(const char* id) {
    if (!ImGui::BeginPopup(id)) {
        return std::nullopt;
    }
    const ScopeGuard popup(ImGui::EndPopup);
    for (const Property& prototype : Properties{{"text", std::string()},
                                                {"integer", std::int64_t{0}},
                                                {"number", 0.0},
                                                {"flag", true},
                                                {"colour", white},
                                                {"file", FileValue{}},
                                                {"object", ObjectValue{}}}) {
        if (ImGui::MenuItem(prototype.name.c_str())) {
            return prototype;
        }
    }
    return std::nullopt;
}

bool has_property_row(std::span<const MergedProperty> rows, std::string_view name) {
    return std::ranges::contains(
        rows, name, [](const MergedProperty& row) -> std::string_view { return row.first->name; });
}

/// The value that the field of `row` starts from.
Property::Value get_initial_value(const MergedProperty& row) {
    const Property::Value& value = row.first->value;
    return !row.is_mixed                                ? value
           : std::holds_alternative<std::string>(value) ? Property::Value(std::string())
           : std::holds_alternative<bool>(value)        ? Property::Value(false)
           : std::holds_alternative<ObjectValue>(value) ? Property::Value(ObjectValue{-1})
                                                        : value;
}

/// In ImGui's state storage: the hash of the name of the property just added, or 0.
constexpr ImGuiID added_property_key = 1;

int hash_property_name(std::string_view name) {
    return int(std::hash<std::string_view>{}(name));
}

std::optional<PropertyEdit> draw_property_rows(const PropertyRowContext& context,
                                               std::span<const MergedProperty> rows) {
    using Kind = PropertyEdit::Kind;
    std::optional<PropertyEdit> edit;
    for (int index = 0; index < std::ssize(rows); ++index) {
        const ScopeGuard id = push_id(index);
        const MergedProperty& row = rows[index];
        Property property{row.first->name, get_initial_value(row), row.first->custom_type};
        ImGui::SetNextItemWidth(std::floor(ImGui::GetContentRegionAvail().x * 0.36F));
        if (ImGuiStorage& storage = *ImGui::GetStateStorage();
            storage.GetInt(added_property_key) == hash_property_name(property.name)) {
            storage.SetInt(added_property_key, 0);
            ImGui::SetKeyboardFocusHere();
        }
        if (std::string name = property.name;
            draw_text_field("##name", name, "name", ImGuiInputTextFlags_AutoSelectAll) &&
            !name.empty() && !has_property_row(rows, name)) {
            edit = {Kind::rename, property, name};
        }
        draw_tooltip(property.name, {}, "Right-click to change its type.");
        ImGui::OpenPopupOnItemClick("retype");
        if (const std::optional<Property> prototype = draw_property_type_menu("retype")) {
            edit = {Kind::retype, {property.name, prototype->value}};
        }
        ImGui::SameLine(0, em(0.25F));
        ImGui::SetNextItemWidth(-ImGui::GetFrameHeight());
        if (draw_mixed_field(row.is_mixed && !std::holds_alternative<Properties>(property.value),
                             [&] { return edit_property_value(context, property); })) {
            edit = {Kind::set, property};
        }
        align_right(ImGui::GetFrameHeight(), 0);
        if (draw_icon_button(icon.close, "Remove")) {
            edit = {Kind::remove, property};
        }
        ImGui::Indent();
        PropertyRowContext member_context = context;
        member_context.parents.push_back({property.name, Properties{}, property.custom_type});
        if (std::optional<PropertyEdit> member_edit =
                draw_property_rows(member_context, row.members)) {
            member_edit->parents.insert(member_edit->parents.begin(), property);
            edit = std::move(member_edit);
        }
        ImGui::Unindent();
    }
    return edit;
}

} // namespace

std::optional<PropertyEdit> draw_property_editor(Ui& ui, std::span<const Properties* const> items,
                                                 const PropertyEditApplier& apply_edit) {
    const ScopeGuard id = push_id("properties");
    const std::vector<MergedProperty> rows = merge_properties(items);
    std::optional<PropertyEdit> edit = draw_property_rows({ui, apply_edit}, rows);
    if (ImGui::Button(icon.plus.make_label("Add Property").c_str())) {
        ImGui::OpenPopup("types");
    }
    if (std::optional<Property> added = draw_property_type_menu("types")) {
        added->name = make_unique_name(
            added->name, [&](std::string_view name) { return has_property_row(rows, name); });
        edit = {PropertyEdit::Kind::set, *added};
        ImGui::GetStateStorage()->SetInt(added_property_key, hash_property_name(added->name));
    }
    return edit;
}

bool edit_properties(Ui& ui, Properties& properties) {
    const std::optional<PropertyEdit> edit =
        draw_property_editor(ui, std::array<const Properties*, 1>{&properties});
    if (edit) {
        edit->apply_to(properties);
    }
    return edit.has_value();
}

} // namespace ecotone::ui
