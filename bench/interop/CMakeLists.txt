cuemu_add_bench_program(interop_costs SOURCES main.cpp LIBRARIES cuemu)
cuemu_add_cuda_sources(interop_costs ../../examples/demo/paint.cu)
cuemu_add_benchmark(interop COMMAND interop_costs)
