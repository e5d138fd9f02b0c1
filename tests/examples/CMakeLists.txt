get_property(examples GLOBAL PROPERTY CUEMU_EXAMPLES)
list(TRANSFORM examples REPLACE .+ $<TARGET_FILE:\\0>)
add_test(NAME examples_under_seeds COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/seeds 20 ${examples})

# `cuemu cc` makes programs with no sanitizer, which a sanitized library cannot join.
if(NOT CUEMU_SANITIZE)
    add_test(NAME readme COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/readme ${PROJECT_SOURCE_DIR}
        ${PROJECT_BINARY_DIR})
endif()
