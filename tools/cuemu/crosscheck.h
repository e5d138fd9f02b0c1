/* What the parts of cuemu crosscheck share. */
#pragma once

#include "base/util.h"

#include <jansson.h>

enum verdict {
    VERDICT_AGREES,
    VERDICT_DIFFERS,
    VERDICT_VARIES,
    VERDICT_TRANSLATED,
    VERDICT_NOT_COMPARABLE,
    VERDICT_COUNT,
};

extern const char *const verdict_names[VERDICT_COUNT];

/* ---- crosscheck_passes.c: each runs the emulator, so each has a process to itself ---- */

/* Rewrites the trace with the emulator's results, which tell a back end what is meant to fail. */
int expectations_write(const char *trace, const char *rewritten);
/* Writes a trace's entry of the JSON. Lines are those of `source`. `kept` may be NULL. */
int verdicts_write(const char *source, const char *result, const char *entry, const char *kept);

/* ---- crosscheck_leeway.c: these give why a difference is allowed, or NULL ---- */

const char *output_leeway(const char *call, const char *subject, const char *expected,
                          const char *actual);
const char *maths_leeway(const uint8_t *expected, const uint8_t *actual, size_t size);
bool ptx_is_approximate(const char *text);

/* ---- crosscheck_summary.c ---- */

/* Patterns of differences, each with its reason. NULL, with a message, if it cannot be read. */
json_t *known_read(const char *path);
/* Adds the totals to the report, and prints them. Gives the number of differences not known. */
size_t report_conclude(json_t *report, const json_t *known);
