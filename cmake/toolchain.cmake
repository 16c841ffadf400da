# The required compiler, and the options that all of our targets share.
set(minimum_gcc_version 16)
if(MINGW)
    set(minimum_gcc_version 15)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS minimum_gcc_version)
    message(FATAL_ERROR "Ecotone requires GCC ${minimum_gcc_version} or later, but "
        "${CMAKE_CXX_COMPILER} is GCC ${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

function(ecotone_set_options target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8 $<$<BOOL:${ECOTONE_STRICT}>:/WX>)
        return()
    endif()
    # Without contraction, floating point gives the same generated maps on every processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic
        -Wno-missing-field-initializers)
    # GCC 16 reports a dangling pointer for a temporary in a branch of a conditional expression.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-pointer>)
    # GCC's manual advises against -Werror with sanitizers, which cause false warnings.
    if(ECOTONE_STRICT AND NOT ECOTONE_SANITIZE)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(ECOTONE_SANITIZE)
        set(flags -fsanitize=${ECOTONE_SANITIZE} -fno-sanitize-recover=all)
        target_compile_options(${target} PRIVATE ${flags})
        target_link_options(${target} PUBLIC ${flags})
        target_compile_definitions(${target} PRIVATE ECOTONE_BASELINE_ONLY _GLIBCXX_ASSERTIONS)
    endif()
    if(ECOTONE_FUZZ)
        target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    endif()
endfunction()

# Applies the common options, ECOTONE_PRECOMPILE, and ECOTONE_BATCH, which compiles TARGET as one
# unit; names with internal linkage must therefore be unique within a target. OPTIMIZATION limits
# the level in a release build, for code that takes longer to compile than to run.
function(ecotone_configure_target target)
    cmake_parse_arguments(ARG "" "OPTIMIZATION" "" ${ARGN})
    set(configured_targets ${target})
    # GCC accepts a precompiled header only with the options that it was compiled with.
    set(header_target ecotone_standard_headers${ARG_OPTIMIZATION})
    if(ECOTONE_PRECOMPILE)
        if(NOT TARGET ${header_target})
            ecotone_add_precompiled_headers(${header_target})
            list(APPEND configured_targets ${header_target})
        endif()
        target_precompile_headers(${target} REUSE_FROM ${header_target})
    endif()
    foreach(configured_target IN LISTS configured_targets)
        ecotone_set_options(${configured_target})
        target_compile_options(${configured_target}
            PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:${ARG_OPTIMIZATION}>)
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${ECOTONE_BATCH} UNITY_BUILD_BATCH_SIZE 0)
    # GCC treats an included source file as a header, where internal linkage would be a mistake.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

function(ecotone_add_precompiled_headers target)
    # CMake attaches a precompiled header to a target, and a target needs a source file.
    file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
    add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <cmath> <deque> <expected>
        <filesystem> <format> <functional> <future> <map> <mdspan> <memory> <numeric> <optional>
        <random> <ranges> <set> <span> <string> <thread> <unordered_map> <variant> <vector>
        ${PROJECT_SOURCE_DIR}/src/core/format_instantiation.hpp)
endfunction()
