include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(config_directory ${CMAKE_INSTALL_LIBDIR}/cmake/ecotone)
set(version_file ${CMAKE_CURRENT_BINARY_DIR}/ecotone-config-version.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMinorVersion)
install(TARGETS ecotone_library EXPORT ecotone-targets
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/src/runtime/include/ TYPE INCLUDE)
install(EXPORT ecotone-targets NAMESPACE ecotone:: DESTINATION ${config_directory})
install(FILES ${PROJECT_SOURCE_DIR}/cmake/ecotone-config.cmake ${version_file}
    DESTINATION ${config_directory})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)

if(NOT ECOTONE_EDITOR)
    return()
endif()

# Building the program is then enough to install everything.
add_dependencies(ecotone ecotone_library)
install(TARGETS ecotone)
install(FILES ecotone.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ecotone.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ecotone.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ecotone.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC OPTIONAL)
install(FILES ${PROJECT_SOURCE_DIR}/third_party/README.md
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party)

# Licences of the libraries and fonts that are compiled into the program, where they are installed.
foreach(package fonts-inter fonts-materialdesignicons-webfont libimgui-dev libcli11-dev
        nlohmann-json3-dev)
    install(FILES /usr/share/doc/${package}/copyright OPTIONAL
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party RENAME ${package}.copyright)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Ecotone project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "Paint terrain, and Ecotone picks the tiles. It exports to Tiled's formats and
to Godot, and has a C++ library that does the same autotiling inside a game.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, pkgconf, libpng-dev, libutf8proc-dev, fonts-noto-cjk")
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
