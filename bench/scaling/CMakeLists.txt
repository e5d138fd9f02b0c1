cuemu_add_bench_program(scaling SOURCES main.c counts.c images.c LIBRARIES cuemu)
cuemu_add_benchmark(scaling COMMAND scaling)
