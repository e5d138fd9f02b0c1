cuemu_add_benchmark(trace_tools COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:cuemu_command>
    ${PROJECT_SOURCE_DIR}/tests/trace_tools)
add_dependencies(bench_trace_tools cuemu_command)
