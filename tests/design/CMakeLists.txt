# A sanitizer adds symbols of its own.
if(NOT CUEMU_SANITIZE)
    add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers ${PROJECT_SOURCE_DIR}
        ${PROJECT_BINARY_DIR})
endif()
