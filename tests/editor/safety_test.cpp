#include "editor/document_io.hpp"
#include "editor/editor_fixture.hpp"
#include "editor/safety/external_changes.hpp"
#include "editor/safety/missing_images.hpp"
#include "editor/safety/recovery.hpp"
#include "editor/tileset_editor/tileset_transaction.hpp"
#include "io/image_file.hpp"
#include "io/map_file.hpp"
#include "map/layer_cast.hpp"
#include "map/map_resources.hpp"
#include "render/renderer.hpp"
#include "support/fixtures.hpp"
#include "support/test_paths.hpp"

using namespace ecotone;
using test::EditorFixture;
using Names = std::vector<std::string>;

namespace {

struct RecoveryFixture {
    test::TempDirectory directory;
    Path backup_directory = directory / "recovery";
    Path file = directory / "level.ecomap";

    /// Simulates an editor that exits without prompting to save.
    void simulate_crash(EditorFixture& fixture) const {
        CrashRecovery(backup_directory).schedule_backups(fixture.editor);
    }

    void save_to_file(EditorFixture& fixture) const {
        save_document(fixture.editor, fixture.get_document(), file);
        fixture.finish_jobs();
    }

    /// Changes the file size too, because the modification time may not advance.
    void modify_file_externally() const {
        Map map = load_map(file);
        map.class_name += "changed";
        save_map(map, file);
    }

    TilesetPtr create_external_tileset() const {
        test::write_tileset_file(test::make_sample_tileset(Scheme::blob),
                                 directory / "own.ecotiles");
        return load_tileset(directory / "own.ecotiles");
    }
};

} // namespace

TEST_CASE_FIXTURE(RecoveryFixture,
                  "an untitled map is recovered after a crash, including embedded images") {
    EditorFixture crashed(
        create_map({9, 7}, make_shared_tileset(test::make_sample_tileset(Scheme::blob))));
    crashed.draw_stroke({{4, 3}});
    simulate_crash(crashed);

    EditorFixture restarted;
    CrashRecovery recovery(backup_directory);
    CHECK(recovery.claim_orphaned_backups() == Names{"test"});
    recovery.restore_orphaned_backups(restarted.editor);
    CHECK(restarted.get_document().is_modified());
    CHECK(restarted.get_rows() == crashed.get_rows());
    CHECK(collect_images(restarted.get_map()).front().get_location().kind ==
          ResourceLocation::Kind::embedded);
    CHECK(render_map(restarted.get_map()) == render_map(crashed.get_map()));
}

TEST_CASE_FIXTURE(RecoveryFixture, "a recovered map keeps its tileset's file reference and edits") {
    EditorFixture crashed(create_map({9, 7}, create_external_tileset()));
    crashed.draw_stroke({{4, 3}});
    bool is_edited = false;
    bool is_changed_on_disk = false;
    SUBCASE("unchanged") {}
    SUBCASE("edited") {
        is_edited = true;
    }
    SUBCASE("changed on disk") {
        is_changed_on_disk = true;
    }
    SUBCASE("both") {
        is_edited = is_changed_on_disk = true;
    }
    if (is_edited) {
        crashed.get_document().edit("Rename", [](EditState& state) {
            edit_tileset(state, state.map.get_tilesets().front(),
                         [](TilesetTransaction& transaction) {
                             transaction.tileset.terrains[1].name = "moss";
                         });
        });
    }
    simulate_crash(crashed);
    if (is_changed_on_disk) {
        Tileset changed = *load_tileset(directory / "own.ecotiles");
        changed.terrains[1].border_inset = 1;
        test::write_tileset_file(changed, directory / "own.ecotiles");
    }
    EditorFixture restarted;
    CrashRecovery recovery(backup_directory);
    recovery.claim_orphaned_backups();
    recovery.restore_orphaned_backups(restarted.editor);
    restarted.editor.poll_resource_files();
    CHECK(restarted.editor.reports.size() == (is_edited && is_changed_on_disk ? 1 : 0));
    if (is_edited && is_changed_on_disk) {
        restarted.get_document().undo();
    }
    save_to_file(restarted);
    const TilesetPtr saved = load_map(file).get_tilesets().front();
    CHECK(saved->location.name == to_absolute_utf8(directory / "own.ecotiles"));
    CHECK((saved->terrains[1].name == "moss") == is_edited);
    CHECK((saved->terrains[1].border_inset == 1) == (is_changed_on_disk && !is_edited));
    CHECK(restarted.get_rows() == crashed.get_rows());
}

