# The tests in this directory hold for NVIDIA's libraries too. Those in emulator/ are of what only
# cuemu has: removed calls, several devices, and input on which the real driver crashes.
file(GLOB portable CONFIGURE_DEPENDS *.c)
file(GLOB emulator CONFIGURE_DEPENDS emulator/*.c)
cuemu_add_suite(cuda SOURCES ${portable} ${emulator} LIBRARIES cuemu Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB_RECURSE headers ${PROJECT_SOURCE_DIR}/include/interop/*.h
    ${PROJECT_SOURCE_DIR}/include/cuda/cuda*_api.h ${PROJECT_SOURCE_DIR}/include/cuda/cuda.h
    ${PROJECT_SOURCE_DIR}/include/cuda/runtime_removed.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX MATCHALL "\n(cudaError_t|CUresult)[ \n](CUEMU_V.\\()?cu[A-Za-z0-9_]+" names "${text}")
    list(TRANSFORM names REPLACE ".*[ \n(]([^ \n(]+)$" "\"\\1\",\n")
    string(APPEND declared ${names})
endforeach()
file(CONFIGURE OUTPUT declared.def CONTENT "${declared}")
target_include_directories(test_cuda PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Any library of that name will do for the program that has NVIDIA's runtime as well.
add_library(rival_runtime SHARED rival/library.c)
set_target_properties(rival_runtime PROPERTIES
    OUTPUT_NAME cudart LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_executable(rival_program rival/program.c)
target_link_libraries(rival_program PRIVATE rival_runtime cuemu)
add_test(NAME cuda_rival COMMAND rival_program)
set_tests_properties(cuda_rival PROPERTIES
    PASS_REGULAR_EXPRESSION "libcudart.so is loaded too" FAIL_REGULAR_EXPRESSION "main ran")

find_library(CUEMU_NVIDIA_RUNTIME libcudart.so.13 HINTS /usr/local/cuda/lib64)
find_library(CUEMU_NVIDIA_DRIVER libcuda.so HINTS /usr/local/cuda/lib64/stubs)
if(CUEMU_NVIDIA_RUNTIME AND CUEMU_NVIDIA_DRIVER)
    add_executable(test_cuda_on_hardware EXCLUDE_FROM_ALL ${portable})
    target_include_directories(test_cuda_on_hardware PRIVATE ..)
    target_link_libraries(test_cuda_on_hardware PRIVATE cuemu_cuda_headers PkgConfig::criterion
        Threads::Threads ${CUEMU_NVIDIA_RUNTIME} ${CUEMU_NVIDIA_DRIVER})
    # A run path could name the folder of the driver's stub.
    set_target_properties(test_cuda_on_hardware PROPERTIES SKIP_BUILD_RPATH ON)
endif()
