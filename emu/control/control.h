/* How a test control passes through the gate. */
#pragma once

#include "calls/gate.h"

#include <cuemu/cuemu.h>

#define CONTROL_ENTER(call) GATE_ENTER(call, NULL, __func__)

/* The same for one that a trace can hold, with the address of each argument. */
#define CONTROL_SHOW(call, ...) (CONTROL_ENTER(call), GATE_SHOW(call, __func__, __VA_ARGS__))

struct finding;
void finding_publish(const struct finding *finding, struct cuemu_finding *out);

/* Leaves the gate. True if `status` is success; otherwise its reason becomes the thread's. */
static inline bool control_leave(struct call *call, enum status status)
{
    if (status != STATUS_OK)
        gate_note_refusal();
    call->result = status == STATUS_OK;
    gate_leave(call);
    return status == STATUS_OK;
}

static inline enum status argument_require(const void *argument, const char *name)
{
    return argument ? STATUS_OK : fail(STATUS_INVALID_VALUE, "%s is NULL", name);
}
