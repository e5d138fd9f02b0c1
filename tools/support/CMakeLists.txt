# Writes docs/support.md: `cmake --build build --target support_page`. The program is linked from
# the library's own objects, so it sees the very method tables that callers reach.
pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)
get_target_property(rooms cuemu LINK_LIBRARIES)
add_executable(cuemu_support main.c methods.c functions.c names.c ../comgen/tokens.c)
cuemu_strict(cuemu_support)
target_include_directories(cuemu_support PRIVATE ../comgen)
target_link_libraries(cuemu_support PRIVATE ${rooms} PkgConfig::libelf)

set(page ${CMAKE_CURRENT_BINARY_DIR}/support.md)
set(published ${PROJECT_SOURCE_DIR}/docs/support.md)
add_custom_command(OUTPUT ${page}
    COMMAND cuemu_support $<TARGET_FILE:cuemu> ${PROJECT_BINARY_DIR}/d3dmock/directx.i > ${page}
    DEPENDS cuemu_support cuemu VERBATIM)
add_custom_target(support_page_draft ALL DEPENDS ${page})
add_custom_target(support_page COMMAND ${CMAKE_COMMAND} -E copy ${page} ${published}
    DEPENDS support_page_draft VERBATIM)

add_test(NAME support_page_is_current COMMAND diff -u ${published} ${page})
