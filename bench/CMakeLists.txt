# `bench` builds every benchmark, then runs them one at a time. Nothing else builds them.
add_custom_target(bench)
add_custom_target(bench_programs)

add_library(bench_common STATIC EXCLUDE_FROM_ALL common/timing.c)
target_include_directories(bench_common PUBLIC common)
target_compile_definitions(bench_common PUBLIC _GNU_SOURCE)
target_compile_options(bench_common PUBLIC -Wall -O2)
target_link_libraries(bench_common PUBLIC m)

# cuemu_add_bench_program(NAME SOURCES file... [LIBRARIES target...])
function(cuemu_add_bench_program name)
    cmake_parse_arguments(PARSE_ARGV 1 program "" "" "SOURCES;LIBRARIES")
    add_executable(${name} EXCLUDE_FROM_ALL ${program_SOURCES})
    target_link_libraries(${name} PRIVATE bench_common ${program_LIBRARIES})
    add_dependencies(bench_programs ${name})
endfunction()

# cuemu_add_benchmark(NAME COMMAND argument... [COMMAND ...]) adds the target bench_NAME.
function(cuemu_add_benchmark name)
    add_custom_target(bench_${name} ${ARGN} USES_TERMINAL VERBATIM)
    add_dependencies(bench_${name} bench_programs)
    add_dependencies(bench bench_${name})
endfunction()

cuemu_add_subdirectories()
