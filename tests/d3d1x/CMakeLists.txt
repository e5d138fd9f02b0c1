file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
cuemu_add_suite(d3d1x SOURCES ${sources} LIBRARIES cuemu Threads::Threads m)
