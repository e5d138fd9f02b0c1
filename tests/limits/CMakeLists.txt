# Input past each limit in docs/limits.md is refused, under a cap on time and memory.
file(GLOB sources CONFIGURE_DEPENDS *.c)
cuemu_add_suite(limits SOURCES ${sources} ../support/workspace.c ../d3d9/rig.c LIBRARIES cuemu)
add_dependencies(test_limits cuemu_command)
target_compile_definitions(test_limits PRIVATE _GNU_SOURCE
    COMMAND_PATH="$<TARGET_FILE:cuemu_command>" SANITIZERS="${CUEMU_SANITIZE}")

# Kernels are given to the interpreter directly.
target_sources(test_limits PRIVATE ../ptx/rig.c)
target_link_libraries(test_limits PRIVATE cuemu_ptx cuemu_texture cuemu_base)
