set(starter ${PROJECT_SOURCE_DIR}/examples/starter)

# Never built: it tells clang-tidy how these files are compiled.
add_library(consumer_sources OBJECT EXCLUDE_FROM_ALL consumer/from_c.c consumer/from_cxx.cpp
    ${starter}/src/ramp.c ${starter}/tests/with_criterion.c ${starter}/tests/with_googletest.cpp)
target_include_directories(consumer_sources PRIVATE ${starter}/src)
target_link_libraries(consumer_sources PRIVATE cuemu)

# A sanitized library links only into sanitized programs.
if(CUEMU_SANITIZE)
    return()
endif()

foreach(route pkg_config find_package fetch_content moved packages starter)
    add_test(NAME install_${route} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${route}
        ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_LIBDIR})
    set_tests_properties(install_${route} PROPERTIES TIMEOUT 900 LABELS install)
endforeach()
# It builds the library again, so it starts first.
set_tests_properties(install_fetch_content PROPERTIES COST 1000)