TEST_CASE_FIXTURE(RecoveryFixture, "an untitled map is recovered with its export preset") {
    EditorFixture crashed;
    crashed.draw_stroke({{4, 3}});
    run_export(crashed.editor, crashed.get_document(), {directory / "level.csv", {}, true});
    crashed.finish_jobs();
    simulate_crash(crashed);
    EditorFixture restarted;
    CrashRecovery recovery(backup_directory);
    recovery.claim_orphaned_backups();
    recovery.restore_orphaned_backups(restarted.editor);
    std::filesystem::remove(directory / "level.csv");
    save_to_file(restarted);
    CHECK(std::filesystem::exists(directory / "level.csv"));
}

TEST_CASE_FIXTURE(RecoveryFixture,
                  "a running session's backups cannot be claimed by another session") {
    EditorFixture fixture;
    fixture.draw_stroke({{4, 3}});
    {
        CrashRecovery running_session(backup_directory);
        running_session.schedule_backups(fixture.editor);
        running_session.flush();
        CrashRecovery second_session(backup_directory);
        CHECK(second_session.claim_orphaned_backups().empty());
        second_session.discard_orphaned_backups();
    }
    CrashRecovery claiming_session(backup_directory);
    CHECK(claiming_session.claim_orphaned_backups() == Names{"test"});
    CHECK(CrashRecovery(backup_directory).claim_orphaned_backups().empty());
    claiming_session.discard_orphaned_backups();
    CHECK(std::filesystem::is_empty(backup_directory));
}

TEST_CASE_FIXTURE(RecoveryFixture, "saving removes the backup") {
    EditorFixture fixture;
    fixture.draw_stroke({{4, 3}});
    {
        CrashRecovery recovery(backup_directory);
        recovery.schedule_backups(fixture.editor);
        recovery.flush();
        CHECK_FALSE(std::filesystem::is_empty(backup_directory));
        save_to_file(fixture);
        recovery.schedule_backups(fixture.editor);
    }
    CHECK(std::filesystem::is_empty(backup_directory));
}

TEST_CASE_FIXTURE(RecoveryFixture, "each series of backup write failures is reported once") {
    EditorFixture fixture;
    CrashRecovery recovery(backup_directory);
    const auto count_reports_after_edit = [&](Point tile) {
        fixture.draw_stroke({tile});
        recovery.schedule_backups(fixture.editor);
        recovery.flush();
        recovery.schedule_backups(fixture.editor);
        return fixture.editor.reports.size();
    };
    write_file(backup_directory, "not a directory");
    CHECK(count_reports_after_edit({1, 1}) == 1);
    CHECK(count_reports_after_edit({2, 1}) == 1);
    std::filesystem::remove(backup_directory);
    CHECK(count_reports_after_edit({3, 1}) == 1);
    std::filesystem::rename(backup_directory, directory / "moved");
    write_file(backup_directory, "not a directory");
    CHECK(count_reports_after_edit({4, 1}) == 2);
}

TEST_CASE_FIXTURE(RecoveryFixture, "an externally modified map") {
    EditorFixture fixture;
    save_to_file(fixture);
    CHECK_FALSE(has_external_changes(fixture.get_document()));
    SUBCASE("is reloaded if the document is unmodified") {
        modify_file_externally();
        CHECK_FALSE(poll_external_changes(fixture.editor));
        fixture.finish_jobs();
        CHECK(fixture.get_map().class_name == "changed");
        CHECK_FALSE(fixture.get_document().is_modified());
    }
    SUBCASE("reports one conflict if the document is modified, and the reload is undoable") {
        fixture.draw_stroke({{4, 3}});
        const Map local_map = fixture.get_map();
        modify_file_externally();
        CHECK(poll_external_changes(fixture.editor));
        CHECK_FALSE(poll_external_changes(fixture.editor));
        CHECK(has_external_changes(fixture.get_document()));
        reload_document(fixture.editor, fixture.get_document());
        fixture.finish_jobs();
        CHECK(fixture.get_map().class_name == "changed");
        fixture.run_command("Undo");
        CHECK(fixture.get_map() == local_map);
    }
    SUBCASE("still counts as externally changed if it cannot be parsed") {
        write_file(file, "<<<<<<< ours");
        const auto poll_file = [&] {
            poll_external_changes(fixture.editor);
            fixture.finish_jobs();
        };
        CHECK_THROWS_AS(poll_file(), FileError);
        CHECK(has_external_changes(fixture.get_document()));
    }
    SUBCASE("is not overwritten by a save until the change is acknowledged") {
        fixture.draw_stroke({{4, 3}});
        modify_file_externally();
        CHECK_THROWS_AS(save_to_file(fixture), FileChangedError);
        CHECK(load_map(file).class_name == "changed");
        ignore_external_changes(fixture.get_document());
        save_to_file(fixture);
        CHECK(load_map(file).class_name == "");
    }
    SUBCASE("needs saving if it was deleted") {
        std::filesystem::remove(file);
        poll_external_changes(fixture.editor);
        CHECK(fixture.get_document().needs_saving());
    }
}

