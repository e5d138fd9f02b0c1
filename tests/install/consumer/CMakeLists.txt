cmake_minimum_required(VERSION 3.25)
project(consumer C CXX)

if(CUEMU_URL)
    include(FetchContent)
    FetchContent_Declare(cuemu GIT_REPOSITORY ${CUEMU_URL} GIT_TAG main)
    FetchContent_MakeAvailable(cuemu)
else()
    find_package(cuemu 0.1 REQUIRED)
endif()

add_executable(from_c from_c.c)
target_link_libraries(from_c cuemu::cuemu)

add_executable(from_cxx from_cxx.cpp)
target_link_libraries(from_cxx PRIVATE cuemu::cuemu)

add_executable(from_cuda)
target_compile_definitions(from_cuda PRIVATE FACTOR=3)
cuemu_add_cuda_sources(from_cuda from_cuda.cu)
