#pragma once

#include "editor/edits/stamp.hpp"
#include "io/file_stamp.hpp"

namespace ecotone {

/// A directory of named stamps. Each is a map file, NAME.ecomap, so any map put there is a stamp.
class StampLibrary {
public:
    struct Entry {
        std::string name;
        Path file;
        FileStamp file_stamp;
        /// Set by `load_stamp`: the content, or the reason that it cannot be read.
        StampPtr stamp{};
        std::string error{};
    };

    /// Neither reads nor creates `directory`.
    explicit StampLibrary(Path directory) : directory_(std::move(directory)) {}

    /// Sorted by name, as of the last `refresh` or change.
    std::span<Entry> get_entries() { return entries_; }
    /// Lists the directory. An entry whose file is unchanged keeps its content.
    void refresh();
    /// Reads the file of `entry`, unless that was done. Returns null if it cannot be read.
    static const StampPtr& load_stamp(Entry& entry);

    /// These replace no stamp: a `name` that is taken gets a numeric suffix. They return the name.
    std::string save_stamp(std::string_view name, const Stamp& stamp);
    std::string rename_stamp(const Path& file, std::string_view name);
    void delete_stamp(const Path& file);

private:
    std::string make_free_name(std::string_view name, const Path& ignored_file = {});
    Path get_stamp_file(std::string_view name) const;

    Path directory_;
    std::vector<Entry> entries_;
};

} // namespace ecotone