TEST_CASE_FIXTURE(RecoveryFixture, "a map with a missing sheet renders in flat colors") {
    const Map map = create_map({3, 3}, create_external_tileset(), 2);
    std::filesystem::remove(directory / "own.sheet.png");
    MissingImages missing_images;
    missing_images.scan_map(map);
    REQUIRE(missing_images.get_failures().size() == 1);
    CHECK(missing_images.get_failures().front().message.contains("own.sheet.png"));
    CHECK(render_map(missing_images.substitute_placeholders(map))[{6, 6}] ==
          map.get_tilesets().front()->terrains[2].color);
}

TEST_CASE_FIXTURE(RecoveryFixture, "a relinked sheet persists after a save") {
    EditorFixture fixture(create_map({3, 3}, create_external_tileset(), 2));
    std::filesystem::rename(directory / "own.sheet.png", directory / "moved.png");
    fixture.get_document().edit("Find", [&](EditState& state) {
        relink_image(state, collect_images(state.map).front(), open_image(directory / "moved.png"));
    });
    save_to_file(fixture);
    CHECK(render_map(load_map(file)) == render_map(fixture.get_map()));
}

TEST_CASE_FIXTURE(
    RecoveryFixture,
    "a failed save keeps the document modified, and export on save runs after a save") {
    EditorFixture fixture;
    fixture.draw_stroke({{4, 3}});
    const auto save_to_missing_directory = [&] {
        save_document(fixture.editor, fixture.get_document(),
                      directory / "no such folder/level.ecomap");
        fixture.finish_jobs();
    };
    CHECK_THROWS_AS(save_to_missing_directory(), FileError);
    CHECK(fixture.get_document().is_modified());
    run_export(fixture.editor, fixture.get_document(), {directory / "level.csv", {}, true});
    fixture.finish_jobs();
    const std::string first_export = read_file(directory / "level.csv");
    fixture.paint_terrain("ground", Tool::brush, {{0, 0}});
    save_to_file(fixture);
    CHECK(read_file(directory / "level.csv") == "1" + first_export.substr(1));
}

TEST_CASE_FIXTURE(RecoveryFixture, "settings round-trip, and an invalid file gives the defaults") {
    Settings settings{.overlays = {.grid = true}, .ui_scale = 1.5, .window = {-8, 20, 1400, 900}};
    settings.add_recent_file(directory / "карта.ecomap");
    settings.exports[settings.recent_files.front()] = {
        directory / "out.tmx", {.layer = 3, .extrusion = 2}, true};
    const Path settings_file = directory / "new/settings.json";
    SettingsFile(settings_file).synchronize(settings);
    CHECK(SettingsFile(settings_file).load_settings() == settings);
    for (const std::string& invalid_json : {read_file(settings_file).substr(0, 40),
                                            std::string("[]"), std::string(R"({"recent": 3})")}) {
        write_file(settings_file, invalid_json);
        CHECK(SettingsFile(settings_file).load_settings() == Settings{});
    }
}

TEST_CASE_FIXTURE(RecoveryFixture,
                  "two editors merge their settings, and presets outlive the recent list") {
    SettingsFile first_file(directory / "settings.json");
    SettingsFile second_file(directory / "settings.json");
    Settings first = first_file.load_settings();
    Settings second = second_file.load_settings();
    first.overlays.grid = true;
    first.add_recent_file(directory / "a.ecomap");
    first.exports[directory / "a.ecomap"] = {directory / "a.tmx", {}, true};
    first_file.synchronize(first);
    second.overlays.pins = true;
    second.add_recent_file(directory / "b.ecomap");
    second_file.synchronize(second);
    first_file.synchronize(first);
    CHECK(first.recent_files == std::vector{directory / "b.ecomap", directory / "a.ecomap"});
    for (std::size_t index = 0; index < Settings::max_recent_files; ++index) {
        second.add_recent_file(directory / std::to_string(index));
    }
    second_file.synchronize(second);

    const Settings stored = SettingsFile(directory / "settings.json").load_settings();
    CHECK(stored.overlays == OverlayFlags{.grid = true, .pins = true});
    CHECK(stored.recent_files == second.recent_files);
    CHECK(stored.exports == first.exports);
}
