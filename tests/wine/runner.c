/* Runs the tests whose "suite/name" contains the first argument, or all of them. */
#include "criterion/criterion.h"
#include "differs.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

static struct test *tests;
static char running[256];
static bool has_failed;
static jmp_buf abandon;

void test_add(struct test *test)
{
    test->next = tests;
    tests = test;
}

void test_check(bool holds, bool is_fatal, const char *file, int line, const char *condition,
                const char *format, ...)
{
    va_list arguments;

    if (holds)
        return;
    printf("  FAILED %s:%d: %s: ", file, line, condition);
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    has_failed = true;
    if (is_fatal)
        longjmp(abandon, 1);
}

bool wine_differs(const char *reason)
{
    static const char *previous;

    if (reason != previous)
        printf("  Wine differs: %s\n", reason);
    previous = reason;
    return true;
}

static const struct test *suite_fixtures(const char *suite)
{
    static const struct test none;

    for (const struct test *test = tests; test; test = test->next) {
        if (!test->name && strcmp(test->suite, suite) == 0)
            return test;
    }
    return &none;
}

static void step_run(void (*step)(void))
{
    if (step)
        step();
}

static bool test_passes(const struct test *test, void *row)
{
    const struct test *suite = suite_fixtures(test->suite);

    /* Named first, so that a crash follows the name of its test. */
    puts(running);
    has_failed = false;
    if (setjmp(abandon) != 0)
        return false;
    step_run(suite->init);
    step_run(test->init);
    step_run(test->body);
    if (test->row_body)
        test->row_body(row);
    step_run(test->fini);
    step_run(suite->fini);
    return !has_failed;
}

int main(int count, char **arguments)
{
    unsigned ran = 0, passed = 0;

    setvbuf(stdout, NULL, _IONBF, 0);
    for (const struct test *test = tests; test; test = test->next) {
        if (!test->name)
            continue;
        snprintf(running, sizeof running, "%s/%s", test->suite, test->name);
        if (count > 1 && !strstr(running, arguments[1]))
            continue;

        const struct test_rows rows = test->rows ? test->rows() : (struct test_rows){.count = 1};
        for (size_t i = 0; i < rows.count; i++, ran++)
            passed += test_passes(test, test->rows ? (char *)rows.first + i * rows.size : NULL);
    }
    printf("%u of %u tests passed\n", passed, ran);
    return ran > 0 && passed == ran ? 0 : 1;
}
