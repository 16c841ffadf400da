#include "fuzz/targets.hpp"
#include "io/file_io.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

TEST_CASE("every fuzz target handles its seed and regression inputs") {
    for (const fuzz::Target& target : fuzz::get_targets()) {
        const Path input_directory =
            test::get_source_directory() / "tests/fuzz/inputs" / target.name;
        CHECK_FALSE(is_empty(input_directory));
        for (const Path& file : std::filesystem::directory_iterator(input_directory)) {
            CAPTURE(file);
            // A reader that rejects a valid seed would skip every other check.
            const std::string name = to_utf8(file.filename());
            CHECK(target.run(read_file(file)) ==
                  (name.starts_with("rejected-")     ? fuzz::Outcome::rejected
                   : name.starts_with("unrendered-") ? fuzz::Outcome::unrendered
                                                     : fuzz::Outcome::verified));
        }
    }
}
