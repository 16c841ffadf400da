#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "support/fixtures.hpp"
#include "support/test_paths.hpp"

#include <csignal>
#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace ecotone;
using doctest::Contains;
namespace fs = std::filesystem;

namespace {

constexpr uid_t nobody_uid = 65'534;

struct ExistingFileFixture {
    ExistingFileFixture() { write_file(file, "old"); }

    /// True if `file` has its original content and is the only entry in `directory`.
    bool is_unchanged() const {
        return read_file(file) == "old" &&
               std::ranges::distance(fs::directory_iterator(directory.get_path())) == 1;
    }

    test::TempDirectory directory;
    Path file = directory / "level.ecomap";
};

/// Runs `operation` in a child process, as it may change process state. Returns true if it throws
/// an error containing `expected_message`.
bool fails_in_child(std::string_view expected_message, const std::function<void()>& operation) {
    const pid_t child = fork();
    if (child == 0) {
        try {
            operation();
        } catch (const Error& error) {
            _exit(!std::string_view(error.what()).contains(expected_message) ? 1 : 0);
        }
        _exit(1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status == 0;
}

/// Root bypasses permission checks.
void drop_root_privileges() {
    if (geteuid() == 0 && setuid(nobody_uid) != 0) {
        _exit(1);
    }
}

/// Runs `loop_body` repeatedly in a child process, and kills it `microseconds` after it starts.
void kill_child_after(int microseconds, const std::function<void()>& loop_body,
                      int signal_number = SIGKILL) {
    std::array<int, 2> start_pipe{};
    REQUIRE(pipe(start_pipe.data()) == 0);
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        std::signal(SIGTERM, SIG_DFL);
    }
    close(start_pipe[1]);
    if (child == 0) {
        for (;;) {
            loop_body();
        }
    }
    char unused_byte = 0;
    std::ignore = read(start_pipe[0], &unused_byte, 1);
    close(start_pipe[0]);
    usleep(microseconds);
    kill(child, signal_number);
    waitpid(child, nullptr, 0);
}

} // namespace

TEST_CASE_FIXTURE(ExistingFileFixture,
                  "SIGKILL during a save leaves either the old or the new map") {
    test::RandomGenerator rng(1);
    std::vector<Map> maps;
    std::vector<std::string> texts;
    for (int i = 0; i < 2; ++i) {
        Map& map = maps.emplace_back(create_map({64, 600}, load_tileset_by_name("meadow")));
        map.layers[0].as<TerrainLayer>()->field.points =
            rng.make_grid(map.size, TerrainRules::make_chain(4));
        save_map(map, file);
        texts.push_back(read_file(file));
    }
    for (int i = 0; i < 200; ++i) {
        kill_child_after(rng.next_below(3000),
                         [&, save_index = i]() mutable { save_map(maps[++save_index % 2], file); });
        REQUIRE(std::ranges::count(texts, read_file(file)) == 1);
    }
    write_file(file, "old");
    CHECK(is_unchanged());
}

TEST_CASE_FIXTURE(ExistingFileFixture, "an uncommitted transaction modifies no file") {
    {
        FileTransaction transaction;
        transaction.add_file(file, "new");
        transaction.add_file(directory / "companion.png", "new");
        CHECK_THROWS_WITH(transaction.add_file(directory / "none/last.png", "new"),
                          Contains("none/last.png: cannot be written"));
    }
    CHECK(is_unchanged());
}

#ifdef __linux__
TEST_CASE_FIXTURE(ExistingFileFixture, "a full disk throws and preserves the existing file") {
    // A short write is buffered and fails only on flush.
    for (const std::size_t length : {10, 1'000'000}) {
        const int full_descriptor = open("/dev/full", O_WRONLY);
        const int next_descriptor = dup(full_descriptor);
        close(next_descriptor);
        {
            FileTransaction transaction;
            StagedFile& staged_file = transaction.open_file(file);
            dup2(full_descriptor, next_descriptor);
            CHECK_THROWS_WITH((staged_file.write(std::string(length, 'x')), transaction.commit()),
                              Contains("level.ecomap: cannot be written: No space left"));
        }
        close(full_descriptor);
        CHECK(is_unchanged());
    }
}
#endif

TEST_CASE_FIXTURE(ExistingFileFixture,
                  "exceeding the file size limit throws and preserves the existing file") {
    CHECK(fails_in_child("level.ecomap: cannot be written: File too large", [&] {
        const rlimit limit{1000, 1000};
        setrlimit(RLIMIT_FSIZE, &limit);
        platform::ignore_file_size_signal();
        write_file(file, std::string(2000, 'x'));
    }));
    CHECK(is_unchanged());
}

TEST_CASE_FIXTURE(ExistingFileFixture, "a read-only target is not replaced") {
    SUBCASE("read-only directory") {
        fs::permissions(file, fs::perms(0666));
        fs::permissions(directory.get_path(), fs::perms(0555));
    }
    SUBCASE("read-only file") {
        fs::permissions(file, fs::perms(0444));
        fs::permissions(directory.get_path(), fs::perms::all);
    }
    CHECK(fails_in_child("level.ecomap: cannot be written: Permission denied", [&] {
        drop_root_privileges();
        write_file(file, "new");
    }));
    CHECK(is_unchanged());
    fs::permissions(directory.get_path(), fs::perms::owner_all);
}

TEST_CASE_FIXTURE(ExistingFileFixture, "a directory is not replaced") {
    CHECK_THROWS_WITH(write_file(directory.get_path(), "new"), Contains("it is a folder"));
    CHECK(is_unchanged());
}

TEST_CASE_FIXTURE(ExistingFileFixture, "writing preserves the file's owner and permissions") {
    const uid_t owner = chown(file.c_str(), nobody_uid, nobody_uid) == 0 ? nobody_uid : geteuid();
    fs::permissions(file, fs::perms(0640));
    write_file(file, "new");
    struct stat file_stat{};
    stat(file.c_str(), &file_stat);
    CHECK(file_stat.st_uid == owner);
    CHECK(fs::status(file).permissions() == fs::perms(0640));
}

TEST_CASE_FIXTURE(ExistingFileFixture, "writing follows and preserves symbolic links") {
    fs::create_directory(directory / "links");
    fs::create_symlink("../level.ecomap", directory / "links/near");
    fs::create_symlink("links/near", directory / "far");
    write_file(directory / "far", "new");
    CHECK(read_file(file) == "new");
    CHECK(fs::is_symlink(directory / "far"));

    fs::create_symlink("later", directory / "dangling");
    write_file(directory / "dangling", "made");
    CHECK(read_file(directory / "later") == "made");

    fs::create_symlink("loop", directory / "loop");
    CHECK_THROWS_WITH(write_file(directory / "loop", "new"), Contains("symbolic links"));
}

TEST_CASE_FIXTURE(ExistingFileFixture, "SIGTERM during a commit leaves no temporary file") {
    test::RandomGenerator rng(2);
    for (int i = 0; i < 30; ++i) {
        kill_child_after(rng.next_below(3000), [&] { write_file(file, "old"); }, SIGTERM);
        REQUIRE(is_unchanged());
    }
}

TEST_CASE_FIXTURE(ExistingFileFixture,
                  "a commit deletes only the temporary files of dead processes") {
    for (const char* name : {".ecotone-0000abcd.tmp", ".ecotone-1111abcd.tmp"}) {
        fs::create_directory(directory / name);
        fs::copy_file(file, directory / name / "0");
    }
    fs::copy_file(file, directory / ".ecotone-2222abcd.tmp");
    fs::copy_file(file, directory / ".ecotone-my-notes.tmp");
    const platform::File lock = platform::lock_path(directory / ".ecotone-1111abcd.tmp", {});
    write_file(file, "new");
    CHECK(!exists(directory / ".ecotone-0000abcd.tmp"));
    CHECK(exists(directory / ".ecotone-1111abcd.tmp/0"));
    CHECK(!exists(directory / ".ecotone-2222abcd.tmp"));
    CHECK(exists(directory / ".ecotone-my-notes.tmp"));
}

TEST_CASE_FIXTURE(ExistingFileFixture, "a transaction has more files than the descriptor limit") {
    constexpr int file_count = 300;
    CHECK(fails_in_child("committed", [&] {
        const rlimit limit{100, 100};
        setrlimit(RLIMIT_NOFILE, &limit);
        FileTransaction transaction;
        for (int i = 0; i < file_count; i += 2) {
            transaction.add_file(directory / std::to_string(i), std::to_string(i));
            transaction.open_file(directory / std::to_string(i + 1)).write(std::to_string(i + 1));
        }
        transaction.commit();
        throw Error("committed");
    }));
    for (int i = 0; i < file_count; ++i) {
        REQUIRE(read_file(directory / std::to_string(i)) == std::to_string(i));
    }
    CHECK(std::ranges::distance(fs::directory_iterator(directory.get_path())) == file_count + 1);
}

TEST_CASE_FIXTURE(ExistingFileFixture, "a commit writes nothing if a required stamp differs") {
    FileTransaction transaction;
    SUBCASE("replaced") {
        transaction.lock_for_update(file);
        write_file(file, "old");
    }
    SUBCASE("created") {
        transaction.require_unchanged(file, {});
    }
    transaction.add_file(directory / "companion.png", "new");
    transaction.add_file(file, "new");
    CHECK_THROWS_AS(transaction.commit(), FileChangedError);
    CHECK(is_unchanged());
}

TEST_CASE_FIXTURE(ExistingFileFixture, "a write of the same size and time changes the stamp") {
    FileTransaction transaction;
    transaction.add_file(file, "new");
    transaction.commit();
    const FileStamp stamp = FileStamp::from_file(file);
    CHECK(transaction.get_committed_stamp(file) == stamp);
    std::fputs("NEW", platform::open_file(file, "wb").get());
    fs::last_write_time(file, stamp.modified_time);
    CHECK(FileStamp::from_file(file) != stamp);
}
