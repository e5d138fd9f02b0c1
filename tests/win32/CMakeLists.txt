file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
cuemu_add_suite(win32 SOURCES ${sources} LIBRARIES cuemu Threads::Threads)

add_executable(winmain_program programs/winmain.cpp)
target_link_libraries(winmain_program PRIVATE cuemu)
add_test(NAME winmain COMMAND winmain_program plain "two words" [[say "hi\]] "")
set_tests_properties(winmain PROPERTIES ENVIRONMENT CUEMU_OPTIONS=close_after_presents=3 TIMEOUT 60)
