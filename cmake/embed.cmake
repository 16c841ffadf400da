# Embeds files in a target. FUNCTION, declared in HEADER, returns them as a span of EmbeddedFile,
# each named by its path from BASE or, with no BASE, by its file name.
function(ecotone_embed_files target)
    cmake_parse_arguments(ARG "" "FUNCTION;HEADER;BASE" "FILES" ${ARGN})
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${ARG_FUNCTION}.cpp)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded.cmake)
    add_custom_command(OUTPUT ${output} DEPENDS ${ARG_FILES} ${script} DEPENDS_EXPLICIT_ONLY VERBATIM
        COMMENT "Embedding ${ARG_FUNCTION}"
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${ARG_FUNCTION}
                -DHEADER=${ARG_HEADER} -DBASE=${ARG_BASE} "-DFILES=${ARG_FILES}" -P ${script})
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
