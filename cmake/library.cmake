# ecotone::ecotone, which games link: one archive of the runtime module and its dependencies.
get_target_property(modules ecotone_runtime ECOTONE_VISIBLE_MODULES)
list(TRANSFORM modules REPLACE "(.+)" "$<TARGET_OBJECTS:ecotone_\\1>" OUTPUT_VARIABLE objects)

add_library(ecotone_library STATIC ${objects})
add_library(ecotone::ecotone ALIAS ecotone_library)
set_target_properties(ecotone_library PROPERTIES
    OUTPUT_NAME ecotone EXPORT_NAME ecotone LINKER_LANGUAGE CXX)
target_include_directories(ecotone_library
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/runtime/include>)
# The implementation is C++23; the public header needs only C++20.
target_compile_features(ecotone_library INTERFACE cxx_std_20)
target_link_libraries(ecotone_library PRIVATE PNG::PNG PkgConfig::utf8proc Threads::Threads)
ecotone_set_options(ecotone_library)
