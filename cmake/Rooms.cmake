# A room is one directory of C files with one job. Its headers are included as "ROOM/file.h",
# and only by rooms that name it in USES, so a dependency in the wrong direction fails to build.

function(cuemu_strict target)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
        -Wold-style-definition -Wwrite-strings -Wformat=2 -Wundef -Wvla
        $<$<BOOL:${CUEMU_WERROR}>:-Werror>)
endfunction()

# cuemu_add_room(NAME [USES room...] [LIBRARIES target...] [SOURCES extra...])
function(cuemu_add_room name)
    cmake_parse_arguments(PARSE_ARGV 1 room "" "" "USES;LIBRARIES;SOURCES")
    set(target cuemu_${name})
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    add_library(${target} OBJECT ${sources} ${room_SOURCES})
    cuemu_strict(${target})
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

    set(door ${PROJECT_BINARY_DIR}/rooms/${name})
    file(MAKE_DIRECTORY ${door})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${door}/${name} SYMBOLIC)
    target_include_directories(${target} PUBLIC ${door})

    list(TRANSFORM room_USES PREPEND cuemu_)
    target_link_libraries(${target} PUBLIC ${room_USES} PRIVATE ${room_LIBRARIES})
    target_link_libraries(cuemu PRIVATE ${target})
endfunction()

# Adds every directory here that has a CMakeLists.txt.
function(cuemu_add_subdirectories)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH directory)
        add_subdirectory(${directory})
    endforeach()
endfunction()
