#pragma once

#include "editor/editor.hpp"

namespace ecotone {

/// An entry of the command table, which drives the menus, keyboard shortcuts, command search and
/// shortcut list.
struct Command {
    using Predicate = std::function<bool()>;

    /// "Edit", or "Layer/New" for a submenu. If empty, the command appears in no menu.
    std::string menu;
    /// Sort key within the menu. A separator is drawn between sections.
    int section = 0;
    std::string name;
    /// In display form, such as "Ctrl+Shift+Z". Menus show the first.
    std::vector<std::string> shortcuts{};
    std::function<void()> run{};
    /// If null, the command is always enabled.
    Predicate enabled{};
    /// Check mark state, for toggles and radio items.
    Predicate checked{};
    /// Overrides `name` for display, such as "Undo Fill".
    std::function<std::string()> dynamic_label{};
    /// See `load_shortcuts`.
    std::vector<std::string> default_shortcuts{};

    bool is_enabled() const { return !enabled || enabled(); }
    /// The shortcut to display, or an empty string.
    std::string get_shortcut() const { return shortcuts.empty() ? "" : shortcuts.front(); }
    /// True if each word of `query` is in the menu, name or shortcuts.
    bool matches_query(std::string_view query) const;
};

using Commands = std::vector<Command>;

/// All commands that need no dialog. They reference `editor`, which must outlive them.
Commands make_editor_commands(Editor& editor);

/// The groups that `make_editor_commands` concatenates.
Commands make_edit_commands(Editor& editor);
Commands make_object_commands(Editor& editor);
Commands make_tool_commands(Editor& editor);
Commands make_layer_commands(Editor& editor);
Commands make_view_commands(Editor& editor);

/// A command that toggles `flag`.
Command make_toggle_command(std::string menu, int section, std::string name,
                            std::vector<std::string> shortcuts, bool& flag);

/// The result is true when a document is open and its state satisfies the optional `predicate`.
Command::Predicate make_document_predicate(const Editor& editor,
                                           std::function<bool(const EditState&)> predicate = {});

template <class Kind>
Command::Predicate make_layer_predicate(const Editor& editor) {
    return make_document_predicate(
        editor, [](const EditState& state) { return state.get_active<Kind>() != nullptr; });
}

} // namespace ecotone
