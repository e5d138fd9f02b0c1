/* What happens around the body of every runtime and driver call. */
#pragma once

#include "calls/gate.h"
#include "calls/table.h"

#include <cuda.h>

/* What a row asks for before its body runs: one NEEDS_, and any of the rest. */
enum call_traits {
    NEEDS_NOTHING,
    NEEDS_DRIVER,
    NEEDS_HEALTH, /* needs no current context, but fails if there is one that has faulted */
    NEEDS_CONTEXT,
    NEEDS_MASK = 3,
    PER_THREAD = 4, /* stream 0 is the thread's own */
    NO_FAULT = 8,   /* never made to fail, as programs call it to report another failure */
};

struct api {
    struct call_family family;
    enum status (*require)(enum call_traits need);
    int32_t (*code_from_status)(enum status status);
    void (*note_failure)(int32_t code); /* may be NULL */
};

struct api_call {
    struct call call;
    const struct api *api;
    int32_t code;
};

/* Whether the body is to run. */
bool api_admit(struct api_call *call, const struct api *api, unsigned traits);
/* Leaves the gate. `status` is the body's, or STATUS_OK if it did not run. */
int32_t api_conclude(struct api_call *call, enum status status);

/* Defines the exported `symbol`, which reports itself as `name` and passes its arguments on. */
#define API_EXPORT(api, type, symbol, name, body, traits, ...)                   \
    EXPORT type symbol(CALL_PARAMETERS(__VA_ARGS__));                            \
    type symbol(CALL_PARAMETERS(__VA_ARGS__))                                    \
    {                                                                            \
        struct api_call call;                                                    \
        GATE_ENTER(&call.call, &api.family, #name);                              \
        GATE_SHOW(&call.call, #symbol, CALL_ADDRESSES(__VA_ARGS__));             \
        return (type)api_conclude(&call, api_admit(&call, &api, traits)          \
                                             ? body(CALL_ARGUMENTS(__VA_ARGS__)) \
                                             : STATUS_OK);                       \
    }

/* The stream that a handle means in the current call. */
uint64_t stream_key_from_handle(CUstream stream);

/* Refuses a NULL argument by its name. */
#define REQUIRE(argument) TRY((argument) ? STATUS_OK : fail_null(#argument))

static inline enum status fail_null(const char *name)
{
    reason_set("the argument '%s' is NULL", name);
    return STATUS_INVALID_VALUE;
}

enum status flags_check(unsigned long long flags, unsigned long long known);
/* For a choice numbered from 0 to `last`. */
enum status choice_check(const char *noun, long long choice, long long last);
