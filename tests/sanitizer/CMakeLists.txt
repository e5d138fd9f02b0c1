# Criterion ignores what happens as a worker exits. This proves that a leak still fails a suite.
if(NOT CUEMU_SANITIZE MATCHES address)
    return()
endif()

cuemu_add_suite(planted_leak)
set_tests_properties(planted_leak PROPERTIES WILL_FAIL ON)

# The same program passes without the leak, so it is the leak that fails it.
get_test_property(planted_leak ENVIRONMENT environment)
add_test(NAME planted_leak_left_out COMMAND test_planted_leak --filter memory/freed)
set_tests_properties(planted_leak_left_out PROPERTIES ENVIRONMENT "${environment}")
