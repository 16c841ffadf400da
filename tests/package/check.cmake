# Builds and runs a game against Ecotone, in the directory WORK_DIRECTORY. The library comes from one of:
#   BUILD     a build directory, which is installed
#   DEB       a package, which is unpacked
#   URL, TAG  a git repository, which the game fetches
function(run_command)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${WORK_DIRECTORY})
file(MAKE_DIRECTORY ${WORK_DIRECTORY})
set(prefix ${WORK_DIRECTORY}/usr)

if(BUILD)
    run_command(${CMAKE_COMMAND} --install ${BUILD} --prefix ${WORK_DIRECTORY}/staging)
    # The installation must be relocatable.
    file(RENAME ${WORK_DIRECTORY}/staging ${prefix})
elseif(DEB)
    run_command(dpkg-deb --extract ${DEB} ${WORK_DIRECTORY})
    run_command(desktop-file-validate ${prefix}/share/applications/ecotone.desktop)
    run_command(update-mime-database ${prefix}/share/mime)
endif()

if(URL)
    set(options -DECOTONE_URL=${URL} -DECOTONE_TAG=${TAG})
else()
    # The program must run without the libstdc++ of the compiler that built it.
    execute_process(COMMAND readelf --dynamic --version-info ${prefix}/bin/ecotone
        OUTPUT_VARIABLE elf_headers COMMAND_ERROR_IS_FATAL ANY)
    if(NOT SANITIZE AND elf_headers MATCHES "libstdc\\+\\+|GLIBCXX|libgcc_s|RPATH|RUNPATH")
        message(FATAL_ERROR "The installed program depends on the toolchain: ${CMAKE_MATCH_0}")
    endif()
    run_command(${prefix}/bin/ecotone new level.ecomap --size 8x8)
    run_command(${prefix}/bin/ecotone export level.ecomap level.tmx)
    set(options -DCMAKE_PREFIX_PATH=${prefix})
endif()

cmake_host_system_information(RESULT core_count QUERY NUMBER_OF_LOGICAL_CORES)
run_command(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/game -B game --log-level=WARNING ${options})
run_command(${CMAKE_COMMAND} --build game --parallel ${core_count})
run_command(${WORK_DIRECTORY}/game/game)

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${WORK_DIRECTORY}/game/game RESOLVED_DEPENDENCIES_VAR linked_libraries)
if(linked_libraries MATCHES "SDL|imgui")
    message(FATAL_ERROR "The library links dependencies of the editor: ${linked_libraries}")
endif()
