# Compares our CUDA headers with NVIDIA's, where a CUDA 13 toolkit is installed.
find_path(CUEMU_TOOLKIT_INCLUDE fatbinary_section.h
    HINTS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES include)
if(CUEMU_TOOLKIT_INCLUDE)
    file(STRINGS ${CUEMU_TOOLKIT_INCLUDE}/cuda.h is_13 REGEX "^#define CUDA_VERSION 13")
endif()
if(NOT is_13)
    add_test(NAME headers COMMAND ${CMAKE_COMMAND} -E echo "skipped: no CUDA 13 toolkit")
    set_tests_properties(headers PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
    return()
endif()

# Macros leave no debug information, so each numeric one becomes an enumerator.
set(ours ${PROJECT_SOURCE_DIR}/include/cuda)
file(GLOB headers ${ours}/*_types.h ${ours}/cuemu_host/*_types.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
foreach(header IN LISTS headers)
    file(STRINGS ${header} lines REGEX "^#define (cuda|CU_|CUDA_)[A-Za-z0-9_]+ [0-9(]")
    list(TRANSFORM lines REPLACE "^#define ([^ ]+) .*" "macro_\\1 = (int)(intptr_t)\\1,\n")
    string(APPEND macros ${lines})
endforeach()
file(CONFIGURE OUTPUT macros.def CONTENT "${macros}")

foreach(side ours theirs)
    add_library(headers_${side} MODULE declarations.c)
    target_compile_options(headers_${side} PRIVATE -w -g -fno-eliminate-unused-debug-types)
    target_include_directories(headers_${side} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
target_include_directories(headers_ours PRIVATE ${ours})
target_include_directories(headers_theirs SYSTEM PRIVATE ${CUEMU_TOOLKIT_INCLUDE})
target_sources(headers_theirs PRIVATE prototypes.c)
target_link_libraries(headers_theirs PRIVATE cuemu_interop_headers)

pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw)
cuemu_add_suite(headers SOURCES compare.c LIBRARIES PkgConfig::libdw)
target_compile_definitions(test_headers PRIVATE
    OURS="$<TARGET_FILE:headers_ours>" THEIRS="$<TARGET_FILE:headers_theirs>")
add_dependencies(test_headers headers_ours headers_theirs)
