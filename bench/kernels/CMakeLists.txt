pkg_check_modules(opencl QUIET IMPORTED_TARGET OpenCL)
if(NOT opencl_FOUND)
    cuemu_add_benchmark(kernels COMMAND ${CMAKE_COMMAND} -E echo "skipped: OpenCL is not installed")
    return()
endif()

set(here ${CMAKE_CURRENT_BINARY_DIR})
set(kernel_text pitch.h independent.h cooperative.h)

function(add_module name)
    add_custom_command(OUTPUT ${name}.ptx
        COMMAND cuemu::command cc ${ARGN} -ptx ${CMAKE_CURRENT_SOURCE_DIR}/kernels.cu -o ${name}.ptx
        DEPENDS kernels.cu ${kernel_text} cuemu::command VERBATIM)
    set(built ${built} ${name}.ptx PARENT_SCOPE)
endfunction()

# One file, because an OpenCL compiler's cache may not notice a change to an included one.
add_custom_command(OUTPUT kernels.cl
    COMMAND ${CMAKE_C_COMPILER} -E -P -x c ${CMAKE_CURRENT_SOURCE_DIR}/opencl_words.cl -o kernels.cl
    DEPENDS opencl_words.cl ${kernel_text} VERBATIM)
set(built ${here}/kernels.cl)

add_module(clang)
add_module(clang-G -G)
set(commands COMMAND kernels_peers clang.ptx 1 COMMAND kernels_peers clang.ptx 2)
set(debug_modules clang-G.ptx)
if(CUEMU_NVCC)
    add_module(nvcc --toolchain=nvcc)
    add_module(nvcc-G --toolchain=nvcc -G)
    list(APPEND commands COMMAND kernels_peers nvcc.ptx 1)
    list(APPEND debug_modules nvcc-G.ptx)
endif()
find_program(OCLGRIND oclgrind)
if(OCLGRIND)
    list(APPEND commands COMMAND ${OCLGRIND} $<TARGET_FILE:kernels_peers> clang.ptx 1)
endif()
add_custom_target(kernels_modules DEPENDS ${built})

add_library(kernels_jobs STATIC EXCLUDE_FROM_ALL job.c plain.c)
target_link_libraries(kernels_jobs PUBLIC bench_common)
add_dependencies(kernels_jobs kernels_modules)

cuemu_add_bench_program(kernels_peers SOURCES peers.c cuda.c opencl.c
    LIBRARIES kernels_jobs cuemu::cuemu PkgConfig::opencl)
cuemu_add_bench_program(kernels_range SOURCES range.c cuda.c LIBRARIES kernels_jobs cuemu::cuemu)
cuemu_add_bench_program(kernels_first_on_cuemu SOURCES first_result.c cuda.c
    LIBRARIES kernels_jobs cuemu::cuemu)
cuemu_add_bench_program(kernels_first_on_opencl SOURCES first_result.c opencl.c
    LIBRARIES kernels_jobs PkgConfig::opencl)
target_compile_definitions(kernels_first_on_cuemu PRIVATE MODULE="${here}/clang.ptx")
foreach(program kernels_peers kernels_first_on_opencl)
    target_compile_definitions(${program} PRIVATE OPENCL_SOURCE="${here}/kernels.cl")
endforeach()

cuemu_add_benchmark(kernels ${commands}
    COMMAND kernels_range $<TARGET_FILE:kernels_first_on_cuemu>
        $<TARGET_FILE:kernels_first_on_opencl> clang.ptx ${debug_modules})
