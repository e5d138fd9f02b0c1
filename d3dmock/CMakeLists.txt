add_subdirectory(${PROJECT_SOURCE_DIR}/tools/comgen comgen)

# The generator reads the headers as the C compiler sees them.
set(staged ${PROJECT_BINARY_DIR}/include/directx)
set(preprocessed ${CMAKE_CURRENT_BINARY_DIR}/directx.i)
add_custom_command(OUTPUT ${preprocessed}
    COMMAND ${CMAKE_C_COMPILER} -E -P -MD -MF ${preprocessed}.d -MT ${preprocessed}
        -I${PROJECT_SOURCE_DIR}/include/win32 -isystem ${staged}
        -include ${CMAKE_CURRENT_SOURCE_DIR}/com/directx.h -x c /dev/null -o ${preprocessed}
    DEPFILE ${preprocessed}.d VERBATIM)
add_custom_target(cuemu_directx_preprocessed DEPENDS ${preprocessed})

# cuemu_add_com_room(NAME [INTERFACES IFoo...] [FUNCTIONS CreateFoo...] ...) is cuemu_add_room
# with the thunks for those names, which "generated/NAME.h" declares. A name belongs to one room.
function(cuemu_add_com_room name)
    cmake_parse_arguments(PARSE_ARGV 1 room "" "" "INTERFACES;FUNCTIONS;USES;LIBRARIES")
    # The schema of traces describes the same names.
    set_property(GLOBAL APPEND PROPERTY CUEMU_COM_INTERFACES ${room_INTERFACES})
    set_property(GLOBAL APPEND PROPERTY CUEMU_COM_FUNCTIONS ${room_FUNCTIONS})
    set(generated ${PROJECT_BINARY_DIR}/rooms/${name}/generated)
    file(MAKE_DIRECTORY ${generated})
    add_custom_command(OUTPUT ${generated}/${name}.c ${generated}/${name}.h
        COMMAND cuemu_comgen ${preprocessed} ${staged} ${generated} ${name}
            ${room_INTERFACES} -- ${room_FUNCTIONS}
        DEPENDS cuemu_comgen cuemu_directx_preprocessed ${preprocessed} VERBATIM)
    cuemu_add_room(${name} USES com ${room_USES} LIBRARIES ${room_LIBRARIES}
        SOURCES ${generated}/${name}.c ${generated}/${name}.h)
    # Thunks are many and do almost nothing, so optimising them costs much and gains little.
    set_source_files_properties(${generated}/${name}.c PROPERTIES COMPILE_OPTIONS "-O1;-g1")
endfunction()

cuemu_add_subdirectories()
