/*
 * Replays traces, failing one of the library's allocations each time. The call must give its
 * out-of-memory code and change nothing, so that it can be made again and the rest of the trace
 * agrees. Where no code can tell, the library must say so. Under ASan, a leak fails too.
 */
#include "sweep.h"

#include "emulator/emulator.h"

#include <cuda_runtime_api.h>
#include <d3d9.h>

#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Some 3,000 are failed without a sanitizer. Far fewer would mean that traces are missing. */
enum { FEWEST_ALLOCATIONS = 500 };

static bool is_excused, has_difference;

static bool is_shortage(const struct trace_call *call, const void *result)
{
    int32_t code;

    memcpy(&code, result, sizeof code);
    if (call->library == TRACE_RUNTIME && strstr(call->name, "Register") &&
        strstr(call->name, "D3D"))
        return code == cudaErrorUnknown || code == cudaErrorMemoryAllocation;
    if (call->library == TRACE_RUNTIME || call->library == TRACE_DRIVER)
        return code == cudaErrorMemoryAllocation;
    if (call->result->type->kind == TRACE_OBJECT)
        return !*(void *const *)result;
    if (call->library == TRACE_CONTROL)
        return call->result->type->size == sizeof(bool) && !*(const bool *)result;
    return code == E_OUTOFMEMORY || code == D3DERR_OUTOFVIDEOMEMORY;
}

/* These count calls or launches, so a call that is made twice would shift them. */
static bool injects_faults(const struct trace_call *call, void *const *arguments)
{
    return strncmp(call->name, "cuemu_fail_", 11) == 0 ||
           (strcmp(call->name, "cuemu_set_options") == 0 &&
            strstr(*(const char *const *)arguments[0], "fail"));
}

static bool call_starve(const struct trace_call *call, void *const *arguments, void *result,
                        enum replay_outcome *outcome)
{
    if (injects_faults(call, arguments))
        allocator_survey(false);
    if (emulator_backend.intercept(call, arguments, result, outcome))
        return true;

    /* The replayer makes these itself, and cannot be told to try again. */
    if (call->library == TRACE_BUILT_IN || !allocator_begin_call())
        return false;

    const trace_function function = call->library == TRACE_METHOD
                                        ? (**(trace_function ***)arguments[0])[call->slot]
                                        : emulator_backend.find(call->library, call->symbol);
    call->invoke(function, arguments, result);
    allocator_end_call();
    fprintf(stderr, "line %" PRIu64 ": %s was starved: %s\n", replay_statement()->line, call->name,
            cuemu_last_reason());
    /* A failed launch uses up its configuration. */
    is_excused = shortage_was_reported() ||
                 (strcmp(call->name, "cudaLaunch") == 0 && is_shortage(call, result));
    return !is_shortage(call, result);
}

static bool step_end(void *unused, const struct replay_step *step)
{
    (void)unused, (void)step;
    allocator_end_call();
    return true;
}

static void difference_judge(void *unused, const struct replay_difference *difference)
{
    (void)unused;
    /* Work that has been queued can only fail later, and for good, as a launch does. */
    if (strstr(cuemu_last_reason(), "lasts until a reset: the host is out of memory"))
        is_excused = true;
    if (is_excused || (allocator_has_failed() && strstr(difference->call, "LastError")))
        return;
    fprintf(stderr, "line %" PRIu64 ": %s: %s is %s, not %s\n", difference->line, difference->call,
            difference->subject, difference->actual, difference->expected);
    has_difference = true;
}

static bool trace_agrees(const char *path)
{
    struct replay_backend backend = emulator_backend;
    const struct replay_settings settings = {trace_reader_open(path), &backend,
                                             .difference = difference_judge, .step = step_end};
    struct replay_totals totals;

    backend.intercept = call_starve;
    const bool is_sound = emulator_replay(settings, "workers=1", &totals);
    if (!is_sound)
        fprintf(stderr, "%s\n", trace_reader_error(settings.reader));
    trace_reader_close(settings.reader);
    return !has_difference && (is_sound || is_excused);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        glob_t traces;

        if (glob(argv[i], 0, NULL, &traces) != 0) {
            fprintf(stderr, "no trace matches %s\n", argv[i]);
            return EXIT_FAILURE;
        }
        for (char **path = traces.gl_pathv; *path; path++)
            sweep_run(trace_agrees, *path, false);
        globfree(&traces);
    }
    return sweep_conclude(FEWEST_ALLOCATIONS) ? EXIT_SUCCESS : EXIT_FAILURE;
}
