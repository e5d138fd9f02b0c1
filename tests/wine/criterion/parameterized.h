/* Criterion's table-driven tests, for MinGW. */
#pragma once

#include <criterion/criterion.h>

#define cr_make_param_array(type, array, count) ((struct test_rows){array, sizeof(type), count})

#define ParameterizedTestParameters(group, title) \
    static struct test_rows group##_##title##_rows(void)

#define ParameterizedTest(row, group, title, ...)                                              \
    static void group##_##title##_body(row);                                                   \
    TEST_ADD(group##_##title, .suite = #group, .name = #title, .rows = group##_##title##_rows, \
             .row_body = (void (*)(void *))group##_##title##_body, __VA_ARGS__)                \
    static void group##_##title##_body(row)
