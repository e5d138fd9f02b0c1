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

#include "base/status.h"
#include "report/site.h"

/* Calls that share a set of result codes: the runtime, the driver, or COM. */
struct call_family {
    const char *(*code_name)(int32_t code); /* NULL for an unknown code */
    bool (*code_from_name)(const char *name, int32_t *code);
    /* The calls that use gate_inject, from index 0; NULL past the last. COM: "IFoo::Method". */
    const char *(*fallible_call)(size_t index);
    int32_t usual_failure; /* what is injected when no code is named */
    struct call_family *next;
};

/* For a constructor, so that the `fail` option can be checked before any call is made. */
void gate_add_family(struct call_family *family);

struct call {
    struct site_origin origin;
    const struct call_family *family; /* NULL for a call that has no result codes */
    struct recorded_call *recorded;   /* NULL unless it is going into a trace */
    uint64_t result;                  /* what it returns, in its first bytes, for the trace */
};

/* The recorder sets this before main. */
struct options;
extern const struct call_recorder {
    /* Starts or ends a recording, or notes new options in it. Changes nothing when it fails. */
    enum status (*configure)(const struct options *wanted);
    void (*begin)(struct call *call, const char *symbol, const void *const *arguments);
    void (*end)(struct call *call);
} * gate_recorder;
extern bool gate_is_recording;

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

/* Whether this call is to fail with `*code` instead of running. Sets the reason. */
bool gate_inject(const struct call *call, int32_t *code);

/* Joins the call, its code and the reason into this thread's last failure. */
void gate_note_failure(const struct call *call, int32_t code);
/* "NAME failed with CODE: REASON", or "" if no call on this thread has failed. */
const char *gate_last_failure(void);
/* The same for a test control, which has no code. */
void gate_note_refusal(void);
