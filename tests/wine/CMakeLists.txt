option(CUEMU_WINE_TESTS "Also run the Direct3D tests against Wine" OFF)
if(NOT CUEMU_WINE_TESTS)
    return()
endif()

foreach(suite d3d9 d3d1x win32)
    add_test(NAME wine_${suite}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${suite} ${CMAKE_CURRENT_BINARY_DIR})
    set_tests_properties(wine_${suite} PROPERTIES LABELS wine SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
