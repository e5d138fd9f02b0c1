cuemu_add_thread_test(threads SOURCES threads.c LIBRARIES cuemu)

add_library(test_painter OBJECT painter.c)
target_link_libraries(test_painter PUBLIC cuemu)
cuemu_add_thread_test(forks SOURCES forks.c LIBRARIES test_painter)
cuemu_add_thread_test(exits SOURCES exits.c LIBRARIES test_painter)
cuemu_add_thread_test(destructors SOURCES destructors.cpp LIBRARIES test_painter)

add_library(test_plugin MODULE)
cuemu_add_cuda_sources(test_plugin plugin.cu)
target_link_libraries(test_plugin PRIVATE cuemu)
set_target_properties(test_plugin PROPERTIES LINKER_LANGUAGE CXX)
cuemu_add_thread_test(unloading SOURCES unloading.c LIBRARIES ${CMAKE_DL_LIBS})
target_compile_definitions(test_unloading PRIVATE PLUGIN_PATH="$<TARGET_FILE:test_plugin>")
add_dependencies(test_unloading test_plugin)

cuemu_add_suite(model SOURCES model.c LIBRARIES test_rig)
