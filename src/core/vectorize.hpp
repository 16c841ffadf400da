#pragma once

#include <cstdint>

/// Compiles a function for the baseline processor and for AVX2; the loader selects one. Sanitized
/// builds use only the baseline, so the tests cover both. Clang 22 fails to emit some inline
/// functions that such clones call.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) &&                        \
    !defined(ECOTONE_BASELINE_ONLY)
#define ECOTONE_VECTORIZED __attribute__((target_clones("avx2", "default"), flatten))
#else
#define ECOTONE_VECTORIZED
#endif

namespace ecotone {

constexpr std::uint8_t to_byte_mask(bool condition) {
    return condition ? 0xFF : 0;
}

/// `condition ? a : b`, in a form that compilers vectorize.
constexpr std::uint8_t select_byte(bool condition, std::uint8_t a, std::uint8_t b) {
    return std::uint8_t(b ^ ((a ^ b) & to_byte_mask(condition)));
}

} // namespace ecotone
