# What find_package(ecotone) reads. The library is static, so a game links these with it.
include(CMakeFindDependencyMacro)
find_dependency(PNG)
find_dependency(Threads)
find_dependency(PkgConfig)

pkg_check_modules(utf8proc QUIET IMPORTED_TARGET libutf8proc)
if(NOT utf8proc_FOUND)
    set(ecotone_FOUND FALSE)
    set(ecotone_NOT_FOUND_MESSAGE "Ecotone needs utf8proc (on Debian, libutf8proc-dev).")
    return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/ecotone-targets.cmake)
