# What the interop and finding tests share: one way to say a thing in every API generation.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(test_rig STATIC ${sources})
target_compile_options(test_rig PRIVATE -Wall -O0)
target_include_directories(test_rig PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_rig PUBLIC cuemu PkgConfig::criterion)
