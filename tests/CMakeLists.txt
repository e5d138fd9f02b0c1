pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
find_program(CUEMU_NVCC nvcc PATHS /usr/local/cuda/bin
    DOC "NVIDIA's compiler; the tests that need it are skipped without it")

# cuemu_add_suite(NAME [SOURCES file...] [LIBRARIES target...]): one Criterion program, by default
# from every C file in the directory.
function(cuemu_add_suite name)
    cmake_parse_arguments(PARSE_ARGV 1 suite "" "" "SOURCES;LIBRARIES")
    if(NOT suite_SOURCES)
        file(GLOB suite_SOURCES CONFIGURE_DEPENDS *.c)
    endif()
    add_executable(test_${name} ${suite_SOURCES})
    target_compile_options(test_${name} PRIVATE -Wall -O0)
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE PkgConfig::criterion ${suite_LIBRARIES})
    add_test(NAME ${name} COMMAND test_${name})
    # Criterion ignores a worker's exit status, so a sanitizer has to abort to be noticed.
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
        "ASAN_OPTIONS=abort_on_error=1:allow_addr2line=1;UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1")
endfunction()

# cuemu_add_thread_test(NAME SOURCES file... [LIBRARIES target...]): a plain program that also runs
# under TSan, where Criterion does not start.
add_custom_target(thread_tests)
function(cuemu_add_thread_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
    add_executable(test_${name} ${test_SOURCES})
    target_compile_options(test_${name} PRIVATE -Wall)
    target_link_libraries(test_${name} PRIVATE Threads::Threads ${test_LIBRARIES})
    add_dependencies(thread_tests test_${name})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 LABELS threads
        ENVIRONMENT TSAN_OPTIONS=halt_on_error=1:die_after_fork=0:atexit_sleep_ms=50)
endfunction()

cuemu_add_subdirectories()
