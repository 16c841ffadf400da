cmake_minimum_required(VERSION 3.21)
project(ecotone VERSION 0.1.0 DESCRIPTION "A terrain map editor" LANGUAGES CXX)

option(ECOTONE_EDITOR "Build the editor and the command line" ${PROJECT_IS_TOP_LEVEL})
option(ECOTONE_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(ECOTONE_STRICT "Treat warnings as errors" OFF)
option(ECOTONE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/rooms.cmake)
include(cmake/embed.cmake)
include(third_party/dependencies.cmake)

add_subdirectory(src)

if(ECOTONE_EDITOR AND ECOTONE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
