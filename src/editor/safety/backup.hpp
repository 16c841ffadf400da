#pragma once

#include "editor/editor.hpp"

namespace ecotone {

/// A snapshot of an unsaved document, stored in its own directory. The map refers to tileset files
/// as it does when saved.
struct Backup {
    /// The unsaved version of a tileset that has a file.
    struct EditedTileset {
        TilesetPtr tileset;
        /// Of the file version that the edits are based on.
        FileStamp stamp;

        friend bool operator==(const EditedTileset&, const EditedTileset&) = default;
    };

    DocumentContent content;
    std::vector<EditedTileset> edited_tilesets{};
    /// Only for a document without a path, whose preset the settings do not store.
    std::optional<ExportPreset> export_preset{};

    static Backup from_document(const Editor& editor, const Document& document);
    /// Opens the backup as a modified document.
    void restore(Editor& editor) const;

    void write(const Path& directory) const;
    /// The result does not reference any file in `directory`.
    static Backup read(const Path& directory);
    /// Null if `directory` contains no map.
    static std::optional<std::string> read_name(const Path& directory);

    friend bool operator==(const Backup&, const Backup&) = default;
};

} // namespace ecotone
