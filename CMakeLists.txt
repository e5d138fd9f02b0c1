cmake_minimum_required(VERSION 3.25)
project(cuemu VERSION 0.1.0 LANGUAGES C
    DESCRIPTION "CUDA and Direct3D interop, emulated for machines with no GPU")

include(GNUInstallDirs)
include(cmake/Rooms.cmake)
include(cmake/cuemuCudaSources.cmake)

option(CUEMU_WERROR "Treat compiler warnings as errors" OFF)
set(CUEMU_SANITIZE "" CACHE STRING "Value of -fsanitize= for everything built here")

if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_TESTING "Build the tests, examples and benchmarks" ON)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
    endif()
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

if(CUEMU_SANITIZE)
    add_compile_options(-fsanitize=${CUEMU_SANITIZE} -fno-sanitize-recover=all
        -fno-sanitize=vptr -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${CUEMU_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

# nodelete: the exit check and the fault handler must outlive a dlclose.
# exclude-libs: what comes from a static archive, such as the demangler, is not exported.
add_library(cuemu SHARED)
add_library(cuemu::cuemu ALIAS cuemu)
set_target_properties(cuemu PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_options(cuemu PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions
    LINKER:-z,pack-relative-relocs LINKER:--exclude-libs,ALL)

add_subdirectory(include)
add_subdirectory(emu)
add_subdirectory(d3dmock)
add_subdirectory(tools/trace)
add_subdirectory(tools/cuemu)

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

add_subdirectory(tools/replayer)
include(cmake/Install.cmake)
enable_language(CXX)
enable_testing()
add_subdirectory(examples)
if(BUILD_TESTING)
    add_subdirectory(tests)
    add_subdirectory(bench)
    add_subdirectory(tools/support)
endif()
