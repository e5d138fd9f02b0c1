# One target for each family of public headers, so that a room sees only the ones it serves.
foreach(family cuda interop)
    add_library(cuemu_${family}_headers INTERFACE)
    target_include_directories(cuemu_${family}_headers INTERFACE
        ${CMAKE_CURRENT_SOURCE_DIR}/${family})
    target_include_directories(cuemu PUBLIC
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${family}>)
endforeach()

add_library(cuemu_control_headers INTERFACE)
target_include_directories(cuemu_control_headers INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(cuemu PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)

include(${PROJECT_SOURCE_DIR}/cmake/DirectXHeaders.cmake)
set(directx ${PROJECT_BINARY_DIR}/include/directx)
cuemu_stage_directx_headers(${directx})
add_library(cuemu_win32_headers INTERFACE)
foreach(target cuemu_win32_headers cuemu)
    target_include_directories(${target} INTERFACE
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/win32>)
    target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${directx}>)
endforeach()
