/* Removes calls from a trace for as long as one symptom stays. */
#pragma once

#include "minimize/symptom.h"

struct search {
    const char *input;
    const struct outline *outline;
    const struct examination *original;
    const struct symptom *goal;
    double replay_seconds; /* after which a replay counts as stuck */
    double deadline;       /* by seconds_now */

    /* The outcome. The caller frees `kept.items`, and the examination. */
    struct selection kept;
    const char *path; /* holds just those */
    struct examination *examination;
    size_t replay_count;
    bool is_out_of_time;
};

/* False, with a message, if the symptom does not come back, or if no replay can be started. */
bool search_run(struct search *search);
