find_package(GTest REQUIRED)

add_executable(scenario programs/scenario.c)
target_compile_options(scenario PRIVATE -Wall -g -O1)
target_link_libraries(scenario PRIVATE cuemu)

add_executable(adapted_criterion programs/adapted_criterion.c)
target_link_libraries(adapted_criterion PRIVATE cuemu PkgConfig::criterion)
add_executable(adapted_gtest programs/adapted_gtest.cpp)
target_compile_options(adapted_gtest PRIVATE -O0)
target_link_libraries(adapted_gtest PRIVATE cuemu GTest::gtest_main)

add_executable(loader programs/loader.c)
target_link_libraries(loader PRIVATE ${CMAKE_DL_LIBS})

file(GLOB sources CONFIGURE_DEPENDS *.c)
cuemu_add_suite(process SOURCES ${sources} ../support/workspace.c LIBRARIES PkgConfig::jansson)
add_dependencies(test_process cuemu_command scenario adapted_criterion adapted_gtest loader)
target_compile_definitions(test_process PRIVATE _GNU_SOURCE
    COMMAND_PATH="$<TARGET_FILE:cuemu_command>" LIBRARY_PATH="$<TARGET_FILE:cuemu>"
    SCENARIO="$<TARGET_FILE:scenario>" LOADER="$<TARGET_FILE:loader>"
    ADAPTED_CRITERION="$<TARGET_FILE:adapted_criterion>" ADAPTED_GTEST="$<TARGET_FILE:adapted_gtest>"
    SCENARIO_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/programs/scenario.c" SANITIZERS="${CUEMU_SANITIZE}")
