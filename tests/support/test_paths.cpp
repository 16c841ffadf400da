#include "support/test_paths.hpp"

#include <cstdlib>
#include <format>
#include <random>

namespace ecotone::test {

namespace fs = std::filesystem;

TempDirectory::TempDirectory()
    : path_(fs::canonical(fs::temp_directory_path()) /
            std::format("ecotone-test-{:08x}", std::random_device{}())) {
    fs::create_directory(path_);
}

TempDirectory::~TempDirectory() {
    std::error_code ignored_error;
    fs::remove_all(path_, ignored_error);
}

Path get_source_directory() {
    return ECOTONE_SOURCE_DIR;
}

Path get_executable_path() {
    return ECOTONE_PROGRAM;
}

Path get_corpus_directory() {
    const char* override_path = std::getenv("ECOTONE_CORPUS");
    return override_path != nullptr ? Path(override_path)
                                    : get_source_directory().parent_path() / "shared/corpus";
}

bool has_corpus() {
    return fs::is_directory(get_corpus_directory());
}

} // namespace ecotone::test
