#include "sweep.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60 };

int __lsan_do_recoverable_leak_check(void) __attribute__((weak));

static struct survey *survey;
static int errors_file;
static size_t job_count, run_count, bad_count;

static const char *errors_read(void)
{
    static char text[1 << 16];
    const off_t size = lseek(errors_file, 0, SEEK_END), room = sizeof text - 1;
    const ssize_t length = pread(errors_file, text, room, size > room ? size - room : 0);

    text[length > 0 ? length : 0] = '\0';
    return text;
}

bool shortage_was_reported(void)
{
    return strstr(errors_read(), "the host ran out of memory in ");
}

static bool has_stopped_for_memory(void)
{
    const char *text = errors_read();

    return !strstr(text, "Sanitizer") &&
           (strstr(text, "there is no memory") ||
            strstr(text, "cannot be set up: the host is out of memory"));
}

/* A child starts with a library that has never been called. NULL is the survey. */
static bool child_succeeds(sweep_job *job, const char *name, const struct allocation *doomed)
{
    int status;

    if (ftruncate(errors_file, 0) != 0 || lseek(errors_file, 0, SEEK_SET) != 0)
        err(2, "ftruncate");
    const pid_t child = fork();
    if (child < 0 || (child > 0 && waitpid(child, &status, 0) != child))
        err(2, "fork");
    if (child > 0 && WIFSIGNALED(status))
        dprintf(errors_file, "killed: %s\n", strsignal(WTERMSIG(status)));
    if (child > 0)
        return status == 0;

    dup2(errors_file, STDOUT_FILENO);
    dup2(errors_file, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    alarm(PATIENCE_SECONDS);
    allocator_survey(!doomed);
    if (doomed)
        allocator_doom(*doomed);

    const bool is_right = job(name);
    if (doomed && !allocator_has_failed())
        errx(1, "the allocation was not made this time");
    _exit(!is_right ||
          (doomed && __lsan_do_recoverable_leak_check && __lsan_do_recoverable_leak_check()));
}

void sweep_run(sweep_job *job, const char *name, bool may_stop)
{
    if (!survey) {
        survey = allocator_start();
        errors_file = memfd_create("errors", 0);
    }
    survey->count = 0;
    job_count++;
    if (!child_succeeds(job, name, NULL)) {
        fprintf(stderr, "==== %s goes wrong with memory to spare\n%s", name, errors_read());
        bad_count++;
        return;
    }
    for (const struct allocation *each = survey->allocations;
         each < survey->allocations + survey->count; each++, run_count++) {
        if (child_succeeds(job, name, each) || (may_stop && has_stopped_for_memory()))
            continue;
        fprintf(stderr, "==== %s, without allocation %u of call %u\n%.4000s", name, each->nth,
                each->call, errors_read());
        bad_count++;
    }
}

bool sweep_conclude(size_t fewest)
{
    printf("%zu allocations failed in turn in %zu programs; %zu runs went wrong\n", run_count,
           job_count, bad_count);
    return bad_count == 0 && run_count >= fewest;
}
