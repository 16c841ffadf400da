#pragma once

#include "io/paths.hpp"

namespace ecotone::test {

/// An empty temporary directory, removed on destruction.
class TempDirectory {
public:
    TempDirectory();
    TempDirectory(const TempDirectory&) = delete;
    TempDirectory& operator=(const TempDirectory&) = delete;
    ~TempDirectory();

    const Path& get_path() const { return path_; }
    Path operator/(const Path& name) const { return path_ / name; }

private:
    Path path_;
};

Path get_source_directory();
/// The path of the built `ecotone` executable.
Path get_executable_path();

/// Third-party sheets and maps that are not part of the project: $ECOTONE_CORPUS, or else
/// shared/corpus next to the checkout.
Path get_corpus_directory();
bool has_corpus();

} // namespace ecotone::test

/// Declares a suite of tests that read the corpus. Use it in a file with "corpus" in its name.
#define CORPUS_TESTS TEST_SUITE("corpus" * doctest::skip(!ecotone::test::has_corpus()))
