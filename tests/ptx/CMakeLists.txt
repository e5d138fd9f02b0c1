# These use the interpreter's own interface, which is the only way to choose a CPU variant.
pkg_check_modules(compressors REQUIRED IMPORTED_TARGET libzstd liblz4)
set(rooms cuemu_ptx cuemu_texture cuemu_base)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/threads\\.c$")
cuemu_add_suite(ptx SOURCES ${sources} LIBRARIES ${rooms} PkgConfig::compressors m)
cuemu_add_thread_test(ptx_threads SOURCES threads.c rig.c LIBRARIES ${rooms})
foreach(test test_ptx test_ptx_threads)
    target_compile_definitions(${test} PRIVATE _GNU_SOURCE)
endforeach()

target_compile_definitions(test_ptx PRIVATE TESTS="${PROJECT_SOURCE_DIR}/tests")
