ecotone_add_module(core LIBRARIES PkgConfig::utf8proc)
ecotone_add_module(image DEPENDS core LIBRARIES PNG::PNG)
ecotone_add_module(grid DEPENDS core)
ecotone_add_module(terrain DEPENDS grid)
ecotone_add_module(tileset DEPENDS image terrain)
ecotone_add_module(map DEPENDS tileset)
ecotone_add_module(render DEPENDS map)
ecotone_add_module(io DEPENDS map LIBRARIES nlohmann_json::nlohmann_json)

file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/*)
list(FILTER assets INCLUDE REGEX "\\.(json|ecotiles|ecomap|png)$")
ecotone_embed_files(ecotone_io FUNCTION get_embedded_assets HEADER io/assets.hpp
    BASE ${PROJECT_SOURCE_DIR}/assets FILES ${assets})

ecotone_add_module(runtime DEPENDS render io)
target_include_directories(ecotone_runtime PUBLIC runtime/include)
include(${PROJECT_SOURCE_DIR}/cmake/library.cmake)

if(NOT ECOTONE_EDITOR)
    return()
endif()

ecotone_add_module(detect DEPENDS io)
ecotone_add_module(convert DEPENDS detect OPTIMIZATION -O1)
ecotone_add_module(generate DEPENDS render io)
ecotone_add_module(formats DEPENDS render io
    LIBRARIES nlohmann_json::nlohmann_json SDL2::SDL2 SDL2_image::SDL2_image pugixml::pugixml
              PkgConfig::image_codecs ZLIB::ZLIB PkgConfig::zstd csv::csv Threads::Threads)
target_compile_definitions(ecotone_formats PRIVATE ZLIB_CONST)
ecotone_add_module(pack DEPENDS detect formats)
ecotone_add_module(editor DEPENDS convert generate pack
    LIBRARIES nlohmann_json::nlohmann_json Threads::Threads)
ecotone_add_module(ui DEPENDS editor OPTIMIZATION -O1
    LIBRARIES SDL2::SDL2 imgui::imgui PkgConfig::font_libraries)
ecotone_embed_files(ecotone_ui FUNCTION get_embedded_fonts HEADER ui/base/fonts.hpp
    FILES ${ECOTONE_TEXT_FONT} ${ECOTONE_HEADING_FONT} ${ECOTONE_ICON_FONT})
ecotone_add_module(cli DEPENDS convert generate pack OPTIMIZATION -O1
    LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(ecotone_cli PRIVATE ECOTONE_VERSION="${PROJECT_VERSION}")

add_executable(ecotone main.cpp)
target_link_libraries(ecotone PRIVATE ecotone_ui ecotone_cli)
ecotone_set_options(ecotone)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND LINUX AND NOT ECOTONE_SANITIZE)
    # The target system may have an older libstdc++. Hiding the static copy's symbols keeps shared
    # libraries, such as graphics drivers, bound to the system's.
    target_link_options(ecotone PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
endif()
