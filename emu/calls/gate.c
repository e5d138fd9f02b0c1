#include "calls/gate.h"

#include "base/lock.h"
#include "base/options.h"
#include "calls/configure.h"
#include "report/verdict.h"
#include "resource/guard.h"
#include "resource/overlap.h"

#include <stdio.h>

static _Thread_local char last_failure[REASON_SIZE + 192];

void gate_enter(struct call *call, const struct call_family *family, const char *name,
                const void *return_address, const void *frame)
{
    overlap_note_arrival();
    lock_acquire();
    call->family = family;
    call->recorded = NULL;
    call->result = 0;
    call->origin.call = name;
    call->origin.return_address = return_address;
    call->origin.frame = frame;
    site_enter(&call->origin);
    configure_once();
    guard_report_trespass();
    reason_clear();
}

void gate_conclude_recording(struct call *call)
{
    if (call->recorded)
        gate_recorder->end(call);
}

void gate_report_shortage(void)
{
    if (shortage_take())
        report_trouble("the host ran out of memory in %s, so some work or check may be missing",
                       site_current_call());
}

void gate_leave(struct call *call)
{
    gate_conclude_recording(call);
    if (!call->origin.outer) {
        gate_report_shortage();
        guard_restore();
        overlap_note_departure();
    }
    site_leave(&call->origin);
    lock_release();
}

bool gate_inject(const struct call *call, int32_t *code)
{
    return !call->origin.outer && fault_strikes(call->origin.call, call->family, code);
}

static void failure_announce(void)
{
    if (options.verbose)
        fprintf(stderr, "cuemu: %s\n", last_failure);
}

void gate_note_failure(const struct call *call, int32_t code)
{
    const char *name = call->family->code_name(code);
    char number[16];

    shortage_convey();
    if (!name) {
        snprintf(number, sizeof number, code < 0 ? "%#x" : "%u", (unsigned)code);
        name = number;
    }
    snprintf(last_failure, sizeof last_failure, "%s failed with %s: %s", call->origin.call, name,
             reason_get());
    failure_announce();
}

void gate_note_refusal(void)
{
    snprintf(last_failure, sizeof last_failure, "%s: %s", site_current_call(), reason_get());
    failure_announce();
}

const char *gate_last_failure(void)
{
    return last_failure;
}
