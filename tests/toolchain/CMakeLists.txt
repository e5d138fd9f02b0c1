cuemu_add_suite(command SOURCES compiling.c usage.c ../support/workspace.c)
add_dependencies(test_command cuemu cuemu_command)
target_compile_definitions(test_command PRIVATE _GNU_SOURCE
    COMMAND_PATH="$<TARGET_FILE:cuemu_command>" VERSION="${PROJECT_VERSION}"
    HOST_COMPILER="${CMAKE_CXX_COMPILER}" SANITIZERS="${CUEMU_SANITIZE}"
    NVCC_PATH="$<$<BOOL:${CUEMU_NVCC}>:${CUEMU_NVCC}>")

# Programs that use the device headers. Run through nvcc, they show that the expected values are
# those of NVIDIA's headers too.
function(cuemu_add_device_program variant toolchain)
    cmake_parse_arguments(PARSE_ARGV 2 program "" "" "PARTS;OPTIONS")
    set(name device_${variant})
    if(toolchain STREQUAL nvcc AND NOT CUEMU_NVCC)
        add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: nvcc is not installed.")
        set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
        return()
    endif()
    list(TRANSFORM program_PARTS REPLACE .+ device/\\0.cu)
    add_executable(test_${name} device/check.cpp)
    cuemu_add_cuda_sources(test_${name} ${program_PARTS} TOOLCHAIN ${toolchain}
        OPTIONS ${program_OPTIONS})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

# 20208 is nvcc's remark on the long doubles that the host checks results with.
set(parts images intrinsics language mathematics)
cuemu_add_device_program(clang clang PARTS ${parts} OPTIONS -arch=sm_80)
cuemu_add_device_program(clang_debug clang PARTS images language OPTIONS -G)
cuemu_add_device_program(nvcc nvcc PARTS ${parts}
    OPTIONS -arch=sm_80 --expt-relaxed-constexpr -diag-suppress 20208 --nvcc=${CUEMU_NVCC})
