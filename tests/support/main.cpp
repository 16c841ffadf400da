#define DOCTEST_CONFIG_IMPLEMENT
#include "support/test_paths.hpp"

#include <cstdlib>
#include <doctest/doctest.h>

int main(int argc, char** argv) {
    // Isolate the tests from the user's settings.
    const ecotone::test::TempDirectory config_directory;
    setenv("XDG_CONFIG_HOME", config_directory.get_path().c_str(), 1);
    return doctest::Context(argc, argv).run();
}
