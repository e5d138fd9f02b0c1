file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
cuemu_add_suite(com SOURCES ${sources} LIBRARIES cuemu)
