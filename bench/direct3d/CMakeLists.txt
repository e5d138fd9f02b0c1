cuemu_add_bench_program(direct3d_frames SOURCES main.c d3d9.c d3d10.c d3d11.c
    LIBRARIES cuemu::cuemu)
cuemu_add_benchmark(direct3d
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:direct3d_frames>)
