add_library(starvation_sweep OBJECT allocator.c sweep.c)
target_compile_definitions(starvation_sweep PUBLIC _GNU_SOURCE SANITIZERS="${CUEMU_SANITIZE}")
target_compile_options(starvation_sweep PUBLIC -Wall)

# The round trips leave a trace of each example, and of each test of the other suites.
add_executable(starve_traces traces.c)
target_link_libraries(starve_traces PRIVATE starvation_sweep cuemu_replay)
add_test(NAME starvation_traces COMMAND starve_traces ${PROJECT_SOURCE_DIR}/examples/traces/*.trace
    ${PROJECT_BINARY_DIR}/tests/trace/recorded/*/*.trace)
set_tests_properties(starvation_traces PROPERTIES TIMEOUT 600 FIXTURES_REQUIRED recorded_traces)

add_executable(starve_win32 win32.c)
target_link_libraries(starve_win32 PRIVATE starvation_sweep cuemu)
add_test(NAME starvation_win32 COMMAND starve_win32)

add_executable(starve_script script.c)
target_include_directories(starve_script PRIVATE ..)
target_link_libraries(starve_script PRIVATE starvation_sweep cuemu)
add_test(NAME starvation_script COMMAND starve_script)
