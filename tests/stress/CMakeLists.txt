cuemu_add_thread_test(threads SOURCES threads.c LIBRARIES cuemu)

cuemu_add_suite(model SOURCES model.c LIBRARIES test_rig)
