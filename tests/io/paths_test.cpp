#include "core/scope_exit.hpp"
#include "io/file_io.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
namespace fs = std::filesystem;

namespace {

/// `game/art` and `game/maps` are links into `cloud`.
struct LinkedDirectories {
    LinkedDirectories() {
        for (const char* name : {"game/levels", "cloud/deep/art", "cloud/maps"}) {
            fs::create_directories(directory / name);
        }
        fs::create_directory_symlink("../cloud/deep/art", directory / "game/art");
        fs::create_directory_symlink("../cloud/maps", directory / "game/maps");
        write_file(directory / "game/art/a.png", "");
    }

    std::string to_path(const char* name) const { return to_utf8(directory / name); }
    std::string store(const char* file, const char* document) const {
        return make_stored_path(to_absolute_utf8(directory / file), directory / document);
    }

    test::TempDirectory directory;
};

} // namespace

TEST_CASE_FIXTURE(LinkedDirectories, "stored paths keep symbolic links") {
    CHECK(store("game/art/a.png", "game/m.ecomap") == "art/a.png");
    CHECK(store("game/art/a.png", "game/levels/m.ecomap") == "../art/a.png");
    CHECK(store("game/art/a.png", "game/maps/m.ecomap") == "../art/a.png");
    CHECK(resolve_stored_path("../art/a.png", directory / "game/maps/m.ecomap") ==
          to_path("game/art/a.png"));
}

TEST_CASE_FIXTURE(LinkedDirectories,
                  "a stored path does not detour through an alias of its directory") {
    CHECK(store("cloud/maps/t.ecotiles", "game/maps/m.ecomap") == "t.ecotiles");
    CHECK(store("game/maps/t.ecotiles", "cloud/maps/m.ecomap") == "t.ecotiles");
}

TEST_CASE_FIXTURE(LinkedDirectories, "a path relative to the real directory is found and kept") {
    const Path document = directory / "game/maps/m.ecomap";
    write_file(directory / "cloud/b.png", "");
    const std::string real_path = to_utf8(get_real_path(directory / "cloud/b.png"));
    CHECK(resolve_stored_path("../b.png", document) == real_path);
    CHECK(make_stored_path(real_path, document) == "../b.png");

    write_file(directory / "game/b.png", "");
    CHECK(resolve_stored_path("../b.png", document) == to_path("game/b.png"));
    CHECK(resolve_stored_path("../b.png", document, ParentDirectory::physical) == real_path);
    CHECK(make_stored_path(real_path, document) == "../../cloud/b.png");
}

TEST_CASE_FIXTURE(LinkedDirectories, "the paths of a linked document are relative to its target") {
    fs::create_symlink("game/levels/m.ecomap", directory / "link.ecomap");
    CHECK(follow_file_symlink(directory / "link.ecomap") == directory / "game/levels/m.ecomap");
    CHECK(store("game/art/a.png", "link.ecomap") == "../art/a.png");
    CHECK(is_same_file(directory / "link.ecomap", directory / "game/levels/m.ecomap"));
    CHECK(is_same_file(directory / "game/art/a.png", directory / "cloud/deep/art/a.png"));
    CHECK(!is_same_file(directory / "game/art/a.png", directory / "game/art/b.png"));
}

TEST_CASE_FIXTURE(LinkedDirectories, "a relative path keeps the links of the working directory") {
    const ScopeExit restore([previous = fs::current_path()] {
        fs::current_path(previous);
        setenv("PWD", previous.c_str(), 1);
    });
    fs::current_path(directory / "game/maps");
    setenv("PWD", to_path("game/maps").c_str(), 1);
    CHECK(to_absolute_utf8("m.ecomap") == to_path("game/maps/m.ecomap"));
    // The result must name the file that opening the argument gives.
    CHECK(to_absolute_utf8("../b.png") == to_utf8(get_real_path(directory / "cloud/b.png")));

    setenv("PWD", to_path("game").c_str(), 1);
    CHECK(to_absolute_utf8("m.ecomap") == to_utf8(fs::current_path() / "m.ecomap"));
}
