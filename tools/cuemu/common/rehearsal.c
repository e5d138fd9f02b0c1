#include "common/rehearsal.h"

#include "common/command.h"
#include "common/text.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* In an isolated job: the command's own stderr, and the one that the job was given. */
static int shown_errors = -1, held_errors = -1;

void trace_rehearse(struct replay_settings settings)
{
    struct replay_totals totals;

    /* The first control reads the environment, and ends the process if that is at fault. */
    cuemu_set_options("");
    dup2(held_errors, STDERR_FILENO);
    emulator_replay(settings, getenv("CUEMU_OPTIONS"), &totals);
    dup2(shown_errors, STDERR_FILENO);
}

struct isolation {
    struct job job;
    struct job_result result;
};

static int isolation_run(void *data)
{
    const struct job *job = data;

    held_errors = dup(STDERR_FILENO);
    dup2(shown_errors, STDERR_FILENO);
    return job->function(job->data);
}

static struct job isolation_start(size_t index UNUSED, void *data)
{
    return (struct job){.function = isolation_run, .data = &((struct isolation *)data)->job};
}

static void isolation_finish(size_t index UNUSED, const struct job_result *result, void *data)
{
    struct isolation *isolation = data;

    isolation->result = *result;
    isolation->result.errors = text_format("%s", result->errors);
}

struct job_result rehearsal_isolate(int (*function)(void *data), void *data)
{
    struct isolation isolation = {{.function = function, .data = data}, {.status = EXIT_BAD_INPUT}};

    shown_errors = dup(STDERR_FILENO);
    jobs_run(&(struct job_plan){1, 1, INFINITY, isolation_start, isolation_finish, &isolation});
    close(shown_errors);
    shown_errors = -1;
    return isolation.result;
}
