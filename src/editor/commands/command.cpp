#include "editor/commands/command.hpp"

#include "core/text.hpp"

namespace ecotone {

bool Command::matches_query(std::string_view query) const {
    const std::string text = fold_case(menu + " " + name + " " + join(shortcuts, " "));
    return std::ranges::all_of(
        split(query, ' '), [&](std::string_view word) { return text.contains(fold_case(word)); });
}

Commands make_editor_commands(Editor& editor) {
    Commands commands;
    for (const auto make_group : {make_edit_commands, make_object_commands, make_tool_commands,
                                  make_layer_commands, make_view_commands}) {
        std::ranges::move(make_group(editor), std::back_inserter(commands));
    }
    return commands;
}

Command make_toggle_command(std::string menu, int section, std::string name,
                            std::vector<std::string> shortcuts, bool& flag) {
    return {std::move(menu),           section, std::move(name),         std::move(shortcuts),
            [&flag] { flag = !flag; }, {},      [&flag] { return flag; }};
}

Command::Predicate make_document_predicate(const Editor& editor,
                                           std::function<bool(const EditState&)> predicate) {
    return [&editor, test = std::move(predicate)] {
        return editor.get_current_document() != nullptr &&
               (!test || test(editor.get_document().get_state()));
    };
}

} // namespace ecotone
