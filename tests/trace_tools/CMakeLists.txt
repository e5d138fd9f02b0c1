file(GLOB sources CONFIGURE_DEPENDS *.c)
cuemu_add_suite(trace_tools SOURCES ${sources} ../support/workspace.c)
add_library(crasher MODULE programs/crasher.c)
add_dependencies(test_trace_tools crasher cuemu_command cuemu_replayer example_demo example_video example_two_apis)
target_include_directories(test_trace_tools PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_compile_definitions(test_trace_tools PRIVATE _GNU_SOURCE
    COMMAND_PATH="$<TARGET_FILE:cuemu_command>" SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    SANITIZERS="${CUEMU_SANITIZE}" DEMO="$<TARGET_FILE:example_demo>"
    CRASHER="$<TARGET_FILE:crasher>"
    VIDEO="$<TARGET_FILE:example_video>" TWO_APIS="$<TARGET_FILE:example_two_apis>")
