/* Checks of codes and values. */
#pragma once

#include <criterion/criterion.h>
#include <stdbool.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Functions, not Criterion's macros, which take long to compile by the thousand. */
#define EXPECT(actual, expected) \
    expect_equal((long long)(actual), (long long)(expected), #actual, __FILE__, __LINE__)
#define SUCCEEDS(call) EXPECT(call, 0)
#define EXPECT_BYTES(actual, expected, size) EXPECT(memcmp(actual, expected, size), 0)

void expect_equal(long long actual, long long expected, const char *text, const char *file,
                  int line);
