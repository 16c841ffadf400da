file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(ecotone_test_support STATIC ${support})
# Programs with a main() of their own also link this library.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(ecotone_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(ecotone_test_support PUBLIC ecotone_io doctest::doctest)
target_compile_definitions(ecotone_test_support
    PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
    PRIVATE ECOTONE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ECOTONE_PROGRAM="$<TARGET_FILE:ecotone>")
ecotone_configure_target(ecotone_test_support OPTIMIZATION -O0)

# One program for each directory, linked to the module of the same name. Its test suite "corpus"
# reads real files from outside the project, and is reported as skipped where they are missing.
function(ecotone_add_tests module)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${module}/*.cpp)
    set(target ${module}_tests)
    add_executable(${target} ${sources})
    target_link_libraries(${target} PRIVATE ecotone_${module} ecotone_test_support ${ARGN})
    ecotone_configure_target(${target} OPTIMIZATION -O0)
    add_test(NAME ${module} COMMAND ${target} --test-suite-exclude=corpus)
    file(GLOB_RECURSE corpus_sources CONFIGURE_DEPENDS ${module}/*corpus*.cpp)
    if(corpus_sources)
        add_test(NAME ${module}_corpus COMMAND ${target} --test-suite=corpus)
        set_tests_properties(${module}_corpus PROPERTIES SKIP_REGULAR_EXPRESSION "test cases: +0 ")
    endif()
endfunction()

ecotone_add_tests(core)
ecotone_add_tests(grid)
ecotone_add_tests(terrain)
ecotone_add_tests(tileset)
ecotone_add_tests(map)
ecotone_add_tests(render)
ecotone_add_tests(io)
ecotone_add_tests(runtime)
ecotone_add_tests(detect ecotone_generate)
ecotone_add_tests(convert ecotone_generate)
ecotone_add_tests(generate ecotone_detect ecotone_formats)
ecotone_add_tests(assets ecotone_detect)
ecotone_add_tests(formats ecotone_generate nlohmann_json::nlohmann_json pugixml::pugixml)
ecotone_add_tests(pack ecotone_generate)
ecotone_add_tests(editor)
ecotone_add_tests(ui SDL2::SDL2 imgui::imgui)
ecotone_add_tests(cli)

# What `./dev threads` builds and runs.
add_custom_target(threaded_tests DEPENDS core_tests formats_tests editor_tests ui_tests)
set_tests_properties(core formats editor ui PROPERTIES LABELS threaded)

add_test(NAME window COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/ui/window_test.sh $<TARGET_FILE:ecotone>)
set_tests_properties(window PROPERTIES SKIP_RETURN_CODE 77)

ecotone_set_options(dig)
add_test(NAME example COMMAND dig --demo)
set_tests_properties(example PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy
    PASS_REGULAR_EXPRESSION "got to row ([7-9]|1[0-9])")
# Built by its own project. This target only adds it to the compilation database, for lint.
add_executable(package_game EXCLUDE_FROM_ALL package/game/game.cpp)
target_link_libraries(package_game PRIVATE ecotone::ecotone)
ecotone_set_options(package_game)
if(ECOTONE_INSTALL)
    add_test(NAME installed COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR}
        -DWORK_DIRECTORY=${CMAKE_CURRENT_BINARY_DIR}/installed -DSANITIZE=${ECOTONE_SANITIZE}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/package/check.cmake)
endif()
add_subdirectory(fuzz)
