/* Include this before the tests of a Criterion file, and a test with an error finding fails. */
#ifndef CUEMU_CRITERION_H
#define CUEMU_CRITERION_H

#include <criterion/criterion.h>
#include <cuemu/cuemu.h>

#include <stdio.h>
#include <stdlib.h>

static void (*cuemu_criterion_body)(void *parameter);

/* Criterion counts an assertion only while the body runs, so this is added to each body. */
static inline void cuemu_criterion_run_body(void *parameter)
{
    struct cuemu_finding finding;
    bool has_failed = false;

    cuemu_criterion_body(parameter);
    for (size_t i = 0; cuemu_get_finding(i, &finding); i++) {
        if (finding.is_error && !finding.is_expected) {
            cr_expect_fail("%s: %s", finding.id, finding.message);
            has_failed = true;
        }
    }
    if (has_failed)
        cuemu_verify();
}

#define criterion_internal_test_main(body)            \
    (cuemu_criterion_body = (void (*)(void *))(body), \
     criterion_internal_test_main((void (*)(void))cuemu_criterion_run_body))

/* What shows only after the teardown. Criterion ignores a test's exit status, but not an abort. */
static void cuemu_criterion_end_test(void)
{
    if (cuemu_verify())
        return;
    fprintf(stderr, "cuemu: the test fails: %s\n", cuemu_last_reason());
    abort();
}

__attribute__((constructor)) static void cuemu_criterion_start_test(void)
{
    atexit(cuemu_criterion_end_test);
}

#endif
