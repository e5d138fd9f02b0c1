/* The part of Criterion that the Direct3D tests use, for MinGW. All tests share one process. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct test_rows {
    void *first;
    size_t size, count;
};

/* A test, or with no name the fixtures of a suite. */
struct test {
    const char *suite, *name;
    void (*body)(void);
    void (*row_body)(void *row);
    struct test_rows (*rows)(void);
    void (*init)(void), (*fini)(void);
    struct test *next;
};

void test_add(struct test *test);
void test_check(bool holds, bool is_fatal, const char *file, int line, const char *condition,
                const char *format, ...);

#define TEST_ADD(id, ...)                                   \
    __attribute__((constructor)) static void id##_add(void) \
    {                                                       \
        static struct test test = {__VA_ARGS__};            \
        test_add(&test);                                    \
    }

#define TestSuite(group, ...) TEST_ADD(group##_suite, .suite = #group, __VA_ARGS__)
#define Test(group, title, ...)                                                                \
    static void group##_##title##_body(void);                                                  \
    TEST_ADD(group##_##title, .suite = #group, .name = #title, .body = group##_##title##_body, \
             __VA_ARGS__)                                                                      \
    static void group##_##title##_body(void)

#define TEST_CHECK(is_fatal, condition, ...) \
    test_check(condition, is_fatal, __FILE__, __LINE__, #condition, "" __VA_ARGS__)

#define cr_expect(condition, ...) TEST_CHECK(false, condition, __VA_ARGS__)
#define cr_expect_not(condition, ...) cr_expect(!(condition), __VA_ARGS__)
#define cr_expect_eq(a, b, ...) cr_expect((a) == (b), __VA_ARGS__)
#define cr_expect_neq(a, b, ...) cr_expect((a) != (b), __VA_ARGS__)
#define cr_expect_lt(a, b, ...) cr_expect((a) < (b), __VA_ARGS__)
#define cr_expect_leq(a, b, ...) cr_expect((a) <= (b), __VA_ARGS__)
#define cr_expect_gt(a, b, ...) cr_expect((a) > (b), __VA_ARGS__)
#define cr_expect_geq(a, b, ...) cr_expect((a) >= (b), __VA_ARGS__)
#define cr_expect_null(a, ...) cr_expect((a) == NULL, __VA_ARGS__)
#define cr_expect_not_null(a, ...) cr_expect((a) != NULL, __VA_ARGS__)
#define cr_expect_str_eq(a, b, ...) cr_expect(strcmp(a, b) == 0, __VA_ARGS__)
#define cr_expect_arr_eq(a, b, size, ...) cr_expect(memcmp(a, b, size) == 0, __VA_ARGS__)
#define cr_expect_float_eq(a, b, error, ...) cr_expect(fabs((a) - (b)) <= (error), __VA_ARGS__)

#define cr_assert(condition, ...) TEST_CHECK(true, condition, __VA_ARGS__)
#define cr_assert_eq(a, b, ...) cr_assert((a) == (b), __VA_ARGS__)
#define cr_assert_neq(a, b, ...) cr_assert((a) != (b), __VA_ARGS__)
#define cr_assert_geq(a, b, ...) cr_assert((a) >= (b), __VA_ARGS__)
#define cr_assert_null(a, ...) cr_assert((a) == NULL, __VA_ARGS__)
#define cr_assert_not_null(a, ...) cr_assert((a) != NULL, __VA_ARGS__)
#define cr_assert_arr_eq(a, b, size, ...) cr_assert(memcmp(a, b, size) == 0, __VA_ARGS__)
