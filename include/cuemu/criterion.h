/* Include this in one file of a Criterion program, and a test with an error finding fails. */
#ifndef CUEMU_CRITERION_H
#define CUEMU_CRITERION_H

#include <criterion/criterion.h>
#include <cuemu/cuemu.h>

#include <stdio.h>
#include <stdlib.h>

/* Each test has its own process. Criterion ignores its exit status, but not an abort. */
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
