/*
 * Linux with an NVIDIA GPU. CUDA calls go to NVIDIA's libraries. Direct3D calls go to the mock only
 * to keep the trace running, and its answers are never written down.
 */
#include "machine.h"
#include "answers.h"
#include "gpu/registration.h"
#include "gpu/translate.h"
#include "libdevice.h"

#include <stdio.h>
#include <string.h>

/* Whether the latest call that can have filled a host buffer was the GPU's. */
static bool gpu_was_last;

static trace_function symbol_find(enum trace_library library, const char *symbol)
{
    if (library != TRACE_CONTROL || strstr(symbol, "_subresource"))
        return libraries_find(library, symbol);
    answer_excuse("only the emulator has %s", symbol);
    return NULL;
}

static void read_back_mark(const struct trace_call *call, void *const *arguments)
{
    if (gpu_was_last && call->library == TRACE_BUILT_IN &&
        MOCK(cuemu_reach_memory)(*(void **)arguments[0], 1) != CUEMU_MEMORY_LENT)
        return;
    if (mirrors_have_downloaded())
        answer_mark(MARK_TRANSLATED, NULL);
    else
        answer_mark(MARK_NOT_COMPARABLE, "the bytes have not been on the GPU");
}

/* CUDA 13 has the cudaThread calls only under their cudaDevice names. */
static bool renamed_call_run(const struct trace_call *call, void *const *arguments, void *result)
{
    static const char old_prefix[] = "cudaThread";
    const char *action = call->name + strlen(old_prefix);
    char name[TRACE_LONGEST_NAME];

    if (strncmp(call->name, old_prefix, strlen(old_prefix)) != 0)
        return false;
    snprintf(name, sizeof name, "cudaDevice%s", strcmp(action, "Exit") == 0 ? "Reset" : action);
    answer_mark(MARK_TRANSLATED, NULL);
    call->invoke(libraries_require(TRACE_RUNTIME, name), arguments, result);
    return true;
}

static bool call_intercept(const struct trace_call *call, void *const *arguments, void *result,
                           enum replay_outcome *outcome)
{
    const bool is_cuda = call->library == TRACE_RUNTIME || call->library == TRACE_DRIVER;

    if (strcmp(call->name, "thread_switch") == 0)
        opengl_let_go();
    else
        opengl_take();
    if (call_reads_back(call))
        read_back_mark(call, arguments);
    else if (call->library == TRACE_DIRECT3D || call->library == TRACE_METHOD)
        answer_mark(MARK_NOT_COMPARABLE, "Direct3D");
    if (is_cuda || strcmp(call->name, "cuemu_read_subresource") == 0)
        gpu_was_last = is_cuda;
    if (!libdevice_supply(call, arguments)) {
        *outcome = REPLAY_DECLINED;
        return true;
    }
    return is_cuda &&
           (call_translate(call, arguments, outcome) || renamed_call_run(call, arguments, result) ||
            shared_call_run(call, arguments, result, outcome));
}

static void finding_ignore(const struct cuemu_finding *finding UNUSED, uint64_t line UNUSED)
{
}

const struct replay_backend *machine_open(void)
{
    static struct replay_backend backend = {.find = symbol_find, .intercept = call_intercept};

    if (!libraries_open())
        return NULL;
    backend.identify = MOCK(cuemu_interface_name);
    MOCK(cuemu_watch_findings)(finding_ignore);
    return &backend;
}
