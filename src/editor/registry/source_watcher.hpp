#pragma once

#include "editor/messages.hpp"
#include "formats/source/sheet_update.hpp"
#include "io/file_stamp.hpp"

namespace ecotone {

/// Watches the `SheetSource` of each sheet of one tileset, and keeps its latest art.
class SourceWatcher {
public:
    /// Reads the sources whose files have changed. If one is unreadable, the old art stays. Returns
    /// true if there is new art or a new notice.
    bool poll_sources(const Tileset& tileset, MessageQueue& messages);

    /// Gives any version of the tileset the latest art.
    void apply_updates(Tileset& tileset) const;

private:
    struct SheetState {
        std::optional<std::map<Path, FileStamp>> stamps{};
        std::optional<SheetUpdate> update{};
    };

    /// By sheet id.
    std::map<std::string, SheetState> sheet_states_;
};

} // namespace ecotone
