#pragma once

#include "editor/edits/layers.hpp"
#include "editor/tools/edit_transaction.hpp"

namespace ecotone {

enum class Gesture {
    /// Each mouse move accumulates onto the previous result.
    freehand,
    /// Each mouse move recomputes the result from the state at the press.
    span,
    /// A single click, which may affect the whole map.
    region,
    /// One click per vertex.
    vertices,
};

enum class ToolCategory { painting, selecting, placing };

struct ToolInfo {
    Tool tool;
    std::string_view name;
    std::string_view shortcut;
    std::string_view hint;
    ToolCategory category;
    Gesture gesture;
    std::vector<LayerKind> layer_kinds;

    void (*apply)(EditTransaction&, const DragState&);

    bool supports_layer(const Layer& layer) const {
        return std::ranges::count(layer_kinds, get_layer_kind(layer.content)) != 0;
    }
};

/// In the order of `Tool`.
std::span<const ToolInfo> get_all_tools();

inline const ToolInfo& get_tool_info(Tool tool) {
    return get_all_tools()[std::size_t(tool)];
}

} // namespace ecotone
