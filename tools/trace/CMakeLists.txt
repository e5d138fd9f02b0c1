add_subdirectory(format)
add_subdirectory(record)

# The reader and the replayer, for the command. The library keeps its own copy of the format hidden.
find_package(ZLIB REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS reader/*.c replay/*.c emulator/*.c result/*.c generate/*.c)
add_library(cuemu_replay STATIC ${sources} $<TARGET_OBJECTS:cuemu_format>
    ${PROJECT_SOURCE_DIR}/emu/base/text.c)
cuemu_strict(cuemu_replay)
target_include_directories(cuemu_replay PUBLIC . ${PROJECT_BINARY_DIR}/rooms/base
    PRIVATE ${PROJECT_BINARY_DIR}/rooms/calls)
target_link_libraries(cuemu_replay PUBLIC cuemu PRIVATE ZLIB::ZLIB Threads::Threads m ${CMAKE_DL_LIBS})
# Comparing a wrong name with thousands takes a fuzzer's whole time. The library's copy is checked.
if(CUEMU_SANITIZE MATCHES fuzzer)
    set_source_files_properties(${PROJECT_SOURCE_DIR}/emu/base/text.c PROPERTIES
        COMPILE_OPTIONS "-fno-sanitize=all;-O2")
endif()
