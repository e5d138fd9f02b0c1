add_test(NAME hardware COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check $<TARGET_FILE:cuemu_command>)
