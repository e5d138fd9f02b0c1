add_executable(trace_subject programs/subject.cpp)
target_include_directories(trace_subject PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(trace_subject PRIVATE cuemu Threads::Threads)
cuemu_add_cuda_sources(trace_subject programs/kernels.cu)

add_library(trace_starve MODULE programs/starve.c)
cuemu_strict(trace_starve)

file(GLOB sources CONFIGURE_DEPENDS *.c)
cuemu_add_suite(trace SOURCES ${sources} ../support/workspace.c LIBRARIES cuemu_replay)
add_dependencies(test_trace cuemu_command trace_subject trace_starve)
target_compile_definitions(test_trace PRIVATE _GNU_SOURCE
    COMMAND_PATH="$<TARGET_FILE:cuemu_command>" LIBRARY_PATH="$<TARGET_FILE:cuemu>"
    SUBJECT="$<TARGET_FILE:trace_subject>" SOURCE_DIR="${PROJECT_SOURCE_DIR}" NM="${CMAKE_NM}"
    STARVE_LIBRARY="$<TARGET_FILE:trace_starve>" SANITIZERS="${CUEMU_SANITIZE}")

add_executable(round_trip programs/round_trip.c)
cuemu_strict(round_trip)
target_link_libraries(round_trip PRIVATE cuemu_replay)

# Each program is recorded, and each of its traces must replay with no difference under two seeds.
function(cuemu_add_round_trip name)
    set(directory ${CMAKE_CURRENT_BINARY_DIR}/recorded/${name})
    file(MAKE_DIRECTORY ${directory})
    add_test(NAME round_trip_${name} COMMAND round_trip ${directory} ${ARGN})
    set_tests_properties(round_trip_${name} PROPERTIES TIMEOUT 600 LABELS round_trip
        FIXTURES_SETUP recorded_traces)
endfunction()

get_property(examples GLOBAL PROPERTY CUEMU_EXAMPLES)
foreach(example IN LISTS examples)
    cuemu_add_round_trip(${example} $<TARGET_FILE:${example}>)
endforeach()

# A replay of these shows a difference, as it lacks a race between threads, the compiler's own stack
# of launch configurations, and a call on something that is no longer an object.
set(left_out immediate_context_race/* removed/configurations_nest thunks/an_object_that_has_left*)
list(JOIN left_out "|" left_out)
set(suites com cuda d3d1x d3d9)
# These two start the most processes, which is slow under a sanitizer.
if(NOT CUEMU_SANITIZE)
    list(APPEND suites findings interop)
endif()
foreach(suite IN LISTS suites)
    cuemu_add_round_trip(${suite} $<TARGET_FILE:test_${suite}> "--filter=!(${left_out})")
endforeach()
