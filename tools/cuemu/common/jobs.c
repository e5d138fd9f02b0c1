#include "common/jobs.h"

#include "common/command.h"
#include "common/environment.h"
#include "common/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KEPT_BYTES = 1 << 20, IDLE_MS = 20 };

struct slot {
    pid_t pid; /* 0 when free; also its process group */
    size_t index;
    double deadline;
    int errors; /* a pipe, or -1 after its end */
    char *text;
    size_t length;
};

/* Its own group lets a time-out end its children too. It dies with us, and leaves no core. */
static _Noreturn void child_run(const struct job *job, int errors, int report)
{
    const int null = open("/dev/null", O_RDWR | O_CLOEXEC);

    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(null, STDIN_FILENO);
    dup2(null, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    if (job->options && setenv("CUEMU_OPTIONS", options_with(job->options), 1) != 0)
        _exit(command_fail("out of memory"));
    if (!job->argv) {
        close(report);
        _exit(job->function(job->data));
    }
    execvp(job->argv[0], (char *const *)job->argv);
    _exit(write(report, &errno, sizeof errno) > 0 ? 127 : 126);
}

static bool slot_start(struct slot *slot, const struct job *job)
{
    int errors[2], report[2], error = 0;

    if (pipe2(errors, O_CLOEXEC) != 0 || pipe2(report, O_CLOEXEC) != 0 ||
        (slot->pid = fork()) < 0) {
        command_fail("cannot start a process: %s", strerror(errno));
        slot->pid = 0;
        return false;
    }
    if (slot->pid == 0)
        child_run(job, errors[1], report[1]);
    close(errors[1]);
    close(report[1]);
    fcntl(errors[0], F_SETFL, O_NONBLOCK);
    slot->errors = errors[0];
    slot->length = 0;
    if (read(report[0], &error, sizeof error) > 0)
        command_fail("cannot run '%s': %s", job->argv[0], strerror(error));
    close(report[0]);
    return error == 0;
}

/* Reads at most what a pipe can hold, so that a job that never stops writing still times out. */
static void slot_read(struct slot *slot)
{
    if (slot->errors < 0)
        return;
    if (slot->length > KEPT_BYTES / 2) {
        memmove(slot->text, slot->text + slot->length - KEPT_BYTES / 4, KEPT_BYTES / 4);
        slot->length = KEPT_BYTES / 4;
    }

    const ssize_t count = read(slot->errors, slot->text + slot->length, KEPT_BYTES / 2);
    if (count > 0) {
        slot->length += (size_t)count;
    } else if (count == 0) {
        close(slot->errors);
        slot->errors = -1;
    }
}

static int slot_end(struct slot *slot)
{
    int status = 0;

    kill(-slot->pid, SIGKILL);
    waitpid(slot->pid, &status, 0);
    slot_read(slot);
    if (slot->errors >= 0)
        close(slot->errors);
    slot->pid = 0;
    return status;
}

static bool slot_finish(struct slot *slot, const struct job_plan *plan)
{
    siginfo_t ended = {0};

    slot_read(slot);
    waitid(P_PID, (id_t)slot->pid, &ended, WEXITED | WNOHANG | WNOWAIT);
    if (!ended.si_pid && seconds_now() < slot->deadline)
        return false;

    const int status = slot_end(slot);
    for (char *byte = slot->text;
         (byte = memchr(byte, '\0', (size_t)(slot->text + slot->length - byte)));)
        *byte = ' ';
    slot->text[slot->length] = '\0';
    plan->finish(
        slot->index,
        &(struct job_result){.timed_out = !ended.si_pid,
                             .signal = ended.si_pid && WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                             .status = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                             .errors = slot->text},
        plan->data);
    return true;
}

/* A job's pipe closes a moment before it can be waited for. */
static void slots_wait(const struct slot *slots, size_t count)
{
    struct pollfd pipes[MOST_PARALLEL];
    int milliseconds = IDLE_MS;

    for (size_t i = 0; i < count; i++) {
        pipes[i] = (struct pollfd){.fd = slots[i].pid ? slots[i].errors : -1, .events = POLLIN};
        if (slots[i].pid && slots[i].errors < 0)
            milliseconds = 1;
    }
    poll(pipes, count, milliseconds);
}

bool jobs_run(const struct job_plan *plan)
{
    const uint64_t wanted =
        plan->parallel ? plan->parallel : (uint64_t)sysconf(_SC_NPROCESSORS_ONLN);
    const size_t count = min_u64(wanted, MOST_PARALLEL);
    struct slot slots[MOST_PARALLEL] = {{0}};
    char *texts = malloc(count * (KEPT_BYTES + 1));
    size_t started = 0, finished = 0;
    bool is_well = texts != NULL;

    if (!is_well)
        command_fail("out of memory");
    fflush(NULL);
    while (is_well && finished < plan->count) {
        for (size_t i = 0; is_well && i < count && started < plan->count; i++) {
            if (slots[i].pid)
                continue;
            const struct job job = plan->start(started, plan->data);
            slots[i] = (struct slot){.index = started++,
                                     .deadline = seconds_now() + plan->seconds,
                                     .text = texts + i * (KEPT_BYTES + 1)};
            is_well = slot_start(&slots[i], &job);
        }
        slots_wait(slots, count);
        for (size_t i = 0; is_well && i < count; i++)
            finished += slots[i].pid && slot_finish(&slots[i], plan);
    }
    for (size_t i = 0; i < count; i++) {
        if (slots[i].pid)
            slot_end(&slots[i]);
    }
    free(texts);
    return is_well;
}
