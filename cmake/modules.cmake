# Makes the directory NAME the library ecotone_NAME. The build fails if one of its files includes a
# module that is not in its DEPENDS, directly or transitively.
function(ecotone_add_module name)
    cmake_parse_arguments(ARG "" "OPTIMIZATION" "DEPENDS;LIBRARIES" ${ARGN})
    set(target ecotone_${name})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.hpp)

    set(visible_modules ${name})
    foreach(dependency IN LISTS ARG_DEPENDS)
        get_target_property(transitive_modules ecotone_${dependency} ECOTONE_VISIBLE_MODULES)
        list(APPEND visible_modules ${transitive_modules})
    endforeach()
    list(REMOVE_DUPLICATES visible_modules)
    list(JOIN visible_modules "," allowed_modules)
    set(stamp_file ${CMAKE_CURRENT_BINARY_DIR}/${name}.checked)
    add_custom_command(OUTPUT ${stamp_file} DEPENDS ${sources} DEPENDS_EXPLICIT_ONLY VERBATIM
        COMMENT "Checking the includes of ${name}/"
        COMMAND ${CMAKE_COMMAND} -DMODULE_DIRECTORY=${CMAKE_CURRENT_SOURCE_DIR}/${name}
                -DALLOWED_MODULES=${allowed_modules} -DSTAMP_FILE=${stamp_file}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)

    add_library(${target} STATIC ${sources} ${stamp_file})
    set_target_properties(${target} PROPERTIES ECOTONE_VISIBLE_MODULES "${visible_modules}")
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
    list(TRANSFORM ARG_DEPENDS PREPEND ecotone_)
    target_link_libraries(${target} PUBLIC ${ARG_DEPENDS} PRIVATE ${ARG_LIBRARIES})
    ecotone_configure_target(${target} OPTIMIZATION ${ARG_OPTIMIZATION})
endfunction()
