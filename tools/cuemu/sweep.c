/* cuemu sweep: runs a program once for each of its fallible calls, making that call fail. */
#include "common/arguments.h"
#include "common/command.h"
#include "common/environment.h"
#include "common/files.h"
#include "common/jobs.h"
#include "common/json.h"
#include "common/progress.h"
#include "common/scratch.h"
#include "common/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct sweep {
    const char *const *argv;
    uint64_t most_of_each;
    const char *log_path, *log_option;
    struct words faults;   /* "NAME@N", in the order of the calls */
    const char **outcomes; /* NULL for a run that went well */
    size_t usual_complaints, finished;
    bool runs_unharmed;
};

/* Leaks, and errors that only the failure path has. */
static size_t complaints_count(const char *errors, const char **last)
{
    static const char *const starts[] = {"cuemu: error: ", "cuemu: warning: alive-at-exit",
                                         "cuemu: warning: registered-at-exit",
                                         "cuemu: warning: mapped-at-exit"};
    size_t count = 0;

    for (const char *line = errors; (line = strstr(line, "cuemu: ")); line++) {
        for (size_t i = 0; i < ARRAY_SIZE(starts); i++) {
            if (text_starts_with(line, starts[i])) {
                *last = line;
                count++;
            }
        }
    }
    return count;
}

static const char *shell_quote(const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:@,";

    return *word && !word[strspn(word, plain)]
               ? word
               : text_format("'%s'", text_replace(word, '\'', "'\\''"));
}

static const char *fault_option(const struct sweep *sweep, size_t index)
{
    return text_format("fail=%s", sweep->faults.items[index]);
}

static struct job first_run_start(size_t index UNUSED, void *data)
{
    const struct sweep *sweep = data;

    return (struct job){sweep->argv, .options = sweep->log_option};
}

static void first_run_finish(size_t index UNUSED, const struct job_result *result, void *data)
{
    struct sweep *sweep = data;
    const char *last;

    sweep->runs_unharmed = !result->timed_out && !result->signal && result->status == 0;
    sweep->usual_complaints = complaints_count(result->errors, &last);
    if (sweep->runs_unharmed)
        return;
    fputs(result->errors, stderr);
    if (result->timed_out)
        command_fail("with no fault injected, the program runs past the time limit; see --timeout");
    else
        command_fail("with no fault injected, the program ends with %s %d",
                     result->signal ? "signal" : "status", result->signal | result->status);
}

static bool faults_list(struct sweep *sweep)
{
    struct words names = {0};

    if (access(sweep->log_path, F_OK) == 0 && !lines_read(sweep->log_path, &names))
        return false;

    json_t *counts = json_object();
    for (size_t i = 0; i < names.count; i++) {
        const json_int_t count = json_integer_value(json_object_get(counts, names.items[i])) + 1;

        json_object_set_new(counts, names.items[i], json_integer(count));
        if ((uint64_t)count <= sweep->most_of_each)
            words_add(&sweep->faults, text_format("%s@%lld", names.items[i], count));
    }
    json_decref(counts);
    if (sweep->faults.count == 0)
        command_fail(
            "the program made no CUDA or Direct3D call that can fail; is it linked with cuemu?");
    return sweep->faults.count > 0;
}

static struct job run_start(size_t index, void *data)
{
    const struct sweep *sweep = data;

    return (struct job){sweep->argv, .options = fault_option(sweep, index)};
}

static const char *outcome_describe(const struct sweep *sweep, const struct job_result *result)
{
    const char *last = "";

    if (result->timed_out)
        return "hang";
    if (result->signal)
        return text_format("crash (%s)", strsignal(result->signal));
    if (complaints_count(result->errors, &last) <= sweep->usual_complaints)
        return NULL;

    const char *finding = strchr(last + strlen("cuemu: "), ' ') + 1;
    const char *id = text_copy(finding, strcspn(finding, ":"));
    const bool is_leak = strstr(id, "-at-exit") || strstr(id, "leaked-");
    return text_format("%s (%.*s)", is_leak ? "leak" : "error", (int)strcspn(finding, "\n"),
                       finding);
}

