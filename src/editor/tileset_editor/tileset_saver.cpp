#include "editor/tileset_editor/tileset_saver.hpp"

#include "convert/convert.hpp"
#include "core/unique_names.hpp"
#include "editor/document_io.hpp"
#include "editor/tileset_editor/tileset_transaction.hpp"
#include "image/png.hpp"
#include "io/png_references.hpp"
#include "io/tileset_file.hpp"
#include "map/retarget.hpp"

namespace ecotone {
namespace {

ResourceLocation make_file_location(const Path& file) {
    return {ResourceLocation::Kind::file, to_absolute_utf8(file)};
}

/// An unused path in the directory of `sibling`, based on its stem. The commit fails if another
/// program creates it first.
Path reserve_sibling_path(const Path& sibling, std::string_view suffix,
                          FileTransaction& transaction) {
    const auto make_path = [&](std::string_view stem) {
        return sibling.parent_path() / path_from_utf8(std::string(stem).append(suffix));
    };
    Path path = make_path(make_unique_name(to_utf8(sibling.stem()), [&](std::string_view stem) {
        std::error_code ignored_error;
        return std::filesystem::exists(
                   std::filesystem::symlink_status(make_path(stem), ignored_error)) ||
               std::ranges::contains(transaction.get_targets(), make_path(stem));
    }));
    transaction.require_unchanged(path, {});
    return path;
}

/// The PNG that was generated for `sheet` when `file` was last saved, unless another file uses it.
std::optional<Path> find_generated_image(const Sheet& sheet, const Path& file) {
    try {
        const TilesetPtr saved = load_tileset(file);
        for (const Sheet& saved_sheet : saved->sheets) {
            Path image_file = path_from_utf8(saved_sheet.image.get_location().name);
            if (saved_sheet.id == sheet.id && !saved_sheet.source.path.empty() &&
                to_utf8(image_file.filename()).contains(".sheet") &&
                !PngReferences::from_siblings(file).find_document(image_file)) {
                return image_file;
            }
        }
    } catch (const Error&) {
        return std::nullopt; // The file is new or unreadable.
    }
    return std::nullopt;
}

/// Returns the tileset as it will be after the commit.
TilesetPtr stage_tileset_with_images(Tileset tileset, const Path& file,
                                     FileTransaction& transaction) {
    if (std::exchange(tileset.location, make_file_location(file)) != make_file_location(file)) {
        tileset.name = to_utf8(file.stem());
    }
    for (Sheet& sheet : tileset.sheets) {
        if (sheet.image.get_location().kind != ResourceLocation::Kind::file) {
            const std::optional<Path> generated_file =
                sheet.source.path.empty() ? std::nullopt : find_generated_image(sheet, file);
            const Path image_file = generated_file
                                        ? *generated_file
                                        : reserve_sibling_path(file, ".sheet.png", transaction);
            transaction.add_file(image_file, encode_png(sheet.image.get_image()));
            sheet.image = LazyImage(sheet.image.get_image(), make_file_location(image_file));
        }
    }
    stage_tileset(tileset, file, transaction);
    return make_shared_tileset(std::move(tileset));
}

void start_tileset_save(Editor& editor, Document* document, TilesetSaver saver, const Path& file,
                        std::function<void()> on_success) {
    const std::string name = to_utf8(file.filename());
    editor.start_job("Saving " + name,
                     [=, &editor, saver = std::move(saver), on_success = std::move(on_success)](
                         const Progress&) mutable -> Job::Completion {
                         FileTransaction transaction;
                         saver.stage_tilesets(transaction);
                         transaction.commit();
                         saver.read_stamps(transaction);
                         return [=, &editor] {
                             saver.finish(editor, document);
                             editor.notice = "Saved " + name;
                             if (on_success) {
                                 on_success();
                             }
                         };
                     });
}

} // namespace

void TilesetSaver::add_tileset(TilesetHandle source, TilesetPtr tileset, const Path& file) {
    entries_.push_back({std::move(source), std::move(tileset), file, FileStamp::from_file(file)});
}

void TilesetSaver::add_modified_tilesets(Editor& editor, const Document& document,
                                         const Path& map_file) {
    const std::vector<TilesetReference>& references = document.get_tileset_references();
    const std::vector<TilesetHandle> own_tilesets = document.get_unsaved_tilesets();
    for (const TilesetHandle& source : editor.tilesets.get_tilesets()) {
        const TilesetPtr& tileset = source->get_current();
        const auto reference = std::ranges::find(references, source, &TilesetReference::handle);
        const bool is_used = reference != references.end();
        // An imported tileset stays embedded, and so keeps the name that the game knows it by.
        const bool is_imported =
            !tileset->import_source_path.empty() || !document.get_map().imported_from.empty();
        if (!(source->is_modified() || source->has_outdated_file()) ||
            !(is_used || std::ranges::contains(own_tilesets, source)) ||
            (!source->has_file() && is_imported)) {
            continue;
        }
        if (source->has_file() && !source->watcher.has_conflict(source->get_path())) {
            entries_.push_back({source, tileset, source->get_path(),
                                source->watcher.get_replaceable_stamp(source->get_path())});
            continue;
        }
        if (source->has_file()) {
            editor.reports.push_back(
                {to_utf8(source->get_path().filename()) + " has changed on the disk",
                 {"It is left as it is. Your version goes in a new file beside the map."}});
        }
        entries_.push_back(
            {source, tileset, map_file, std::nullopt, is_used ? reference->instance : nullptr});
    }
}

Map TilesetSaver::stage_tilesets(FileTransaction& transaction, Map map) {
    for (Entry& entry : entries_) {
        if (entry.stamp) {
            transaction.require_unchanged(entry.file, *entry.stamp);
        } else {
            entry.file = reserve_sibling_path(entry.file, tileset_extension, transaction);
        }
        entry.tileset = stage_tileset_with_images(*entry.tileset, entry.file, transaction);
        if (entry.instance) {
            rebind_tileset(map, entry.instance, entry.tileset);
        }
    }
    return map;
}

void TilesetSaver::read_stamps(const FileTransaction& transaction) {
    for (Entry& entry : entries_) {
        entry.stamp = transaction.get_committed_stamp(entry.file);
    }
}

void TilesetSaver::finish(Editor& editor, Document* document) const {
    for (const Entry& entry : entries_) {
        const TilesetHandle target = editor.tilesets.find_tileset(entry.file);
        if (entry.source && (target ? target == entry.source : !entry.source->has_file())) {
            entry.source->mark_saved(entry.tileset, *entry.stamp);
            continue;
        }
        // The file is a copy. Other maps keep using the source.
        if (target) {
            editor.tilesets.reload_tileset(target, entry.tileset, *entry.stamp);
        }
        if (entry.source) {
            document->edit("Use " + entry.tileset->name, [&](EditState& state) {
                for (const TilesetReference& reference : document->get_tileset_references()) {
                    if (reference.handle == entry.source) {
                        rebind_tileset(state.map, reference.instance, entry.tileset);
                    }
                }
            });
            entry.source->remove_author(*document);
        }
    }
}

void save_tileset_as(Editor& editor, const TilesetPtr& tileset, const Path& file,
                     std::function<void()> on_success) {
    Document& document = editor.get_document();
    const TilesetHandle source = document.get_tileset_handle(tileset);
    TilesetSaver saver;
    saver.add_tileset(source, source->get_current(), file);
    start_tileset_save(
        editor, &document, std::move(saver), file,
        [&document, file, had_file = source->has_file(), on_success = std::move(on_success)] {
            if (document.is_tileset_document()) {
                document.mark_saved(path_from_utf8(to_absolute_utf8(file)),
                                    FileStamp::from_file(file));
            } else if (!had_file) {
                document.mark_unsaved(); // The map file lacks the new reference.
            }
            if (on_success) {
                on_success();
            }
        });
}

void save_converted_tileset(Editor& editor, const TilesetPtr& source, const Layout& layout,
                            const Path& file) {
    const bool is_in_place =
        editor.get_document().get_tileset_handle(source) == editor.tilesets.find_tileset(file);
    editor.start_job(
        "Converting " + source->name,
        [=, &editor,
         state = editor.get_document().get_state()](const Progress&) mutable -> Job::Completion {
            const TilesetPtr converted = make_shared_tileset(
                convert_tileset(make_shared_tileset(remove_orphaned_terrains(*source)), layout, {},
                                is_in_place ? SourceSheets::keep : SourceSheets::drop)
                    .tileset);
            if (!is_in_place) {
                return [=, &editor] {
                    TilesetSaver saver;
                    saver.add_tileset(nullptr, converted, file);
                    start_tileset_save(editor, nullptr, std::move(saver), file,
                                       [=, &editor] { open_map(editor, file); });
                };
            }
            const TilesetPtr edited =
                edit_tileset(state, source, [&](TilesetTransaction& transaction) {
                    transaction.tileset = *converted;
                    transaction.tileset.name = source->name;
                    transaction.tileset.location = source->location;
                    transaction.matches = match_terrains_by_id(*source, *converted);
                });
            return [=, &editor] {
                editor.get_document().commit("Convert Tileset", state);
                save_tileset_as(editor, edited, file);
            };
        });
}

} // namespace ecotone
