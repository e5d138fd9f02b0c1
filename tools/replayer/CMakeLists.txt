# cuemu-replay takes the replayer's archive as a file, so that it does not inherit libcuemu.
file(GLOB shared CONFIGURE_DEPENDS *.c)
file(GLOB gpu CONFIGURE_DEPENDS gpu/*.c)
find_package(ZLIB REQUIRED)
add_executable(cuemu_replayer ${shared} ${gpu})
cuemu_strict(cuemu_replayer)
set_target_properties(cuemu_replayer PROPERTIES OUTPUT_NAME cuemu-replay
    RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
target_compile_definitions(cuemu_replayer PRIVATE
    MOCK_FROM_PROGRAM="${libraries}/$<TARGET_SONAME_FILE_NAME:cuemu>")
target_include_directories(cuemu_replayer PRIVATE . ${PROJECT_SOURCE_DIR}/tools/trace
    ${PROJECT_BINARY_DIR}/rooms/base)
target_link_libraries(cuemu_replayer PRIVATE $<TARGET_FILE:cuemu_replay> cuemu_cuda_headers
    cuemu_interop_headers cuemu_win32_headers cuemu_control_headers ZLIB::ZLIB Threads::Threads m
    ${CMAKE_DL_LIBS})
add_dependencies(cuemu_replayer cuemu_replay cuemu)

# ---- The same for Windows: `cmake --build build --target replayer_windows` ----

set(mingw x86_64-w64-mingw32-gcc)
set(work ${CMAKE_CURRENT_BINARY_DIR}/windows)
file(MAKE_DIRECTORY ${work})
# These two are all header, and the rest of the host's directory would hide MinGW's own.
foreach(name uthash.h xxhash.h)
    find_file(CUEMU_HEADER_${name} ${name} REQUIRED)
    file(CREATE_LINK ${CUEMU_HEADER_${name}} ${work}/${name} SYMBOLIC)
endforeach()
set(directories tools/replayer tools/trace emu include include/cuda include/interop)
list(TRANSFORM directories PREPEND -I${PROJECT_SOURCE_DIR}/)

set(trace ${PROJECT_SOURCE_DIR}/tools/trace)
file(GLOB portable CONFIGURE_DEPENDS windows/*.c ${trace}/format/*.c ${trace}/reader/*.c
    ${trace}/replay/*.c ${trace}/result/*.c)
foreach(source ${shared} ${portable} ${PROJECT_SOURCE_DIR}/emu/base/text.c
        ${PROJECT_BINARY_DIR}/rooms/format/generated/calls.c)
    cmake_path(GET source FILENAME name)
    string(MD5 unique ${source})
    set(object ${work}/${name}.${unique}.o)
    add_custom_command(OUTPUT ${object}
        COMMAND ${mingw} -std=gnu11 -Wall -Wno-unused $<$<BOOL:${CUEMU_WERROR}>:-Werror>
            -D_GNU_SOURCE -D__USE_MINGW_ANSI_STDIO -DWIN32_LEAN_AND_MEAN ${directories} -isystem ${work}
            -MD -MF ${object}.d -c ${source} -o ${object}
        DEPENDS ${source} DEPFILE ${object}.d COMMENT "Building ${name} for Windows"
        COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects ${object})
endforeach()
set(program ${PROJECT_BINARY_DIR}/bin/cuemu-replay.exe)
add_custom_command(OUTPUT ${program} COMMAND ${mingw} -static -s ${objects} -lz -lpthread -o ${program}
    DEPENDS ${objects} VERBATIM)
add_custom_target(replayer_windows DEPENDS ${program})
add_dependencies(replayer_windows cuemu_format)
