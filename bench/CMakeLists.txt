# The test helpers are compiled again, so that no unoptimized inline function is linked.
set(tests_directory ${PROJECT_SOURCE_DIR}/tests)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ecotone_bench EXCLUDE_FROM_ALL ${sources} ${tests_directory}/ui/ui_driver.cpp
    ${tests_directory}/support/fixtures.cpp ${tests_directory}/support/test_paths.cpp)
target_include_directories(ecotone_bench PRIVATE ${tests_directory})
target_compile_definitions(ecotone_bench
    PRIVATE $<TARGET_PROPERTY:ecotone_test_support,COMPILE_DEFINITIONS>)
target_link_libraries(ecotone_bench PRIVATE ecotone_ui SDL2::SDL2 imgui::imgui ZLIB::ZLIB)
ecotone_configure_target(ecotone_bench)
