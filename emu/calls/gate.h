/*
 * Every API call passes through here. An exported function has this shape:
 *
 *     struct call call;
 *     GATE_ENTER(&call, &family, "name");
 *     GATE_SHOW(&call, "symbol", &first, &second);
 *     if (!gate_inject(&call, &code))       only where the call can return a failure
 *         code = impl(...);
 *     if (code is a failure)
 *         gate_note_failure(&call, code);
 *     call.result = code;
 *     gate_leave(&call);
 */
#pragma once

#include "calls/fault.h"
#include "calls/recorder.h"
#include "report/site.h"

struct call {
    struct site_origin origin;
    const struct call_family *family; /* NULL for a call that has no result codes */
    struct recorded_call *recorded;   /* NULL unless it is going into a trace */
    uint64_t result;                  /* what it returns, in its first bytes, for the trace */
};

/* Offers the call to a recording, with the address of each argument, or NULL if it has none. */
#define GATE_SHOW(call, symbol, ...)                                              \
    (__builtin_expect(gate_is_recording, false)                                   \
         ? gate_recorder->begin(call, symbol, (const void *const[]){__VA_ARGS__}) \
         : (void)0)
/* Writes the call out before it leaves the gate. */
void gate_conclude_recording(struct call *call);

/* Takes the lock. `name` must last. Use it in the exported function itself, for a true stack. */
#define GATE_ENTER(call, family, name) \
    gate_enter(call, family, name, __builtin_return_address(0), __builtin_frame_address(0))
void gate_enter(struct call *call, const struct call_family *family, const char *name,
                const void *return_address, const void *frame);
void gate_leave(struct call *call);
/* Speaks for a call that ran out of memory and has no code to say so. Leaving does this too. */
void gate_report_shortage(void);

/* Whether this call is to fail with `*code` instead of running. Sets the reason. */
bool gate_inject(const struct call *call, int32_t *code);

/* Joins the call, its code and the reason into this thread's last failure. */
void gate_note_failure(const struct call *call, int32_t code);
/* "NAME failed with CODE: REASON", or "" if no call on this thread has failed. */
const char *gate_last_failure(void);
/* The same for a test control, which has no code. */
void gate_note_refusal(void);
