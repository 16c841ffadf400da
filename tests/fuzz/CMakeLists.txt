add_library(ecotone_fuzz_targets STATIC round_trip.cpp targets.cpp)
target_link_libraries(ecotone_fuzz_targets PUBLIC ecotone_pack ecotone_generate ecotone_test_support)
ecotone_configure_target(ecotone_fuzz_targets OPTIMIZATION -O0)

add_executable(fuzz_tests replay_test.cpp)
target_link_libraries(fuzz_tests PRIVATE ecotone_fuzz_targets)
ecotone_configure_target(fuzz_tests OPTIMIZATION -O0)
add_test(NAME fuzz COMMAND fuzz_tests)

if(ECOTONE_FUZZ)
    add_executable(fuzzer fuzzer.cpp)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
    # Only adds the file to the compilation database, for lint.
    add_library(fuzzer OBJECT EXCLUDE_FROM_ALL fuzzer.cpp)
endif()
target_link_libraries(fuzzer PRIVATE ecotone_fuzz_targets)
ecotone_set_options(fuzzer)
