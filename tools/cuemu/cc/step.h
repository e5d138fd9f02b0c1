/* One run of a compiler, linker or archiver. A function that returns int gives an exit status. */
#pragma once

#include "cc/options.h"

/* One source file on its way to one output. */
struct cc_job {
    const struct cc_options *options;
    enum cc_phase phase; /* CC_OBJECT or later */
    enum cc_language language;
    const char *source, *output;                     /* an output of "-" is standard output */
    const char *dependency_file, *dependency_target; /* NULL without dependency flags */
};

int cc_step_run(const struct cc_options *options, const struct words *step);
void cc_step_add_source_flags(struct words *step, const struct cc_job *job);
void cc_step_add_dependency_flags(struct words *step, const struct cc_job *job, const char *file);
/* Adds the phase, dependency flags, source and output, and runs the step. */
int cc_step_finish(struct words *step, const struct cc_job *job);
