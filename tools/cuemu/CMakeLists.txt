file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
add_executable(cuemu_command ${sources})
add_executable(cuemu::command ALIAS cuemu_command)
cuemu_strict(cuemu_command)
# The generator expression keeps multi-configuration builds from adding a subdirectory.
set_target_properties(cuemu_command PROPERTIES OUTPUT_NAME cuemu EXPORT_NAME command
    RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
target_include_directories(cuemu_command PRIVATE . ${PROJECT_BINARY_DIR}/rooms/base)

file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR}/cuemu)
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
target_compile_definitions(cuemu_command PRIVATE CUEMU_VERSION="${PROJECT_VERSION}"
    HEADERS_FROM_COMMAND="${headers}" LIBRARIES_FROM_COMMAND="${libraries}")
set_target_properties(cuemu_command PROPERTIES INSTALL_RPATH "$ORIGIN/${libraries}")

# The build tree mirrors an installed one, so the command finds its headers the same way in both.
set(mirror ${PROJECT_BINARY_DIR}/include/cuemu)
file(MAKE_DIRECTORY ${mirror})
foreach(family cuda interop win32 cuemu)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/${family} ${mirror}/${family} SYMBOLIC)
endforeach()
file(CREATE_LINK ../directx ${mirror}/directx SYMBOLIC)

target_link_libraries(cuemu_command PRIVATE cuemu_replay PkgConfig::jansson PkgConfig::libpng)

function(cuemu_embed_text name input)
    cmake_path(GET input PARENT_PATH directory)
    file(GLOB parts CONFIGURE_DEPENDS ${directory}/*.css ${directory}/*.js)
    set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedText.cmake)
    add_custom_command(OUTPUT ${name}.c
        COMMAND ${CMAKE_COMMAND} -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/${input} -DNAME=${name}
            -DOUTPUT=${name}.c -P ${script}
        DEPENDS ${input} ${parts} ${script} VERBATIM)
    target_sources(cuemu_command PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()

cuemu_embed_text(export_helpers export/helpers.c.in)
cuemu_embed_text(view_page view/page/page.html)
