#include "editor/registry/source_watcher.hpp"

#include <format>

namespace ecotone {
namespace {

std::map<Path, FileStamp> read_source_stamps(const SheetSource& source) {
    std::map<Path, FileStamp> stamps;
    try {
        for (const Path& file : list_source_files(source)) {
            stamps.emplace(file, FileStamp::from_file(file));
        }
    } catch (const Error&) {
        return {}; // Reading the source reports the cause.
    }
    return stamps;
}

} // namespace

bool SourceWatcher::poll_sources(const Tileset& tileset, MessageQueue& messages) {
    bool has_changed = false;
    for (const Sheet& sheet : tileset.sheets) {
        if (sheet.source.path.empty()) {
            continue;
        }
        SheetState& state = sheet_states_[sheet.id];
        if (std::exchange(state.stamps, read_source_stamps(sheet.source)) == state.stamps) {
            continue;
        }
        try {
            if (std::optional<SheetUpdate> update = find_sheet_update(sheet)) {
                state.update = std::move(update);
                messages.notice = "Reloaded " + get_sheet_name(sheet);
                has_changed = true;
            }
        } catch (const Error& error) {
            messages.notice = std::format("The old art stays: {}", error.what());
            has_changed = true;
        }
    }
    return has_changed;
}

void SourceWatcher::apply_updates(Tileset& tileset) const {
    for (int index = 0; index < std::ssize(tileset.sheets); ++index) {
        Sheet& sheet = tileset.sheets[index];
        const auto it = sheet_states_.find(sheet.id);
        if (it == sheet_states_.end() || !it->second.update ||
            it->second.update->source.path != sheet.source.path) {
            continue;
        }
        // Animations and props that were edited since the update keep their edits.
        if (sheet.source != it->second.update->source) {
            apply_sheet_update(tileset, index, *it->second.update);
        }
        sheet.image = it->second.update->image;
    }
}

} // namespace ecotone
