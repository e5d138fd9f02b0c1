cuemu_add_bench_program(trace_costs SOURCES main.cpp LIBRARIES cuemu)
cuemu_add_cuda_sources(trace_costs ../../examples/demo/paint.cu)
add_dependencies(trace_costs cuemu_command)
cuemu_add_benchmark(trace COMMAND trace_costs $<TARGET_FILE:cuemu_command>)
