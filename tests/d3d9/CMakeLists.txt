cuemu_add_suite(d3d9 LIBRARIES cuemu)
