cuemu_add_thread_test(threads SOURCES threads.c LIBRARIES cuemu)

add_executable(test_starvation starvation.c)
target_compile_options(test_starvation PRIVATE -Wall)
target_link_libraries(test_starvation PRIVATE cuemu)
add_test(NAME starvation COMMAND test_starvation)

cuemu_add_suite(model SOURCES model.c LIBRARIES test_rig)
