file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
cuemu_add_suite(win32 SOURCES ${sources} LIBRARIES cuemu Threads::Threads)

add_executable(winmain_program programs/winmain.cpp)
target_link_libraries(winmain_program PRIVATE cuemu)
add_test(NAME winmain COMMAND winmain_program plain "two words" [[say "hi\]] "" "é€😀")
set_tests_properties(winmain PROPERTIES ENVIRONMENT CUEMU_OPTIONS=close_after_presents=3 TIMEOUT 60)

set(source ${CMAKE_CURRENT_SOURCE_DIR}/programs/visual_cplusplus.cpp)
if(CUEMU_SANITIZE)
    set(sanitize -fsanitize=${CUEMU_SANITIZE} -fno-sanitize=vptr)
endif()
add_custom_command(OUTPUT visual_cplusplus
    COMMAND cuemu_command cc --win32 -ccbin ${CMAKE_CXX_COMPILER} ${sanitize} ${source}
        -o visual_cplusplus
    DEPENDS ${source} cuemu_command cuemu VERBATIM)
add_custom_target(visual_cplusplus_program ALL DEPENDS visual_cplusplus)
add_test(NAME visual_cplusplus COMMAND ${CMAKE_CURRENT_BINARY_DIR}/visual_cplusplus)

# Never built: it gives clang-tidy and editors the flags of that file.
add_library(visual_cplusplus_flags OBJECT EXCLUDE_FROM_ALL ${source})
target_compile_options(visual_cplusplus_flags PRIVATE -D_WIN32 -include msvc.h)
target_link_libraries(visual_cplusplus_flags PRIVATE cuemu)
