cmake_minimum_required(VERSION 3.25)
project(starter C CXX)

find_package(cuemu REQUIRED)
find_package(GTest REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)

# The production code, exactly as it is built for Windows.
add_library(ramp STATIC src/ramp.c)
target_include_directories(ramp PUBLIC src)
target_link_libraries(ramp PUBLIC cuemu::cuemu)
cuemu_add_cuda_sources(ramp src/ramp_kernel.cu)

# Keep whichever framework you use.
enable_testing()
add_executable(with_criterion tests/with_criterion.c)
target_link_libraries(with_criterion PRIVATE ramp PkgConfig::criterion)
add_test(NAME with_criterion COMMAND with_criterion)

add_executable(with_googletest tests/with_googletest.cpp)
target_link_libraries(with_googletest PRIVATE ramp GTest::gtest_main)
add_test(NAME with_googletest COMMAND with_googletest)
