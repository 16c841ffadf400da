// libFuzzer entry points. `./dev fuzz` sets the target name in ECOTONE_FUZZ_TARGET.

#include "fuzz/targets.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>
#include <stdexcept>
#include <string>

namespace {

using ecotone::fuzz::Target;

const Target& get_selected_target() {
    const char* name = std::getenv("ECOTONE_FUZZ_TARGET");
    const auto targets = ecotone::fuzz::get_targets();
    const auto it = std::ranges::find(targets, name != nullptr ? name : "", &Target::name);
    if (it == targets.end()) {
        throw std::invalid_argument(
            "ECOTONE_FUZZ_TARGET must name a subdirectory of tests/fuzz/inputs");
    }
    return *it;
}

/// Random byte mutations rarely produce boundary values, so this inserts one.
void replace_random_number(std::string& text, unsigned seed) {
    constexpr std::string_view digits = "0123456789";
    constexpr std::array boundary_values{"0",          "-1",         "3",         "255",
                                         "256",        "4095",       "16384",     "65535",
                                         "999999999",  "-999999999", "1e-30",     "0.001",
                                         "2000000000", "2147483647", "4294967295"};
    std::minstd_rand rng(seed);
    const std::size_t start = text.find_first_of(digits, rng() % (text.size() + 1));
    if (start != std::string::npos) {
        text.replace(start, text.find_first_not_of(digits, start) - start,
                     boundary_values[rng() % boundary_values.size()]);
    }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose the names.

extern "C" std::size_t LLVMFuzzerMutate(char*, std::size_t, std::size_t);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    if (seed % 2 == 0) {
        return LLVMFuzzerMutate(bytes, size, max_size);
    }
    std::string text(bytes, size);
    replace_random_number(text, seed);
    return text.copy(bytes, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const Target& target = get_selected_target();
    target.run({bytes, size});
    return 0;
}

// NOLINTEND(readability-identifier-naming)
