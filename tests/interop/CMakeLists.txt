cuemu_add_suite(interop LIBRARIES test_rig)
