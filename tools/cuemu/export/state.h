/* What the parts of the exporter share. */
#pragma once

#include "replay/replay.h"

#include <stdio.h>

extern struct exporter {
    struct trace_arena arena;
    bool is_in_parts; /* the calls are spread over functions, so the variables are the file's */
    FILE *prototypes, *blocks, *variables, *calls;

    /* The current call. */
    const struct replay_step *step;
    struct trace_text before, after; /* the lines around it */
    unsigned output_count;
} exporter;
