/* Runs programs side by side, each under a time limit. */
#pragma once

#include "base/util.h"

enum { MOST_PARALLEL = 256 };

struct job {
    const char *const *argv;
    const char *options; /* added to CUEMU_OPTIONS, or NULL */
    /* With no `argv`: runs in a copy of this process, and gives its exit status. */
    int (*function)(void *data);
    void *data;
};

struct job_result {
    bool timed_out;
    int signal;         /* that ended it, or 0 */
    int status;         /* its exit status otherwise */
    const char *errors; /* the end of its stderr, valid during the `finish` call */
};

struct job_plan {
    size_t count;
    unsigned parallel; /* 0 is one for each CPU */
    double seconds;
    struct job (*start)(size_t index, void *data);
    void (*finish)(size_t index, const struct job_result *result, void *data);
    void *data;
};

/* Jobs have no input, and their stdout is dropped. False, with a message, if one cannot start. */
bool jobs_run(const struct job_plan *plan);
