#pragma once

#include "rig.h"

#include <criterion/criterion.h>
#include <string.h>

#define MUST_RUN(rig, text)                               \
    do {                                                  \
        const enum status ran = rig_run(rig, text);       \
        cr_assert_eq(ran, STATUS_OK, "%s", reason_get()); \
    } while (0)

static inline void expect_failure(enum status status, enum status expected, const char *phrase)
{
    cr_expect(status == expected && strstr(reason_get(), phrase),
              "expected status %d with \"%s\", got %d with \"%s\"", expected, phrase, status,
              reason_get());
}

/* `expected` is an expression of `i`. */
#define EXPECT_WORDS(rig, count, expected)         \
    for (uint32_t i = 0; i < (count); i++)         \
        if ((rig)->out[i] != (uint32_t)(expected)) \
    cr_assert_fail("word %u is %#x, not %#x", i, (rig)->out[i], (uint32_t)(expected))

static inline uint32_t next_random(uint32_t *state)
{
    *state = *state * 1664525 + 1013904223;
    return *state >> 8;
}