static void run_finish(size_t index, const struct job_result *result, void *data)
{
    struct sweep *sweep = data;

    sweep->outcomes[index] = outcome_describe(sweep, result);
    sweep->finished++;
    if (progress_is_due())
        progress_show("%zu of %zu runs", sweep->finished, sweep->faults.count);
}

static size_t outcomes_print(const struct sweep *sweep)
{
    size_t count = 0;

    progress_erase();
    for (size_t i = 0; i < sweep->faults.count; i++) {
        if (!sweep->outcomes[i])
            continue;
        count++;
        printf("%s: %s\n    CUEMU_OPTIONS=%s", sweep->faults.items[i], sweep->outcomes[i],
               shell_quote(options_with(fault_option(sweep, i))));
        for (const char *const *word = sweep->argv; *word; word++)
            printf(" %s", shell_quote(*word));
        putchar('\n');
    }
    printf("%zu of %zu runs crashed, hung, leaked or had an error\n", count, sweep->faults.count);
    return count;
}

static bool arguments_read(int argc, char **argv, struct sweep *sweep, struct job_plan *plan)
{
    static const struct option names[] = {{"jobs", required_argument, NULL, 'j'},
                                          {"timeout", required_argument, NULL, 't'},
                                          {"first", required_argument, NULL, 'f'},
                                          {NULL, 0, NULL, 0}};
    uint64_t parallel = 0;

    for (int letter; (letter = option_next(argc, argv, "+j:", names)) != -1;) {
        if (letter == '?' || (letter == 't' && !option_seconds(&plan->seconds)) ||
            (letter == 'j' && !option_number("--jobs", 1, MOST_PARALLEL, &parallel)) ||
            (letter == 'f' && !option_number("--first", 1, UINT32_MAX, &sweep->most_of_each)))
            return false;
    }
    plan->parallel = (unsigned)parallel;
    sweep->argv = (const char *const *)argv + optind;
    return optind < argc || !command_fail("name the program to run, after --");
}

static int sweep_run(int argc, char **argv)
{
    enum { FIRST_RUN_SECONDS = 600, LEAST_SECONDS = 5, SLOWDOWN_ALLOWED = 10 };
    struct sweep sweep = {.most_of_each = UINT64_MAX};
    struct job_plan plan = {.start = run_start, .finish = run_finish, .data = &sweep};

    if (!arguments_read(argc, argv, &sweep, &plan))
        return EXIT_BAD_INPUT;
    sweep.log_path = scratch_path(".calls");
    if (!(sweep.log_option = option_from_path("call_log", sweep.log_path)))
        return EXIT_BAD_INPUT;

    const double start = seconds_now();
    const struct job_plan first = {1,
                                   1,
                                   plan.seconds > 0 ? plan.seconds : FIRST_RUN_SECONDS,
                                   first_run_start,
                                   first_run_finish,
                                   &sweep};
    if (!jobs_run(&first) || !sweep.runs_unharmed || !faults_list(&sweep))
        return EXIT_BAD_INPUT;
    if (plan.seconds <= 0)
        plan.seconds = LEAST_SECONDS + SLOWDOWN_ALLOWED * (seconds_now() - start);
    plan.count = sweep.faults.count;
    sweep.outcomes = memory_keep(calloc(plan.count, sizeof *sweep.outcomes));
    if (!jobs_run(&plan))
        return EXIT_BAD_INPUT;
    return outcomes_print(&sweep) ? EXIT_MISMATCH : EXIT_FINE;
}

const struct command sweep_command = {
    .name = "sweep",
    .summary = "fail each of a program's calls in turn, and list the runs that go wrong",
    .help =
        "usage: cuemu sweep [OPTION...] -- PROGRAM [ARGUMENT...]\n\n"
        "Runs PROGRAM once to list its CUDA and Direct3D calls that can fail, and then once for\n"
        "each, with that call out of memory. Lists the runs that crash, hang, leak or gain an\n"
        "error finding, each with the command that repeats it. A run may exit with any status.\n\n"
        "  -j, --jobs N       runs at a time (default: one for each CPU)\n"
        "  --timeout SECONDS  when a run counts as hung (default: 5 + ten times the first run)\n"
        "  --first N          fail only the first N calls of each function\n\n"
        "Exit status: 0 no run went wrong; 1 some did; 2 the program fails with no fault.\n",
    .run = sweep_run,
};
