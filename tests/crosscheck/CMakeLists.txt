cuemu_add_suite(opengl SOURCES opengl.c ${PROJECT_SOURCE_DIR}/tools/replayer/gpu/opengl.c
    LIBRARIES cuemu_control_headers ${CMAKE_DL_LIBS})
target_include_directories(test_opengl PRIVATE ${PROJECT_SOURCE_DIR}/tools/replayer
    ${PROJECT_BINARY_DIR}/rooms/base)

cuemu_add_suite(crosscheck SOURCES command.c ../support/workspace.c LIBRARIES PkgConfig::jansson)
add_dependencies(test_crosscheck cuemu_command cuemu_replayer)
target_compile_definitions(test_crosscheck PRIVATE _GNU_SOURCE
    COMMAND_PATH="$<TARGET_FILE:cuemu_command>" LIBRARY_PATH="$<TARGET_FILE:cuemu>")

set(replayer_parts result_file.c complain.c gpu/system.c)
list(TRANSFORM replayer_parts PREPEND ${PROJECT_SOURCE_DIR}/tools/replayer/)
cuemu_add_suite(result_file SOURCES result_file.c ../support/workspace.c ${replayer_parts}
    LIBRARIES cuemu_replay ${CMAKE_DL_LIBS})
target_include_directories(test_result_file PRIVATE ${PROJECT_SOURCE_DIR}/tools/replayer
    ${PROJECT_BINARY_DIR}/rooms/base)
target_compile_definitions(test_result_file PRIVATE _GNU_SOURCE
    COMMAND_PATH="$<TARGET_FILE:cuemu_command>")
