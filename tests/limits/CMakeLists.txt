# Input past each limit in docs/limits.md is refused, under a cap on time and memory.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /kernels.c$)
cuemu_add_suite(limits SOURCES ${sources} ../support/workspace.c ../d3d9/rig.c LIBRARIES cuemu)
add_dependencies(test_limits cuemu_command)

# Kernels are given to the interpreter directly.
cuemu_add_suite(kernel_limits SOURCES kernels.c capped.c ../support/workspace.c ../ptx/rig.c
    LIBRARIES cuemu_ptx cuemu_texture cuemu_base m)

foreach(suite limits kernel_limits)
    target_compile_definitions(test_${suite} PRIVATE _GNU_SOURCE
        SOURCE_DIR="${PROJECT_SOURCE_DIR}"
        COMMAND_PATH="$<TARGET_FILE:cuemu_command>" SANITIZERS="${CUEMU_SANITIZE}")
endforeach()
