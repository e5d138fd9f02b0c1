add_subdirectory(${PROJECT_SOURCE_DIR}/tools/schemagen schemagen)

set(staged ${PROJECT_BINARY_DIR}/include/directx)
set(preprocessed ${CMAKE_CURRENT_BINARY_DIR}/rows.i)
set(schema ${PROJECT_BINARY_DIR}/rooms/format/generated/calls.c)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/rooms/format/generated)
set(directories tools/trace emu include include/cuda include/interop include/win32)
list(TRANSFORM directories PREPEND -I${PROJECT_SOURCE_DIR}/)
get_property(interfaces GLOBAL PROPERTY CUEMU_COM_INTERFACES)
get_property(functions GLOBAL PROPERTY CUEMU_COM_FUNCTIONS)

add_custom_command(OUTPUT ${preprocessed}
    COMMAND ${CMAKE_C_COMPILER} -E -P -dD -MD -MF ${preprocessed}.d -MT ${preprocessed}
        ${directories} -isystem ${staged} -x c ${CMAKE_CURRENT_SOURCE_DIR}/rows.def
        -o ${preprocessed}
    DEPFILE ${preprocessed}.d VERBATIM)
add_custom_command(OUTPUT ${schema}
    COMMAND cuemu_schemagen ${preprocessed} ${staged} ${CMAKE_CURRENT_SOURCE_DIR}/notes.txt
        ${schema} ${interfaces} -- ${functions}
    DEPENDS cuemu_schemagen ${preprocessed} notes.txt VERBATIM)
set_source_files_properties(${schema} PROPERTIES COMPILE_OPTIONS "-O1;-g0;-Wno-unused")

find_package(ZLIB REQUIRED)
cuemu_add_room(format USES base SOURCES ${schema} LIBRARIES ZLIB::ZLIB m
    cuemu_cuda_headers cuemu_interop_headers cuemu_win32_headers cuemu_control_headers)
