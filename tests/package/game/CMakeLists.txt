# A game's project, which takes Ecotone from a git URL if it is given one, or else as installed.
cmake_minimum_required(VERSION 4.4)
project(game LANGUAGES CXX)

if(ECOTONE_URL)
    include(FetchContent)
    FetchContent_Declare(ecotone GIT_REPOSITORY ${ECOTONE_URL} GIT_TAG ${ECOTONE_TAG})
    FetchContent_MakeAvailable(ecotone)
    if(TARGET ecotone OR TARGET SDL2::SDL2)
        message(FATAL_ERROR "FetchContent configured the editor as well as the library")
    endif()
else()
    find_package(ecotone 0.1 REQUIRED)
endif()

# The header must compile as C++20.
set(CMAKE_CXX_STANDARD 20)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE ecotone::ecotone)
