# Builds on its own against an installed Ecotone, or as part of a project that has the library.
cmake_minimum_required(VERSION 4.4)
project(dig LANGUAGES CXX)

if(NOT TARGET ecotone::ecotone)
    find_package(ecotone 0.1 REQUIRED)
endif()
find_package(SDL2 2.0.18 REQUIRED)

add_executable(dig dig.cpp)
target_link_libraries(dig PRIVATE ecotone::ecotone SDL2::SDL2)
